"""Finds the tables of a sheet. Each way of finding proposes extents, whose cells are worked out and then judged."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from docrelay_pdf.geometry import Box, holds, union, x_overlap
from docrelay_pdf.page.joining import TextJoiner
from docrelay_pdf.page.lines import ByHeight
from docrelay_pdf.page.lines import phrases as phrases_of
from docrelay_pdf.page.model import Line, Sheet
from docrelay_pdf.tables import charts, plausibility
from docrelay_pdf.tables.cells.figure_grid import figure_grid
from docrelay_pdf.tables.cells.structure import table_in, table_of
from docrelay_pdf.tables.extents import (
    aligned_text,
    figure_columns,
    figure_headers,
    grids,
    headings_above,
    open_rows,
    rule_stacks,
)
from docrelay_pdf.tables.extents.captions import without_captions
from docrelay_pdf.tables.extents.figure_columns import Body, is_a_statement
from docrelay_pdf.tables.highlights import without_highlights
from docrelay_pdf.tables.model import Table


class TableFinder:
    """After `find`, `phrases` holds the text that is in no table, and `charts` the grids that are not tables."""

    def __init__(self, sheet: Sheet, joiner: TextJoiner) -> None:
        self._sheet = sheet
        self._joiner = joiner
        self.phrases = phrases_of(sheet.words)
        self._page = ByHeight(self.phrases)
        self._drawings = without_highlights(sheet.drawings, self._page)
        self.charts: list[Box] = []
        self._taken: list[Box] = []
        self._grids = grids.grids(self._drawings)

    def find(self) -> list[Table]:
        """The surest evidence goes first, and takes its text out of the page."""
        bodies = [body for body in figure_columns.bodies(self.phrases, self._page) if not self._is_in_a_grid(body)]
        return [
            *self._over_amounts(filter(is_a_statement, bodies), only_whole=True),
            *self._in_grids(),
            *self._between_rules(),
            *self._tagged(),
            *self._in_aligned_text(),
            *self._under_headers(),
            *self._over_amounts(bodies, only_whole=False),
        ]

    def _is_in_a_grid(self, body: Body) -> bool:
        held = (grid for grid in self._grids if holds(grid, body.box) or holds(grid, union(body.rows[0])))
        return any(grids.draws_the_columns(grid, body.box, body.gutters, self._drawings.vertical) for grid in held)

    def _over_amounts(self, bodies: Iterable[Body], *, only_whole: bool) -> Iterator[Table]:
        for body in bodies:
            over = [box for box in self._taken if x_overlap(box, body.box) > 0 and box.top < body.box.bottom]
            ceiling = max([body.ceiling, *(box.bottom for box in over)])
            is_taken = any(box.bottom > body.box.top for box in over)
            if is_taken or not figure_columns.may_be_a_table(body, self._page):
                continue
            box = figure_headers.with_header(body, self._page, self._drawings.horizontal, ceiling)
            if only_whole and figure_headers.has_rows_over_it(box, body, self._page, ceiling):
                continue
            if table := self._table_of_amounts(box, body):
                yield self._take(table)

    def _table_of_amounts(self, box: Box, body: Body) -> Table | None:
        inside = self._inside(box)
        if len(inside) < 2:
            return None
        table = table_of(figure_grid(box, inside, body.columns, self._drawings.horizontal), inside, self._joiner)
        if not table or not plausibility.has_columns_of_amounts(table, self._drawings):
            return None
        return None if self._is_chart(table) else table

    def _in_grids(self) -> Iterator[Table]:
        boxes = [box for box in self._grids if not any(holds(taken, box) for taken in self._taken)]
        for box in boxes:
            table = self._table(without_captions(box, self._page, self._drawings.horizontal))
            if table and (headings := headings_above.over_a_grid(table, self._page, boxes)):
                table = self._table(union([table, *headings]))
            if charts.is_chart(box, table, self._drawings):
                self.charts.append(box)
            elif table and plausibility.fills_a_grid(table, self._sheet.frame):
                yield self._take(table)

    def _between_rules(self) -> Iterator[Table]:
        horizontal = self._drawings.horizontal
        for stack in rule_stacks.stacks(horizontal, self._page, self._taken + self.charts):
            for box in rule_stacks.extents(stack, self._page, self._taken):
                headed = box if headings_above.opens_with_header(box, self._page) else self._with_header(box)
                table = self._table(without_captions(headed, self._page, horizontal))
                if not table or table.column_count == 1:
                    continue
                whole = self._with_open_rows(table)
                fits = plausibility.fits_its_rules(table) or plausibility.is_worksheet(table, horizontal)
                if (fits or plausibility.is_ruled_in_rows(whole, horizontal)) and not self._is_chart(table):
                    yield self._take(whole)

    def _tagged(self) -> Iterator[Table]:
        members = defaultdict(list)
        for phrase in self.phrases:
            if tag := phrase.words[0].tagged_table:
                members[tag].append(phrase)
        for box in map(union, members.values()):
            if any(holds(box, other) for other in self._taken):
                continue
            table = self._table(box)
            if table and plausibility.fits_its_rules(table):
                yield self._take(table)

    def _in_aligned_text(self) -> Iterator[Table]:
        extents = aligned_text.extents(self.phrases, self._page, self._taken)
        for box in [self._with_header(extent) for extent in extents]:
            table = self._table(box)
            if table and plausibility.stands_without_rules(table, self._drawings) and not self._is_chart(table):
                yield self._take(self._with_open_rows(table))

    def _under_headers(self) -> Iterator[Table]:
        for box in open_rows.under_headers(self._drawings.horizontal, self._page, self._taken):
            table = self._table(box)
            if table and plausibility.fits_its_header(table, self._drawings.horizontal) and not self._is_chart(table):
                yield self._take(table)

    def _with_header(self, box: Box) -> Box:
        return headings_above.with_header(box, self._page)

    def _with_open_rows(self, table: Table) -> Table:
        box = open_rows.extent_with_open_rows(table, self._page, self._drawings.horizontal)
        if (box.top, box.bottom) == (table.top, table.bottom):
            return table
        whole = self._table(box)
        return whole if whole and whole.column_count == table.column_count else table

    def _is_chart(self, table: Table) -> bool:
        if any(holds(table, chart) or holds(chart, table) for chart in self.charts):
            return True
        return charts.is_chart(table.box, table, self._drawings) or charts.labels_a_pie(table, self._drawings)

    def _table(self, box: Box) -> Table | None:
        inside = self._inside(box)
        return table_in(box, inside, self._drawings, self._joiner) if len(inside) > 1 else None

    def _inside(self, box: Box) -> list[Line]:
        return [phrase for phrase in self._page.between(box.top, box.bottom) if holds(box, phrase)]

    def _take(self, table: Table) -> Table:
        self._taken.append(table.box)
        words = set(table.words)
        self.phrases = [phrase for phrase in self.phrases if phrase.words[0] not in words]
        self._page = ByHeight(self.phrases)
        return table
