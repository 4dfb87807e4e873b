"""Finds the tables of a sheet: in grids, between horizontal rules, and in aligned text."""

from collections import defaultdict
from collections.abc import Iterator

from docrelay_pdf.geometry import Box, holds, union, x_overlap, y_overlap
from docrelay_pdf.layout.lines import ByHeight, rows
from docrelay_pdf.layout.lines import phrases as phrases_of
from docrelay_pdf.layout.model import Line, Sheet, Table
from docrelay_pdf.layout.scripts import CAPTION, NOTE
from docrelay_pdf.layout.wording import Speller
from docrelay_pdf.tables import aligned, open_rows, plausibility, ruled
from docrelay_pdf.tables.chart_labels import labels_a_pie
from docrelay_pdf.tables.columns import plain
from docrelay_pdf.tables.rows import columns_of
from docrelay_pdf.tables.structure import table_in


def _fits(table: Table) -> bool:
    return plausibility.fits_its_rules(table) or plausibility.awaits_entries(table)


class TableFinder:
    """After `find`, `phrases` holds the text that is in no table, and `charts` the grids that are not tables."""

    def __init__(self, sheet: Sheet, speller: Speller) -> None:
        self._sheet, self._speller = sheet, speller
        self.phrases = phrases_of(sheet.words)
        self._page = ByHeight(self.phrases)
        self.charts: list[Box] = []
        self._taken: list[Box] = []

    def find(self) -> list[Table]:
        return [
            *self._in_grids(),
            *self._between_rules(),
            *self._tagged(),
            *self._in_aligned_text(),
            *self._under_headers(),
        ]

    def _in_grids(self) -> Iterator[Table]:
        grids = ruled.grids(self._sheet.drawings)
        for box in grids:
            table = self._table(self._without_captions(box))
            if table and (headed := self._with_open_header(table, grids)):
                table = self._table(headed)
            if plausibility.is_chart(box, table, self._sheet.drawings):
                self.charts.append(box)
            elif table and plausibility.fills_a_grid(table, self._sheet):
                yield self._take(table)

    def _between_rules(self) -> Iterator[Table]:
        for stack in ruled.stacks(self._sheet.drawings.horizontal, self._page, self._taken + self.charts):
            for box in ruled.tabular_stretches(stack, self._page, self._taken):
                table = self._table(self._without_captions(aligned.with_header(box, self._page, ruled=True)))
                if not table or table.column_count < 2:
                    continue
                whole = self._with_open_rows(table)
                fits = _fits(table) or plausibility.is_ruled_in_rows(whole, self._sheet.drawings)
                if fits and not self._is_chart(table):
                    yield self._take(whole)

    def _tagged(self) -> Iterator[Table]:
        members = defaultdict(list)
        for phrase in self.phrases:
            members[phrase.words[0].tagged_table].append(phrase)
        for box in (union(phrases) for tag, phrases in members.items() if tag):
            table = None if any(holds(box, other) for other in self._taken) else self._table(box)
            if table and plausibility.fits_its_rules(table):
                yield self._take(table)

    def _in_aligned_text(self) -> Iterator[Table]:
        for box in aligned.candidates(self.phrases, self._page, self._taken):
            table = self._table(box)
            if table and plausibility.stands_without_rules(table, self._sheet.drawings) and not self._is_chart(table):
                yield self._take(self._with_open_rows(table))

    def _under_headers(self) -> Iterator[Table]:
        for box in open_rows.under_headers(self._sheet, self._page, self._taken):
            table = None if self._is_taken(box) else self._table(box)
            # A title and a date over short lines look like a worksheet of two columns.
            fits = table and (_fits(table) if table.column_count > 2 else plausibility.fits_its_rules(table))
            if table and fits and not self._is_chart(table):
                yield self._take(table)

    def _with_open_rows(self, table: Table) -> Table:
        box = open_rows.with_open_rows(table, self._page, self._sheet.drawings.horizontal)
        if (box.top, box.bottom) == (table.top, table.bottom) or self._is_taken(box):
            return table
        whole = self._table(box)
        return whole if whole and whole.column_count == table.column_count else table

    def _is_taken(self, box: Box) -> bool:
        return any(min(x_overlap(box, other), y_overlap(box, other)) > ruled.TOUCHING for other in self._taken)

    def _is_chart(self, table: Table) -> bool:
        box = Box(table.x0, table.top, table.x1, table.bottom)
        over_a_chart = any(holds(box, chart) or holds(chart, box) for chart in self.charts)
        drawings = self._sheet.drawings
        return over_a_chart or plausibility.is_chart(box, table, drawings) or labels_a_pie(table, drawings)

    def _with_open_header(self, table: Table, grids: list[Box]) -> Box | None:
        """Column headings may stand over a grid, outside its rules: one to a column, or a few in bold."""
        near = [
            p
            for p in self._page.near(table.top)
            if 0 < table.top - p.baseline < 2.2 * p.size and x_overlap(table, p) > 0
        ]
        if len(near) < 2 or any(CAPTION.match(plain(phrase)) for phrase in near):
            return None
        if any(holds(grid, near[0]) and not holds(grid, table) for grid in grids):
            return None
        extents = {columns_of(phrase, table.edges) for phrase in near}
        one_each = len(extents) >= max(2, table.column_count - 1) and all(first == last for first, last in extents)
        bold = (
            len(extents) == len(near) and len(rows(near)) == 1 and all(p.style.bold and len(p.words) < 5 for p in near)
        )
        return union([table, *near]) if one_each or bold else None

    def _within(self, box: Box) -> list[Line]:
        return [phrase for phrase in self._page.between(box.top, box.bottom) if holds(box, phrase)]

    def _table(self, box: Box) -> Table | None:
        inside = self._within(box)
        return table_in(box, inside, self._sheet.drawings, self._speller) if len(inside) > 1 else None

    def _take(self, table: Table) -> Table:
        words = set(table.words)
        self.phrases = [phrase for phrase in self.phrases if phrase.words[0] not in words]
        self._page = ByHeight(self.phrases)
        self._taken.append(Box(table.x0, table.top, table.x1, table.bottom))
        return table

    def _without_captions(self, box: Box) -> Box:
        """A frame often holds a table's title and notes as well."""
        lines = rows(self._within(box))
        across = [
            rule.at
            for rule in self._sheet.drawings.horizontal
            if box.top + 3 < rule.at < box.bottom - 3
            and min(rule.end, box.x1) - max(rule.start, box.x0) > 0.6 * (box.x1 - box.x0)
        ]
        if not lines or not across:
            return box
        if CAPTION.match(plain(lines[0][0])) or CAPTION.match(" ".join(map(plain, lines[0]))):
            below = min((at for at in across if at > lines[0][0].baseline), default=box.top)
            if all(len(line) <= 2 for line in lines if line[0].baseline < below):
                box = box._replace(top=below)
        last = [line for line in lines if line[0].baseline > across[-1]]
        if last and all(len(line) <= 2 for line in last) and any(NOTE.match(plain(line[0])) for line in last):
            box = box._replace(bottom=across[-1])
        return box
