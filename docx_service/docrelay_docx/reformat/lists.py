"""Decides each paragraph's numbering once its style has changed.

Headings take the template's numbers. Every other numbered paragraph stays in its own list, so it counts as before.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from docrelay_docx.reformat.direct_formatting import strip_look
from docrelay_docx.wordml import new_lists
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, discard, duplicate, ensure, new, number, put, value
from docrelay_docx.wordml.list_definitions import ListDefinitions, ListPlace, level_in_force, of_depth
from docrelay_docx.wordml.transplant import drop_parts, references


class Item(NamedTuple):
    """A paragraph that is numbered in the draft, or whose new style is."""

    paragraph: Element
    old: ListPlace | None
    old_style: ListPlace | None  # the list of its style in the draft
    old_indent: Element | None  # that style's w:ind, if it overrode the list's
    new_style: ListPlace | None  # the list of its new style, already copied into the draft
    is_heading: bool


def release(document: Document, lists: ListDefinitions) -> None:
    """Cuts the draft's lists loose from the draft's styles, which are about to go."""
    if not (part := document.part("numbering")):
        return
    for instance in part.root.iterchildren(W.num):
        num_id, reference = instance.get(W.numId, ""), child(instance, W.abstractNumId)
        abstract = lists.abstract(int(num_id)) if num_id.isdecimal() else None
        if abstract is not None and reference is not None:
            reference.set(W.val, abstract.get(W.abstractNumId, ""))
    for abstract in part.root.iterchildren(W.abstractNum):
        discard(abstract, W.styleLink, W.numStyleLink)
    for level in part.root.iter(W.lvl):
        discard(level, W.pStyle)
        if (properties := child(level, W.rPr)) is not None and value(level, W.numFmt) != "bullet":
            strip_look(properties)


def assign(document: Document, items: list[Item]) -> None:
    by_list: dict[Element, list[Item]] = defaultdict(list)
    for item in items:
        if item.old:
            by_list[item.old.abstract].append(item)
        elif item.old_style or (item.is_heading and _is_blank(item.paragraph)):
            _set_list(item.paragraph, 0)  # switched off on purpose, or a mere spacer
        else:
            _follow_style(item)
    adopted: set[Element] = set()
    for members in by_list.values():
        headings = [item for item in members if item.is_heading and item.new_style]
        if headings and _can_join(headings, members):
            _join_headings(document, headings, members)
        elif _is_only_the_styles_list(members, adopted):
            for item in members:
                _follow_style(item)
        else:
            _keep(members)


def _is_blank(paragraph: Element) -> bool:
    return not any((text.text or "").strip() for text in paragraph.iter(W.t, W.delText))


def _set_list(paragraph: Element, num_id: object, depth: int = 0) -> None:
    numbering = ensure(paragraph, W.pPr, W.numPr)
    if num_id != 0:
        put(numbering, new(W.ilvl, val=depth))
    put(numbering, new(W.numId, val=num_id))


def _follow_style(item: Item) -> None:
    properties = child(item.paragraph, W.pPr)
    if child(properties, W.numPr, W.ins) is not None and item.new_style:  # numbering that is a pending change
        _set_list(item.paragraph, item.new_style.num_id, item.new_style.depth)
    else:
        discard(properties, W.numPr)
    discard(properties, W.ind)


def _can_join(headings: list[Item], members: list[Item]) -> bool:
    """Clauses that count under headings can move with them only if the headings stay at their depth."""
    targets = {item.new_style.abstract for item in headings if item.new_style}
    in_step = all(item.old and item.new_style and item.old.depth == item.new_style.depth for item in headings)
    return len(headings) == len(members) or (in_step and len(targets) == 1)


def _join_headings(document: Document, headings: list[Item], members: list[Item]) -> None:
    """Clauses go to the template's heading list in their own formats, so that 2.1 still follows heading 2."""
    instances: dict[tuple[int, Element, bool], str] = {}
    moved = {item.paragraph for item in headings}
    for item in members:
        is_heading = item.paragraph in moved
        target = item.new_style if is_heading else headings[0].new_style
        assert item.old and target
        if is_heading:
            _follow_style(item)
            if target.depth != item.old.depth or not _starts(item.old, target.depth):
                continue
        if (key := (item.old.num_id, target.abstract, is_heading)) not in instances:
            instance = new_lists.instance(document, target.abstract)
            instance.extend(_overrides(item.old, with_formats=not is_heading, heading_depths=_depths(headings)))
            instances[key] = instance.get(W.numId, "")
        _set_list(item.paragraph, instances[key], item.old.depth)
        if not is_heading:
            _keep_indent(item)


def _depths(items: list[Item]) -> set[int]:
    return {item.old.depth for item in items if item.old}


def _starts(place: ListPlace, depth: int) -> int | None:
    """The number at which this instance restarts a level, or begins it if that is not 1."""
    restart = place.restart(depth)
    first = number(of_depth(place.abstract, W.lvl, depth), W.start)
    return restart if restart is not None else first if depth == 0 and first not in (None, 1) else None


def _overrides(old: ListPlace, with_formats: bool, heading_depths: set[int]) -> Iterable[Element]:
    for depth in range(new_lists.LEVELS):
        override = new(W.lvlOverride, ilvl=depth)
        if (start := _starts(old, depth)) is not None and (depth in heading_depths) != with_formats:
            override.append(new(W.startOverride, val=start))
        if with_formats and (level := level_in_force(old.instance, old.abstract, depth)) is not None:
            override.append(duplicate(level))
        if len(override):
            yield override


def _is_only_the_styles_list(members: list[Item], adopted: set[Element]) -> bool:
    """Whether the template's list can simply stand in for this one, without running on from another."""
    for item in members:
        if not (item.old and item.new_style and item.old == item.old_style):
            return False
        if item.old.is_bullet != item.new_style.is_bullet or _starts(item.old, item.old.depth) is not None:
            return False
    counted = {item.new_style.abstract for item in members if item.new_style and not item.new_style.is_bullet}
    is_free = len(counted) <= 1 and not counted & adopted
    adopted |= counted
    return is_free


def _keep(members: list[Item]) -> None:
    by_level: dict[Element, list[Item]] = defaultdict(list)
    for item in members:
        assert item.old
        _set_list(item.paragraph, item.old.num_id, item.old.depth)
        by_level[item.old.level].append(item)
    for items in by_level.values():
        old, target = items[0].old, items[0].new_style
        if old and target and all(item.new_style == target for item in items) and _take_look(old, target):
            for item in items:
                discard(child(item.paragraph, W.pPr), W.ind)
        else:
            for item in items:
                _keep_indent(item)


def _keep_indent(item: Item) -> None:
    if item.old_indent is not None:
        indent = ensure(item.paragraph, W.pPr, W.ind)
        firsts = (W.hanging, W.firstLine)
        own_first = any(name in indent.attrib for name in firsts)
        for name, size in item.old_indent.items():
            if name not in indent.attrib and not (own_first and name in firsts):
                indent.set(name, size)


def _take_look(old: ListPlace, target: ListPlace) -> bool:
    """Gives a level of the draft's list the template's bullet or number format, if it is of the same sort."""
    text, own = value(target.level, W.lvlText) or "", f"%{target.depth + 1}"
    would_flatten = old.depth > 0 and target.depth == 0
    shows_outer_numbers = "%" in text.replace(own, "") or (value(old.level, W.lvlText) or "").count("%") > 1
    if old.is_bullet != target.is_bullet or shows_outer_numbers or would_flatten:
        return False
    look = [duplicate(item) for item in target.level if item.tag not in (W.start, W.pStyle, W.lvlRestart)]
    start, restart = list(old.level.iterchildren(W.start)), list(old.level.iterchildren(W.lvlRestart))
    old.level[:] = [*start, *look[:1], *restart, *look[1:]]
    if (shown := child(old.level, W.lvlText)) is not None:
        shown.set(W.val, text.replace(own, f"%{old.depth + 1}"))
    return True


def drop_unused(document: Document, roots: Iterable[Element]) -> None:
    """Removes the definitions that nothing in `roots` names, so that restyling again does not pile them up."""
    if not (part := document.part("numbering")):
        return
    used = {reference.get(W.val) for root in roots for reference in root.iter(W.numId)}
    for tag, attribute, reference_tag in (
        (W.num, W.numId, W.abstractNumId),
        (W.abstractNum, W.abstractNumId, W.lvlPicBulletId),
        (W.numPicBullet, W.numPicBulletId, W.numPicBullet),
    ):
        for item in list(part.root.iterchildren(tag)):
            if item.get(attribute) not in used:
                part.root.remove(item)
        used = {reference.get(W.val) for reference in part.root.iter(reference_tag)}
    pictures = {holder.get(attribute) for holder, attribute in references(part.root)}
    if idle := [item for item in document.package.relationships(part.name) if item.id not in pictures]:
        drop_parts(document.package, idle)
