"""Whether a page has text, is a scan, is blank, or has text that cannot be decoded."""

import re
from collections.abc import Sequence
from contextlib import closing
from itertools import islice

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.characters import LINE_END_HYPHEN, characters, well_formed
from docrelay_pdf.rendering import is_blank

# What a font with no Unicode map yields: control codes, private-use characters and replacement marks.
UNDECODED = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
MOST_UNDECODED_SHARE = 0.3
ODD_SYMBOL = re.compile(r"""[!"#$%&'*+;<=>?@]""")
SENSIBLE = re.compile(r"[a-z]{3}|^[-+<>=$(]*[\d.,]+[%*)]*$")
MOST_OBJECTS_ON_A_BARE_PAGE = 50
HEAVY_PICTURE_BYTES = 20_000


def visible_text(page: pypdfium2.PdfPage) -> str:
    with closing(page.get_textpage()) as text_page:
        text = well_formed(characters(text_page).text)
    return text.replace("\r\n", "\n").replace(LINE_END_HYPHEN, "-\n")


def kind_of(page: pypdfium2.PdfPage, text: str, *, annotated: bool = False) -> "pb.PageKind.ValueType":
    """`annotated` says that it has form values or comments, which are text if little else is drawn."""
    if not text or text.isspace():
        if annotated and _is_bare(page):
            return pb.PAGE_KIND_TEXT
        return pb.PAGE_KIND_SCAN if _has_a_heavy_picture(page) or not is_blank(page) else pb.PAGE_KIND_BLANK
    letters = len(text) - sum(map(text.count, " \r\n"))
    garbled = len(UNDECODED.findall(text)) > MOST_UNDECODED_SHARE * letters or _is_symbol_soup(text, letters)
    return pb.PAGE_KIND_GARBLED if garbled else pb.PAGE_KIND_TEXT


def _has_a_heavy_picture(page: pypdfium2.PdfPage) -> bool:
    """Such a page need not be drawn to know that it shows something, and a long scan has hundreds."""
    pictures = (item for item in islice(page.get_objects(), 10) if item.type == pdfium.FPDF_PAGEOBJ_IMAGE)
    return any(pdfium.FPDFImageObj_GetImageDataRaw(item, None, 0) > HEAVY_PICTURE_BYTES for item in pictures)


def _is_bare(page: pypdfium2.PdfPage) -> bool:
    if pdfium.FPDFPage_CountObjects(page) > MOST_OBJECTS_ON_A_BARE_PAGE:
        return False
    return not any(item.type == pdfium.FPDF_PAGEOBJ_IMAGE for item in page.get_objects())


def _is_symbol_soup(text: str, letters: int) -> bool:
    """Some fonts number their glyphs from "!" upwards, and claim that those numbers are the letters."""
    if len(ODD_SYMBOL.findall(text, 0, 500)) < 0.1 * min(letters, 400):
        return False
    soup = (word for word in text.split() if len(set(ODD_SYMBOL.findall(word))) > 1 and not SENSIBLE.search(word))
    return 2 * sum(map(len, soup)) > letters


def is_scanned(kinds: Sequence[int]) -> bool:
    return pb.PAGE_KIND_SCAN in kinds and set(kinds) <= {pb.PAGE_KIND_SCAN, pb.PAGE_KIND_BLANK}
