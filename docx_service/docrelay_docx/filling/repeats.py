"""Works out which rows, paragraphs or sections each list repeats."""

from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass, field
from itertools import chain

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_docx.filling.fields import Field, Kind, items_of
from docrelay_docx.filling.values import Found, Path, spelled
from docrelay_docx.wordml.elements import Element, W, child


@dataclass(eq=False)
class Repeat:
    """The list's first items go into `groups`, which are there already. The rest go into copies of the last."""

    source: Found
    index: int
    groups: list[list[Element]]
    section: Element | None = None
    members: list[list[Field]] = field(default_factory=list)  # the fields in each group


def find_repeats(found: dict[Field, Found | None], bounds: Collection[Element]) -> tuple[list[Repeat], list[Field]]:
    """The outermost repeats, and the fields that lie in none. Nothing outside `bounds` may repeat."""
    lists = {item: source for item, source in found.items() if source and isinstance(source.value, list)}
    sections: dict[Element, Repeat] = {}
    for item, source in lists.items():
        if item.kind is Kind.SECTION and not source.rest:
            sections[item.node] = _section(item, source)
    outside_sections = {item: source for item, source in lists.items() if not _lies_in(item, sections)}
    repeats = [*sections.values(), *_repeated_units(outside_sections, bounds)]
    free = [item for item in _assign(found, repeats) if item.node not in sections]
    nested = {item.node for repeat in repeats for item in chain.from_iterable(repeat.members)}
    return [repeat for repeat in repeats if _is_outermost(repeat, nested)], free


def _lies_in(item: Field, controls: Container[Element]) -> bool:
    return any(outer in controls for outer in (item.node, *item.node.iterancestors(W.sdt)))


def _repeated_units(lists: dict[Field, Found], bounds: Collection[Element]) -> list[Repeat]:
    """The rows and paragraphs that repeat because a field in them names a list."""
    repeats: list[Repeat] = []
    repeat_of: dict[Element, Repeat] = {}
    latest: dict[Path, Repeat] = {}
    for item, source in lists.items():
        unit = _unit(item, source, bounds)
        if unit in repeat_of:
            other = repeat_of[unit].source
            if other.path != source.path:
                names = f"{spelled(other.path)} and {spelled(source.path)}"
                raise invalid(f"The lists {names} both repeat the place of paragraph {item.index}. Make them one list.")
            continue
        before = next(unit.itersiblings(W.p, W.tbl, W.tr, W.sdt, preceding=True), None)
        if source.path in latest and latest[source.path].groups[0][-1] is before:
            latest[source.path].groups[0].append(unit)  # neighbours repeat together, such as an item's two rows
        else:
            latest[source.path] = Repeat(source, item.index, [[unit]])
            repeats.append(latest[source.path])
        repeat_of[unit] = latest[source.path]
    return repeats


def _assign(fields: Iterable[Field], repeats: list[Repeat]) -> list[Field]:
    """Makes each field a member of the outermost group around it, and returns those that lie in none."""
    members_of: dict[Element, list[Field]] = {}
    for repeat in repeats:
        for group in repeat.groups:
            repeat.members.append([])
            members_of |= dict.fromkeys(group, repeat.members[-1])
    free = []
    for item in fields:
        units = [outer for outer in (item.node, *item.node.iterancestors()) if outer in members_of]
        if units:
            members_of[units[-1]].append(item)
        else:
            free.append(item)
    return free


def _is_outermost(repeat: Repeat, nested: Container[Element]) -> bool:
    """The fields of a row or paragraph within another repeat have all become that one's members."""
    return any(repeat.members) if repeat.section is None else repeat.section not in nested


def _section(section: Field, source: Found) -> Repeat:
    if section.span or not (items := items_of(section.node)):
        message = f"The repeating section {section.name} lies within a paragraph, or has no item to repeat."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message, {"field": section.name})
    return Repeat(source, section.index, [[item] for item in items], section.node)


def _unit(item: Field, source: Found, bounds: Collection[Element]) -> Element:
    """The row for {{list.field}}, or else the paragraph."""
    name, paragraph = spelled(source.path), item.paragraphs[0]
    if not source.rest and (not item.blank or item.text != paragraph.text.strip()):
        advice = f"Give one string, or put {{{{{name}}}}} in a paragraph of its own, which then repeats."
        raise invalid(f"{name} is a list, and paragraph {item.index} has room for one value. {advice}", field=name)
    if source.rest:
        for outer in (item.node, *item.node.iterancestors()):
            if outer.tag == W.tr:
                return outer
            if outer in bounds or outer.tag == W.txbxContent:
                break
    if any(child(other.element, W.pPr, W.sectPr) is not None for other in item.paragraphs):
        message = f"{name} is a list, and paragraph {item.index} cannot repeat, since it ends a section."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message, {"field": name})
    return paragraph.element if item.span else item.node
