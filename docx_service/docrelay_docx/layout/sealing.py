"""Makes the copy that LibreOffice gets: one with no macro, and nothing that names a file or an address.

Where it can, it lists what may stay rather than what must go.
"""

import re
from collections import Counter
from typing import NamedTuple

from docrelay import segments
from docrelay.v1.document_pb2 import Warning
from docrelay.v1.docx_file_pb2 import FILE_KIND_DOCX
from docrelay_docx.package.parts import CONTENT_TYPES, ROOT, Package, Relationship
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, M, R, W, detach, local_name

# Parts that are XML in a vocabulary whose ways of linking we know.
DRAWN_PARTS = re.compile(
    r"officeDocument|styles|numbering|settings|fontTable|theme(Override)?|header|footer|(foot|end)notes|comments\w*"
    r"|chart\w*|diagram\w+"
)
DATA_PARTS = re.compile(r"font|customXml(Props)?|(core|extended|custom)-?[pP]roperties")
# PNG, JPEG, GIF, BMP, TIFF, WebP, WMF and EMF. SVG and PostScript can name other files.
PLAIN_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8|BM|II\*\0|MM\0\*|RIFF....WEBP|\xd7\xcd\xc6\x9a|[\x01\x02]\0\x09\0|\x01\0\0\0.{36} EMF",
    re.DOTALL,
)
# Any other field shows its stored result, as it does when Word opens the file.
COMPUTED_FIELD = re.compile(
    r"\s*(PAGE|NUMPAGES|SECTION(PAGES)?|(PAGE|NOTE|STYLE)?REF|SEQ|TOC|TC|XE|HYPERLINK|SYMBOL|EQ|LISTNUM|AUTONUM(LGL|OUT)?"
    r"|FORM(TEXT|CHECKBOX|DROPDOWN)|MACROBUTTON|DATE|TIME)(\s|\\|$)",
    re.IGNORECASE,
)
LINKING_ELEMENTS = {"altChunk", "subDoc", "mailMerge", "attachedTemplate", "OLEObject", "objectLink", "externalData"}
LINKING_ATTRIBUTES = {"src", "href", "althref"}
LOSSES = {
    "LINKED_CONTENT_NOT_DRAWN": "Linked pictures and documents are never fetched, so they are not drawn",
    "PICTURE_NOT_DRAWN": "Pictures in a format that can name other files, or that is unknown, are not drawn",
    "ALT_CHUNK_NOT_DRAWN": "Imported chunks (altChunk) are not drawn, so Word may break the pages elsewhere",
}


class Sealed(NamedTuple):
    content: bytes
    warnings: list[Warning]
    has_equations: bool


def seal(content: bytes) -> Sealed:
    document = Document(Package(content))
    package = document.package
    has_tracked_numbers = bool(document.part("numbering")) and any(True for _ in document.main.root.iter(W.ins, W.del_))
    losses: Counter[str] = Counter()
    has_equations = False
    waiting, seen = [(ROOT, "")], {(ROOT, "")}
    while waiting:
        (source, kind), cut = waiting.pop(), {}
        for item in package.relationships(source):
            if not item.part or not _may_stay(package, item.part, item.kind):
                cut[item.id] = item
                detach(item.element)
                continue
            if DATA_PARTS.fullmatch(item.kind) and kind != "fontTable":
                cut[item.id] = item  # it stays, but nothing may show it as a picture
            if (target := (item.part, item.kind)) not in seen:
                seen.add(target)
                waiting.append(target)
        if DRAWN_PARTS.fullmatch(kind):
            root = package.xml(source).root
            losses.update(_unlink(root, cut))
            _freeze_fields(root)
            has_equations = has_equations or next(root.iter(M.oMath), None) is not None
    kept = {name for name, _ in seen} | {package.find(CONTENT_TYPES)}
    for name in package.names():
        if name not in kept and not name.lower().endswith(".rels"):
            package.write(name, None)
    warnings = [Warning(code=code, message=f"{LOSSES[code]} ({count}).") for code, count in losses.items()]
    if has_tracked_numbers:
        message = "Near tracked changes, LibreOffice may draw list numbers wrongly or in brackets. Trust docx_read's."
        warnings.append(Warning(code="NUMBERS_MAY_DIFFER", message=message))
    return Sealed(segments.join(package.save(FILE_KIND_DOCX)[0].segments, content), warnings, has_equations)


def _may_stay(package: Package, part: str, kind: str) -> bool:
    if kind == "image":
        return bool(PLAIN_PICTURE.match(package.read(part)))
    return bool(DRAWN_PARTS.fullmatch(kind) or DATA_PARTS.fullmatch(kind))


def _unlink(root: Element, cut: dict[str, Relationship]) -> list[str]:
    """Removes every reference that leads out of the file, and returns a code for each that leaves a gap."""
    losses = []
    for element in list(root.iter("*")):
        name = local_name(element)
        if name in LINKING_ELEMENTS:
            losses += {"altChunk": ["ALT_CHUNK_NOT_DRAWN"], "subDoc": ["LINKED_CONTENT_NOT_DRAWN"]}.get(name, [])
            detach(element)
            continue
        gone = [
            element.attrib.pop(key)
            for key, text in element.items()
            if key == R.link or key.rpartition("}")[2] in LINKING_ATTRIBUTES or (R.URI in key and text in cut)
        ]
        if gone and name in ("blip", "imagedata") and not (element.get(R.embed) or element.get(R.id)):
            stored = any(text in cut and cut[text].part for text in gone)
            losses.append("PICTURE_NOT_DRAWN" if stored else "LINKED_CONTENT_NOT_DRAWN")
    return losses


def _freeze_fields(root: Element) -> None:
    """Blanks the code of each field that is not computed from the document alone. Plain text can be code too."""
    stray: list[Element] = []
    codes = [stray]
    open_fields: list[list[Element] | None] = []  # None once past the code
    for element in root.iter(W.fldChar, W.instrText, W.delInstrText, W.t, W.delText, W.fldSimple):
        code = open_fields[-1] if open_fields else None
        if element.tag == W.fldSimple:
            if not COMPUTED_FIELD.match(element.get(W.instr, "")):
                element.set(W.instr, "")
        elif element.tag != W.fldChar:
            if code is not None or element.tag in (W.instrText, W.delInstrText):
                (stray if code is None else code).append(element)
        elif element.get(W.fldCharType) == "begin":
            codes.append([])
            open_fields.append(codes[-1])
        elif open_fields and element.get(W.fldCharType) == "separate":
            open_fields[-1] = None
        elif open_fields and element.get(W.fldCharType) == "end":
            open_fields.pop()
    for pieces in codes:
        if pieces is stray or not COMPUTED_FIELD.match("".join(piece.text or "" for piece in pieces)):
            for piece in pieces:
                piece.text = ""
