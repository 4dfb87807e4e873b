"""Copies the revised file's content for the redline, with its pictures, links and notes."""

from collections.abc import Iterator

from docrelay_docx.building import runs
from docrelay_docx.building.copying.annotations import AnnotationCopier
from docrelay_docx.building.copying.copies import FreshIds
from docrelay_docx.comparing.model import Piece
from docrelay_docx.comparing.plan import Plan
from docrelay_docx.comparing.reader import nodes_of
from docrelay_docx.editing.text.existing_runs import top_of
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.document import STORIES, Document
from docrelay_docx.wordml.elements import Element, W, child, detach, discard, new, parent_of
from docrelay_docx.wordml.review.revisions import RANGE_MARKS
from docrelay_docx.wordml.sections.sections import REFERENCES


class Copier:
    """`place` is always an element of the redline, in the story that the copy is for."""

    def __init__(self, plan: Plan) -> None:
        old, revised = plan.old.document, plan.new.document
        self.sections: dict[Element, Element] = {}  # the copy of each w:sectPr
        self._transplant = plan.transplant
        self._ids = FreshIds(old)
        self._notes = AnnotationCopier(revised, old, plan.transplant, self._ids)
        self._parts = _parts_by_root(old) | _parts_by_root(revised)
        # A new header is not yet related to its main part.
        self._parts |= {part.root: part for both in plan.running_parts.stories for part in both}
        _strip(revised, plan.bookmarks)

    def element(self, element: Element, place: Element) -> Element:
        copy = self.formatting(element, place)
        self._ids.give(copy)
        self._notes.copy_notes(copy)
        self.sections.update(zip(element.iter(W.sectPr), copy.iter(W.sectPr), strict=True))
        return copy

    def formatting(self, properties: Element, place: Element) -> Element:
        return self._transplant.element(properties, self._parts[top_of(properties)], self._parts[top_of(place)])

    def pieces(self, pieces: list[Piece], place: Element) -> Element:
        """The runs, links and so on, in a stand-in parent."""
        return new(W.customXml, *(item for piece in pieces for item in self._piece(piece, place)))

    def _piece(self, piece: Piece, place: Element) -> Iterator[Element]:
        if not piece.name:
            text = new(W.t)
            runs.set_text(text, piece.text)
            yield self._run(text, piece.node, place)
        elif piece.end is not None:
            for node in (piece.node, *piece.code):
                yield self._node(node, place)
            yield from list(self.pieces(piece.inner or [], place))
            yield self._node(piece.end, place)
        else:
            yield from (self._node(node, place) for node in nodes_of(piece))

    def _node(self, node: Element, place: Element) -> Element:
        copy = self.element(node, place)
        return self._run(copy, node, place) if parent_of(node).tag == W.r else copy

    def _run(self, content: Element, original: Element, place: Element) -> Element:
        font = child(parent_of(original), W.rPr)
        return runs.run_of([content], None if font is None else self.formatting(font, place))


def _strip(revised: Document, bookmarks: set[Element]) -> None:
    """Takes out of the revised file what no copy is to have."""
    for root in revised.story_roots():
        for mark in list(root.iter(*RANGE_MARKS)):
            if mark not in bookmarks:
                detach(mark)
        for reference in list(root.iter(W.commentReference)):
            structure.remove_from_run(reference)
        for section in root.iter(W.sectPr):
            discard(section, *REFERENCES, W.printerSettings)


def _parts_by_root(document: Document) -> dict[Element, XmlPart]:
    names = document.package.related(document.main.name, *STORIES, "styles")
    return {part.root: part for part in (document.main, *map(document.package.xml, names))}
