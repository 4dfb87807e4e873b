"""Our definitions of Word's built-in styles, for new files and for files that lack one."""

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from lxml import etree

from docrelay_docx.wordml import new_lists
from docrelay_docx.wordml.elements import Element, W, child, duplicate, value
from docrelay_docx.wordml.strict_values import name_sides_strictly

if TYPE_CHECKING:
    from docrelay_docx.wordml.document import Document

LIST_STYLES = {"listbullet": new_lists.BULLETS, "listnumber": new_lists.NUMBERS}


def loose(name: str) -> str:
    """`Heading 1`, `heading 1` and `Heading1` are one style."""
    return name.replace(" ", "").casefold()


@cache
def definitions() -> Element:
    xml = files(__package__).joinpath("builtin_styles.xml").read_bytes()
    return etree.fromstring(xml, etree.XMLParser(remove_blank_text=True, remove_comments=True))


def of_type(kind: str) -> list[Element]:
    return [style for style in definitions().iterchildren(W.style) if style.get(W.type) == kind]


def add(document: "Document", wanted: str, kind: str) -> str | None:
    """Adds the built-in style of this id or name, with those that it refers to. None if there is no such style."""
    for definition in of_type(kind):
        if loose(wanted) in (loose(definition.get(W.styleId, "")), loose(value(definition, W.name) or "")):
            break
    else:
        return None
    styles = document.styles
    if present := styles.find(value(definition, W.name) or "", kind):
        return present
    style = duplicate(definition)
    if any(other.get(W.default) and other.get(W.type) == kind for other in styles.by_id.values()):
        style.attrib.pop(W.default, None)
    if document.package.is_strict:
        name_sides_strictly(style)
    style_id = styles.add(style)
    for reference in style.iterchildren(W.basedOn, W.next):
        name = reference.get(W.val, "")
        is_default = name == "Normal" and styles.default_id in styles.by_id
        reference.set(W.val, styles.default_id if is_default else styles.resolve(name, kind))
    if (list_id := child(style, W.pPr, W.numPr, W.numId)) is not None:
        family = loose(definition.get(W.styleId, "")).rstrip("0123456789")
        list_id.set(W.val, new_lists.for_style(document, LIST_STYLES[family], style))
    return style_id
