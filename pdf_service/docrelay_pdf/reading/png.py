"""Writes RGB pixels as a PNG. Pillow takes several times as long, most of it choosing row filters."""

import struct

from isal import isal_zlib

from docrelay_pdf.engines.model import Bitmap

SIGNATURE = b"\x89PNG\r\n\x1a\n"
EIGHT_BIT_RGB = (8, 2, 0, 0, 0)
NO_FILTER = b"\0"


def encode(bitmap: Bitmap) -> bytes:
    pixels, width, height, stride = bitmap
    view = memoryview(pixels)
    rows = NO_FILTER.join([b"", *(view[top : top + 3 * width] for top in range(0, height * stride, stride))])
    header = struct.pack("!II5B", width, height, *EIGHT_BIT_RGB)
    return SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", isal_zlib.compress(rows, 2)) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack("!I", len(body)) + kind + body + struct.pack("!I", isal_zlib.crc32(kind + body))
