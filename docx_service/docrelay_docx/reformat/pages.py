"""Gives the draft the template's page set-up, headers and footers."""

from lxml import etree

from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.reformat.definitions import renumber
from docrelay_docx.wordml import fitting, pictures, sections, tab_stops
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W14, Element, W, child, discard, duplicate, new, put
from docrelay_docx.wordml.page_settings import set_setting
from docrelay_docx.wordml.transplant import Transplant, drop_parts, references
from docrelay_docx.wordml.walk import members

PAGE_SETTINGS = W.all(
    "displayBackgroundShape mirrorMargins gutterAtTop defaultTabStop autoHyphenation hyphenationZone doNotHyphenateCaps"
)


def apply_page_setup(draft: Document, template: Document, transplant: Transplant) -> int:
    """Returns how many tables and pictures had to change size."""
    model, every = sections.main_section(template), sections.sections(draft)
    old_widths = fitting.column_widths(draft)
    replaced = [W.pgBorders, W.docGrid]
    if sections.column_count(model) > 1 and all(sections.column_count(section) == 1 for section in every):
        replaced.append(W.cols)
    for section in every:
        old_width, landscape = sections.text_width(section), any(map(sections.is_landscape, (section, model)))
        sections.set_page_size(section, sections.page_size(model), landscape)
        sections.set_margins(section, sections.margins(model))
        fitting.fit_columns(section, old_width)
        discard(section, *replaced)
        for item in model.iterchildren(*replaced):
            put(section, transplant.element(item, template.main, draft.main))
    for tag in sorted(PAGE_SETTINGS):
        setting, origin = template.setting(tag), template.part("settings")
        if setting is not None and origin:
            setting = transplant.element(setting, origin, draft.ensure_part("settings"))
        set_setting(draft, tag, setting)
    _replace_background(draft, template, transplant)
    return fitting.refit(draft, old_widths)


def _replace_background(draft: Document, template: Document, transplant: Transplant) -> None:
    if (old := child(draft.main.root, W.background)) is not None:
        draft.main.root.remove(old)
        if ids := {holder.get(name) for holder, name in references(old)}:
            ids -= {holder.get(name) for holder, name in references(draft.main.root)}
            drop_parts(draft.package, [item for item in draft.package.relationships(draft.main.name) if item.id in ids])
    if (background := child(template.main.root, W.background)) is not None:
        put(draft.main.root, transplant.element(background, template.main, draft.main))


def stories_of(document: Document) -> list[XmlPart]:
    """The file's header and footer parts."""
    return [document.package.xml(name) for name in document.package.related(document.main.name, "header", "footer")]


def replace_running_parts(
    draft: Document, template: Document, transplant: Transplant, list_ids: dict[str, str]
) -> None:
    parts, every = sections.file_running_parts(template), sections.sections(draft)
    width = sections.text_width(sections.main_section(template))
    bookmarks = (mark.get(W.id, "") for _, part in draft.stories for mark in part.root.iter(W.bookmarkStart))
    offset = 1 + max((int(text) for text in bookmarks if text.isdecimal()), default=0)
    copies: dict[tuple[str, int], str] = {}

    def copy_for(name: str, section: Element) -> str:
        """A landscape page gets a copy of its own, whose tab stops and tables reach its margin."""
        has_widths = next(template.package.xml(name).root.iter(W.tab, W.tbl), None) is not None
        if (key := (name, sections.text_width(section) if has_widths else width)) not in copies:
            is_second = any(other == name for other, _ in copies)
            root = draft.package.xml(copies.setdefault(key, transplant.part(name, afresh=True))).root
            renumber(root, list_ids)
            _make_ids_unique(draft, root, offset)
            if is_second:
                etree.strip_elements(root, W.bookmarkStart, W.bookmarkEnd, with_tail=False)
            _widen(draft, root, width, key[1])
        return copies[key]

    for section in every:
        discard(section, *sections.REFERENCES)
        for slot, name in parts.items():
            if slot[1] != "first" or section is every[0]:
                sections.show(draft, section, slot, copy_for(name, section))
    sections.drop_unused_running_parts(draft)
    has_first = any(slot[1] == "first" for slot in parts) or sections.has_title_page(template)
    sections.set_title_page(draft, has_first)
    set_setting(draft, W.evenAndOddHeaders, new(W.evenAndOddHeaders) if sections.has_even_pages(template) else None)


def _widen(draft: Document, story: Element, old: int, wanted: int) -> None:
    for block in members(story, W.p, W.tbl) if old != wanted else ():
        if block.tag == W.p and block.find(f".//{W.r}/{W.tab}") is not None:
            stops = [duplicate(stop) for stop in tab_stops.in_force(block, draft.styles)]
            fitting.fit_tab_stops(stops, old, wanted)
            tab_stops.set_only(block, draft.styles, stops)
        else:
            fitting.fit(block, old, wanted)


def _make_ids_unique(draft: Document, root: Element, bookmark_offset: int) -> None:
    for drawing in root.iter("{*}docPr"):
        drawing.set("id", str(pictures.new_drawing_id(draft)))
    for mark in root.iter(W.bookmarkStart, W.bookmarkEnd):
        if mark.get(W.id, "").isdecimal():
            mark.set(W.id, str(int(mark.get(W.id, "")) + bookmark_offset))
    for element in root.iter(W.p, W.tr):
        for name in (W14.paraId, W14.textId):
            element.attrib.pop(name, None)
    for control in root.iter(W.sdtPr):
        discard(control, W.id, W.placeholder)  # Word gives a new id; the placeholder is in the template's glossary
