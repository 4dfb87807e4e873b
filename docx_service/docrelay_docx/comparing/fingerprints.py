"""Fingerprints of formatting and of markup, which leave out what differs between two saves of one document."""

import re
from collections.abc import Hashable

from docrelay.errors import DocrelayError
from docrelay_docx.comparing.model import NO_LOOK, Look
from docrelay_docx.package.parts import Package, Relationship
from docrelay_docx.package.references import names_a_relationship
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import dialects
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import MC, Element, W, duplicate, integer, local_name
from docrelay_docx.wordml.lists.definitions import NO_LIST, ListDefinitions
from docrelay_docx.wordml.review.revisions import NOT_FORMATTING, RANGE_MARKS
from docrelay_docx.wordml.text.content import shown_branch

STYLE_REFERENCES = W.all("pStyle rStyle tblStyle")
# Word sets these by itself, as it checks spelling, lays out tables and prints.
UNCHOSEN = W.all("lang noProof cnfStyle printerSettings proofErr lastRenderedPageBreak")
NOT_COMPARED = NOT_FORMATTING | UNCHOSEN
# Ids, and what programs note for themselves. A text box's content is compared as a story.
BOOKKEEPING = RANGE_MARKS | UNCHOSEN | W.all("txbxContent id placeholder commentReference")
DRAWING_BOOKKEEPING = {"extLst", "effectExtent", "cNvPr", "cNvPicPr", "cNvGraphicFramePr", "shapetype"}
UNCOMPARED_ATTRIBUTES = {
    *("id", "name", "spid", "ShapeID", "shapeid", "shapeId", "ObjectID", "anchorId", "editId", "paraId", "textId"),
    *("gfxdata", "relativeHeight", "cstate", "space", "tplc", "tentative", "dirty", "Ignorable"),
}
# What a copy of a VML shape type has after the original's id.
COPY_NUMBERS = re.compile(r"(_\d+)+$")
SWITCHES = {"true": "1", "on": "1", "false": "0", "off": "0"}
ON = (("val", "1"),)


class Fingerprints:
    """For one package. `vocabulary` is the document that defines the styles and lists that its content names."""

    def __init__(self, package: Package, vocabulary: Document) -> None:
        self._package = package
        self._styles = vocabulary.styles
        self._lists = ListDefinitions(vocabulary)
        self._looks: dict[object, Look] = {}
        self._parts: dict[str, int] = {}
        self._relationships: dict[str, dict[str, Relationship]] = {}

    def look(self, properties: Element | None) -> Look:
        """Of a w:rPr, a w:pPr or the like."""
        if properties is None:
            return NO_LOOK
        spelling = tuple([(node.tag, *node.items()) for node in properties.iterdescendants("*")])
        if (look := self._looks.get(spelling)) is None:
            look = self._looks[spelling] = self._read_look(properties)
        return look

    def markup(self, element: Element, part: str = "") -> int:
        """Of any element of a part, with the pictures and other parts that it refers to."""
        return self._fingerprint(_in_usual_values(element), part)

    def target(self, part: str, relationship_id: str) -> Hashable:
        """An address, or the fingerprint of a part."""
        item = self._relationships_of(part).get(relationship_id)
        if item is None or not (item.part or item.external) or item.target == "NULL":
            return None
        return self._part(item.part) if item.part else item.target

    def _read_look(self, properties: Element) -> Look:
        by_tag: dict[str, list[int]] = {}
        for item in _in_usual_values(properties).iterchildren("*"):
            if item.tag not in NOT_COMPARED and not self._names_nothing(item):
                for list_id in item.iterchildren(W.numId):
                    if self._lists.definition(integer(list_id.get(W.val)) or NO_LIST) is None:
                        list_id.set(W.val, str(NO_LIST))
                by_tag.setdefault(str(item.tag), []).append(self._fingerprint(item, ""))
        return frozenset((tag, hash(tuple(found))) for tag, found in by_tag.items())

    def _names_nothing(self, item: Element) -> bool:
        """Naming the default style, or one that does not exist, is the same as naming none."""
        if item.tag not in STYLE_REFERENCES:
            return False
        return item.get(W.val) == self._styles.default_id or item.get(W.val) not in self._styles.by_id

    def _fingerprint(self, element: Element, part: str) -> int:
        if element.tag == MC.AlternateContent and (branch := shown_branch(element)) is not None:
            return hash(tuple(self._fingerprint(item, part) for item in branch.iterchildren("*")))
        if element.tag == W.rPr:
            return hash(self.look(element))
        content = [self._fingerprint(item, part) for item in element.iterchildren("*") if not _is_bookkeeping(item)]
        text = "" if len(element) else element.text or ""
        return hash((element.tag, self._attributes(element, part) or ON, text, *content))

    def _attributes(self, element: Element, part: str) -> tuple[tuple[str, Hashable], ...]:
        found: dict[str, Hashable] = {}
        for qualified, text in element.items():
            name = qualified.rpartition("}")[2]
            if names_a_relationship(qualified):
                found[name] = self.target(part, text)
            elif qualified == "type" and text.startswith("#"):
                found[name] = COPY_NUMBERS.sub("", text)
            elif qualified == W.space or (name not in UNCOMPARED_ATTRIBUTES and not name.startswith("rsid")):
                found[name] = SWITCHES.get(text, text)
        return tuple(sorted(found.items()))

    def _relationships_of(self, part: str) -> dict[str, Relationship]:
        if part not in self._relationships:
            self._relationships[part] = {item.id: item for item in self._package.relationships(part)} if part else {}
        return self._relationships[part]

    def _part(self, name: str) -> int:
        if name not in self._parts:
            self._parts[name] = 0  # parts may refer to each other
            self._parts[name] = self._read_part(name)
        return self._parts[name]

    def _read_part(self, name: str) -> int:
        content = self._package.read(name)
        if not name.lower().endswith(".xml"):
            return hash(content)
        try:
            return self.markup(XmlPart(name, content, editable=False).root, name)
        except DocrelayError:  # a damaged chart is still the same as itself
            return hash(content)


def _in_usual_values(element: Element) -> Element:
    copy = duplicate(element)
    dialects.to_usual_values(copy)
    return copy


def _is_bookkeeping(element: Element) -> bool:
    return element.tag in BOOKKEEPING or local_name(element) in DRAWING_BOOKKEEPING
