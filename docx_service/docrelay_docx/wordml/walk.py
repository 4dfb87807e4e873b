"""Finds a story's paragraphs in document order. Reading and editing share this walk, so their indices agree."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from docrelay_docx.wordml.content import REMOVED, shown_branch
from docrelay_docx.wordml.elements import MC, Element, W, child, number

NOTES = W.all("footnote endnote")
BRANCHES = MC.all("Choice Fallback")


class CellPosition(NamedTuple):
    table: int
    row: int
    column: int


@dataclass(frozen=True)
class Setting:
    """What surrounds a paragraph."""

    cell: CellPosition | None = None
    box: Element | None = None  # the w:txbxContent
    note: Element | None = None
    removed: bool = False  # inside a tracked deletion, or a row or cell whose deletion is pending
    spare_branch: Element | None = None  # the outermost branch of an mc:AlternateContent that Word does not show


@dataclass(eq=False)
class Field:
    """A field made of w:fldChar marks, which may lie in different paragraphs."""

    marks: list[Element] = field(default_factory=list)
    in_code: bool = True


class Found(NamedTuple):
    element: Element
    setting: Setting
    open_fields: tuple[bool, ...]


class Walk:
    """Tables are numbered on from one story to the next."""

    def __init__(self) -> None:
        self.fields: dict[Element, Field] = {}  # by each of their marks
        self._settings: dict[Element | None, Setting] = {None: Setting()}
        self._cells: dict[Element, CellPosition] = {}
        self._tables = 0

    def paragraphs(self, root: Element) -> Iterator[Found]:
        """Includes the fallback copies, whose setting has a `spare_branch`."""
        open_fields: dict[Element | None, list[Field]] = {}
        paragraph_tag = W.p
        for element in root.iter(W.p, W.fldChar):
            setting = self._inside(element.getparent())
            fields = open_fields.setdefault(setting.box if setting.box is not None else setting.note, [])
            if element.tag == paragraph_tag:
                yield Found(element, setting, tuple(item.in_code for item in fields) if fields else ())
            elif not setting.removed:
                self._follow(element, fields)

    def _follow(self, mark: Element, fields: list[Field]) -> None:
        kind = mark.get(W.fldCharType)
        if kind == "begin":
            fields.append(Field())
        if fields:
            current = fields.pop() if kind == "end" else fields[-1]
            current.marks.append(mark)
            current.in_code = kind == "begin"
            self.fields[mark] = current

    def _inside(self, container: Element | None) -> Setting:
        if container in self._settings or container is None:
            return self._settings[container]
        parent, tag = container.getparent(), container.tag
        setting = self._inside(parent)
        if tag == W.tbl and setting.spare_branch is None:
            self._number_cells(container)
        elif tag == W.tc:
            removed = setting.removed or child(container, W.tcPr, W.cellDel) is not None
            setting = replace(setting, cell=self._cells.get(container), removed=removed)
        elif tag in REMOVED or (tag == W.tr and child(container, W.trPr, W.del_) is not None):
            setting = replace(setting, removed=True)
        elif tag == W.txbxContent:
            setting = replace(setting, box=container, cell=None)
        elif tag in NOTES:
            setting = replace(setting, note=container)
        elif tag in BRANCHES and setting.spare_branch is None and parent is not None:
            setting = setting if shown_branch(parent) is container else replace(setting, spare_branch=container)
        self._settings[container] = setting
        return setting

    def _number_cells(self, table: Element) -> None:
        self._tables += 1
        for row_number, row in enumerate(members(table, W.tr), 1):
            column = 1 + (number(row, W.trPr, W.gridBefore) or 0)
            for cell in members(row, W.tc):
                self._cells[cell] = CellPosition(self._tables, row_number, column)
                column += number(cell, W.tcPr, W.gridSpan) or 1


def members(container: Element, *tags: str) -> Iterator[Element]:
    """A container's rows, cells or blocks, looking through the content controls around them."""
    for element in container:
        if element.tag in tags:
            yield element
        elif element.tag in (W.sdt, W.sdtContent, W.customXml):
            yield from members(element, *tags)
