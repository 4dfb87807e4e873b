"""Draws a page's pixels."""

import math
from typing import TYPE_CHECKING

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay.errors import invalid
from docrelay.v1.document_pb2 import Region
from docrelay_pdf.engines.model import Bitmap
from docrelay_pdf.geometry import WHOLE_PAGE, Box, intersection
from docrelay_runtime.limits import exceeded, limits

if TYPE_CHECKING:
    from PIL.Image import Image

# PDFium takes the size of the whole page in pixels as a C int, even to draw a small region.
MOST_PAGE_PIXELS = 1_000_000
BLANK_CHECK_PIXELS = 800
SPARE_PIXELS = 3  # for rounding
OPAQUE_WHITE = (255, 255, 255, 255)


def draw(page: pypdfium2.PdfPage, scale: float, area: Region) -> Bitmap:
    full_width, full_height = (side * scale for side in page.get_size())
    width, height = max(1.0, full_width * area.w), max(1.0, full_height * area.h)
    megapixels = width * height / 1e6
    if megapixels > limits().max_megapixels:
        raise exceeded(f"The picture would have {megapixels:.0f} megapixels", "max_megapixels")
    if max(full_width, full_height) > MOST_PAGE_PIXELS:
        raise invalid("That is too close a view. Lower the scale, or give a larger region.")
    bitmap = pypdfium2.PdfBitmap.new_native(round(width), round(height), pdfium.FPDFBitmap_BGR, rev_byteorder=True)
    bitmap.fill_rect(OPAQUE_WHITE, 0, 0, bitmap.width, bitmap.height)
    placing = (-round(full_width * area.x), -round(full_height * area.y), round(full_width), round(full_height))
    options = (*placing, 0, pdfium.FPDF_ANNOT | pdfium.FPDF_REVERSE_BYTE_ORDER)
    pdfium.FPDF_RenderPageBitmap(bitmap, page, *options)
    if page.formenv:
        pdfium.FPDF_FFLDraw(page.formenv, bitmap, page, *options)
    return Bitmap(bytes(bitmap.buffer), bitmap.width, bitmap.height, bitmap.stride)


def grey_detail(page: pypdfium2.PdfPage, scale: float, box: Box) -> "Image":
    """The whole page's size, but white outside the box, where no artwork need be drawn. It has no form values."""
    from PIL import Image

    width, height = (math.ceil(side * scale) for side in page.get_size())
    left, top, right, bottom = (int(edge * scale) for edge in intersection(box, Box(0, 0, *page.get_size())))
    size = max(right - left, 0) + SPARE_PIXELS, max(bottom - top, 0) + SPARE_PIXELS
    bitmap = pypdfium2.PdfBitmap.new_native(*size, pdfium.FPDFBitmap_Gray)
    bitmap.fill_rect(OPAQUE_WHITE, 0, 0, *size)
    pdfium.FPDF_RenderPageBitmap(bitmap, page, -left, -top, width, height, 0, pdfium.FPDF_ANNOT | pdfium.FPDF_GRAYSCALE)
    picture = Image.new("L", (width, height), "white")
    picture.paste(bitmap.to_pil(), (left, top))
    return picture


def is_blank(page: pypdfium2.PdfPage) -> bool:
    if pdfium.FPDFPage_CountObjects(page) or pdfium.FPDFPage_GetAnnotCount(page):
        return draw(page, BLANK_CHECK_PIXELS / max(page.get_size()), WHOLE_PAGE).is_white
    return True
