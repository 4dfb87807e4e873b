"""The one way to give a document a style that it lacks."""

import re
from itertools import count

from docrelay_docx.building import new_lists
from docrelay_docx.building.styles import builtin
from docrelay_docx.wordml import dialects
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, detach, discard, duplicate, ensure, new, put, value
from docrelay_docx.wordml.styles.names import loose
from docrelay_docx.wordml.styles.sheet import shown_name, style_not_found

STYLE_TYPES = ("paragraph", "character", "table", "numbering")
HEADING_COLOUR = "1F3552"  # in builtin.xml


def ensure_style(document: Document, wanted: str, kind: str = "paragraph") -> str:
    """The id of the file's style with this id or name. A built-in one that the file lacks is added."""
    if found := document.styles.find(wanted, kind) or add_builtin(document, wanted, kind):
        return found
    known = [*document.styles.of_type(kind), *builtin.of_type(kind)]
    raise style_not_found(f"There is no {kind} style {wanted!r}.", wanted, map(shown_name, known))


def add_builtin(document: Document, wanted: str, kind: str = "paragraph") -> str | None:
    """Adds the built-in style of this id or name, with those that it refers to. None if there is no such style."""
    definition = builtin.definition(wanted, kind)
    if definition is None:
        return None
    styles = document.styles
    if present := styles.find(value(definition, W.name) or "", kind):
        return present
    style = duplicate(definition)
    if any(other.get(W.default) for other in styles.of_type(kind)):
        style.attrib.pop(W.default, None)
    if not document.package.related(document.main.name, "theme"):
        _drop_theme_references(style)
    _match_other_headings(document, style)
    style_id = add_style(document, style)
    _link_to_others(document, style, kind)
    family = loose(definition.get(W.styleId, "")).rstrip("0123456789")
    if family in builtin.LIST_STYLES:
        list_id = new_lists.for_style(document, builtin.LIST_STYLES[family], style)
        ensure(style, W.pPr, W.numPr, W.numId).set(W.val, list_id)
    return style_id


def _match_other_headings(document: Document, style: Element) -> None:
    """A heading or title takes the colour and typeface of the file's own, so that ours does not clash with them."""
    if value(style, W.rPr, W.color) != HEADING_COLOUR:
        return
    model = next(filter(None, map(document.styles.find, ("heading 1", "Title"))), None)
    if model is None:
        return
    font = ensure(style, W.rPr)
    discard(font, W.color)
    for tag in (W.rFonts, W.color):
        if (setting := document.styles.inherited(model, W.rPr, tag)) is not None:
            put(font, duplicate(setting))


def _drop_theme_references(style: Element) -> None:
    """Each theme colour has its value beside it. A theme font has none, so the file's own font shows."""
    for element in list(style.iter("*")):
        for attribute in list(element.attrib):
            if "theme" in attribute.lower():
                del element.attrib[attribute]
        if element.tag == W.rFonts and not element.attrib:
            detach(element)


def _link_to_others(document: Document, style: Element, kind: str) -> None:
    """Points a new style at the file's own base and next style."""
    styles = document.styles
    for reference in style.iterchildren(W.basedOn, W.next):
        name = reference.get(W.val, "")
        is_default = name == "Normal" and styles.default_id in styles.by_id
        reference.set(W.val, styles.default_id if is_default else ensure_style(document, name, kind))
    # TOC Heading is based on Heading 1, but must not take a chapter's number.
    base = value(style, W.basedOn)
    if base != styles.default_id and styles.inherited(base, W.pPr, W.numPr) is not None:
        ensure(style, W.pPr, W.numPr, W.numId).set(W.val, "0")


def add_plain(document: Document, name: str, kind: str = "paragraph") -> str:
    """Adds a style with no look of its own, and returns its id. See `free_name` first."""
    styles = document.styles
    style = new(W.style, new(W.name, val=name), type=kind, styleId=re.sub(r"[^A-Za-z0-9]", "", name) or "Style")
    if kind == "paragraph" and styles.default_id in styles.by_id:
        style.extend([new(W.basedOn, val=styles.default_id), new(W.qFormat)])
    elif kind == "table":
        style.append(builtin.cell_margins())
    return add_style(document, style)


def free_name(document: Document, name: str) -> list[str]:
    """Word wants a name to be unique over all types of style. Renames those that have it, and returns the new names."""
    renamed = []
    for kind in STYLE_TYPES:
        style = document.styles.by_id.get(document.styles.named(name, kind) or "")
        # A style that was renamed in this call still answers to its old name.
        if style is not None and shown_name(style).casefold() == name.casefold():
            new_name = f"{value(style, W.name) or name} ({kind})"
            put(style, new(W.name, val=new_name))
            renamed.append(new_name)
    return renamed


def add_style(document: Document, style: Element) -> str:
    """Adds a w:style, under another id if its own is taken, and returns the id."""
    wanted = style.get(W.styleId, "Style")
    taken = {style_id.lower() for style_id in document.styles.by_id}
    candidates = (f"{wanted}{number or ''}" for number in count())
    style_id = next(candidate for candidate in candidates if candidate.lower() not in taken)
    style.set(W.styleId, style_id)
    dialects.spell_for(document.package, style)
    document.ensure_part("styles").root.append(style)
    document.styles.register(style)
    return style_id
