"""Pictures, boxes and equations, which blocks name by a short reference and which are copied from their file."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal

from lxml import etree

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1.docx_blocks_pb2 import BlockObject
from docrelay_docx.blocks import values
from docrelay_docx.blocks.losses import Losses
from docrelay_docx.building import fitting
from docrelay_docx.building.copying.copies import FreshIds
from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.building.drawings import pictures
from docrelay_docx.building.drawings.boxes import plain_box
from docrelay_docx.building.runs import writable
from docrelay_docx.package.parts import Package
from docrelay_docx.package.references import VML_RELATIONSHIP
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import MC, Element, R, W, duplicate, local_name, parent_of
from docrelay_docx.wordml.measures import EMU_PER_TWIP
from docrelay_docx.wordml.objects import DRAWINGS, alt_text
from docrelay_docx.wordml.text.content import EQUATIONS, shown_branch
from docrelay_runtime.warning_codes import WarningCode

REF_DIGITS = 12
EMU_PER_CM = 360_000
# What writing an object may change, and so is no part of its reference.
VOLATILE = {"docPr": ("id", "descr"), "extent": ("cx", "cy"), "ext": ("cx", "cy")}
# Marks that mean nothing outside their own file.
LOCAL_MARKS = W.all("rStyle bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd commentReference")
DEFAULT_BOX_HEIGHT_CM = 2
SMALLEST_BOX_CM = (0.5, 0.1)  # across and down
SMALLEST_SIDE_CM = 0.01
# A picture that is wider than the text by less than this is so only by rounding.
MOST_OVERFLOW = 1.01


def boxes(drawing: Element) -> list[Element]:
    """The w:txbxContent of each box that Word shows in a drawing, without boxes in those."""
    found, waiting = [], [drawing]
    while waiting:
        element = waiting.pop()
        if element.tag == W.txbxContent:
            found.append(element)
        elif element.tag == MC.AlternateContent:
            if (branch := shown_branch(element)) is not None:
                waiting.append(branch)
        else:
            waiting += reversed(element)
    return found


class References:
    """Names a document's objects by what they are, so that a reference outlasts edits around its object."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._targets: dict[str, dict[str, str]] = {}
        self._digests: dict[str, str] = {}

    def describe(self, element: Element, part: XmlPart) -> BlockObject:
        found = BlockObject(ref=self._ref(element, part), alt=alt_text(element) or None)
        width, height = _size(element)
        if width and height:
            found.width_cm, found.height_cm = (_in_cm(side) for side in (width, height))
        return found

    @cached_property
    def by_ref(self) -> dict[str, tuple[Element, XmlPart]]:
        return {self._ref(item, part): (item, part) for _, part in self.document.stories for item in _objects(part)}

    def drawings(self, part: XmlPart) -> list[str]:
        return [self._ref(item, part) for item in _objects(part) if item.tag not in EQUATIONS]

    def _ref(self, element: Element, part: XmlPart) -> str:
        digest, waiting = hashlib.sha256(), [element]
        while waiting:
            node = waiting.pop()
            if isinstance(node.tag, str) and node.tag not in LOCAL_MARKS:
                volatile = VOLATILE.get(local_name(node), ())
                attributes = sorted((name, self._meaning(name, text, part)) for name, text in node.items())
                kept = [pair for pair in attributes if pair[0] not in volatile]
                digest.update(repr((node.tag, kept, (node.text or "").strip())).encode())
                if node.tag != W.txbxContent:
                    waiting.extend(node)
        return digest.hexdigest()[:REF_DIGITS]

    def _meaning(self, attribute: str, text: str, part: XmlPart) -> str:
        """A relationship's id stands for what it leads to."""
        if not attribute.startswith(f"{{{R.URI}}}") and attribute != VML_RELATIONSHIP:
            return text
        package = self.document.package
        if part.name not in self._targets:
            self._targets[part.name] = {item.id: item.part or item.target for item in package.relationships(part.name)}
        target = self._targets[part.name].get(text, "")
        if target not in self._digests:
            self._digests[target] = hashlib.sha256(package.read(target)).hexdigest() if package.find(target) else target
        return self._digests[target]


def _objects(part: XmlPart) -> Iterator[Element]:
    for element in part.root.iter(*DRAWINGS, *EQUATIONS):
        if element.tag in EQUATIONS or parent_of(element).tag == W.r:
            yield element


def _size(drawing: Element) -> tuple[int, int]:
    """Zero for the older drawings, whose first extent is that of a picture in their text."""
    size = next(drawing.iter("{*}extent", W.txbxContent), None)
    return (0, 0) if size is None or size.tag == W.txbxContent else fitting.extent(drawing)


def _in_cm(emu: int) -> float:
    return max(SMALLEST_SIDE_CM, min(values.LONGEST_CM, round(emu / EMU_PER_CM, 2)))


class Copier:
    """Brings objects into a document from the files that the request carries."""

    def __init__(self, document: Document, sources: Mapping[str, bytes], losses: Losses) -> None:
        self._document, self._sources, self._losses = document, sources, losses
        self._opened: dict[str, tuple[References, Transplant]] = {}
        self._pictures: dict[str, pictures.Picture] = {}

    def original(self, wanted: BlockObject) -> tuple[Element, XmlPart]:
        if wanted.source not in self._opened:
            content = self._content(wanted)
            try:
                source = Document(Package(content, editable=False))
            except DocrelayError as error:
                raise DocrelayError(error.code, f"{wanted.source}: {error.message}", error.details) from None
            self._opened[wanted.source] = References(source), Transplant(source.package, self._document.package)
        if not (found := self._opened[wanted.source][0].by_ref.get(wanted.ref)):
            message = f"{wanted.source} holds no object {wanted.ref!r}. If it has changed, read its blocks again."
            raise DocrelayError(Code.NO_MATCH, message, {"ref": wanted.ref})
        return found

    def copy(self, wanted: BlockObject, part: XmlPart, width: int) -> Element:
        """A drawing or an equation for the story in `part`, whose text is `width` twips wide. Its boxes are empty."""
        if wanted.ref:
            original, origin = self.original(wanted)
            element = duplicate(original)
            for box in list(element.iter(W.txbxContent)):
                del box[:]
            etree.strip_elements(element, *LOCAL_MARKS, with_tail=False)
            transplant = self._opened[wanted.source][1]
            element = transplant.element(element, origin, part)
            for missing in transplant.missing:
                self._losses.add((WarningCode.CONTENT_NOT_CARRIED, f"{missing}, which its file lacks"))
            FreshIds(self._document).give(element)
        else:
            if wanted.source not in self._pictures:
                self._pictures[wanted.source] = pictures.load(self._content(wanted), wanted.source)
            element = pictures.inline_run(self._document, part, self._pictures[wanted.source])[0]
        if wanted.HasField("alt") and wanted.alt != alt_text(element):
            self._set_alt(element, writable(wanted.alt, "alt"))
        self._resize(element, wanted, width)
        return element

    def _content(self, wanted: BlockObject) -> bytes:
        if wanted.source not in self._sources:
            raise invalid(f"{wanted.source} is not among sources." if wanted.source else "source is required.")
        return self._sources[wanted.source]

    @staticmethod
    def _set_alt(element: Element, text: str) -> None:
        for tag, attribute in (("{*}textpath", "string"), ("{*}docPr", "descr"), ("{*}shape", "alt")):
            if (holder := next(element.iter(tag), None)) is not None:
                holder.set(attribute, text)
                return

    def _resize(self, element: Element, wanted: BlockObject, text_width: int) -> None:
        width_cm, height_cm = _wanted_side(wanted, "width_cm"), _wanted_side(wanted, "height_cm")
        width, height = _size(element)
        if not (width and height):
            if width_cm or height_cm:
                self._losses.add((WarningCode.SIZE_NOT_APPLIED, wanted.alt or wanted.ref or wanted.source))
            return
        across, down = _scale(width, width_cm), _scale(height, height_cm)
        across, down = across or down or 1, down or across or 1  # one side alone keeps the proportions
        overflow = width * across / (text_width * EMU_PER_TWIP)
        if overflow > MOST_OVERFLOW and next(fitting.inline_drawings(element), None) is not None:
            across, down = across / overflow, down / overflow
            self._losses.add((WarningCode.RESIZED_TO_FIT, "pictures"))
        if (across, down) != (1, 1):
            fitting.scale_drawing(element, across, down)


def _wanted_side(wanted: BlockObject, name: Literal["width_cm", "height_cm"]) -> float | None:
    if not wanted.HasField(name):
        return None
    return values.in_range(getattr(wanted, name), SMALLEST_SIDE_CM, values.LONGEST_CM, name)


def _scale(emu: int, wanted_cm: float | None) -> float | None:
    """A size that is given back as it was read, rounded, changes nothing."""
    if wanted_cm is None:
        return None
    return 1 if wanted_cm == _in_cm(emu) else wanted_cm * EMU_PER_CM / emu


def new_box(wanted: BlockObject, text_width: int) -> Element:
    width = wanted.width_cm if wanted.HasField("width_cm") else values.to_cm(text_width)
    height = wanted.height_cm if wanted.HasField("height_cm") else DEFAULT_BOX_HEIGHT_CM
    return plain_box(
        values.in_range(width, SMALLEST_BOX_CM[0], values.LONGEST_CM, "width_cm"),
        values.in_range(height, SMALLEST_BOX_CM[1], values.LONGEST_CM, "height_cm"),
    )
