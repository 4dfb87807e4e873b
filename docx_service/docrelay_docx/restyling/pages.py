"""Gives the draft the template's page set-up, headers and footers."""

from collections import defaultdict

from lxml import etree

from docrelay_docx.building import fitting, headers, page_settings
from docrelay_docx.building.copying.copies import FreshIds
from docrelay_docx.building.copying.lists import renumber_lists
from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.building.properties import put_tab_stops
from docrelay_docx.package.references import drop_parts, used_ids
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import tab_stops
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, discard, duplicate, new, put
from docrelay_docx.wordml.sections import covers, sections
from docrelay_docx.wordml.sections.sections import Slot
from docrelay_docx.wordml.walk import members

PAGE_SETTINGS = W.all(
    "displayBackgroundShape mirrorMargins gutterAtTop defaultTabStop autoHyphenation hyphenationZone doNotHyphenateCaps"
)


def apply_page_setup(draft: Document, template: Document, transplant: Transplant) -> set[Element]:
    """Returns the tables and pictures that had to change size."""
    model = sections.main_section(template)
    every = sections.sections(draft)
    old_widths = fitting.column_widths(draft)
    replaced = [W.pgBorders, W.docGrid]
    if sections.column_count(model) > 1 and all(sections.column_count(section) == 1 for section in every):
        replaced.append(W.cols)
    for section in every:
        for reference in reversed(list(section.iterchildren(*sections.REFERENCES))):
            section.insert(0, reference)  # some writers put them last, and what we add would follow them
        old_width = sections.text_width(section)
        landscape = sections.is_landscape(section) or sections.is_landscape(model)
        page_settings.set_page_size(section, sections.page_size(model), landscape)
        page_settings.set_margins(section, sections.margins(model))
        fitting.fit_columns(section, old_width)
        discard(section, *replaced)
        for item in model.iterchildren(*replaced):
            put(section, transplant.element(item, template.main, draft.main))
    for tag in sorted(PAGE_SETTINGS):
        setting, origin = template.setting(tag), template.part("settings")
        if setting is not None and origin:
            setting = transplant.element(setting, origin, draft.ensure_part("settings"))
        page_settings.set_setting(draft, tag, setting)
    _replace_background(draft, template, transplant)
    return fitting.refit(draft, old_widths)


def _replace_background(draft: Document, template: Document, transplant: Transplant) -> None:
    if (old := child(draft.main.root, W.background)) is not None:
        draft.main.root.remove(old)
        if ids := used_ids(old):
            ids -= used_ids(draft.main.root)
            drop_parts(draft.package, [item for item in draft.package.relationships(draft.main.name) if item.id in ids])
    if (background := child(template.main.root, W.background)) is not None:
        put(draft.main.root, transplant.element(background, template.main, draft.main))


def stories_of(document: Document) -> list[XmlPart]:
    """The file's header and footer parts."""
    return [document.package.xml(name) for name in document.package.related(document.main.name, "header", "footer")]


class _HeaderCopies:
    """The template's headers and footers, copied into the draft as they are needed."""

    def __init__(self, draft: Document, template: Document, transplant: Transplant, list_ids: dict[str, str]) -> None:
        self._draft = draft
        self._template = template
        self._transplant = transplant
        self._list_ids = list_ids
        self._template_width = sections.text_width(sections.main_section(template))
        self._copies: dict[str, dict[int, str]] = defaultdict(dict)  # by the template's part, then by text width

    def for_section(self, name: str, section: Element) -> str:
        """A landscape page gets a copy of its own, whose tab stops and tables reach its margin."""
        has_widths = next(self._template.package.xml(name).root.iter(W.tab, W.tbl), None) is not None
        width = sections.text_width(section) if has_widths else self._template_width
        copies = self._copies[name]
        if width not in copies:
            copies[width] = self._copy(name, width, is_first=not copies)
        return copies[width]

    def _copy(self, name: str, width: int, is_first: bool) -> str:
        new_name = self._transplant.part(name, afresh=True)
        root = self._draft.package.xml(new_name).root
        renumber_lists(root, self._list_ids)
        if not is_first:  # a bookmark's name may be there only once
            etree.strip_elements(root, W.bookmarkStart, W.bookmarkEnd, with_tail=False)
        for control in root.iter(W.sdtPr):
            discard(control, W.placeholder)  # it lies in the template's glossary
        FreshIds(self._draft).give(root)
        _widen(self._draft, root, self._template_width, width)
        return new_name


def running_parts_to_take(template: Document) -> dict[Slot, str]:
    """A cover's artwork would lie under the draft's text, since the cover itself is not copied."""
    if covers.has_cover(template):
        return covers.running_parts_after_cover(template)
    return sections.file_running_parts(template)


def has_own_first_page(draft: Document, template: Document) -> bool:
    """Ask before the draft changes. Its own cover stays clear of the running header and footer."""
    if covers.has_cover(template):
        return covers.has_cover(draft)
    if sections.has_title_page(template) or any(kind == "first" for _, kind in running_parts_to_take(template)):
        return True
    return sections.has_title_page(draft) and covers.has_cover(draft)


def replace_running_parts(
    draft: Document, template: Document, transplant: Transplant, list_ids: dict[str, str], has_first: bool
) -> None:
    parts = running_parts_to_take(template)
    copies = _HeaderCopies(draft, template, transplant, list_ids)
    every = sections.sections(draft)
    for section in every:
        discard(section, *sections.REFERENCES)
        for slot, name in parts.items():
            if slot[1] != "first" or section is every[0]:
                headers.show(draft, section, slot, copies.for_section(name, section))
    headers.drop_unused_running_parts(draft)
    headers.set_title_page(draft, has_first)
    page_settings.set_setting(
        draft, W.evenAndOddHeaders, new(W.evenAndOddHeaders) if sections.has_even_pages(template) else None
    )


def _widen(draft: Document, story: Element, old: int, wanted: int) -> None:
    if old == wanted:
        return
    for block in members(story, W.p, W.tbl):
        if block.tag == W.p and block.find(f".//{W.r}/{W.tab}") is not None:
            stops = [duplicate(stop) for stop in tab_stops.in_force(block, draft.styles)]
            fitting.fit_tab_stops(stops, old, wanted)
            put_tab_stops(block, draft.styles, stops)
        else:
            fitting.fit(block, old, wanted)
