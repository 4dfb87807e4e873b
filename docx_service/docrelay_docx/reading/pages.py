"""One page of paragraphs, for docx_read's modes text, outline and tables."""

from collections.abc import Sequence
from typing import Any

from docrelay.errors import invalid
from docrelay.v1 import docx_read_pb2 as pb
from docrelay_docx.reading import meaning, outline
from docrelay_docx.reading.contents import Reading
from docrelay_runtime.paging import Pager


def add_paragraphs(
    reading: Reading, request: pb.ReadDocxRequest, wanted: range, pager: Pager, response: pb.ReadDocxResponse
) -> None:
    paragraphs = _paragraphs_of_mode(reading, request)
    response.total = len(paragraphs)
    pager.keep_together(len(paragraph.text) for paragraph in paragraphs)
    for paragraph in paragraphs:
        if paragraph.index not in wanted:
            continue
        start, count = pager.to_skip, len(response.paragraphs)
        has_room = pager.add(response.paragraphs, paragraph, _texts, at=paragraph.index, extra=_extra(paragraph))
        if len(response.paragraphs) > count and response.paragraphs[-1].partial:
            meaning.narrow(response.paragraphs[-1], start)
        if not has_room:
            return
    pager.finish()


def check_depth(request: pb.ReadDocxRequest) -> None:
    if request.HasField("depth") and (request.mode != pb.READ_MODE_OUTLINE or request.depth < 1):
        raise invalid("depth goes with mode outline, and must be 1 or more.", argument="depth")


def _paragraphs_of_mode(reading: Reading, request: pb.ReadDocxRequest) -> Sequence[pb.Paragraph]:
    paragraphs = reading.whole.paragraphs
    if request.mode == pb.READ_MODE_OUTLINE:
        indices = reading.outline.down_to(request.depth) if request.depth else reading.outline.entries
        return [outline.entry(paragraphs[index - 1]) for index in indices]
    if request.mode == pb.READ_MODE_TABLES:
        return [paragraph for paragraph in paragraphs if paragraph.in_table]
    return paragraphs


def _texts(paragraph: pb.Paragraph) -> list[tuple[Any, str]]:
    return [(paragraph, "text"), (paragraph, "hidden")]


def _extra(paragraph: pb.Paragraph) -> int:
    return sum(map(len, paragraph.alt_texts)) + sum(len(link.target) for link in paragraph.links)
