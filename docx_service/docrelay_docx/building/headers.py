"""Adds headers and footers, and says which sections show them."""

import posixpath

from docrelay_docx.building.page_settings import set_setting
from docrelay_docx.package.parts import WORD_PART_TYPE
from docrelay_docx.package.references import drop_parts
from docrelay_docx.package.xml_part import DECLARATION, XmlPart
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, R, W, discard, ensure, new
from docrelay_docx.wordml.sections.sections import REFERENCES, Slot, sections


def show(document: Document, section: Element, slot: Slot, part: str | None) -> None:
    """Makes a part the section's header or footer of its kind; with None, leaves it none of its own."""
    link = None
    if part:
        kind = "header" if slot[0] == W.headerReference else "footer"
        links = (item.id for item in document.package.relationships(document.main.name) if item.part == part)
        link = next(links, None) or document.package.relate(document.main.name, kind, part)
    refer(document, section, slot, link)


def refer(document: Document, section: Element, slot: Slot, link: str | None) -> None:
    """As `show`, given the id of the part's relationship."""
    for reference in list(section.iterchildren(slot[0])):
        if reference.get(W.type, "default") == slot[1]:
            if link and reference.get(R.id) == link:
                return
            section.remove(reference)
    if link:
        document.main.declare("r", R.URI)
        section.insert(0, reference := new(slot[0], type=slot[1]))
        reference.set(R.id, link)


def show_everywhere(document: Document, slot: Slot, part: str | None) -> None:
    for section in sections(document):
        show(document, section, slot, part)


def set_title_page(document: Document, wanted: bool) -> None:
    """Gives the document's first page, and no other section's, the first-page header and footer."""
    first, *later = sections(document)
    for section in (first, *later):
        discard(section, W.titlePg)
    if wanted:
        ensure(first, W.titlePg)


def set_even_pages(document: Document) -> None:
    """Gives even pages their own header and footer."""
    set_setting(document, W.evenAndOddHeaders, new(W.evenAndOddHeaders))


def drop_unused_running_parts(document: Document) -> None:
    used = {reference.get(R.id) for reference in document.main.root.iter(*REFERENCES)}
    links = document.package.relationships(document.main.name)
    drop_parts(document.package, [item for item in links if item.kind in ("header", "footer") and item.id not in used])


def add_running_part(document: Document, kind: str) -> XmlPart:
    """An empty part of the kind "header" or "footer", which no section shows yet."""
    package, root = document.package, "hdr" if kind == "header" else "ftr"
    content = DECLARATION + f'<w:{root} xmlns:w="{W.URI}" xmlns:r="{R.URI}"/>'.encode()
    name = posixpath.join(posixpath.dirname(document.main.name), f"{kind}1.xml")
    return package.xml(package.add(name, content, WORD_PART_TYPE.format(kind)))
