"""Lays a Word file out as a PDF: to look at its pages, or to send."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from docrelay.v1 import docx_layout_pb2 as pb
from docrelay_docx.editing.tracking.note_keys import note_key
from docrelay_docx.package.parts import Package
from docrelay_docx.rendering import libreoffice, pages
from docrelay_docx.rendering.sealing import seal
from docrelay_docx.rendering.views import show_as
from docrelay_docx.wordml.document import BODY, NOTE_OF_REFERENCE, Document, Paragraph
from docrelay_docx.wordml.elements import Element, W
from docrelay_docx.wordml.sections import sections
from docrelay_runtime.cache import Source
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import warning

# One layout finds the pages of this many paragraphs. LibreOffice slows down badly with thousands of bookmarks.
PROBED_TOGETHER = 500
FOR_READERS = ("ExportBookmarks", "UseTaggedPDF", "ExportLinksRelativeFsys")


class Layout(NamedTuple):
    response: pb.LayOutDocxResponse
    pages: dict[int, int]  # by the index of a paragraph


def lay_out(source: Source, view: "pb.View.ValueType", index: int | None, folder: Path | None) -> Layout:
    """With an `index`, it finds the page of that paragraph and of those around it."""
    document = Document(Package(source.content))
    if index is None:
        return Layout(_as_pdf(document, view, folder), {})
    document.paragraph(index)
    first = (index - 1) // PROBED_TOGETHER * PROBED_TOGETHER
    wanted = document.paragraphs[first : first + PROBED_TOGETHER]
    probes = pages.Probes(document)
    names = [[probes.at_text(*place) for place in _places(paragraph)] for paragraph in wanted]
    response = _as_pdf(document, view, folder, pages.WITH_DESTINATIONS)
    destinations = pages.destinations(response.pdf)
    found = [next((destinations[name] for name in own if name in destinations), None) for own in names]
    # A paragraph that is not drawn, as a hidden one is not, counts as lying with the one before it.
    page = next(filter(None, found), 1)
    by_index = {}
    for paragraph, own_page in zip(wanted, found, strict=True):
        page = by_index[paragraph.index] = own_page or page
    return Layout(response, by_index)


def export(content: bytes, view: "pb.View.ValueType", folder: Path | None) -> pb.ConvertDocxResponse:
    laid_out = _as_pdf(Document(Package(content)), view, folder, *FOR_READERS)
    count = pages.page_count(laid_out.pdf)
    return pb.ConvertDocxResponse(content=laid_out.pdf, page_count=count, warnings=laid_out.warnings)


def _as_pdf(document: Document, view: "pb.View.ValueType", folder: Path | None, *options: str) -> pb.LayOutDocxResponse:
    show_as(document, view)
    if next(document.main.root.iter(W.commentReference), None) is not None:
        options += (libreoffice.WITH_COMMENTS,)
    options += pages.blank_page_options(document)
    sealed = seal(document)
    response = pb.LayOutDocxResponse(pdf=libreoffice.to_pdf(sealed.content, folder, *options), warnings=sealed.warnings)
    if sealed.has_equations and libreoffice.lacks_math():
        message = "Equations are not drawn, since LibreOffice Math is missing: apt install libreoffice-math."
        response.warnings.append(warning(WarningCode.EQUATION_NOT_DRAWN, message))
    return response


def _places(paragraph: Paragraph) -> Iterator[tuple[Element, Element | None]]:
    """Where to ask for its page, best first: each a paragraph, and any mark in it at which to start."""
    document, note = paragraph.document, paragraph.surroundings.note
    if paragraph.story == BODY or note is not None:
        yield paragraph.element, None
        yield from ((holder, None) for holder in paragraph.element.iterancestors(W.p))
    elif (start := document.once(_running_part_starts).get(paragraph.part.name)) is not None:
        yield start, None
    if note is not None and (reference := document.once(_note_references).get(note_key(note))) is not None:
        yield next(reference.iterancestors(W.p)), reference


def _note_references(document: Document) -> dict[object, Element]:
    return {note_key(reference): reference for reference in document.main.root.iter(*NOTE_OF_REFERENCE)}


def _running_part_starts(document: Document) -> dict[str, Element]:
    """For each header and footer, the first paragraph of the first section that has it."""
    parts = dict(zip(sections.sections(document), sections.named_parts(document), strict=True))
    starts: dict[str, Element] = {}
    for paragraph, section in sections.with_sections(document):
        for name in parts.pop(section, {}).values():
            starts.setdefault(name, paragraph.element)
    return starts
