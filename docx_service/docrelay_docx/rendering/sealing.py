"""Makes the copy that LibreOffice gets: one with no macro, and no file or address that it would open.

Where it can, it lists what may stay rather than what must go.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from docrelay.v1.docx_file_pb2 import FILE_KIND_DOCX
from docrelay_docx.building import links
from docrelay_docx.package.parts import CONTENT_TYPES, ROOT, Package, Relationship
from docrelay_docx.rendering import notes
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, M, R, W, detach, local_name
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings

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
# Any other field shows its stored result, as it does when Word opens the file. LibreOffice would refresh a
# cross-reference or a caption's number, and so hide that it is stale.
COMPUTED_FIELD = re.compile(
    r"\s*(PAGE|NUMPAGES|SECTION(PAGES)?|(PAGE|STYLE)REF|TOC|TC|XE|HYPERLINK|SYMBOL|EQ|LISTNUM|AUTONUM(LGL|OUT)?"
    r"|FORM(TEXT|CHECKBOX|DROPDOWN)|MACROBUTTON|DATE|TIME)(\s|\\|$)",
    re.IGNORECASE,
)
LINKED_REFERENCE = re.compile(r"\s*(?:NOTE)?REF\s+(\w+)\s.*\\h", re.IGNORECASE)
LINKING_ELEMENTS = {"altChunk", "subDoc", "mailMerge", "attachedTemplate", "OLEObject", "objectLink", "externalData"}
CLICKED_ELEMENTS = {"hyperlink", "hlinkClick"}
LINKING_ATTRIBUTES = {"src", "href", "althref"}
LOSSES = {
    WarningCode.LINKED_CONTENT_NOT_DRAWN: "Linked pictures and documents are never fetched, so they are not drawn",
    WarningCode.PICTURE_NOT_DRAWN: "Pictures in a format that can name other files, or that is unknown, are not drawn",
    WarningCode.ALT_CHUNK_NOT_DRAWN: (
        "Imported chunks (altChunk) are not drawn, so Word may break the pages elsewhere"
    ),
}
LOSSES_BY_ELEMENT = {"altChunk": WarningCode.ALT_CHUNK_NOT_DRAWN, "subDoc": WarningCode.LINKED_CONTENT_NOT_DRAWN}


class Sealed(NamedTuple):
    content: bytes
    warnings: Warnings
    has_equations: bool


def seal(document: Document) -> Sealed:
    """It uses up the document."""
    package = document.package
    notes.number_in_order(document)
    losses: Counter[WarningCode] = Counter()
    has_equations = False
    kept = {package.find(CONTENT_TYPES)}
    for name, kind, cut in _walk_cutting_links(package):
        kept.add(name)
        if DRAWN_PARTS.fullmatch(kind):
            root = package.xml(name).root
            losses.update(_unlink(root, cut))
            _freeze_fields(root)
            has_equations = has_equations or next(root.iter(M.oMath), None) is not None
    for name in package.names():
        if name not in kept and not name.lower().endswith(".rels"):
            package.write(name, None)
    warnings = Warnings()
    for code, count in losses.items():
        warnings.add(code, f"{LOSSES[code]} ({count}).")
    return Sealed(package.content(FILE_KIND_DOCX), warnings, has_equations)


def _walk_cutting_links(package: Package) -> Iterator[tuple[str, str, dict[str, Relationship]]]:
    """Each part that may stay, its kind, and by id the relationships that its XML may no longer use."""
    waiting = [(ROOT, "")]
    seen = set(waiting)
    while waiting:
        source, kind = waiting.pop()
        cut = {}
        for item in package.relationships(source):
            if not item.part or not _may_stay(package, item.part, item.kind):
                cut[item.id] = item
                if not _is_link(item):
                    detach(item.element)
                continue
            if DATA_PARTS.fullmatch(item.kind) and kind != "fontTable":
                cut[item.id] = item  # it stays, but nothing may show it as a picture
            if (target := (item.part, item.kind)) not in seen:
                seen.add(target)
                waiting.append(target)
        yield source, kind, cut


def _is_link(item: Relationship) -> bool:
    """One for a reader to click. Only `CLICKED_ELEMENTS` may go on using it."""
    return item.kind == "hyperlink" and not item.part and links.is_safe(item.target)


def _may_stay(package: Package, part: str, kind: str) -> bool:
    if kind == "image":
        return bool(PLAIN_PICTURE.match(package.read(part)))
    return bool(DRAWN_PARTS.fullmatch(kind) or DATA_PARTS.fullmatch(kind))


def _unlink(root: Element, cut: dict[str, Relationship]) -> list[WarningCode]:
    """Removes every reference that leads out of the file, and returns a code for each that leaves a gap."""
    losses = []
    for element in list(root.iter("*")):
        name = local_name(element)
        if name in LINKING_ELEMENTS:
            detach(element)
            if name in LOSSES_BY_ELEMENT:
                losses.append(LOSSES_BY_ELEMENT[name])
            continue
        gone = _drop_linking_attributes(element, cut)
        if gone and name in ("blip", "imagedata") and not (element.get(R.embed) or element.get(R.id)):
            is_stored = any(text in cut and cut[text].part for text in gone)
            losses.append(WarningCode.PICTURE_NOT_DRAWN if is_stored else WarningCode.LINKED_CONTENT_NOT_DRAWN)
    return losses


def _drop_linking_attributes(element: Element, cut: dict[str, Relationship]) -> list[str]:
    """Returns their values."""
    gone = []
    for key, text in element.items():
        if key == R.id and text in cut and _is_link(cut[text]) and local_name(element) in CLICKED_ELEMENTS:
            continue
        if key == R.link or key.rpartition("}")[2] in LINKING_ATTRIBUTES or (R.URI in key and text in cut):
            del element.attrib[key]
            gone.append(text)
    return gone


def _freeze_fields(root: Element) -> None:
    for field in root.iter(W.fldSimple):
        if (frozen := _frozen(field.get(W.instr, ""))) is not None:
            field.set(W.instr, frozen)
    codes, stray = _field_codes(root)
    for piece in stray:
        piece.text = ""
    for pieces in filter(None, codes):
        if (frozen := _frozen("".join(piece.text or "" for piece in pieces))) is not None:
            for piece in pieces:
                piece.text = ""
            pieces[0].text = frozen


def _frozen(code: str) -> str | None:
    """A code that shows the stored result, and keeps a cross-reference's link. None if this one may stay."""
    if code.lstrip().upper().startswith("HYPERLINK") and not links.is_safe(links.address_in_field(code) or ""):
        return ""
    if COMPUTED_FIELD.match(code):
        return None
    reference = LINKED_REFERENCE.match(code)
    return f'HYPERLINK \\l "{reference[1]}"' if reference else ""


def _field_codes(root: Element) -> tuple[list[list[Element]], list[Element]]:
    """The pieces of each field's code, which plain text can be too, and the pieces of code that are in no field's."""
    codes: list[list[Element]] = []
    stray: list[Element] = []
    open_fields: list[list[Element] | None] = []  # None once past the code
    for element in root.iter(W.fldChar, W.instrText, W.delInstrText, W.t, W.delText):
        if element.tag != W.fldChar:
            if open_fields and open_fields[-1] is not None:
                open_fields[-1].append(element)
            elif element.tag in (W.instrText, W.delInstrText):
                stray.append(element)
        elif element.get(W.fldCharType) == "begin":
            codes.append([])
            open_fields.append(codes[-1])
        elif open_fields and element.get(W.fldCharType) == "separate":
            open_fields[-1] = None
        elif open_fields and element.get(W.fldCharType) == "end":
            open_fields.pop()
    return codes, stray
