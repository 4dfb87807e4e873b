"""Opens a PDF with PDFium. Only workers do: PDFium is not safe under threads."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay.errors import Code, DocrelayError
from docrelay_runtime.cache import Source
from docrelay_runtime.formats import wrong_format
from docrelay_runtime.ranges import require_page

HEADER_WINDOW = 1024  # readers accept this many bytes before %PDF

logging.getLogger("pypdfium2").setLevel(logging.ERROR)  # it advises a rebuild on meeting an XFA form

# The next job is usually about the same file.
_last_opened: dict[Source, pypdfium2.PdfDocument] = {}


def open_pdf(source: Source) -> pypdfium2.PdfDocument:
    if source not in _last_opened:
        while _last_opened:
            _last_opened.popitem()[1].close()
        _last_opened[source] = _open(source.content, source.password)
    return _last_opened[source]


def _open(content: bytes, password: str) -> pypdfium2.PdfDocument:
    if b"%PDF" not in content[: HEADER_WINDOW + 4]:
        raise wrong_format(content, "a PDF")
    try:
        document = pypdfium2.PdfDocument(content, password=password or None)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pdfium.FPDF_ERR_PASSWORD:
            problem = "The password is wrong" if password else "This PDF is encrypted"
            raise DocrelayError(Code.PASSWORD_REQUIRED, f"{problem}. Give password, exactly as typed.") from None
        if error.err_code == pdfium.FPDF_ERR_SECURITY:
            message = "This PDF is locked by a certificate or rights management. Get an unlocked copy."
            raise DocrelayError(Code.PASSWORD_REQUIRED, message) from None
        state = "damaged" if b"%%EOF" in content[-HEADER_WINDOW:] else "cut off or damaged"
        raise DocrelayError(Code.PARSE_ERROR, f"This PDF is {state}, and cannot be opened. Get another copy.") from None
    document.init_forms()  # without it, form fields are drawn empty
    return document


@contextmanager
def load_page(source: Source, number: int) -> Iterator[pypdfium2.PdfPage]:
    document = open_pdf(source)
    require_page(number, len(document))
    try:
        with closing(document[number - 1]) as page:
            yield page
    except pypdfium2.PdfiumError:
        raise DocrelayError(Code.PARSE_ERROR, f"Page {number} is damaged. Other pages may be readable.") from None
