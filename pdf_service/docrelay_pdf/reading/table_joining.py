"""Joins the pieces of a table that runs on over pages."""

from collections.abc import Sequence

from docrelay.v1 import pdf_tables_pb2 as pb
from docrelay_pdf.page.scripts import NUMBER
from docrelay_pdf.reading.table_pieces import Piece
from docrelay_pdf.tables import tolerances as tol

SENTENCE_ENDS = (".", "!", "?", "。")


def runs_on(whole: pb.PdfTable, last: Piece, piece: Piece) -> bool:
    """Whether `piece` continues the table `whole`, which so far ends with `last`."""
    follows = last.closes_page and piece.opens_page and piece.table.page == last.table.page + 1
    if not follows or len(last.edges) != len(piece.edges):
        return False
    if piece.says_continued:
        return True
    ends_low = last.bottom > tol.LOW_ON_THE_PAGE_SHARE
    if _repeated_rows(whole, piece.table):
        return ends_low or _had_no_room(last, piece)
    return ends_low and _have_the_same_columns(last, piece) and not _has_its_own_header(piece.table)


def _had_no_room(last: Piece, piece: Piece) -> bool:
    """A tall row moves to the next page whole, and leaves white space behind."""
    return last.bottom + piece.opening_height > 1 - tol.FOOTER_ZONE_SHARE


def _have_the_same_columns(last: Piece, piece: Piece) -> bool:
    return all(abs(one - other) < tol.SAME_COLUMN_SHARE for one, other in zip(last.edges, piece.edges, strict=True))


def _has_its_own_header(table: pb.PdfTable) -> bool:
    """Words over a column of numbers."""
    columns = zip(*(row.values for row in table.rows), strict=True)
    return any(
        head and not NUMBER.fullmatch(head) and len(rest) > 1 and all(map(NUMBER.fullmatch, rest))
        for head, *rest in columns
    )


def _repeated_rows(whole: pb.PdfTable, piece: pb.PdfTable) -> int:
    count = 0
    for earlier, row in zip(whole.rows[: tol.MOST_REPEATED_ROWS], piece.rows, strict=False):
        if earlier != row:
            break
        count += 1
    while count > 1 and _is_data(piece.rows[count - 1]):
        count -= 1
    return count


def _is_data(row: pb.PdfTableRow) -> bool:
    """Equal rows with a label and numbers are no repeated header, however unlikely they are."""
    label, *values = row.values
    return bool(label) and any(map(NUMBER.fullmatch, values))


def extend(whole: pb.PdfTable, piece: pb.PdfTable) -> bool:
    """A header that the page repeats is given once. True if a row that the page's end had cut was made whole."""
    skipped = _repeated_rows(whole, piece)
    was_cut = skipped < len(piece.rows) and _is_the_rest_of_a_row(whole, piece, skipped)
    if was_cut:
        last = whole.rows[-1].values
        for column, rest in enumerate(piece.rows[skipped].values):
            last[column] = f"{last[column]} {rest}".strip()
        skipped += 1
    shift = len(whole.rows) - skipped
    for span in piece.spans:
        if span.row > skipped:
            whole.spans.add(row=span.row + shift, column=span.column, rows=span.rows, columns=span.columns)
    whole.rows.extend(piece.rows[skipped:])
    whole.last_page = piece.page
    return was_cut


def _is_the_rest_of_a_row(whole: pb.PdfTable, piece: pb.PdfTable, index: int) -> bool:
    """It lacks what other rows have: their key, or their capital letter."""
    body = whole.rows[max(whole.header_rows, len(whole.rows) - tol.MOST_TELLING_ROWS) :]
    rest = piece.rows[index].values
    if not body or not any(rest) or _is_merged(whole, len(whole.rows)) or _is_merged(piece, index + 1):
        return False
    start = body[-1].values
    if any(begun and NUMBER.fullmatch(text) for begun, text in zip(start, rest, strict=True)):  # numbers do not wrap
        return False
    keys = [row.values[0] for row in (*body, *piece.rows[index + 1 :][: tol.MOST_TELLING_ROWS])]
    if rest[0]:
        return rest[0][0].islower() and not any(key[:1].islower() for key in keys)
    return _goes_on_without_a_key(start[1:], rest[1:], others_have_keys=all(keys))


def _goes_on_without_a_key(start: Sequence[str], rest: Sequence[str], *, others_have_keys: bool) -> bool:
    """A key may also stand for several rows, but each of those is as full as the first."""
    pairs = [(begun, text) for begun, text in zip(start, rest, strict=True) if text]
    if not all(begun for begun, _ in pairs):
        return False
    if any(text[0].islower() and begun[0].isupper() and not begun.endswith(SENTENCE_ENDS) for begun, text in pairs):
        return True
    return others_have_keys and (len(rest) == 1 or len(pairs) < sum(map(bool, start)))


def _is_merged(table: pb.PdfTable, row: int) -> bool:
    """Whether a cell of that row, from 1, covers another row too."""
    return any(span.rows > 1 and span.row <= row < span.row + span.rows for span in table.spans)
