"""Reads the fonts that a file already has."""

from decimal import Decimal
from typing import Any

from pikepdf import Array, Dictionary, Name, Object, Stream, String

from docrelay_pdf.engines.miner.font_codes import FontCodes, FontStream

# They say how glyphs look, and not what they mean. The first two can lead to the whole file.
NOT_NEEDED = {"/Resources", "/CharProcs", "/Metadata", "/FontFile3", "/CIDToGIDMap", "/CIDSet"}
NOT_OF_DECODED_DATA = {"Filter", "DecodeParms", "Length"}
DEEPEST_ENTRY = 6


def font_codes(font: Object) -> FontCodes | None:
    """None for a font that is too damaged to read."""
    try:
        return FontCodes(_plain(font, DEEPEST_ENTRY))
    except Exception:  # pdfminer raises whatever a missing or mistyped entry leads to
        return None


def _plain(item: Any, depth: int) -> Any:
    if not depth:
        return None
    if isinstance(item, Stream):
        entries = _plain(item.stream_dict, depth)
        return FontStream({key: entries[key] for key in entries.keys() - NOT_OF_DECODED_DATA}, item.read_bytes())
    if isinstance(item, Dictionary):
        return {key[1:]: _plain(value, depth - 1) for key, value in item.items() if key not in NOT_NEEDED}
    if isinstance(item, Array):
        return [_plain(value, depth - 1) for value in item]
    if isinstance(item, Name):
        return item.unparse().decode("latin-1")[1:]
    if isinstance(item, String):
        return bytes(item)
    return float(item) if isinstance(item, Decimal) else item
