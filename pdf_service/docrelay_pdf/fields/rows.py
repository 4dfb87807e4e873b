"""A table's rows, for a field that is an array of objects."""

from dataclasses import dataclass, field
from itertools import pairwise

from docrelay_pdf.fields.columns import MEANINGS, Column, Wish, cells_of, columns_at, match_columns
from docrelay_pdf.fields.money_lines import SUMS, kind_of_caption
from docrelay_pdf.fields.page import Phrase, Span
from docrelay_pdf.fields.printed import Printed
from docrelay_pdf.fields.vocabulary import key_of

MOST_GAP, MOST_LINE_GAP = 3.0, 0.9  # font sizes


@dataclass
class Table:
    headings: list[Span] = field(default_factory=list)
    columns: set[str] = field(default_factory=set)
    rows: list[dict[str, list[Span]]] = field(default_factory=list)


def _sums_up(printed: Printed, row: list[Phrase], cells: dict[Column, list[Span]]) -> bool:
    """Whether this is the first line of the totals."""
    for phrase in row:
        labels = printed.labels[phrase]
        if labels and not labels[0].span.start and len(printed.plain_words(phrase.span())) <= 1:
            is_priced = (
                sum(
                    c.meaning in ("quantity", "unit_price") and spans[0].text[0].isdigit() for c, spans in cells.items()
                )
                == 2
            )
            if kind_of_caption(printed, phrase.span()) in (*SUMS, "net", "tax") and not is_priced:
                return True
    return False


class _Reader:
    def __init__(self, printed: Printed, wishes: list[Wish]) -> None:
        self.printed, self.wishes = printed, wishes
        self.table = Table()
        self.columns: list[Column] = []
        self.matched: dict[str, Column] = {}
        self.keys = {key_of(label) for wish in wishes for label in wish.labels}

    def start_at(self, rows: list[list[Phrase]], at: int) -> int | None:
        """If this row is a header of the table, takes its columns, and gives the first row under it."""
        printed, row = self.printed, rows[at]
        known = sum(printed.has(p, *MEANINGS, *SUMS, "net") or key_of(p.text) in self.keys for p in row)
        if (
            len(row) < 2
            or known < min(2, len(self.wishes))
            or any(a.looks_like_money for p in row for a in printed.amounts(p))
        ):
            return None
        columns, after = columns_at(printed, rows, at)
        matched = match_columns(printed, columns, self.wishes)
        is_of_sums = all(column.meaning in ("amount", "tax", "tax_rate") for column in matched.values())
        if len(matched) < max(min(2, len(self.wishes)), len(self.matched)) or (
            is_of_sums and len(self.wishes) > len(matched)
        ):
            return None
        self.columns, self.matched = columns, matched
        self.table.columns.update(matched)
        self.table.headings = self.table.headings or [span for column in columns for span in column.heading]
        return after

    def starts_an_item(self, cells: dict[Column, list[Span]]) -> bool:
        numeric = [self.matched[w.name] for w in self.wishes if w.is_numeric and w.name in self.matched]
        if not numeric:
            return self.columns[0] in cells and len(cells) > 1
        anchor = next((column for column in numeric if column.meaning == "amount"), numeric[-1])
        return (
            any(
                amount.start < span.end and span.start < amount.end and len(self.printed.plain_words(span)) <= 1
                for span in cells.get(anchor, [])
                for amount in self.printed.amounts(span.phrase)
            )
            and ":" not in cells[anchor][0].text
        )

    def add(self, lines: list[tuple[Phrase, dict[Column, list[Span]], bool]]) -> None:
        """Lines without an amount join the item before or after them, parted at the widest gap."""
        starts = [position for position, line in enumerate(lines) if line[2]]
        gaps = [0.0] + [after[0].top - before[0].bottom for before, after in pairwise(lines)]
        cuts = [max(range(one + 1, other + 1), key=lambda n: (round(gaps[n]), n)) for one, other in pairwise(starts)]
        for start, first, end in zip(starts, [0, *cuts], [*cuts, len(lines)], strict=False):
            breaks = [n for n in range(first + 1, end) if gaps[n] > MOST_LINE_GAP * lines[n][0].size]
            first = max([first, *(n for n in breaks if n <= start)])
            end = min([end, *(n for n in breaks if n > start)])
            item = {}
            for wish in self.wishes:
                column = self.matched.get(wish.name)
                nearby = sorted(range(first, end), key=lambda n: abs(n - start) * wish.is_numeric)
                found = [lines[n][1][column] for n in nearby if column and column in lines[n][1]]
                if found:
                    item[wish.name] = found[0] if wish.is_numeric else [span for spans in found for span in spans]
            self.table.rows.append(item)


def read_table(printed: Printed, wishes: list[Wish]) -> Table:
    """It may run on over pages, or start again under the same headings."""
    reader, is_open = _Reader(printed, wishes), False
    for page in printed.pages:
        lines: list[tuple[Phrase, dict[Column, list[Span]], bool]] = []
        at, is_adjacent = 0, False
        while at < len(page.rows):
            row = page.rows[at]
            earlier = reader.matched
            if (after := reader.start_at(page.rows, at)) is not None:
                earlier, reader.matched = reader.matched, earlier
                reader.add(lines)
                reader.matched, lines, at, is_open, is_adjacent = earlier, [], after, True, True
                continue
            at += 1
            if not is_open:
                continue
            cells = cells_of(reader.columns, row)
            if _sums_up(printed, row, cells):
                is_open = False
                continue
            is_adjacent = is_adjacent and (not lines or row[0].top - lines[-1][0].bottom < MOST_GAP * row[0].size)
            is_item = reader.starts_an_item(cells) and not (len(row) == 2 and row[0].text.endswith(":"))
            # After a gap or a page break, only a row that fills the columns shows that the table goes on.
            is_full = is_item and all(column in cells for column in reader.matched.values())
            is_adjacent = is_adjacent or (is_full and (len(cells) > 2 or any(wish.is_numeric for wish in wishes)))
            if is_adjacent and not any(printed.has(phrase, "other_amount") and len(row) <= 2 for phrase in row):
                lines.append((row[0], cells, is_item))
        reader.add(lines)
    return reader.table
