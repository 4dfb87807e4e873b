"""The one page reader: what a page shows, as words, with its form values and what OCR finds."""

from dataclasses import dataclass, field

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.engines import ocr
from docrelay_pdf.engines.document import page_count
from docrelay_pdf.engines.model import Annotations, Drawings, Run
from docrelay_pdf.engines.page import PdfPage, open_page
from docrelay_pdf.engines.strings import UNDECODED
from docrelay_pdf.geometry import area
from docrelay_pdf.page.form_values import add_bare_values, add_bracketed_values
from docrelay_pdf.page.kind import UNREAD_KINDS, kind_of
from docrelay_pdf.page.model import Purpose, Sheet, Word
from docrelay_pdf.page.ocr.merging import Recognition, add_recognised
from docrelay_pdf.page.sheets.measured import measured_sheets
from docrelay_pdf.page.sheets.prose import prose_sheets
from docrelay_pdf.page.sheets.words import upright_word
from docrelay_pdf.page.showing.quotes import quoted_annotations
from docrelay_pdf.page.showing.sorting import SortedRuns, sorted_runs
from docrelay_pdf.page.showing.strikes import with_strikes
from docrelay_pdf.page.showing.visibility import is_ocr_layer
from docrelay_pdf.page.showing.watermarks import phrases_of
from docrelay_runtime.cache import Source

# Pictures over this much of a page, with hardly a word on them, may be a scan under a stamp or a page number.
SCAN_SHARE, MOST_STAMP_WORDS = 0.6, 30
LEAST_OUTLINED_LETTERS = 300
LEAST_RECOGNISED_PICTURE_SHARE = 0.02


@dataclass
class PageContent:
    kind: "pb.PageKind.ValueType"
    annotations: Annotations
    sheets: list[Sheet]  # the main one first; there is always one
    assumed_letters: int = 0
    undecoded_letters: int = 0
    hidden_words: int = 0
    struck_words: int = 0
    garbled_words: int = 0  # in a font that names the wrong letters, or none. OCR reads them in their place.
    watermarks: list[str] = field(default_factory=list)
    line_numbers: list[Word] = field(default_factory=list)
    mostly_picture: bool = False
    lacks_a_font: bool = False
    recognised: Recognition | None = None  # None where OCR did not run

    @property
    def has_unread_words(self) -> bool:
        return self.kind in UNREAD_KINDS or self.mostly_picture or bool(self.garbled_words)


@dataclass(frozen=True)
class OcrPage:
    words: tuple[ocr.OcrWord, ...] | None  # None for a page that needs no OCR


def scanned_pages(source: Source) -> list[int]:
    """Those whose words, apart from a stamp, are only in a picture, and those with words that cannot be decoded."""
    scanned = []
    for number in range(1, page_count(source) + 1):
        if read_content(source, number).has_unread_words:
            scanned.append(number)
    return scanned


def recognise_page(source: Source, number: int, language: str) -> OcrPage:
    """What the page shows only as pictures. It takes seconds, so it is a step of its own, whose result is kept."""
    with open_page(source, number) as page:
        if not _needs_ocr(_typed_content(page, Purpose.PROSE)):
            return OcrPage(None)
        return OcrPage(tuple(ocr.recognise(page, language)))


def read_content(
    source: Source, number: int, ocr_page: OcrPage | None = None, purpose: Purpose = Purpose.PROSE
) -> PageContent:
    add_form_values = add_bracketed_values if purpose is Purpose.PROSE else add_bare_values
    with open_page(source, number) as page:
        content = _typed_content(page, purpose)
        main = content.sheets[0]
        add_form_values(main, page.view(main.frame.turns), content.annotations.values)
        if ocr_page and ocr_page.words is not None:
            has_text = content.kind not in UNREAD_KINDS
            if content.garbled_words:
                _drop_garbled(content)
            content.recognised = add_recognised(content.sheets, page, ocr_page.words, purpose, has_text=has_text)
    return content


def _typed_content(page: PdfPage, purpose: Purpose) -> PageContent:
    characters = page.characters(thorough=True)
    annotations = quoted_annotations(page, characters)
    kind = kind_of(page, characters.text, annotated=annotations.has_text)
    if kind != pb.PAGE_KIND_TEXT:
        lacks_a_font = kind == pb.PAGE_KIND_BLANK and page.drawings().has_shapeless_text
        return PageContent(kind, annotations, [Sheet(page.view().frame, [], Drawings())], lacks_a_font=lacks_a_font)
    found = sorted_runs(page, characters)
    runs = with_strikes(page, characters, _with_garbled_withheld(found), annotations.struck)
    if purpose is Purpose.PROSE:
        sheets = prose_sheets(page, characters, runs)
    else:
        sheets = measured_sheets(page, characters, [run for run in runs if not run.struck])
    return PageContent(
        kind,
        annotations,
        sheets,
        assumed_letters=characters.assumed,
        undecoded_letters=characters.text.count(UNDECODED) - sum(run.text.count(UNDECODED) for run in found.garbled),
        hidden_words=len(found.hidden),
        struck_words=[run.struck for run in runs].count(True),
        garbled_words=len(found.garbled),
        watermarks=phrases_of(found.watermarks, characters.text),
        line_numbers=[upright_word(run, page.view(sheets[0].frame.turns)) for run in found.line_numbers],
        mostly_picture=_is_mostly_picture(sheets[0]),
        lacks_a_font=sheets[0].drawings.has_shapeless_text,
    )


def _with_garbled_withheld(found: SortedRuns) -> list[Run]:
    garbled = {run.start for run in found.garbled}
    if not garbled:
        return found.text
    return [run._replace(text=UNDECODED * len(run.text)) if run.start in garbled else run for run in found.text]


def _drop_garbled(content: PageContent) -> None:
    for sheet in content.sheets:
        sheet.words = [word for word in sheet.words if word.text.strip(UNDECODED)]


def is_mostly_picture(page: PdfPage, text: str) -> bool:
    """For those who have only the page's characters. Their number clears most pages."""
    if len(text.split(maxsplit=MOST_STAMP_WORDS)) > MOST_STAMP_WORDS:
        return False
    wordless = Sheet(page.view().frame, [], page.drawings())
    return _is_drawn(wordless) and _typed_content(page, Purpose.PROSE).mostly_picture


def _is_drawn(sheet: Sheet) -> bool:
    return _picture_share(sheet) > SCAN_SHARE or len(sheet.drawings.curves) > LEAST_OUTLINED_LETTERS


def _is_mostly_picture(sheet: Sheet) -> bool:
    return _is_drawn(sheet) and len(sheet.words) <= MOST_STAMP_WORDS and not _has_ocr_layer(sheet)


def _needs_ocr(content: PageContent) -> bool:
    if content.has_unread_words:
        return True
    main = content.sheets[0]
    return _picture_share(main) > LEAST_RECOGNISED_PICTURE_SHARE and not _has_ocr_layer(main)


def _picture_share(sheet: Sheet) -> float:
    return sum(map(area, sheet.drawings.pictures)) / (sheet.frame.width * sheet.frame.height)


def _has_ocr_layer(sheet: Sheet) -> bool:
    return is_ocr_layer([word.ink for word in sheet.words])
