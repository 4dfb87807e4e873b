"""Rebuilds a file that a service sent as changes to the request's document."""

from collections.abc import Iterable

from docrelay.v1.docx_file_pb2 import Segment


def join(segments: Iterable[Segment], source: bytes) -> bytes:
    return b"".join(pieces(segments, source))


def pieces(segments: Iterable[Segment], source: bytes) -> list[bytes | memoryview]:
    """The same, to be written one after another, with no copy of `source`."""
    view = memoryview(source)
    return [part.content or view[part.start : part.start + part.length] for part in segments]
