"""Hands a finished Word file back to the caller."""

from docrelay import segments
from docrelay.v1.docx_file_pb2 import OutputFile, OutputOptions
from docrelay_runtime.cache import Source
from docrelay_runtime.service import Service


async def deliver(service: Service, file: OutputFile, options: OutputOptions, source: Source | None = None) -> None:
    """Completes a file that a worker gave as segments of `source`. It is cached, since the next call is about it."""
    content = segments.join(file.segments, source.content if source else b"")
    secret, made_from = (source.secret, source.sha256) if source else ("", None)
    file.sha256 = await service.cache.remember(content, secret, made_from)
    if not options.as_segments:
        del file.segments[:]
        file.content = content
