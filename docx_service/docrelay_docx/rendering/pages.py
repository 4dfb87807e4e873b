"""Finds the pages that places in a Word file fall on, by marking them in the copy that LibreOffice lays out."""

import io
from collections.abc import Collection, Iterable
from pathlib import Path

from docrelay.v1.docx_layout_pb2 import VIEW_FINAL, View
from docrelay_docx.building import links
from docrelay_docx.building.ids import new_annotation_id
from docrelay_docx.editing.text import existing_runs
from docrelay_docx.package.parts import Package
from docrelay_docx.rendering import libreoffice
from docrelay_docx.rendering.sealing import seal
from docrelay_docx.rendering.views import show_as
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, integer, value
from docrelay_docx.wordml.lists.number_formats import formatted
from docrelay_docx.wordml.sections.sections import has_facing_pages, with_sections
from docrelay_docx.wordml.text.content import Content

WITH_DESTINATIONS = "ExportBookmarksToPDFDestination"
# Letters and digits alone, since LibreOffice escapes all else in the name of a PDF's destination.
PROBE_NAME = "DocrelayProbe{}"


class Probes:
    """Bookmarks of our own, which become destinations in the PDF."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._count = 0

    def at_start(self, paragraph: Element) -> str:
        name, marks = self._new()
        existing_runs.prepend(paragraph, marks)
        return name

    def at_text(self, paragraph: Element, after: Element | None = None) -> str:
        """At a paragraph's first text, or its first after a mark in it: a page break may come before that."""
        texts = {piece.node for piece in Content(paragraph).pieces if piece.node.tag == W.t}
        nodes = list(paragraph.iter())
        following = nodes[nodes.index(after) :] if after is not None and after in nodes else nodes
        text = next((node for node in following if node in texts), None)
        if text is None:
            return self.at_start(paragraph)
        name, marks = self._new()
        existing_runs.insert_before(existing_runs.split_before(text), marks)
        return name

    def _new(self) -> tuple[str, Iterable[Element]]:
        self._count += 1
        name = PROBE_NAME.format(self._count)
        return name, links.bookmark(new_annotation_id(self._document), name)


def blank_page_options(document: Document) -> tuple[str, ...]:
    """LibreOffice puts a blank page wherever two odd numbers would meet. Word does so only in a file made for it."""
    starts = {value(section, W.type) for section in document.main.root.iter(W.sectPr)}
    if has_facing_pages(document) or starts & {"oddPage", "evenPage"}:
        return ()
    return (libreoffice.WITHOUT_BLANK_PAGES,)


def destinations(pdf: bytes) -> dict[str, int]:
    """The page of each, from 1."""
    import pikepdf

    with pikepdf.open(io.BytesIO(pdf)) as opened:
        numbers = {page.obj.objgen: number for number, page in enumerate(opened.pages, 1)}
        named = opened.Root.get("/Dests", pikepdf.Dictionary())
        return {name.removeprefix("/"): numbers[place[0].objgen] for name, place in named.items()}


def page_count(pdf: bytes) -> int:
    import pikepdf

    with pikepdf.open(io.BytesIO(pdf)) as opened:
        return len(opened.pages)


def page_numbers(
    content: bytes, bookmarks: Collection[str], folder: Path | None, view: "View.ValueType" = VIEW_FINAL
) -> dict[str, str]:
    """By a bookmark's name in lower case, the number that is printed on its page."""
    package = Package(content)
    show_as(Document(package), view)
    document = Document(package)
    probes = Probes(document)
    starts: dict[Element, str] = {}  # by section
    section_of: dict[Element | None, Element] = {}
    for paragraph, section in with_sections(document):
        section_of[paragraph.element] = section
        if section not in starts:
            starts[section] = probes.at_start(paragraph.element)
    places: dict[str, tuple[str, Element]] = {}
    for mark in list(document.main.root.iter(W.bookmarkStart)):
        name, holder = mark.get(W.name, "").casefold(), _paragraph_at(mark)
        if name in bookmarks and holder is not None and holder in section_of:
            places.setdefault(name, (probes.at_text(holder, mark), section_of[holder]))
    options = (WITH_DESTINATIONS, *blank_page_options(document))
    pages = destinations(libreoffice.to_pdf(seal(document).content, folder, *options))
    shifts = _shifts(starts, pages)
    return {
        name: _printed(pages[probe] + shifts[section], section)
        for name, (probe, section) in places.items()
        if probe in pages
    }


def _paragraph_at(mark: Element) -> Element | None:
    around = next(mark.iterancestors(W.p), None)
    following = (paragraph for sibling in mark.itersiblings() for paragraph in sibling.iter(W.p))
    return next(following, None) if around is None else around


def _shifts(starts: dict[Element, str], pages: dict[str, int]) -> dict[Element, int]:
    """By section, what its pages' printed numbers are above their places in the PDF."""
    shifts = {}
    shift = 0
    for section, probe in starts.items():
        numbering = child(section, W.pgNumType)
        first = None if numbering is None else integer(numbering.get(W.start))
        if first is not None and probe in pages:
            shift = first - pages[probe]
        shifts[section] = shift
    return shifts


def _printed(count: int, section: Element) -> str:
    numbering = child(section, W.pgNumType)
    name = "decimal" if numbering is None else numbering.get(W.fmt, "decimal")
    return formatted(count, name) or str(count)
