"""Opens a PDF for writing, and writes it out whole."""

import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager

import pikepdf

from docrelay.errors import Code, DocrelayError
from docrelay_pdf.engines.document import page_count
from docrelay_runtime.cache import Source

DAMAGED = "This PDF is damaged. It may be readable, but cannot be written safely. Get another copy."


def source_of(content: bytes, password: str = "") -> Source:
    """A file that was made here, for the readers."""
    return Source(hashlib.sha256(content).hexdigest(), "", password, content)


def as_stored(source: Source) -> pikepdf.Pdf:
    """Its objects as they are in the file."""
    return pikepdf.open(io.BytesIO(source.content), password=source.password, inherit_page_attributes=False)


@contextmanager
def opened(source: Source) -> Iterator[pikepdf.Pdf]:
    """Damage that shows only while the caller works on the file is reported as damage too."""
    pages_read = page_count(source)  # also refuses a wrong password or format, in the words that reading uses
    try:
        with as_stored(source) as pdf:
            if len(pdf.pages) != pages_read:  # a page's number would mean another page than the caller saw
                raise DocrelayError(Code.PARSE_ERROR, DAMAGED)
            yield pdf
    except (pikepdf.PdfError, pikepdf.PasswordError):
        raise DocrelayError(Code.PARSE_ERROR, DAMAGED) from None


def rewritten(pdf: pikepdf.Pdf, least_version: str = "") -> bytes:
    """Only the objects in use, with no earlier revision. An encrypted file keeps its passwords."""
    written = io.BytesIO()
    pdf.save(written, encryption=pdf.is_encrypted, fix_metadata_version=False, min_version=least_version)
    return written.getvalue()
