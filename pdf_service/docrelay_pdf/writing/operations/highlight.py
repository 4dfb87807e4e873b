"""highlight."""

from collections import defaultdict
from functools import reduce

from pikepdf import Array, Dictionary, Name, Pdf

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1.pdf_edit_pb2 import HighlightPdf
from docrelay_pdf.geometry import Edges, around
from docrelay_pdf.search.occurrences import visible_occurrences
from docrelay_pdf.writing.batch import Batch, Outcome
from docrelay_pdf.writing.drawing import add_annotations, new_form, numbers
from docrelay_runtime.search.finding import Query

YELLOW = (1, 0.92, 0.2)


def highlight(batch: Batch, edit: HighlightPdf) -> Outcome:
    by_page = defaultdict(list)
    for number, lines in _places(batch, edit):
        by_page[number].append(_annotation(batch.pdf, lines, edit))
    for number, annotations in by_page.items():
        add_annotations(batch.pdf, batch.page(number), annotations)
    return Outcome(sum(map(len, by_page.values())), by_page)


def _places(batch: Batch, edit: HighlightPdf) -> list[tuple[int, list[Edges]]]:
    """Each highlight's page, and its box on each line."""
    if edit.HasField("find") == edit.HasField("region") or (edit.HasField("region") and not edit.HasField("page")):
        raise invalid("Give either find, or page and region.")
    if edit.HasField("region"):
        return [(edit.page, [batch.edges(edit.page, edit.region)])]
    pages = range(1, len(batch.pdf.pages) + 1)
    if edit.HasField("page"):
        batch.page(edit.page)
        pages = range(edit.page, edit.page + 1)
    found = visible_occurrences(batch.source, Query(edit.find), pages, batch.warnings)
    if not found:
        message = "find has no match. Copy the words from pdf_read; a scan needs ocr first, in a call of its own."
        raise DocrelayError(Code.NO_MATCH, message)
    return [(occurrence.page, occurrence.lines) for occurrence in found]


def _annotation(pdf: Pdf, lines: list[Edges], edit: HighlightPdf) -> Dictionary:
    edges = reduce(around, lines)
    corners: list[float] = []
    content = b"/Ink gs %s rg\n" % numbers(*YELLOW)
    for left, bottom, right, top in lines:
        corners += [left, top, right, top, left, bottom, right, bottom]  # the order that viewers use
        content += b"%s re\n" % numbers(left, bottom, right - left, top - bottom)
    # Multiplying keeps the words black, as a marker's ink does.
    resources = Dictionary(ExtGState=Dictionary(Ink=Dictionary(BM=Name.Multiply)))
    annotation = Dictionary(
        Subtype=Name.Highlight,
        Rect=Array(edges),
        QuadPoints=Array(corners),
        C=Array(YELLOW),
        AP=Dictionary(N=new_form(pdf, content + b"f", edges, resources)),
    )
    if edit.note:
        annotation.Contents = edit.note
    if edit.author:
        annotation.T = edit.author
    return annotation
