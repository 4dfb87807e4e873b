"""Draws a page, or a region of it."""

import math
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import pdf_pb2 as pb
from docrelay.v1.document_pb2 import Region
from docrelay_pdf import png
from docrelay_pdf.opening import open_page
from docrelay_runtime.cache import Source
from docrelay_runtime.limits import exceeded, limits

WHOLE_PAGE = Region(x=0, y=0, w=1, h=1)
ROUNDING_SLACK = 0.001
LEGIBLE_SCALE = 2.0
LONG_SIDE_PIXELS = (800, 2000)
MOST_DEFAULT_BYTES = 3_600_000  # under 5 MB as base64
# PDFium takes the size of the whole page in pixels as a C int, even to draw a small region.
MOST_PAGE_PIXELS = 1_000_000
BLANK_CHECK_PIXELS = 800


def render_page(source: Source, number: int, scale: float | None, region: Region | None) -> pb.RenderPdfPageResponse:
    area = _checked(region or WHOLE_PAGE)
    if scale is not None and not 0 < scale < math.inf:
        raise invalid("scale must be above 0. 1 is 72 dpi.")
    with open_page(source, number) as page:
        chosen = scale or _default_scale(page, area)
        while True:
            bitmap = draw(page, chosen, area)
            empty = _is_white(bitmap)
            if empty and is_blank(page):
                raise DocrelayError(Code.BLANK_PAGE, f"Nothing is drawn on page {number}. Try another page.")
            encoded = png.encode(bitmap.buffer, bitmap.width, bitmap.height, bitmap.stride)
            if scale or len(encoded) <= MOST_DEFAULT_BYTES:
                break
            chosen = round(0.95 * chosen * math.sqrt(MOST_DEFAULT_BYTES / len(encoded)), 4)
    response = pb.RenderPdfPageResponse(
        png=encoded, page=number, width=bitmap.width, height=bitmap.height, scale=chosen
    )
    if empty:
        response.warnings.add(code="BLANK_REGION", message="Nothing shows in this region at this scale.", page=number)
    return response


def draw(page: pypdfium2.PdfPage, scale: float, area: Region = WHOLE_PAGE) -> Any:
    """An RGB bitmap, with annotations and form values."""
    full_width, full_height = (side * scale for side in page.get_size())
    width, height = max(1.0, full_width * area.w), max(1.0, full_height * area.h)
    if width * height > limits().max_megapixels * 1e6:
        raise exceeded(f"The picture would have {width * height / 1e6:.0f} megapixels", "max_megapixels")
    if max(full_width, full_height) > MOST_PAGE_PIXELS:
        raise invalid("That is too close a view. Lower the scale, or give a larger region.")
    bitmap = pypdfium2.PdfBitmap.new_native(round(width), round(height), pdfium.FPDFBitmap_BGR, rev_byteorder=True)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, bitmap.width, bitmap.height)
    placing = (-round(full_width * area.x), -round(full_height * area.y), round(full_width), round(full_height))
    options = (*placing, 0, pdfium.FPDF_ANNOT | pdfium.FPDF_REVERSE_BYTE_ORDER)
    pdfium.FPDF_RenderPageBitmap(bitmap, page, *options)
    if page.formenv:
        pdfium.FPDF_FFLDraw(page.formenv, bitmap, page, *options)
    return bitmap


def is_blank(page: pypdfium2.PdfPage) -> bool:
    if not pdfium.FPDFPage_CountObjects(page) and not pdfium.FPDFPage_GetAnnotCount(page):
        return True
    return _is_white(draw(page, BLANK_CHECK_PIXELS / max(page.get_size())))


def _is_white(bitmap: Any) -> bool:
    pixels = bytes(bitmap.buffer)
    return pixels == b"\xff" * len(pixels)


def _default_scale(page: pypdfium2.PdfPage, area: Region) -> float:
    long_side: float = max(page.get_width() * area.w, page.get_height() * area.h)
    least, most = LONG_SIDE_PIXELS
    return math.floor(min(max(LEGIBLE_SCALE, least / long_side), most / long_side) * 1e4) / 1e4


def _checked(region: Region) -> Region:
    edge = 1 + ROUNDING_SLACK
    if not all(
        0 <= start < 1 and 0 < size <= edge - start for start, size in ((region.x, region.w), (region.y, region.h))
    ):
        raise invalid("region is in fractions of the page: x and y from 0, w and h above 0, x+w and y+h at most 1.")
    return region
