"""Makes a picture file of a page's pixels."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from docrelay.errors import invalid
from docrelay_pdf.engines.model import Bitmap
from docrelay_pdf.reading import png

if TYPE_CHECKING:
    from PIL.Image import Image

JPEG_QUALITIES = (85, 60)
MOST_JPEG_SIDE = 65_500
PALETTE_SIZES = (256, 16)


def ever_smaller(bitmap: Bitmap, as_jpeg: bool) -> Iterator[bytes]:
    """The best file first. Later ones give up shades rather than pixels, which keeps a scan's text legible."""
    if as_jpeg:
        if max(bitmap.width, bitmap.height) > MOST_JPEG_SIDE:
            raise invalid(f"A side of a JPEG has at most {MOST_JPEG_SIDE} pixels. Lower the scale, or use png.")
        picture = _picture(bitmap)
        for quality in JPEG_QUALITIES:
            yield _saved(picture, "JPEG", quality=quality)
        return
    yield png.encode(bitmap)
    yield from _with_palettes(_picture(bitmap))


def _with_palettes(picture: "Image") -> Iterator[bytes]:
    from PIL.Image import Quantize

    for colours in PALETTE_SIZES:
        yield _saved(picture.quantize(colours, Quantize.FASTOCTREE), "PNG")


def _picture(bitmap: Bitmap) -> "Image":
    from PIL.Image import frombuffer  # most pages never need it

    return frombuffer("RGB", (bitmap.width, bitmap.height), bitmap.pixels, "raw", "RGB", bitmap.stride, 1)


def _saved(picture: "Image", kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()
