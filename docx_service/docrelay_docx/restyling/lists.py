"""Decides each paragraph's numbering once its style has changed.

Headings take the template's numbers. Every other numbered paragraph stays in its own list, so it counts as before.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docrelay_docx.building import new_lists
from docrelay_docx.building.copying.lists import keep_indent
from docrelay_docx.package.references import drop_parts, used_ids
from docrelay_docx.restyling.direct_formatting import strip_look
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import (
    Element,
    W,
    child,
    discard,
    duplicate,
    ensure,
    integer,
    new,
    number,
    put,
    value,
)
from docrelay_docx.wordml.lists.definitions import LEVELS, NO_LIST, ListDefinition, ListDefinitions, ListPosition


class Item(NamedTuple):
    """A paragraph that is numbered in the draft, or whose new style is."""

    paragraph: Element
    old: ListPosition | None
    old_style: ListPosition | None  # the list of its style in the draft
    old_indent: Element | None  # that style's w:ind, if it overrode the list's
    new_style: ListPosition | None  # the list of its new style, already copied into the draft
    is_heading: bool
    is_unnumbered: bool = False  # it must not take its new style's number
    keeps_look: bool = False  # its new style is not made for its sort of list


def release(document: Document, lists: ListDefinitions) -> None:
    """Cuts the draft's lists loose from the draft's styles, which are about to go."""
    part = document.part("numbering")
    if part is None:
        return
    for instance in part.root.iterchildren(W.num):
        definition = lists.definition(integer(instance.get(W.numId)) or NO_LIST)
        reference = child(instance, W.abstractNumId)
        if definition and reference is not None:
            reference.set(W.val, definition.abstract.get(W.abstractNumId, ""))
    for abstract in part.root.iterchildren(W.abstractNum):
        discard(abstract, W.styleLink, W.numStyleLink)
    for level in part.root.iter(W.lvl):
        discard(level, W.pStyle)
        properties = child(level, W.rPr)
        if properties is not None and value(level, W.numFmt) != "bullet":
            strip_look(properties)


def assign(document: Document, items: list[Item]) -> None:
    by_list: dict[Element, list[Item]] = defaultdict(list)
    for item in items:
        if item.old:
            by_list[item.old.list.abstract].append(item)
        elif item.old_style or item.is_unnumbered or (item.is_heading and _is_blank(item.paragraph)):
            _set_list(item.paragraph, NO_LIST)  # switched off on purpose, or a mere spacer
        else:
            _follow_style(item)
    adopted: set[Element] = set()
    joined: set[Element] = set()
    for members in by_list.values():
        headings = [item for item in members if item.is_heading and item.new_style]
        if headings and _can_join(headings, members):
            targets = {item.new_style.list.abstract for item in headings if item.new_style and not item.new_style.depth}
            _join_headings(document, headings, members, starts_again=bool(targets & joined))
            joined |= targets
        elif _is_only_the_styles_list(members, adopted):
            for item in members:
                _follow_style(item)
        else:
            _keep(members)


def _is_blank(paragraph: Element) -> bool:
    return not any((text.text or "").strip() for text in paragraph.iter(W.t, W.delText))


def _set_list(paragraph: Element, list_id: int | str, depth: int = 0) -> None:
    numbering = ensure(paragraph, W.pPr, W.numPr)
    if list_id != NO_LIST:
        put(numbering, new(W.ilvl, val=depth))
    put(numbering, new(W.numId, val=list_id))


def _follow_style(item: Item) -> None:
    properties = child(item.paragraph, W.pPr)
    if child(properties, W.numPr, W.ins) is not None and item.new_style:  # numbering that is a pending change
        _set_list(item.paragraph, item.new_style.list.id, item.new_style.depth)
    else:
        discard(properties, W.numPr)
    discard(properties, W.ind)


def _can_join(headings: list[Item], members: list[Item]) -> bool:
    """Clauses that count under headings can move with them only if the headings stay at their depth."""
    targets = {item.new_style.list.abstract for item in headings if item.new_style}
    in_step = all(item.old and item.new_style and item.old.depth == item.new_style.depth for item in headings)
    return len(headings) == len(members) or (in_step and len(targets) == 1)


def _join_headings(document: Document, headings: list[Item], members: list[Item], starts_again: bool) -> None:
    """Clauses go to the template's heading list in their own formats, so that 2.1 still follows heading 2.

    Headings that had a list of their own, as an annex's do, start again.
    """
    list_ids: dict[tuple[int, Element, bool], str] = {}
    heading_paragraphs = {item.paragraph for item in headings}
    heading_depths = {item.old.depth for item in headings if item.old}
    for item in members:
        is_heading = item.paragraph in heading_paragraphs
        target = item.new_style if is_heading else headings[0].new_style
        assert item.old and target
        if is_heading:
            _follow_style(item)
            if starts_again and item is headings[0] and not target.depth and not _own_start(item.old.list, 0):
                instance = new_lists.instance(document, target.list.abstract)
                new_lists.override(instance, 0, start=1, level=None)
                _set_list(item.paragraph, instance.get(W.numId, ""))
            if target.depth != item.old.depth or not _own_start(item.old.list, target.depth):
                continue
        key = item.old.list.id, target.list.abstract, is_heading
        if key not in list_ids:
            instance = new_lists.instance(document, target.list.abstract)
            instance.extend(_overrides(item.old.list, is_heading, heading_depths))
            list_ids[key] = instance.get(W.numId, "")
        _set_list(item.paragraph, list_ids[key], item.old.depth)
        if not is_heading:
            keep_indent(item.paragraph, item.old_indent)


def _own_start(definition: ListDefinition, depth: int) -> int | None:
    """The number at which this list restarts a level, or begins its top level if that is not 1."""
    if depth in definition.restarts:
        return definition.restarts[depth]
    if depth > 0:
        return None
    first = number(definition.abstract.find(f"{W.lvl}[@{W.ilvl}='0']"), W.start)
    return None if first == 1 else first


def _overrides(old: ListDefinition, for_headings: bool, heading_depths: set[int]) -> Iterator[Element]:
    """Headings keep their starts. Clauses keep theirs, and their formats too."""
    for depth in range(LEVELS):
        override = new(W.lvlOverride, ilvl=depth)
        start = _own_start(old, depth)
        if start is not None and (depth in heading_depths) == for_headings:
            override.append(new(W.startOverride, val=start))
        if not for_headings and depth in old.levels:
            override.append(duplicate(old.levels[depth].element))
        if len(override):
            yield override


def _is_only_the_styles_list(members: list[Item], adopted: set[Element]) -> bool:
    """Whether the template's list can simply stand in for this one, without running on from another."""
    counted = set()
    for item in members:
        if item.keeps_look or not (item.old and item.new_style and item.old == item.old_style):
            return False
        if item.old.is_bullet != item.new_style.is_bullet or _own_start(item.old.list, item.old.depth) is not None:
            return False
        if not item.new_style.is_bullet:
            counted.add(item.new_style.list.abstract)
    is_free = len(counted) <= 1 and not counted & adopted
    adopted |= counted
    return is_free


def _keep(members: list[Item]) -> None:
    by_level: dict[Element, list[Item]] = defaultdict(list)
    for item in members:
        assert item.old
        _set_list(item.paragraph, item.old.list.id, item.old.depth)
        by_level[item.old.level.element].append(item)
    keeps_indents = any(item.keeps_look for item in members)  # or else its levels might fall out of step
    for items in by_level.values():
        old, target = items[0].old, items[0].new_style
        agree = old and target and all(item.new_style == target for item in items) and _can_take_look(old, target)
        if old and target and agree and not keeps_indents:
            _take_look(old, target)
            for item in items:
                discard(child(item.paragraph, W.pPr), W.ind)
            continue
        if old and target and agree and old.is_bullet:
            _take_look(old, target, with_indent=False)
        for item in items:
            keep_indent(item.paragraph, item.old_indent)


def _can_take_look(old: ListPosition, target: ListPosition) -> bool:
    """Whether the template's level is of the same sort as the draft's."""
    would_flatten = old.depth > 0 and target.depth == 0
    target_shows_outer = "%" in target.level.text.replace(f"%{target.depth + 1}", "")
    shows_outer_numbers = target_shows_outer or old.level.text.count("%") > 1
    return old.is_bullet == target.is_bullet and not shows_outer_numbers and not would_flatten


def _take_look(old: ListPosition, target: ListPosition, with_indent: bool = True) -> None:
    """Gives a level of the draft's list the template's bullet or number format."""
    level = old.level.element
    look = [duplicate(item) for item in target.level.element if item.tag not in (W.start, W.pStyle, W.lvlRestart)]
    if not with_indent:
        others = [item for item in look if item.tag not in (W.pPr, W.rPr)]
        look = [*others, *level.iterchildren(W.pPr), *(item for item in look if item.tag == W.rPr)]
    start = list(level.iterchildren(W.start))
    restart = list(level.iterchildren(W.lvlRestart))
    level[:] = [*start, *look[:1], *restart, *look[1:]]
    if (shown := child(level, W.lvlText)) is not None:
        shown.set(W.val, target.level.text.replace(f"%{target.depth + 1}", f"%{old.depth + 1}"))


def drop_unused(document: Document, roots: Iterable[Element]) -> None:
    """Removes the definitions that nothing in `roots` names, so that restyling again does not pile them up."""
    part = document.part("numbering")
    if part is None:
        return
    numbering = part.root
    _keep_only(numbering, W.num, W.numId, _named(roots, W.numId))
    _keep_only(numbering, W.abstractNum, W.abstractNumId, _named([numbering], W.abstractNumId))
    _keep_only(numbering, W.numPicBullet, W.numPicBulletId, _named([numbering], W.lvlPicBulletId))
    pictures = used_ids(numbering)
    if idle := [item for item in document.package.relationships(part.name) if item.id not in pictures]:
        drop_parts(document.package, idle)


def _named(roots: Iterable[Element], tag: str) -> set[str | None]:
    return {reference.get(W.val) for root in roots for reference in root.iter(tag)}


def _keep_only(numbering: Element, tag: str, attribute: str, used: set[str | None]) -> None:
    for item in list(numbering.iterchildren(tag)):
        if item.get(attribute) not in used:
            numbering.remove(item)
