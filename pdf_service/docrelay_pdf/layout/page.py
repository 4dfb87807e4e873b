"""Everything that one page shows, laid out."""

import gc
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.annotations import Annotations, annotations
from docrelay_pdf.characters import UNDECODED, View, characters
from docrelay_pdf.geometry import area
from docrelay_pdf.layout.arrangement import Arrangement, arrange
from docrelay_pdf.layout.drawings import drawings
from docrelay_pdf.layout.form_values import add_form_values
from docrelay_pdf.layout.glyphs import WHITE
from docrelay_pdf.layout.hidden import hidden_words
from docrelay_pdf.layout.model import Drawings, Paragraph, Sheet, Word
from docrelay_pdf.layout.recognised import Recognition, add_recognised
from docrelay_pdf.layout.tags import apply_tags
from docrelay_pdf.layout.words import sheets
from docrelay_pdf.opening import open_page
from docrelay_pdf.page_kind import kind_of
from docrelay_runtime.cache import Source

# Pictures over this much of a page, with hardly a word on them, may be a scan under a stamp or a page number.
SCAN_SHARE, MOST_STAMP_WORDS = 0.6, 30
LEAST_OUTLINED_LETTERS = 300
LEAST_RECOGNISED_PICTURE_SHARE = 0.02


@dataclass
class PageLayout:
    kind: "pb.PageKind.ValueType"
    annotations: Annotations
    arrangements: list[Arrangement] = field(default_factory=list)
    assumed_letters: int = 0
    undecoded_letters: int = 0
    hidden_words: int = 0
    mostly_picture: bool = False
    lacks_a_font: bool = False
    recognised: Recognition | None = None  # None where OCR did not run

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [block for part in self.arrangements for block in part.blocks if isinstance(block, Paragraph)]

    @property
    def words(self) -> list[Word]:
        return [word for part in self.arrangements for word in part.sheet.words]


@contextmanager
def _without_collection() -> Iterator[None]:
    """Layout makes many small objects and no cycles; looking for cycles would add a tenth to its time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_collection()
def lay_out(source: Source, number: int, language: str = "") -> PageLayout:
    """With a `language`, OCR reads what the page shows only as pictures."""
    with open_page(source, number) as page, closing(page.get_textpage()) as text_page:
        text, assumed = characters(text_page, thorough=True)
        notes = annotations(page, text_page)
        layout = PageLayout(kind_of(page, text, annotated=notes.has_text), notes)
        found = []
        if layout.kind == pb.PAGE_KIND_TEXT:
            found = sheets(page, text_page, text)
            layout.assumed_letters, layout.undecoded_letters = assumed, text.count(UNDECODED)
            for sheet in found:
                apply_tags(page, sheet.words)
                hidden = hidden_words(page, sheet)
                sheet.words = [word for word in sheet.words if word not in hidden]
                layout.hidden_words += len(hidden)
            drawn = _picture_share(found[0]) > SCAN_SHARE or len(found[0].drawings.curves) > LEAST_OUTLINED_LETTERS
            layout.mostly_picture = drawn and len(found[0].words) <= MOST_STAMP_WORDS and not _has_ocr_layer(found[0])
            layout.lacks_a_font = found[0].drawings.has_shapeless_text
        elif layout.kind == pb.PAGE_KIND_BLANK:
            layout.lacks_a_font = drawings(page, View(page)).has_shapeless_text
        found = found or [Sheet(View(page).frame, [], Drawings())]
        add_form_values(found[0], View(page, found[0].frame.turns), notes.values)
    has_pictures = _picture_share(found[0]) > LEAST_RECOGNISED_PICTURE_SHARE and not _has_ocr_layer(found[0])
    has_no_text = layout.kind in (pb.PAGE_KIND_SCAN, pb.PAGE_KIND_GARBLED)
    if language and (has_no_text or has_pictures or layout.mostly_picture):
        layout.recognised = add_recognised(found, source, number, language, has_text=not has_no_text)
    layout.arrangements = [arrange(sheet) for sheet in found]
    return layout


def _picture_share(sheet: Sheet) -> float:
    return sum(map(area, sheet.drawings.pictures)) / (sheet.frame.width * sheet.frame.height)


def _has_ocr_layer(sheet: Sheet) -> bool:
    return 2 * sum(word.inkless and word.style.colour != WHITE for word in sheet.words) > len(sheet.words)
