"""`<!-- landscape -->` and `<!-- portrait -->`, each of which starts a section."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from docrelay_docx.building import paragraphs
from docrelay_docx.building.page_settings import set_page_size
from docrelay_docx.markdown.destination import Destination, SectionPlace, page_room
from docrelay_docx.markdown.parsing import Node, with_children
from docrelay_docx.wordml import dialects
from docrelay_docx.wordml.elements import Element, W, child, discard, duplicate, ensure, place
from docrelay_docx.wordml.sections import sections

MARKER = re.compile(r"<!--\s*(?:(landscape)|portrait)\s*-->", re.IGNORECASE)
Write = Callable[[list[Node], Destination], list[Element]]


@dataclass
class _Stretch:
    is_landscape: bool
    nodes: list[Node]
    has_content: bool = False


def written(nodes: list[Node], destination: Destination, has_title: bool, write: Write) -> list[Element]:
    """`write` gives the finished blocks of one section."""
    here = destination.section
    if here is None:
        return write(nodes, destination)
    stretches = _stretches(nodes, here, has_title)
    blocks: list[Element] = []
    for stretch in stretches:
        section = duplicate(here.properties)
        discard(section, W.sectPrChange)
        _set_up(section, stretch.is_landscape, is_first=stretch is stretches[0])
        width, height = page_room(section)
        is_turned = stretch.is_landscape != sections.is_landscape(here.properties)
        own = write(stretch.nodes, replace(destination, width=width, height=height) if is_turned else destination)
        if stretch is not stretches[-1]:
            own = _with_break(own, section)
            dialects.spell_for(destination.document.package, own[-1])
        elif is_turned or len(stretches) > 1:
            here.change(partial(_set_up, is_landscape=stretch.is_landscape, is_first=len(stretches) == 1))
        blocks += own
    return blocks


def _stretches(nodes: list[Node], here: SectionPlace, has_title: bool) -> list[_Stretch]:
    """One for each section. What the file has before and after the Markdown stays as it was turned."""
    is_landscape = sections.is_landscape(here.properties)
    found = [_Stretch(is_landscape, [], has_title or not here.is_at_start)]
    for item in _with_turns(nodes):
        if isinstance(item, bool):
            found.append(_Stretch(item, []))
        else:
            found[-1].nodes.append(item)
            found[-1].has_content |= item.type != "footnote_reference"
    found.append(_Stretch(is_landscape, [], not here.is_at_end))
    shown = [stretch for stretch in found if stretch.has_content] or found[:1]
    alike = groupby(shown, lambda stretch: stretch.is_landscape)
    return [_Stretch(turn, [node for stretch in group for node in stretch.nodes]) for turn, group in alike]


def _with_turns(nodes: list[Node]) -> Iterator[Node | bool]:
    """The blocks, with whether it is landscape in place of each marker. Text may share a marker's paragraph."""
    for node in nodes:
        inline = node.children[0] if node.type == "paragraph" else None
        if inline is None or not any(map(_marker, inline.children)):
            yield node
            continue
        for marker, group in groupby(inline.children, _marker):
            if marker:
                yield bool(marker[1])
            elif kept := _trimmed(list(group)):
                yield with_children(node, [with_children(inline, kept)])


def _marker(node: Node) -> re.Match[str] | None:
    return MARKER.fullmatch(node.content) if node.type == "html_inline" else None


def _trimmed(nodes: list[Node]) -> list[Node]:
    shown = [number for number, node in enumerate(nodes) if not node.type.endswith("break")]
    return nodes[shown[0] : shown[-1] + 1] if shown else []


def _set_up(section: Element, is_landscape: bool, is_first: bool) -> None:
    """Only the first of the sections that one is split into has its title page and its first page number."""
    if is_landscape != sections.is_landscape(section):
        set_page_size(section, sections.page_size(section), is_landscape)
    if not is_first:
        discard(section, W.type, W.titlePg)
        if (numbering := child(section, W.pgNumType)) is not None:
            numbering.attrib.pop(W.start, None)


def _with_break(blocks: list[Element], section: Element) -> list[Element]:
    """The break has a paragraph of its own, so that text added after the last one stays in the section."""
    if len(blocks) > 1 and blocks[-2].tag == W.tbl and next(blocks[-1].iter(W.r), None) is None:
        blocks = blocks[:-1]  # it was there only to follow the table
    ending = paragraphs.hairline_paragraph()
    place(ensure(ending, W.pPr), section)
    return [*blocks, ending]
