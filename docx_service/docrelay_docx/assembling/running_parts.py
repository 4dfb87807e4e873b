"""Copies later files' headers and footers. A letterhead that many files have is copied once."""

import hashlib

from lxml import etree

from docrelay_docx.building import headers, paragraphs
from docrelay_docx.building.copying.copies import FreshIds
from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.package.parts import Package
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W
from docrelay_docx.wordml.sections.sections import Slot

KINDS = {W.headerReference: "header", W.footerReference: "footer"}


class RunningParts:
    """Its methods return the id of a relationship of the result's main part."""

    def __init__(self, result: Document) -> None:
        self._result = result
        self._links: dict[tuple[str, bytes], str] = {}  # by kind and fingerprint

    def copy(self, source: Document, slot: Slot, link: str, transplant: Transplant, fresh_ids: FreshIds) -> str | None:
        """None if the source lacks the part."""
        relationship = transplant.relationships(source.main).get(link)
        if relationship is None or relationship.part is None:
            return None
        origin = source.package.xml(relationship.part)
        key = KINDS[slot[0]], _fingerprint(source.package, origin)
        if key not in self._links:
            part = self._add(key)
            for block in origin.root.iterchildren("*"):
                part.root.append(transplant.element(block, origin, part))
            fresh_ids.give(part.root)
        return self._links[key]

    def empty(self, slot: Slot) -> str:
        key = KINDS[slot[0]], b""
        if key not in self._links:
            self._add(key).root.append(paragraphs.hairline_paragraph())
        return self._links[key]

    def _add(self, key: tuple[str, bytes]) -> XmlPart:
        part = headers.add_running_part(self._result, key[0])
        self._links[key] = self._result.package.relate(self._result.main.name, key[0], part.name)
        return part


def _fingerprint(package: Package, part: XmlPart) -> bytes:
    """Of its XML, and of all that it refers to at any depth."""
    digest = hashlib.sha256(etree.tostring(part.root))
    names = [part.name]
    for name in names:
        for item in package.relationships(name):
            digest.update(f"{item.id} {item.target}".encode())
            if item.part and item.part not in names:
                names.append(item.part)
                digest.update(package.read(item.part))
    return digest.digest()
