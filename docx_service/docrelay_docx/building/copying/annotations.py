"""Brings the notes and comments that copied content refers to from its file, under new ids."""

from docrelay_docx.building import ids, notes, series
from docrelay_docx.building.copying.copies import FreshIds
from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W14, Element, W, local_name
from docrelay_docx.wordml.review.comments import ANCHORS

NOTE_KINDS: dict[str, notes.NoteKind] = {W.footnoteReference: "footnote", W.endnoteReference: "endnote"}
# Word keeps threads, lasting ids and dates in these parts. Each names ids of the one before.
SIDE_PARTS = {"commentsExtended": "paraId", "commentsIds": "paraId", "commentsExtensible": "durableId"}
HEX_IDS = ("paraId", "paraIdParent", "durableId")
UNDEFINED_NOTE = str(2**31 - 1)


class AnnotationCopier:
    """Use one for all that comes from a file. The styles and lists that the copies name are the caller's job."""

    def __init__(self, source: Document, target: Document, transplant: Transplant, fresh_ids: FreshIds) -> None:
        self._source = source
        self._target = target
        self._transplant = transplant
        self._fresh_ids = fresh_ids
        self._note_ids: dict[tuple[str, str], str] = {}
        self._comment_ids: dict[str, str] = {}

    def copy_notes(self, root: Element) -> list[Element]:
        """Points the references in `root`, a copy, at new notes in the target, which are returned."""
        copies = []
        for reference in root.iter(*NOTE_KINDS):
            kind, old_id = key = NOTE_KINDS[str(reference.tag)], reference.get(W.id, "")
            if key not in self._note_ids and (found := self._source.once(_entries, f"{kind}s").get(old_id)):
                part = notes.notes_part(self._target, kind)
                copies.append(self._copy(*found, part))
                self._note_ids[key] = series.append(part, copies[-1], W.id)
            # A reference to no note must not come to mean one of the target's.
            reference.set(W.id, self._note_ids.get(key, UNDEFINED_NOTE))
        return copies

    def copy_comments(self, roots: list[Element]) -> list[Element]:
        """As `copy_notes`. Give all the copies at once, notes included, since a thread must come whole."""
        earlier = set(self._comment_ids)
        for root in roots:
            for anchor in root.iter(*ANCHORS):
                old_id = anchor.get(W.id, "")
                if old_id not in self._comment_ids:
                    self._comment_ids[old_id] = ids.new_annotation_id(self._target)
                anchor.set(W.id, self._comment_ids[old_id])
        hex_ids: dict[tuple[bool, str], str] = {}
        copies = [
            self._copy_comment(comment, origin, hex_ids)
            for old_id, (comment, origin) in self._source.once(_entries, "comments").items()
            if old_id in self._comment_ids and old_id not in earlier
        ]
        for kind in SIDE_PARTS if copies else ():
            self._copy_side_entries(kind, hex_ids)
        return copies

    def _copy(self, entry: Element, origin: XmlPart, destination: XmlPart) -> Element:
        copy = self._transplant.element(entry, origin, destination)
        self._fresh_ids.give(copy)
        return copy

    def _copy_comment(self, comment: Element, origin: XmlPart, hex_ids: dict[tuple[bool, str], str]) -> Element:
        part = self._target.ensure_part("comments")
        copy = self._copy(comment, origin, part)
        copy.set(W.id, self._comment_ids[comment.get(W.id, "")])
        part.root.append(copy)
        for old, paragraph in zip(comment.iter(W.p), copy.iter(W.p), strict=True):
            if old_id := old.get(W14.paraId):
                part.declare("w14", W14.URI, ignorable=True)
                hex_ids[_hex_key("paraId", old_id)] = new_id = ids.new_hex_id(self._target)
                paragraph.set(W14.paraId, new_id)
        return copy

    def _copy_side_entries(self, kind: str, hex_ids: dict[tuple[bool, str], str]) -> None:
        origin = self._source.part(kind)
        if origin is None:
            return
        for entry in origin.root.iterchildren("*"):
            if _hex_key(SIDE_PARTS[kind], entry.get(_named(entry, SIDE_PARTS[kind]), "")) not in hex_ids:
                continue
            part = self._side_part(kind, origin)
            copy = self._transplant.element(entry, origin, part)
            for name in HEX_IDS:
                if old_id := copy.get(_named(copy, name)):
                    if (key := _hex_key(name, old_id)) not in hex_ids:
                        hex_ids[key] = ids.new_hex_id(self._target)
                    copy.set(_named(copy, name), hex_ids[key])
            last = next(part.root.iterchildren("*", reversed=True), None)
            if last is not None and local_name(last) == "extLst":
                last.addprevious(copy)
            else:
                part.root.append(copy)

    def _side_part(self, kind: str, origin: XmlPart) -> XmlPart:
        if found := self._target.part(kind):
            return found
        link = next(item for item in self._source.package.relationships(self._source.main.name) if item.kind == kind)
        name = self._transplant.part(origin.name)
        self._target.package.relate(self._target.main.name, link.type, name)
        part = self._target.package.xml(name)
        del part.root[:]
        return part


def _entries(document: Document, kind: str) -> dict[str, tuple[Element, XmlPart]]:
    """Notes or comments, by id."""
    part = document.part(kind)
    return {entry.get(W.id, ""): (entry, part) for entry in part.root.iterchildren("*")} if part else {}


def _named(entry: Element, attribute: str) -> str:
    """An attribute in its element's namespace."""
    return str(entry.tag).removesuffix(local_name(entry)) + attribute


def _hex_key(attribute: str, old_id: str) -> tuple[bool, str]:
    return attribute == "durableId", old_id.upper()
