"""Keeps a content control true to text that was edited inside it."""

import re

from lxml import etree

from docrelay_docx.package.parts import ROOT
from docrelay_docx.wordml.content import Content
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W14, W15, Element, W, child, discard, value

# Word shows these from a stored value, so their text alone does not say what to store.
TYPED = (W.date, W.dropDownList, W.picture, W14.checkbox)
PROPERTY_STORES = {
    "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}": ("core-properties",),
    "{6668398D-A668-4E3E-A5EB-62B293D839F1}": ("extended-properties", "extendedProperties"),
}
PREFIX_MAPPING = re.compile(r"""xmlns:([\w.-]+)\s*=\s*['"]([^'"]+)['"]""")
# Word writes plain steps. Anything else in a file's XPath is not ours to run.
PLAIN_PATH = re.compile(r"(/@?[\w.:-]+(\[\d+\])?)+")


def binding(control: Element) -> Element | None:
    properties = child(control, W.sdtPr)
    return None if properties is None else next(properties.iterchildren(W.dataBinding, W15.dataBinding), None)


def text_of(control: Element) -> str:
    content = child(control, W.sdtContent)
    paragraphs = [] if content is None else list(content.iter(W.p)) or [content]
    return "\n".join(Content(paragraph).text for paragraph in paragraphs)


def clear_placeholder(document: Document, control: Element) -> None:
    """Otherwise Word takes the new text for a prompt, shows it grey and drops it on the first keystroke."""
    if child(control, W.sdtPr, W.showingPlcHdr) is None:
        return
    discard(child(control, W.sdtPr), W.showingPlcHdr)
    placeholder_styles = {"PlaceholderText", document.styles.find("Placeholder Text", "character")} - {None}
    for properties in list(control.iter(W.rPr)):
        if value(properties, W.rStyle) in placeholder_styles:
            discard(properties, W.rStyle)


def is_plain_text(control: Element) -> bool:
    """Whether the control's bound value, if any, is just its text."""
    bound = binding(control)
    return bound is not None and bound.tag == W.dataBinding and all(child(control, W.sdtPr, t) is None for t in TYPED)


def store(document: Document, control: Element, text: str) -> bool:
    """Writes the XML data that a control is bound to, from which Word refreshes it. False if there is none."""
    bound = binding(control)
    if bound is None or not PLAIN_PATH.fullmatch(path := bound.get(W.xpath, "")):
        return False
    prefixes = dict(PREFIX_MAPPING.findall(bound.get(W.prefixMappings, "")))
    for name in _stores(document, bound.get(W.storeItemID, "").upper()):
        try:
            found = document.package.xml(name).root.xpath(path, namespaces=prefixes)
        except etree.XPathError:
            continue
        for node in found[:1]:
            if isinstance(node, str):
                node.getparent().set(node.attrname, text)  # type: ignore[attr-defined]
            elif len(node):
                return False
            elif (node.text or "") != text:
                node.text = text
            return True
    return False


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
