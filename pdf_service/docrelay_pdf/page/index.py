"""Each page's kind, searchable text and annotations, read cheaply: no word is measured."""

from typing import NamedTuple

from docrelay.errors import DocrelayError
from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.engines.model import Annotations
from docrelay_pdf.engines.page import PdfPage, open_page
from docrelay_pdf.geometry import Edges
from docrelay_pdf.page.folding import folded
from docrelay_pdf.page.kind import UNREAD_KINDS, kind_of
from docrelay_pdf.page.reader import OcrPage, is_mostly_picture, read_content
from docrelay_pdf.page.showing.garbling import may_have_a_garbled_font
from docrelay_pdf.page.showing.line_numbers import may_break_sentences
from docrelay_pdf.page.showing.quotes import quoted_annotations
from docrelay_pdf.page.showing.sorting import sorted_runs
from docrelay_pdf.page.showing.visibility import Span, blanked, may_hide_text, spans_of
from docrelay_runtime.cache import Source


class IndexedPage(NamedTuple):
    number: int
    kind: "pb.PageKind.ValueType"
    text: str = ""  # folded
    annotations: Annotations | None = None
    # The characters that `text` leaves out.
    hidden: tuple[Span, ...] = ()
    line_numbers: tuple[Span, ...] = ()
    garbled: tuple[Span, ...] = ()
    # What OCR adds to the end of `text`: each word with the space before it. None where OCR did not run.
    recognised: tuple[tuple[str, Edges], ...] | None = None
    mostly_picture: bool = False

    @property
    def left_out(self) -> tuple[Span, ...]:
        return self.hidden + self.line_numbers + self.garbled

    @property
    def is_unread(self) -> bool:
        return self.kind in UNREAD_KINDS and not self.recognised

    def unfolded(self, characters: str) -> str:
        """What `text` is made from, given the page's characters."""
        typed = blanked(characters, self.left_out) if self.kind == pb.PAGE_KIND_TEXT else " " * len(characters)
        return typed + "".join(word for word, _ in self.recognised or ())


def index_pages(source: Source, first: int, last: int) -> list[IndexedPage]:
    """Hidden text is still in these, since telling it apart would cost more than all the rest."""
    return [_indexed(source, number, only_visible=False) for number in range(first, last + 1)]


def index_visible(source: Source, number: int) -> IndexedPage:
    return _indexed(source, number, only_visible=True)


def index_recognised(source: Source, number: int, ocr_page: OcrPage) -> IndexedPage:
    """With the same words from OCR that reading gives."""
    indexed, found = index_visible(source, number), read_content(source, number, ocr_page).recognised
    words, line = [], None
    with open_page(source, number) as page:
        for word in found.added if found else ():
            edges = page.view().region_edges(word.frame.region(word.x0, word.top, word.x1, word.bottom))
            words.append(((" " if word.line == line else "\r\n") + word.text, edges))
            line = word.line
        indexed = indexed._replace(recognised=tuple(words))
        return indexed._replace(text=folded(indexed.unfolded(page.characters().text)))


def _indexed(source: Source, number: int, *, only_visible: bool) -> IndexedPage:
    try:
        with open_page(source, number) as page:
            characters = page.characters()
            annotations = quoted_annotations(page, characters)
            kind = kind_of(page, characters.text, annotated=annotations.has_text)
            indexed = IndexedPage(number, kind, annotations=annotations if annotations.has_text else None)
            if kind != pb.PAGE_KIND_TEXT:
                return indexed
            if is_mostly_picture(page, characters.text):
                indexed = indexed._replace(mostly_picture=True)
            if _needs_a_close_look(page, characters.text, only_visible):
                runs = sorted_runs(page, characters)
                hidden = spans_of(runs.hidden) if only_visible else ()
                indexed = indexed._replace(
                    hidden=hidden, line_numbers=spans_of(runs.line_numbers), garbled=spans_of(runs.garbled)
                )
    except DocrelayError:
        return IndexedPage(number, pb.PAGE_KIND_GARBLED)
    return indexed._replace(text=folded(indexed.unfolded(characters.text)))


def _needs_a_close_look(page: PdfPage, text: str, only_visible: bool) -> bool:
    return may_break_sentences(text) or may_have_a_garbled_font(text) or (only_visible and may_hide_text(page))


def pages_that_may_hide_text(source: Source, numbers: list[int]) -> set[int]:
    doubtful = set()
    for number in numbers:
        with open_page(source, number) as page:
            if may_hide_text(page):
                doubtful.add(number)
    return doubtful
