"""Keeps a content control true to text that was edited inside it."""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from lxml import etree

from docrelay_docx.editing.text import looks
from docrelay_docx.package.parts import ROOT
from docrelay_docx.wordml import dates
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import (
    CHILD_ORDER,
    OFF,
    W14,
    W15,
    Element,
    W,
    child,
    discard,
    duplicate,
    ensure,
    parent_of,
    put,
    value,
)
from docrelay_docx.wordml.text.content import REMOVED, Content
from docrelay_docx.wordml.text.symbols import symbol

PROPERTY_STORES = {
    "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}": ("core-properties",),
    "{6668398D-A668-4E3E-A5EB-62B293D839F1}": ("extended-properties", "extendedProperties"),
}
PREFIX_MAPPING = re.compile(r"""xmlns:([\w.-]+)\s*=\s*['"]([^'"]+)['"]""")
# Word writes plain steps. Anything else in a file's XPath is not ours to run.
PLAIN_PATH = re.compile(r"(/@?[\w.:-]+(\[\d+\])?)+")


class Glyph(NamedTuple):
    """What a check box shows."""

    font: str
    code: int

    @property
    def text(self) -> str:
        return symbol(self.font, self.code)


def binding(control: Element) -> Element | None:
    properties = child(control, W.sdtPr)
    return None if properties is None else next(properties.iterchildren(W.dataBinding, W15.dataBinding), None)


def bound_path(control: Element) -> str:
    bound = binding(control)
    return "" if bound is None else bound.get(W.xpath, "")


def shows_property(control: Element) -> bool:
    """Whether it is bound to one of the file's properties, such as its title or company."""
    bound = binding(control)
    return bound is not None and bound.get(W.storeItemID, "").upper() in PROPERTY_STORES


def text_of(control: Element) -> str:
    content = child(control, W.sdtContent)
    if content is None:
        return ""
    lines = list(content.iter(W.p)) or [content]  # a control within a paragraph holds runs
    return "\n".join(Content(line).text for line in lines)


def options(control: Element) -> dict[str, str]:
    """What a drop-down or a combo box stores for each entry, by the text that it shows."""
    items: list[Element] = []
    for kind in (W.dropDownList, W.comboBox):
        items += control.iterfind(f"{W.sdtPr}/{kind}/{W.listItem}")
    # Word keeps the prompt as a first entry that has no text of its own.
    if len(items) > 1 and items[0].get(W.displayText) is None and items[1].get(W.displayText) is not None:
        del items[0]
    stored_by_shown = {}
    for item in items:
        shown = item.get(W.displayText, item.get(W.value, ""))
        stored_by_shown[shown] = item.get(W.value, shown)
    return stored_by_shown


def is_checked(box: Element) -> bool:
    """`box` is a w14:checkbox."""
    state = child(box, W14.checked)
    return state is not None and state.get(W14.val) not in OFF


def glyph(box: Element, checked: bool) -> Glyph:
    state = child(box, W14.checkedState if checked else W14.uncheckedState)
    attributes = {} if state is None else dict(state.items())
    code = attributes.get(W14.val, "")
    usual = ord("☒" if checked else "☐")
    return Glyph(attributes.get(W14.font, ""), int(code, 16) if re.fullmatch("[0-9a-fA-F]{2,4}", code) else usual)


def prompt_styles(document: Document) -> set[str]:
    """The ids of the character style that greys a control's prompt."""
    own = document.styles.find("Placeholder Text", "character")
    return {"PlaceholderText", own} if own else {"PlaceholderText"}


def clear_placeholder(document: Document, control: Element) -> None:
    """Otherwise Word takes the new text for a prompt, shows it grey and drops it on the first keystroke."""
    if child(control, W.sdtPr, W.showingPlcHdr) is None:
        return
    discard(child(control, W.sdtPr), W.showingPlcHdr)
    grey_styles = prompt_styles(document)
    wanted = [item for item in looks.font_of(child(control, W.sdtPr)) if item.tag in CHILD_ORDER[W.rPr]]
    for run in list(control.iter(W.r)):
        if next(run.iterancestors(W.sdt)) is not control or parent_of(run).tag in REMOVED:
            continue
        discard(child(run, W.rPr), W.highlight)
        if _is_grey(value(run, W.rPr, W.color) or ""):
            discard(child(run, W.rPr), W.color)
        for item in wanted:  # what Word gives to text that is typed into the control
            if item.tag != W.rStyle or item.get(W.val) not in grey_styles:
                put(ensure(run, W.rPr), duplicate(item))
        if value(run, W.rPr, W.rStyle) in grey_styles:
            discard(child(run, W.rPr), W.rStyle)


def _is_grey(color: str) -> bool:
    return bool(re.fullmatch(r"([6-9A-C][0-9A-F])\1\1", color.upper()))


def is_plain_text(control: Element) -> bool:
    """Whether the control's text says what its bound value is."""
    bound = binding(control)
    return bound is not None and bound.tag == W.dataBinding and stored_value(control, text_of(control)) is not None


def stored_value(control: Element, text: str) -> str | None:
    """What Word stores for a control that shows this text. None if the text is not one that the control can show."""
    if child(control, W.sdtPr, W.picture) is not None:
        return None
    if (box := child(control, W.sdtPr, W14.checkbox)) is not None:
        return str(is_checked(box)).lower() if text == glyph(box, is_checked(box)).text else None
    if not text:
        return text
    if (picker := child(control, W.sdtPr, W.date)) is not None:
        moment = dates.parse(picker.get(W.fullDate, ""))
        return stored_date(picker, moment) if moment and dates.show(moment, picker).text == text else None
    takes_any_text = child(control, W.sdtPr, W.dropDownList) is None
    return options(control).get(text, text if takes_any_text else None)


def stored_date(picker: Element, moment: datetime) -> str:
    match value(picker, W.storeMappedDataAs):
        case "date":
            return moment.date().isoformat()
        case "dateTime":
            return moment.isoformat(timespec="seconds")
    return dates.show(moment, picker).text


def bound_nodes(document: Document, control: Element) -> list[Element | str]:
    """The XML data from which Word refreshes a control: elements, or attributes as lxml's strings."""
    bound = binding(control)
    if bound is None or not PLAIN_PATH.fullmatch(path := bound.get(W.xpath, "")):
        return []
    prefixes = dict(PREFIX_MAPPING.findall(bound.get(W.prefixMappings, "")))
    for name in _stores(document, bound.get(W.storeItemID, "").upper()):
        with suppress(etree.XPathError):
            if found := document.package.xml(name).root.xpath(path, namespaces=prefixes):
                return list(found)
    return []


def store(document: Document, control: Element, text: str) -> bool:
    """Brings the data that a control is bound to in step with its text. False if no data changed."""
    stored = stored_value(control, text)
    return stored is not None and set_bound_value(document, control, stored)


def set_bound_value(document: Document, control: Element, stored: str) -> bool:
    """Whether it changed. An element that holds others is no value, and is left."""
    nodes = bound_nodes(document, control)
    if not nodes:
        return False
    node = nodes[0]
    if isinstance(node, str):
        node.getparent().set(node.attrname, stored)  # type: ignore[attr-defined]
        return node != stored
    if len(node) or (node.text or "") == stored:
        return False
    node.text = stored
    return True


def _stores(document: Document, store_id: str) -> list[str]:
    """The part with this id; failing that every data part, as Word does."""
    package = document.package
    if store_id in PROPERTY_STORES:
        return package.related(ROOT, *PROPERTY_STORES[store_id])
    every = package.related(document.main.name, "customXml")

    def ids(name: str) -> list[str]:
        roots = (package.xml(properties).root for properties in package.related(name, "customXmlProps"))
        return [str(text).upper() for root in roots for text in root.attrib.values()]

    return [name for name in every if store_id in ids(name)] or every
