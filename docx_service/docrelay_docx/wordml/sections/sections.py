"""A document's sections: their pages, and the headers and footers that they show."""

from collections.abc import Iterator
from itertools import islice

from docrelay_docx.wordml.document import BODY, Document, Paragraph
from docrelay_docx.wordml.elements import Element, R, W, child, new, parent_of, switch
from docrelay_docx.wordml.measures import twips

# What Word assumes where a section does not say: US Letter, with margins of an inch.
DEFAULT_SIZE = (12240, 15840)
DEFAULT_MARGINS = {"top": 1440, "right": 1440, "bottom": 1440, "left": 1440, "header": 720, "footer": 720, "gutter": 0}
DEFAULT_COLUMN_GAP = 720
REFERENCES = (W.headerReference, W.footerReference)
Slot = tuple[str, str]  # a reference's tag, and its type: default, first or even


def sections(document: Document) -> list[Element]:
    """Each w:sectPr in order. The body's own is added if it lacks one."""
    if child(document.body, W.sectPr) is None:
        document.body.append(new(W.sectPr))
    return [section for section in document.main.root.iter(W.sectPr) if parent_of(section).tag != W.sectPrChange]


def with_sections(document: Document) -> Iterator[tuple[Paragraph, Element]]:
    """The body's paragraphs, each with the w:sectPr of its section. It adds none to the file."""
    waiting: list[Paragraph] = []
    ending = None  # a paragraph's text boxes follow it, and lie in its section
    for paragraph in document.paragraphs:
        if paragraph.story != BODY:
            break
        if ending is not None and paragraph.surroundings.box is None:
            yield from ((item, ending) for item in waiting)
            waiting, ending = [], None
        waiting.append(paragraph)
        if ending is None:
            ending = child(paragraph.element, W.pPr, W.sectPr)
    last = _last_section(document) if ending is None else ending
    yield from ((item, last) for item in waiting)


def section_of(document: Document, paragraph: Paragraph | None) -> Element:
    """With no paragraph, the first section. For one of another story, the last."""
    by_paragraph = document.once(_by_paragraph)
    found = by_paragraph.get(paragraph) if paragraph else next(iter(by_paragraph.values()), None)
    return _last_section(document) if found is None else found


def section_after(document: Document, paragraph: Paragraph) -> Element:
    """That of what is put after the paragraph, which may end its own."""
    if child(paragraph.element, W.pPr, W.sectPr) is None:
        return section_of(document, paragraph)
    for following in islice(document.paragraphs, paragraph.index, None):
        if following.surroundings.box is None:
            return section_of(document, following)
    return _last_section(document)


def _by_paragraph(document: Document) -> dict[Paragraph, Element]:
    return dict(with_sections(document))


def _last_section(document: Document) -> Element:
    last = child(document.body, W.sectPr)
    return new(W.sectPr) if last is None else last


def main_section(document: Document) -> Element:
    """The one that speaks for the file: the last upright one, since covers come first and appendices may be turned."""
    every = sections(document)
    return next((section for section in reversed(every) if not is_landscape(section)), every[-1])


def page_size(section: Element) -> tuple[int, int]:
    size = child(section, W.pgSz)
    return twips(size, "w") or DEFAULT_SIZE[0], twips(size, "h") or DEFAULT_SIZE[1]


def is_landscape(section: Element) -> bool:
    width, height = page_size(section)
    return width > height


def margins(section: Element) -> dict[str, int]:
    given = {side: twips(child(section, W.pgMar), side) for side in DEFAULT_MARGINS}
    return DEFAULT_MARGINS | {side: size for side, size in given.items() if size is not None}


def text_width(section: Element) -> int:
    sizes = margins(section)
    return page_size(section)[0] - sizes["left"] - sizes["right"] - sizes["gutter"]


def column_count(section: Element) -> int:
    columns = child(section, W.cols)
    count = "" if columns is None else columns.get(W.num, "")
    return max(1, int(count)) if count.isdecimal() else 1


def column_width(section: Element) -> int:
    count = column_count(section)
    gap = twips(child(section, W.cols), "space")
    if gap is None:
        gap = DEFAULT_COLUMN_GAP
    return (text_width(section) - (count - 1) * gap) // count


def shown_references(document: Document, section: Element) -> dict[Slot, Element]:
    """The section's references to headers and footers, with those that it inherits from earlier sections."""
    found: dict[Slot, Element] = {}
    for earlier in sections(document):
        found |= {_slot(item): item for item in earlier.iterchildren(*REFERENCES)}
        if earlier is section:
            break
    return found


def named_parts(document: Document) -> list[dict[Slot, str]]:
    """For each section, the header and footer parts that it names or inherits, whether it shows them or not."""
    parts = {item.id: item.part for item in document.package.relationships(document.main.name)}
    inherited: dict[Slot, str | None] = {}
    found = []
    for section in sections(document):
        inherited |= {_slot(item): parts.get(item.get(R.id, "")) for item in section.iterchildren(*REFERENCES)}
        found.append({slot: name for slot, name in inherited.items() if name})
    return found


def running_parts(document: Document) -> list[dict[Slot, str]]:
    """For each section, the header and footer parts that Word shows in it."""
    even = has_even_pages(document)
    found = []
    for section, parts in zip(sections(document), named_parts(document), strict=True):
        shown = {"default": True, "first": switch(section, W.titlePg), "even": even}
        found.append({slot: name for slot, name in parts.items() if shown.get(slot[1])})
    return found


def file_running_parts(document: Document) -> dict[Slot, str]:
    """The headers and footers that speak for the file: the main section's, and the first page's. None if empty."""
    by_section = running_parts(document)
    main = by_section[sections(document).index(main_section(document))]
    usual = {slot: name for slot, name in main.items() if slot[1] != "first"}
    usual |= {slot: name for slot, name in by_section[0].items() if slot[1] == "first"}
    for parts in (usual, *by_section):
        if any(has_content(document.package.xml(name).root) for name in parts.values()):
            return parts
    return {}


def _slot(reference: Element) -> Slot:
    return str(reference.tag), reference.get(W.type, "default")


def has_title_page(document: Document) -> bool:
    return bool(switch(sections(document)[0], W.titlePg))


def has_facing_pages(document: Document) -> bool:
    """Odd numbers then belong on right-hand pages, so a restart may leave a page blank."""
    return has_even_pages(document) or bool(switch(document.setting(W.mirrorMargins)))


def has_even_pages(document: Document) -> bool:
    """Whether even pages have headers and footers of their own."""
    settings = document.part("settings")
    return bool(settings and switch(settings.root, W.evenAndOddHeaders))


def has_content(story: Element) -> bool:
    """Word makes empty headers as soon as someone looks at one."""
    marks = story.iter(W.drawing, W.pict, W.object, W.tbl, W.fldChar, W.fldSimple, W.pBdr, W.sym, W.pgNum)
    return next(marks, None) is not None or any((text.text or "").strip() for text in story.iter(W.t))
