"""Whether an attached file holds a phrase. An attachment is never edited."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from enum import IntEnum

from docrelay.errors import DocrelayError
from docrelay_pdf.page.reader import scanned_pages
from docrelay_pdf.writing import files
from docrelay_pdf.writing.redaction import whole_files
from docrelay_pdf.writing.redaction.holdings import holdings
from docrelay_pdf.writing.redaction.phrases import Phrase, literal, occurs, occurs_in_bytes, without_markup
from docrelay_runtime.limits import MB

PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")
UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")
CONTROL_BYTES = re.compile(rb"[\x01-\x08\x0e-\x1f]")
LARGEST_ARCHIVE = 50 * MB  # unpacked


class Verdict(IntEnum):
    CLEAN = 0
    HAS_PICTURES = 1
    UNKNOWN = 2
    HOLDS = 3


def verdict(data: bytes | None, phrases: Sequence[Phrase], *, is_packed: bool = False) -> Verdict:
    if data is None:
        return Verdict.UNKNOWN
    if data.startswith(b"%PDF"):
        return _of_pdf(data, phrases)
    if data.startswith(b"PK") and not is_packed and zipfile.is_zipfile(io.BytesIO(data)):
        return _of_archive(data, phrases)
    if CONTROL_BYTES.search(data) and not data.startswith(UTF_16_MARKS):
        if occurs_in_bytes(literal(phrases), data):
            return Verdict.HOLDS
        return Verdict.HAS_PICTURES if data.startswith(PICTURES) else Verdict.UNKNOWN
    shown = without_markup(data.decode(errors="replace"))
    return (
        Verdict.HOLDS
        if occurs_in_bytes(phrases, data) or any(occurs(phrases, text) for text in shown)
        else Verdict.CLEAN
    )


def _of_pdf(data: bytes, phrases: Sequence[Phrase]) -> Verdict:
    source = files.source_of(data)
    try:
        with files.opened(source) as pdf:
            has_attachments = any(holding.key == "/EF" for holding in holdings(pdf))
        if whole_files.holds(source, phrases):
            return Verdict.HOLDS
        return Verdict.UNKNOWN if has_attachments or scanned_pages(source) else Verdict.HAS_PICTURES
    except DocrelayError:
        return Verdict.UNKNOWN


def _of_archive(data: bytes, phrases: Sequence[Phrase]) -> Verdict:
    """Word files and spreadsheets are archives of XML."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_ARCHIVE:
                return Verdict.UNKNOWN
            names = archive.namelist()
            members = ["\n".join(names).encode(), *map(archive.read, names)]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):  # damaged, encrypted or oddly compressed
        return Verdict.UNKNOWN
    return max(verdict(member, phrases, is_packed=True) for member in members)
