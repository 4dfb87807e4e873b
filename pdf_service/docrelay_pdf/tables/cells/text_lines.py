"""A table's lines of text, with each fragment put in its column."""

from dataclasses import dataclass

from docrelay_pdf.tables.fragments import YEAR, Fragment, Level, columns_of, is_number, levels_of, text_of

LABELS = 0  # the column of row labels


@dataclass
class TextLine:
    fragments: Level
    cells: dict[int, Fragment]  # the last fragment that starts in each column
    numbers: set[int]  # the columns after the first that hold a number
    spans_columns: bool
    baseline: float
    size: float

    @property
    def label(self) -> Fragment | None:
        return self.cells.get(LABELS)

    @property
    def is_only_a_label(self) -> bool:
        return self.cells.keys() == {LABELS}

    @property
    def has_data(self) -> bool:
        """Years are more often headings."""
        return any(not YEAR.fullmatch(text_of(self.cells[column])) for column in self.numbers)

    @property
    def middle(self) -> float:
        return (self.fragments[0].top + self.fragments[0].bottom) / 2

    def leading_from(self, above: "TextLine") -> float:
        """In ems."""
        return (self.baseline - above.baseline) / self.size


Band = list[TextLine]  # the lines between two horizontal rules
RowLines = list[TextLine]  # the lines of one row


def text_lines(fragments: list[Fragment], edges: list[float]) -> list[TextLine]:
    return [_text_line(level, edges) for level in levels_of(fragments)]


def _text_line(level: Level, edges: list[float]) -> TextLine:
    cells = {}
    spans_columns = False
    for fragment in level:
        first, last = columns_of(fragment, edges)
        cells[first] = fragment
        spans_columns |= first != last
    numbers = {column for column, fragment in cells.items() if column != LABELS and is_number(fragment)}
    size = max([fragment.size for fragment in level])
    return TextLine(level, cells, numbers, spans_columns, level[0].baseline, size)
