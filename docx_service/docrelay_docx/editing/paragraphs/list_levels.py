"""Promotes and demotes list items, restarts their numbers, and takes a number away."""

import re
from dataclasses import dataclass, replace

from docrelay.errors import Code, DocrelayError
from docrelay_docx.building import new_lists
from docrelay_docx.building.properties import put_numbering, put_property
from docrelay_docx.building.styles.adding import ensure_style
from docrelay_docx.editing.paragraphs.siblings import Siblings
from docrelay_docx.editing.tracking.tracker import Tracker, changing
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, child, discard, duplicate, place, value
from docrelay_docx.wordml.lists.definitions import ListDefinition, ListDefinitions, ListPosition
from docrelay_docx.wordml.text import joins

# Word has a style for each of the first five levels.
LIST_STYLE = re.compile(r"(list (?:number|bullet))(?: ([2-5]))?", re.IGNORECASE)
STYLED_LEVELS = 5
# Set on a paragraph, these would hold it at its old level's indent.
LAYOUT = (W.tabs, W.ind)


@dataclass(frozen=True)
class Item:
    """What a list item is to become."""

    style_id: str
    position: ListPosition
    list_id: str | None  # None if the style gives the list and the level
    layout: list[Element] | None = None  # None keeps its own

    def write(self, document: Document, properties: Element) -> None:
        """`properties` is its w:pPr."""
        if self.style_id != (value(properties, W.pStyle) or document.styles.default_id):
            put_property(properties, W.pStyle, val=self.style_id)
        if self.list_id is None:
            discard(properties, W.numPr)
        else:
            put_numbering(properties, self.list_id, self.position.depth)
        if self.layout is not None:
            discard(properties, *LAYOUT)
            for setting in self.layout:
                place(properties, duplicate(setting))


def level_of(paragraph: Paragraph, position: ListPosition, style_id: str | None) -> int:
    """From 1. "List Number 2" is the second level, even where it has a list of one level to itself."""
    series = _list_style(paragraph.document, style_id or paragraph.style_id)
    if series and len(position.list.levels) == 1:
        return int(series[2] or 1)
    return position.depth + 1


def _list_style(document: Document, style_id: str) -> re.Match[str] | None:
    return LIST_STYLE.fullmatch(value(document.styles.by_id.get(style_id), W.name) or "")


def at_depth(paragraph: Paragraph, position: ListPosition, depth: int, style_id: str | None) -> Item:
    """Takes the indents of the nearest item at that depth, and its style unless `style_id` is given."""
    document = paragraph.document
    siblings = document.once(Siblings)
    has_levels = len(position.list.levels) > 1
    model = siblings.item_at(paragraph, position, depth) if has_levels else None
    style_id = style_id or (model.style_id if model else _style_at(paragraph, position, depth))
    by_style = siblings.lists.of_style(style_id) or ListDefinitions(document).of_style(style_id)  # it may be new
    if has_levels and depth in position.list.levels:
        target = ListPosition(position.list, depth)
    elif by_style and style_id != paragraph.style_id:  # each of Word's list styles may have a list of one level
        target = by_style
    else:
        levels = ", ".join(str(depth + 1) for depth in position.list.levels)
        message = f"The list of paragraph {paragraph.index} has no level {depth + 1}, only {levels}."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message)
    is_the_styles = by_style is not None and (by_style.list.id, by_style.depth) == (target.list.id, target.depth)
    layout = [child(model.element, W.pPr, tag) for tag in LAYOUT] if model else []
    list_id = None if is_the_styles else str(target.list.id)
    return Item(style_id, target, list_id, [duplicate(setting) for setting in layout if setting is not None])


def _style_at(paragraph: Paragraph, position: ListPosition, depth: int) -> str:
    styles = paragraph.document.styles
    level = position.list.levels.get(depth)
    if level and level.style_id and level.style_id in styles.by_id and depth != position.depth:
        return level.style_id
    series = _list_style(paragraph.document, paragraph.style_id)
    if series and depth < STYLED_LEVELS:
        return ensure_style(paragraph.document, f"{series[1]} {depth + 1}" if depth else series[1])
    is_tied_heading = position.level.style_id == paragraph.style_id and styles.level_of(paragraph.style_id)
    return ensure_style(paragraph.document, f"heading {depth + 1}") if is_tied_heading else paragraph.style_id


def restarted(document: Document, item: Item) -> Item:
    """In a new list of the same definition. The items after it count on from there, whichever list they are in."""
    old, depth = item.position
    instance = new_lists.instance(document, old.abstract)
    for level_depth, level in old.levels.items():
        own_level = duplicate(level.element) if level.element.getparent() is not old.abstract else None
        new_lists.override(instance, level_depth, 1 if level_depth == depth else None, own_level)
    return replace(item, list_id=instance.get(W.numId))


def left_to_restart(paragraph: Paragraph, position: ListPosition) -> list[Paragraph]:
    """A list that itself restarts at this item would do so at its next one, once this one has left it."""
    if position.depth not in position.list.restarts:
        return []
    lists = paragraph.document.once(Siblings).lists
    positions = ((other, lists.of_paragraph(other.element)) for other in paragraph.document.paragraphs)
    depths = {other: found.depth for other, found in positions if found and found.list.id == position.list.id}
    if any(other.index < paragraph.index and depth == position.depth for other, depth in depths.items()):
        return []
    return [other for other in depths if other.index > paragraph.index]


def change_list(tracker: Tracker | None, old: ListDefinition, item: Item, paragraph: Paragraph) -> None:
    """Puts a paragraph in the item's list, unless another operation has taken it out of the old one."""
    position = paragraph.document.once(Siblings).lists.of_paragraph(paragraph.element)
    if position and position.list.id == old.id and item.list_id:
        with changing(tracker, paragraph.element, W.pPr) as properties:
            put_numbering(properties, item.list_id, position.depth)


def drop_number(document: Document, paragraph: Element, tracker: Tracker | None) -> None:
    """An emptied list item must not leave its bare number behind."""
    style_id = value(paragraph, W.pPr, W.pStyle) or document.styles.default_id
    by_style = document.styles.inherited(style_id, W.pPr, W.numPr) is not None
    is_numbered = by_style or child(paragraph, W.pPr, W.numPr) is not None
    if not is_numbered or joins.mark_is_deleted(paragraph):
        return
    with changing(tracker, paragraph, W.pPr) as properties:
        discard(properties, W.numPr)
        if by_style:
            put_numbering(properties, "0")
