"""What a page does not show, but is part of the document. Only its author can say whether it should go."""

import io
import re
from collections.abc import Iterator
from urllib.parse import unquote

from docrelay.errors import DocrelayError
from docrelay_docx.editing.cleaning.properties import TRASH
from docrelay_docx.editing.cleaning.trace import Trace
from docrelay_docx.package.parts import CONTENT_TYPES, ROOT, Package
from docrelay_docx.package.references import reachable
from docrelay_docx.wordml import objects
from docrelay_docx.wordml.document import Document

# By the kind of the relationship that leads to them.
PARTS = {
    "oleObject": "embedded file",
    "package": "embedded file",
    "aFChunk": "embedded file",
    "vbaProject": "macros",
    "signature": "digital signature",
    "classificationlabels": "sensitivity label",
}
# As some programs describe a picture: by the file that it came from.
FILE_PATH = re.compile(r"\b[A-Za-z]:\\|\\\\\w|/(?:Users|home)/|:Users:")
NAMING_TAGS = {0x013B: "artist", 0x9C9D: "artist", 0x8298: "copyright", 0x0110: "camera"}
PLACE_TAG = 0x8825
EXIF_SIGNS = (b"Exif\0\0", b"eXIf", b"EXIF", b"II*\0", b"MM\0*")


def in_text(document: Document) -> Iterator[Trace]:
    for paragraph in document.paragraphs:
        if hidden := paragraph.content.hidden.strip():
            yield Trace("hidden text", f"paragraph {paragraph.index}: {hidden}")
        for item in paragraph.content.objects:
            if FILE_PATH.search(alt_text := objects.alt_text(item)):
                yield Trace("path in a picture's description", f"paragraph {paragraph.index}: {alt_text}")


def in_other_parts(package: Package) -> Iterator[Trace]:
    used = reachable(package)
    for source in (ROOT, *sorted(used)):
        for item in package.relationships(source):
            if item.external and item.kind not in ("attachedTemplate", "mailMergeSource", "transform"):
                yield Trace("link" if item.kind == "hyperlink" else "linked file", unquote(item.target))
            elif item.part and item.kind in PARTS:
                yield Trace(PARTS[item.kind], item.part)
            elif item.part and item.kind == "image" and (data := _camera_data(package, item.part)):
                yield Trace("data in a picture", f"{data} ({item.part})")
    for name in package.names():
        if name not in used and not name.endswith((".rels", CONTENT_TYPES)) and not name.startswith(TRASH):
            yield Trace("unused part", name)


def _camera_data(package: Package, name: str) -> str:
    try:
        content = package.read(name)
    except DocrelayError:
        return "it could not be read"
    if not any(sign in content for sign in EXIF_SIGNS):
        return ""
    from PIL import Image

    try:
        tags = Image.open(io.BytesIO(content)).getexif()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return ""
    found = [f"{word} {_text(tags[tag])}" for tag, word in NAMING_TAGS.items() if _text(tags.get(tag, ""))]
    if tags.get_ifd(PLACE_TAG):
        found.append("the place where it was taken")
    return "; ".join(dict.fromkeys(found))


def _text(value: object) -> str:
    text = value.decode("utf-16-le", "replace") if isinstance(value, bytes) else str(value)
    return text.strip("\0 ")
