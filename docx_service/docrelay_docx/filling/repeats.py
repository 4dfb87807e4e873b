"""Works out which rows, paragraphs or sections each list repeats."""

from collections.abc import Collection
from dataclasses import dataclass, field

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_docx.filling.fields import Field, Kind, items_of
from docrelay_docx.filling.values import Found, spelled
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
    repeats = [
        _section(item, source) for item, source in lists.items() if item.kind is Kind.SECTION and not source.rest
    ]
    owners = {group[0]: (repeat, n) for repeat in repeats for n, group in enumerate(repeat.groups)}
    sections, last = {repeat.section for repeat in repeats}, dict[object, Repeat]()
    for item, source in lists.items():
        if item.node in sections or any(outer in sections for outer in item.node.iterancestors(W.sdt)):
            continue
        if (unit := _unit(item, source, bounds)) in owners:
            if (other := owners[unit][0].source).path != source.path:
                names = f"{spelled(other.path)} and {spelled(source.path)}"
                raise invalid(f"The lists {names} both repeat the place of paragraph {item.index}. Make them one list.")
            continue
        before = next(unit.itersiblings(W.p, W.tbl, W.tr, W.sdt, preceding=True), None)
        if source.path in last and last[source.path].groups[0][-1] is before:
            last[source.path].groups[0].append(unit)  # neighbours repeat together, such as an item's two rows
        else:
            repeats.append(Repeat(source, item.index, [[unit]]))
            last[source.path] = repeats[-1]
        owners[unit] = (last[source.path], 0)
    for repeat in repeats:
        repeat.members = [[] for _ in repeat.groups]
    free, inner_sections = [], set()
    for item in found:
        if around := [owners[outer] for outer in (item.node, *item.node.iterancestors()) if outer in owners]:
            repeat, position = around[-1]
            repeat.members[position].append(item)
            inner_sections.add(item.node)
        elif item.node not in sections:
            free.append(item)
    outermost = (r for r in repeats if (any(r.members) if r.section is None else r.section not in inner_sections))
    return list(outermost), free


def _section(section: Field, source: Found) -> Repeat:
    if section.span or not (items := items_of(section.node)):
        message = f"The repeating section {section.name} lies within a paragraph, or has no item to repeat."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message, {"field": section.name})
    return Repeat(source, section.index, [[item] for item in items], section.node)


def _unit(item: Field, source: Found, bounds: Collection[Element]) -> Element:
    """The row for {{list.field}}, or else the paragraph."""
    name, paragraph = spelled(source.path), item.paragraphs[0]
    if not source.rest and (item.kind is not Kind.PLACEHOLDER or item.text != paragraph.text.strip()):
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
