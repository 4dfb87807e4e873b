"""Draws a page, or a region of it."""

import math

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import pdf_pb2 as pb
from docrelay.v1.document_pb2 import Region
from docrelay_pdf.engines.model import Bitmap
from docrelay_pdf.engines.page import PdfPage, open_page
from docrelay_pdf.geometry import WHOLE_PAGE, checked_region
from docrelay_pdf.reading import encoding
from docrelay_runtime.cache import Source
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import warning

LEGIBLE_SCALE = 2.0
LONG_SIDE_PIXELS = (800, 2000)
MOST_DEFAULT_BYTES = 740_000  # as base64, with the rest of the reply, under 1 MB
SHRINKING_MARGIN = 0.95
SCALE_DIGITS = 4


def render_page(
    source: Source, number: int, scale: float | None, region: Region | None, as_jpeg: bool = False
) -> pb.RenderPdfPageResponse:
    area = checked_region(region or WHOLE_PAGE)
    if scale is not None and not 0 < scale < math.inf:
        raise invalid("scale must be above 0. 1 is 72 dpi.")
    with open_page(source, number) as page:
        chosen = scale or _default_scale(page, area)
        while True:
            bitmap = page.draw(chosen, area)
            empty = bitmap.is_white
            if empty and page.is_blank():
                raise DocrelayError(Code.BLANK_PAGE, f"Nothing is drawn on page {number}. Try another page.")
            encoded = _encoded(bitmap, as_jpeg, math.inf if scale else MOST_DEFAULT_BYTES)
            if scale or len(encoded) <= MOST_DEFAULT_BYTES:
                break
            chosen = round(SHRINKING_MARGIN * chosen * math.sqrt(MOST_DEFAULT_BYTES / len(encoded)), SCALE_DIGITS)
    response = pb.RenderPdfPageResponse(page=number, width=bitmap.width, height=bitmap.height, scale=chosen)
    if as_jpeg:
        response.jpeg = encoded
    else:
        response.png = encoded
    if empty:
        message = "Nothing shows in this region at this scale."
        response.warnings.append(warning(WarningCode.BLANK_REGION, message, page=number))
    return response


def _encoded(bitmap: Bitmap, as_jpeg: bool, most_bytes: float) -> bytes:
    """The best file that is small enough, or else the smallest."""
    for encoded in encoding.ever_smaller(bitmap, as_jpeg):
        if len(encoded) <= most_bytes:
            break
    return encoded


def _default_scale(page: PdfPage, area: Region) -> float:
    width, height = page.size
    long_side = max(width * area.w, height * area.h)
    least, most = LONG_SIDE_PIXELS
    scale = min(max(LEGIBLE_SCALE, least / long_side), most / long_side)
    steps: int = 10**SCALE_DIGITS
    return math.floor(scale * steps) / steps
