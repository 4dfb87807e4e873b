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
_last_opened: dict[tuple[Source, bool], pypdfium2.PdfDocument] = {}


class _Form(pypdfium2.PdfDocument):  # type: ignore[misc]
    """PDFium makes fields of the pages' widgets, but pypdfium2 lets it only in a file that declares a form."""

    def get_formtype(self) -> int:
        return int(super().get_formtype() or pdfium.FORMTYPE_ACRO_FORM)


def open_pdf(source: Source, *, as_form: bool = False) -> pypdfium2.PdfDocument:
    """`as_form` has widgets read as fields even where the file has lost its form, as after pages were merged."""
    if (source, as_form) not in _last_opened:
        while _last_opened:
            _last_opened.popitem()[1].close()
        _last_opened[source, as_form] = _open(
            source.content, source.password, _Form if as_form else pypdfium2.PdfDocument
        )
    return _last_opened[source, as_form]


def _open(content: bytes, password: str, kind: type[pypdfium2.PdfDocument]) -> pypdfium2.PdfDocument:
    if b"%PDF" not in content[: HEADER_WINDOW + 4]:
        raise wrong_format(content, "a PDF")
    try:
        document = kind(content, password=password or None)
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
def load_page(source: Source, number: int, *, as_form: bool = False) -> Iterator[pypdfium2.PdfPage]:
    document = open_pdf(source, as_form=as_form)
    require_page(number, len(document))
    try:
        with closing(document[number - 1]) as page:
            yield page
    except pypdfium2.PdfiumError:
        raise DocrelayError(Code.PARSE_ERROR, f"Page {number} is damaged. Other pages may be readable.") from None
