"""Makes a Word file of a .doc, .odt or .rtf. LibreOffice's profile keeps it off the network, and this off the disk."""

import re
from pathlib import Path

from docrelay import segments
from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1.docx_layout_pb2 import ConvertDocxResponse
from docrelay_docx.package.archive import Archive
from docrelay_docx.package.parts import Package
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.rendering import libreoffice
from docrelay_docx.rendering.libreoffice import Format
from docrelay_docx.rendering.mending import mend
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import local_name
from docrelay_runtime.cache import Source
from docrelay_runtime.formats import HEAD_BYTES, OLE_SIGNATURE, wrong_format
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings

DOC = Format("doc", "MS Word 97")
ODT = Format("odt", "writer8")
RTF = Format("rtf", "Rich Text Format")
ODT_TYPE = b"application/vnd.oasis.opendocument.text"
DOC_STREAM = "WordDocument".encode("utf-16-le")
ODT_MANIFEST = "META-INF/manifest.xml"
ODT_TEXT_PARTS = ("content.xml", "styles.xml")
ADDRESS = "{http://www.w3.org/1999/xlink}href"
# LibreOffice passes these on as links, without opening them.
LINKS_PASSED_ON = ("a", "image")
OUTSIDE_THE_FILE = re.compile(r"\s*[/\\]|.*(:|\.\.)", re.DOTALL)
LINKING_SVG = re.compile(rb"""href\s*=\s*["'](?!#|data:)""")
INCLUDING_CODE = re.compile(rb"I(?=NCLUDEPICTURE)", re.IGNORECASE)


def to_docx(source: Source, folder: Path | None) -> ConvertDocxResponse:
    content, kind = source.content, _format_of(source.content)
    warnings = Warnings()
    message = f"LibreOffice made this of a .{kind.suffix} file, without any macros. Its layout may differ: look at it."
    warnings.add(WarningCode.CONVERTED, message)
    if kind is ODT:
        content = _sealed_odt(content, warnings)
    elif kind is RTF:
        content = _sealed_rtf(content)
    package = Package(libreoffice.to_docx(content, kind, folder))
    mend(Document(package))
    if _links_to_pictures(package) or (kind is RTF and INCLUDING_CODE.search(source.content)):
        warnings.add(WarningCode.LINKED_CONTENT_NOT_DRAWN, "Linked pictures were not fetched, and are not in the file.")
    return ConvertDocxResponse(content=package.content(), warnings=warnings)


def _format_of(content: bytes) -> Format:
    """By the content, since many a .doc is really RTF."""
    if content.startswith(b"{\\rtf"):
        return RTF
    if content.startswith(OLE_SIGNATURE):
        if DOC_STREAM in content:
            return DOC
        raise DocrelayError(Code.PARSE_ERROR, "This is no .doc: it is cut off, encrypted, or another Office file.")
    if not content.startswith(b"PK"):
        raise wrong_format(content, "a .doc, .odt or .rtf file")
    archive = Archive(content)
    if archive.stored_name("mimetype"):
        if archive.read("mimetype").startswith(ODT_TYPE):
            return ODT
        raise DocrelayError(Code.PARSE_ERROR, "This is no .odt: it is a spreadsheet, slides, a drawing or an e-book.")
    Document(Package(content))
    raise invalid("This is a Word file already, which the other tools read. To print it, give a .pdf as the output.")


def _sealed_rtf(content: bytes) -> bytes:
    """LibreOffice looks for this word in the raw bytes, and then embeds any local file. An escape reads the same."""
    return INCLUDING_CODE.sub(lambda letter: b"\\'%02x" % letter[0][0], content)


def _sealed_odt(content: bytes, warnings: Warnings) -> bytes:
    """Without the addresses of linked sections, objects and scripts, or SVG that names other files."""
    archive = Archive(content)
    if archive.stored_name(ODT_MANIFEST) and b"encryption-data" in archive.read(ODT_MANIFEST):
        raise DocrelayError(Code.PASSWORD_REQUIRED, "This .odt is encrypted. Save a copy without the password.")
    changes: dict[str, bytes | None] = {}
    for name in archive.names():
        data = archive.read(name)
        if name.endswith(ODT_TEXT_PARTS) and data:
            part = XmlPart(name, data)
            for element in part.root.iter("*"):
                if local_name(element) not in LINKS_PASSED_ON and OUTSIDE_THE_FILE.match(element.get(ADDRESS, "")):
                    element.set(ADDRESS, "")
                    message = "Linked sections and objects were not fetched, and show what was stored of them."
                    warnings.add(WarningCode.LINKED_CONTENT_NOT_DRAWN, message)
            if (changed := part.changed_content()) is not None:
                changes[name] = changed
        elif b"<svg" in data[:HEAD_BYTES] and LINKING_SVG.search(data):
            changes[name] = b""
            warnings.add(WarningCode.PICTURE_NOT_DRAWN, "An SVG picture that names other files was left out.")
    return segments.join(archive.rewritten(changes), content)


def _links_to_pictures(package: Package) -> bool:
    parts = (part.name for _, part in Document(package).stories)
    return any(item.kind == "image" and not item.part for name in parts for item in package.relationships(name))
