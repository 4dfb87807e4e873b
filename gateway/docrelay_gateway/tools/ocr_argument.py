"""The `ocr` argument: true or a language for clients, and a request's `ocr_language` for the service."""

from docrelay.errors import invalid
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.tool import Argument

OCR = Argument("ocr", 'Recognise scanned pages: true (English), or a language such as "deu".', ("boolean", "string"))
# A tool that has OCR among its own arguments hides this request field.
OCR_FIELD = "ocr_language"
DEFAULT_LANGUAGE = "eng"
# A command line gives these as strings, since a string is allowed.
SPELLED_OUT = {"true": True, "false": False}


def apply(call: Call) -> None:
    """Sets the request's `ocr_language`, which stays empty without OCR."""
    given = call.own.get(OCR.name, False)
    given = SPELLED_OUT.get(given, given)
    if given is False:
        return
    if given is not True and not (given and given.isascii()):
        raise invalid('ocr must be true, or Tesseract language codes such as "deu" or "eng+fra".', argument="ocr")
    setattr(call.request, OCR_FIELD, DEFAULT_LANGUAGE if given is True else given)
