"""Decides which of a table's lines are its header, and parts them into tiers: the header's rows."""

from itertools import pairwise

from docrelay_pdf.engines.model import Rule
from docrelay_pdf.geometry import x_overlap
from docrelay_pdf.tables import tolerances as tol
from docrelay_pdf.tables.cells.grid import Row
from docrelay_pdf.tables.cells.text_lines import Band, RowLines, TextLine
from docrelay_pdf.tables.cells.wrapping import carries_on
from docrelay_pdf.tables.fragments import Fragment, are_bold, bridges, has_a_year, is_amount, text_of


def header_line_count(bands: list[Band], grouped: int) -> int:
    """The first `grouped` bands end in short rules, which group the columns under a heading."""
    lines = [line for band in bands for line in band]
    filled = [band for band in bands if band]
    count = _lines_in_ruled_tiers(filled, lines) if _opens_with_a_ruled_header(filled) else _lines_before_data(lines)
    if _short_rules_part_tiers(bands, grouped):
        return max(count, sum(map(len, bands[: grouped + 1])))
    return count


def _short_rules_part_tiers(bands: list[Band], grouped: int) -> bool:
    """Further down, they mark sums."""
    return 0 < grouped < len(bands) - 1 and max(map(len, bands[: grouped + 1])) <= tol.MOST_TIER_LINES


def _opens_with_a_ruled_header(bands: list[Band]) -> bool:
    first, *rest = bands
    if not rest or len(first) > tol.MOST_RULED_HEADER_LINES:
        return False
    if sum(1 for line in first if line.label and line.has_data) > 1:
        return False
    # Two bands of text alone may be two rows, unless the first is the shorter, or is bold.
    if len(rest) > 1 or len(first) < len(rest[0]) or _leaves_bold_type(rest[0][0], first):
        return True
    return any(line.has_data for line in first + rest[0])


def _lines_in_ruled_tiers(bands: list[Band], lines: list[TextLine]) -> int:
    count = len(bands[0])
    # Only where numbers follow can a tier be told from a row.
    if any(line.has_data for line in lines):
        for band in bands[1:-1]:
            if not _is_a_lower_tier(band, lines[:count]):
                break
            count += len(band)
    return count


def _is_a_lower_tier(band: Band, header: list[TextLine]) -> bool:
    if any(line.has_data for line in band) or all(line.is_only_a_label for line in band):
        return False
    return any(line.spans_columns for line in header) or _groups_headings(header[-1], band[0])


def _lines_before_data(lines: list[TextLine]) -> int:
    count = next((index for index, line in enumerate(lines) if line.has_data), 0)
    if _are_rows_of_text(lines[:count]):
        return 0
    return _less_rows_of_words(lines, count, [])


def _are_rows_of_text(lines: list[TextLine]) -> bool:
    """Too many lines, or too many with labels, to be a header."""
    labelled = sum(1 for line in lines if line.label and len(line.cells) > 1)
    return len(lines) > tol.MOST_UNRULED_HEADER_LINES or labelled > tol.MOST_LABELLED_HEADER_LINES


def lines_over_amounts(lines: list[TextLine], cuts: list[Rule]) -> int:
    """The header of a table of amounts. `cuts` are the rules that cross its labels."""
    count = next((index for index, line in enumerate(lines) if _has_amounts(line)), 0)
    if _are_numbers_as_headings(lines, count, cuts):
        return count + 1
    return _less_rows_of_words(lines, _top_of_its_row(lines, count), [cut.at for cut in cuts])


def _top_of_its_row(lines: list[TextLine], index: int) -> int:
    """A tall cell may begin over the amounts beside it. It is drawn among them, as no heading is."""
    orders = [fragment.first for fragment in lines[index].fragments]
    while index and all(min(orders) < fragment.first < max(orders) for fragment in lines[index - 1].fragments):
        index -= 1
    return index


def _are_numbers_as_headings(lines: list[TextLine], index: int, cuts: list[Rule]) -> bool:
    """Such as ages or grades: small numbers in rising order, with the first rule across the table under them."""
    line, rest = lines[index], lines[index + 1 :]
    first_rule = next((cut.at for cut in cuts if cut.drawn and cut.at > lines[0].middle), 0)
    if not (rest and line.middle < first_rule < rest[0].middle):
        return False
    texts = [text_of(fragment).rstrip("%") for fragment in line.fragments[1:] if is_amount(fragment)]
    return len(texts) > 1 and all(map(str.isdecimal, texts)) and texts == sorted(set(texts), key=int)


def _has_amounts(line: TextLine) -> bool:
    values = line.fragments[1:]
    return bool(values) and sum(map(is_amount, values)) >= tol.AMOUNTS_IN_A_ROW_SHARE * len(values)


def _less_rows_of_words(lines: list[TextLine], count: int, cuts: list[float]) -> int:
    """Not all of the `count` lines before the first numbers need be headings."""
    rows = (index for index in range(1, count) if _is_a_row_of_words(lines[:count], index, cuts))
    count = next(rows, count)
    while count and _is_a_subheading(lines[count - 1], lines[: count - 1]):
        count -= 1
    return count


def _is_a_row_of_words(lines: list[TextLine], index: int, cuts: list[float]) -> bool:
    """It has a label, and a rule or its type parts it from headings that have one too. Or more such lines follow."""
    line, above = lines[index], lines[:index]
    headed = [earlier for earlier in above if earlier.label and len(earlier.cells) > 1]
    if not (headed and line.label) or has_a_year(line.fragments[1:]):
        return False
    if _leaves_bold_type(line, above) or any(headed[-1].middle < cut < line.middle for cut in cuts):
        return True
    return _begins_each_cell(line, above[-1]) and any(
        later.label and len(later.cells) > 1 for later in lines[index + 1 :]
    )


def _begins_each_cell(line: TextLine, above: TextLine) -> bool:
    """In plain type, under a line that already heads all of its columns."""
    if are_bold(line.fragments) or above.spans_columns or not line.cells.keys() <= above.cells.keys():
        return False
    return not any(carries_on(above.cells[column], fragment) for column, fragment in line.cells.items())


def _is_a_subheading(line: TextLine, above: list[TextLine]) -> bool:
    is_level = bool(above) and line.leading_from(above[-1]) < tol.LEAST_LEADING_EMS
    return len(line.fragments) == 1 and bool(line.label) and not is_level and not _ends_the_stub(line, above)


def _ends_the_stub(line: TextLine, above: list[TextLine]) -> bool:
    """The heading of the labels may wrap below the others."""
    if not above or not (stub := above[-1].label) or line.leading_from(above[-1]) > tol.WIDEST_CENTRED_LEADING_EMS:
        return False
    return stub.style == line.fragments[0].style and text_of(line.fragments[0])[0].islower()


def tiers(lines: list[TextLine]) -> list[RowLines]:
    found: list[RowLines] = []
    for line in lines:
        if not found or _starts_a_tier(line, found[-1]):
            found.append([])
        found[-1].append(line)
    return found


def _starts_a_tier(line: TextLine, tier: RowLines) -> bool:
    """A heading wraps freely, so a new tier starts only under one that spans columns, in new type, or after a space."""
    if _is_under_a_spanning_heading(line, tier) or _leaves_bold_type(line, tier):
        return True
    leading = line.leading_from(tier[-1])
    if leading > tol.WIDEST_WRAP_LEADING_EMS:
        return True
    return leading > tol.LEAST_LEADING_EMS and len(tier) == 1 and _groups_headings(tier[0], line)


def _is_under_a_spanning_heading(line: TextLine, tier: RowLines) -> bool:
    if tier[-1].spans_columns and len(line.fragments) > len(tier[-1].fragments):
        return True
    return any(bridges(heading, line.fragments) for above in tier for heading in above.fragments)


def _leaves_bold_type(line: TextLine, tier: RowLines) -> bool:
    headings = [heading for above in tier for heading in above.fragments]
    return len(headings) > 1 and are_bold(headings) and not any(fragment.style.bold for fragment in line.fragments)


def _groups_headings(upper: TextLine, lower: TextLine) -> bool:
    """Whether the upper line has headings for several of the lower one's, though it touches no two of them."""
    bare = [heading for heading in lower.fragments if all(x_overlap(heading, over) <= 0 for over in upper.fragments)]
    # Wrapped headings would all begin on the first line, or all end on the last.
    if upper.label and not lower.label and len(bare) > 1:
        return True
    gaps = [(left.x1, right.x0) for left, right in pairwise(lower.fragments) if left in bare and right in bare]
    return any(start < over.x0 and over.x1 < end for start, end in gaps for over in upper.fragments)


def rows_to_report(rows: list[Row], count: int) -> int:
    """A lone first row is laid out the same whether or not it is a header, so `count` may not tell."""
    if count > 1 or len(rows) < 2 or not (rows[0].fragments and rows[1].fragments):
        return count
    first, second = rows[0].fragments, rows[1].fragments
    stands_out = any(all(map(has, first)) and not all(map(has, second)) for has in (_is_bold, _is_in_capitals))
    if any(map(is_amount, first)):
        return count if stands_out else 0
    is_over_amounts = len(first) > 2 and any(is_amount(below) and x_overlap(first[-1], below) > 0 for below in second)
    return int(count or (len(first) > 1 and stands_out) or is_over_amounts)


def _is_bold(fragment: Fragment) -> bool:
    return fragment.style.bold


def _is_in_capitals(fragment: Fragment) -> bool:
    return text_of(fragment).isupper()
