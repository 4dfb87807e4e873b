"""PDFium's strings: the marks that stand in them, and the scripts that are not set from left to right."""

import ctypes
import re
from typing import Any

# Stands for a hyphen at the end of a line, which may or may not belong to the word.
LINE_END_HYPHEN = "\ufffe"
UNDECODED = "\ufffd"
# Takes the place of a character that is not really there.
FILLER = "\ufeff"
CJK = re.compile("[\u2e80-\u30ff\u31f0-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef]")
RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def well_formed(text: str) -> str:
    """Joins the halves of characters beyond U+FFFF, which PDFium counts apart."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def pdfium_string(getter: Any, *arguments: Any) -> str:
    """Calls one of PDFium's functions that fill a UTF-16 buffer."""
    size = getter(*arguments, None, 0)
    if size <= 2:
        return ""
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, ctypes.cast(buffer, getter.argtypes[-2]), size)
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(RIGHT_TO_LEFT.search(text))


def is_mostly_right_to_left(text: str) -> bool:
    count = 0 if text.isascii() else len(RIGHT_TO_LEFT.findall(text))
    return count > 0 and 2 * count > sum(map(str.isalpha, text))


def letter_count(text: str) -> int:
    """Of all its characters but spaces and line ends."""
    return len(text) - sum(map(text.count, " \r\n"))
