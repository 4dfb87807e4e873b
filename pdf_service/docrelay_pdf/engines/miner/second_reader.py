"""Reads pages with pdfplumber, which shares no code with PDFium or qpdf. It reads hidden and covered text too."""

import io
import logging
import math
from collections.abc import Iterator

import pdfplumber
from pdfminer.layout import LTChar, LTContainer, LTItem

from docrelay_pdf.engines.miner import standard_widths
from docrelay_pdf.engines.miner.letters import Letter
from docrelay_pdf.engines.strings import UNDECODED
from docrelay_runtime.cache import Source

for name in ("pdfminer", "pdfplumber"):
    logging.getLogger(name).setLevel(logging.CRITICAL)  # their warnings quote the file
standard_widths.complete()


class Unreadable(Exception):
    """pdfplumber cannot read the file. Its own message may quote it."""


def letters_by_page(source: Source, numbers: list[int] | None = None) -> Iterator[list[Letter]]:
    try:
        with pdfplumber.open(io.BytesIO(source.content), pages=numbers, password=source.password) as document:
            for page in document.pages:
                # So that positions are the PDF's own.
                page.page_obj.rotate = 0
                page.page_obj.mediabox = (0, 0, page.width, page.height)
                letters = list(_letters(page.layout))
                page.close()  # or it keeps megabytes
                yield letters
    except Exception:  # pdfminer raises whatever a missing or mistyped entry leads to
        raise Unreadable from None


def _letters(item: LTItem) -> Iterator[Letter]:
    if isinstance(item, LTContainer):
        for child in item:
            yield from _letters(child)
    elif isinstance(item, LTChar):
        a, b, _, _, x, y = item.matrix
        text = UNDECODED if item.get_text().startswith("(cid:") else item.get_text()
        size = item.height if abs(a) >= abs(b) else item.width
        yield Letter(text, item.bbox, x, y, math.atan2(b, a), abs(item.adv) * math.hypot(a, b), size)
