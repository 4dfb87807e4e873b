"""Finds a story's paragraphs in document order. Reading and editing share this walk, so their indices agree."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from docrelay_docx.wordml.elements import MC, Element, W, child, number
from docrelay_docx.wordml.text.content import REMOVED, shown_branch

NOTES = W.all("footnote endnote")
BRANCHES = MC.all("Choice Fallback")


class CellPosition(NamedTuple):
    table: int
    row: int
    column: int


@dataclass(frozen=True)
class Surroundings:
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


# A w:p, what surrounds it, and for each field that is open at its start whether that is still in its code.
Found = tuple[Element, Surroundings, tuple[bool, ...]]


class Walk:
    """Tables are numbered on from one story to the next."""

    def __init__(self) -> None:
        self.fields: dict[Element, Field] = {}  # by each of their marks
        self._known: dict[Element | None, Surroundings] = {None: Surroundings()}
        self._cells: dict[Element, CellPosition] = {}
        self._tables = 0

    def paragraphs(self, root: Element) -> Iterator[Found]:
        """Includes the fallback copies, whose surroundings has a `spare_branch`."""
        open_fields: dict[Element | None, list[Field]] = {}
        marks = set(root.iter(W.fldChar))
        container = None
        for element in root.iter(W.p, W.fldChar):
            if (parent := element.getparent()) is not container:
                container, surroundings = parent, self._inside(parent)
                story = surroundings.box if surroundings.box is not None else surroundings.note
                fields = open_fields.setdefault(story, [])
            if element not in marks:
                yield element, surroundings, tuple(item.in_code for item in fields) if fields else ()
            elif not surroundings.removed:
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

    def _inside(self, container: Element | None) -> Surroundings:
        if container in self._known or container is None:
            return self._known[container]
        tag = container.tag
        surroundings = self._inside(container.getparent())
        if tag == W.tbl and surroundings.spare_branch is None:
            self._number_cells(container)
        elif tag == W.tc:
            removed = surroundings.removed or child(container, W.tcPr, W.cellDel) is not None
            surroundings = replace(surroundings, cell=self._cells.get(container), removed=removed)
        elif tag in REMOVED or (tag == W.tr and child(container, W.trPr, W.del_) is not None):
            surroundings = replace(surroundings, removed=True)
        elif tag == W.txbxContent:
            surroundings = replace(surroundings, box=container, cell=None)
        elif tag in NOTES:
            surroundings = replace(surroundings, note=container)
        elif tag in BRANCHES and surroundings.spare_branch is None and _is_spare(container):
            surroundings = replace(surroundings, spare_branch=container)
        self._known[container] = surroundings
        return surroundings

    def _number_cells(self, table: Element) -> None:
        self._tables += 1
        for row_number, row in enumerate(members(table, W.tr), 1):
            column = 1 + (number(row, W.trPr, W.gridBefore) or 0)
            for cell in members(row, W.tc):
                self._cells[cell] = CellPosition(self._tables, row_number, column)
                column += number(cell, W.tcPr, W.gridSpan) or 1


def spare_branch_of(element: Element) -> Element | None:
    """The outermost copy of a text box that holds the element, where Word shows another."""
    return next(filter(_is_spare, reversed(list(element.iterancestors(*BRANCHES)))), None)


def _is_spare(branch: Element) -> bool:
    alternatives = branch.getparent()
    return alternatives is not None and shown_branch(alternatives) is not branch


def members(container: Element, *tags: str) -> Iterator[Element]:
    """A container's rows, cells or blocks, looking through the content controls around them."""
    for element in container:
        if element.tag in tags:
            yield element
        elif element.tag in (W.sdt, W.sdtContent, W.customXml):
            yield from members(element, *tags)
