"""Rebuilds a file that a service sent as changes to the request's document."""

from collections.abc import Iterable

from docrelay.v1.docx_file_pb2 import Segment


def join(segments: Iterable[Segment], source: bytes) -> bytes:
    view = memoryview(source)
    return b"".join(part.content or view[part.start : part.start + part.length] for part in segments)
