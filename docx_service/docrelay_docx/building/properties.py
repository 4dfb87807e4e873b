"""Writes formatting: the children of a w:pPr, a w:rPr, a w:tblPr and their like, in the schema's order."""

from collections.abc import Iterable, Mapping

from docrelay_docx.wordml import tab_stops
from docrelay_docx.wordml.alignment import mirrored
from docrelay_docx.wordml.elements import Element, W, discard, duplicate, ensure, new, put, value
from docrelay_docx.wordml.styles.sheet import Styles

Attributes = Mapping[str, object]


def new_properties(tag: str, children: Iterable[Element] = ()) -> Element:
    return new(tag, *children)


def paragraph_properties(style_id: str | None = None) -> Element:
    return new(W.pPr, new(W.pStyle, val=style_id)) if style_id else new(W.pPr)


def run_properties(style_id: str | None = None) -> Element:
    return new(W.rPr, new(W.rStyle, val=style_id)) if style_id else new(W.rPr)


def put_property(owner: Element, tag: str, **attributes: object) -> None:
    """Replaces a property. `owner` holds the properties, or is a paragraph."""
    put(_holder(owner), new(tag, **attributes))


def update_property(owner: Element, tag: str, without: Iterable[str] = (), **attributes: object) -> Element:
    """As `put_property`, but keeps the property's other attributes, except those named in `without`."""
    element = ensure(_holder(owner), tag)
    for name in without:
        element.attrib.pop(getattr(W, name), None)
    for name, setting in attributes.items():
        element.set(getattr(W, name), str(setting))
    return element


def put_sides(owner: Element, tag: str, sides: Mapping[str, Attributes]) -> None:
    """Replaces borders or cell margins. `sides` are in the schema's order; with none, the property goes."""
    holder = _holder(owner)
    discard(holder, tag)
    if sides:
        put(holder, new(tag, *(new(getattr(W, side), **attributes) for side, attributes in sides.items())))


def put_numbering(owner: Element, list_id: str, level: int | None = None) -> None:
    """The list "0" takes away the numbering that a style gives."""
    numbering = new(W.numPr, new(W.numId, val=list_id))
    if level is not None:
        numbering.insert(0, new(W.ilvl, val=level))
    put(_holder(owner), numbering)


def mirror_alignment(holder: Element) -> None:
    """For a right-to-left paragraph or table whose w:jc was written as a side of the page."""
    if alignment := value(holder, W.jc):
        put_property(holder, W.jc, val=mirrored(alignment))


def tab_stop(kind: str, position: int, leader: str = "") -> Element:
    if leader:
        return new(W.tab, val=kind, leader=leader, pos=position)
    return new(W.tab, val=kind, pos=position)


def put_tab_stops(paragraph: Element, styles: Styles, stops: Iterable[Element]) -> None:
    """Makes these the paragraph's only stops, clearing those that its styles would add."""
    wanted = {position: tab_stop("clear", position) for position in tab_stops.inherited(paragraph, styles)}
    wanted |= {tab_stops.position_of(stop): duplicate(stop) for stop in stops}
    if wanted:
        put(_holder(paragraph), new(W.tabs, *(wanted[position] for position in sorted(wanted))))


def _holder(owner: Element) -> Element:
    return ensure(owner, W.pPr) if owner.tag == W.p else owner


def name_symbol_font(properties: Element, font: str) -> None:
    """In a w:rPr whose style no longer gives it."""
    update_property(properties, W.rFonts, ("asciiTheme", "hAnsiTheme"), ascii=font, hAnsi=font)
