"""Says what a file is, for the message when it is not what the tool reads."""

from docrelay.errors import Code, DocrelayError

HEAD_BYTES = 2048
FIRST_TEXT_BYTE = ord("\t")
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
SIGNATURES = {
    OLE_SIGNATURE: "an old binary Office file, such as a .doc. docx_convert makes a .docx of a .doc",
    b"PK\x03\x04": "a ZIP archive, such as a Word file. Read Word files with docx_read",
    b"%PDF-": "a PDF. Read it with pdf_info and pdf_read",
    b"{\\rtf": "an RTF file. docx_convert makes a .docx of it",
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"%!PS": "a PostScript file. Convert it to PDF first",
    b"version https://git-lfs": "a Git LFS pointer. Fetch the real file first",
}


def wrong_format(content: bytes, wanted: str) -> DocrelayError:
    return DocrelayError(Code.PARSE_ERROR, f"This is not {wanted}: it is {_describe(content)}.")


def _describe(content: bytes) -> str:
    if not content:
        return "an empty file (0 bytes)"
    for signature, description in SIGNATURES.items():
        if content.startswith(signature):
            return description
    head = content[:HEAD_BYTES].lower().replace(b"\0", b"")
    if b"<html" in head or b"<!doctype html" in head:
        return "an HTML page, perhaps a failed download. Fetch it again, or save it in the right format"
    if b"<?xml" in head:
        return "a plain XML file. Save it in the right format first"
    if head and not any(byte < FIRST_TEXT_BYTE for byte in head):
        return "plain text. Read it as text"
    return "in an unknown format, or damaged. Get another copy"
