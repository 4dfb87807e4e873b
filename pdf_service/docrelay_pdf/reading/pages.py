"""One page as text, with a warning for whatever could not be read."""

from collections.abc import Iterator, Sequence
from itertools import islice

from docrelay.v1 import pdf_pb2 as pb
from docrelay.v1.document_pb2 import Warning
from docrelay_pdf.engines.document import page_label
from docrelay_pdf.engines.page import open_page
from docrelay_pdf.engines.strings import LINE_END_HYPHEN, well_formed
from docrelay_pdf.layout.headings import Bookmark
from docrelay_pdf.layout.levels import Survey, mark_headings
from docrelay_pdf.layout.page import PageLayout, lay_out, without_collection
from docrelay_pdf.page.kind import UNREAD_KINDS, kind_of
from docrelay_pdf.page.reader import OcrPage
from docrelay_pdf.page.showing.visibility import blanked, hidden_spans
from docrelay_pdf.page.warnings import NO_TEXT, Problem, hidden_text, page_warning, problems
from docrelay_pdf.reading import markdown
from docrelay_pdf.tables.model import Table
from docrelay_pdf.tables.totals import crowded_columns, mismatches
from docrelay_runtime.cache import Source
from docrelay_runtime.warning_codes import WarningCode

ReadPage = tuple[pb.Page, list[Warning]]
MOST_FIGURES, MOST_WATERMARKS = 12, 8
NOT_TOLD_APART = "Any struck-out words, watermarks and line numbers stand unmarked in it. Look with pdf_render_page"
ONLY_OCR_LOST = "is given without the words read by OCR: its layout is unclear. Look with pdf_render_page"


@without_collection()
def read_page(
    source: Source,
    number: int,
    as_lines: bool,
    ocr_page: OcrPage | None,
    bookmarks: Sequence[Bookmark],
    survey: Survey | None,
) -> ReadPage:
    layout = lay_out(source, number, ocr_page)
    content = layout.content
    comments = [markdown.comment_line(comment) for comment in content.annotations.comments]
    if as_lines:
        lines = [line for part in layout.arrangements for line in markdown.as_lines(part, content.line_numbers)]
        text = "\n".join([*lines, *comments])
    else:
        mark_headings(layout, bookmarks, survey)
        blocks = [block for part in layout.arrangements for block in markdown.as_markdown(part)]
        text = "\n\n".join([*blocks, *map(markdown.escaped, comments)])
    if _loses_letters(layout, text):
        return read_page_plainly(source, number, ocr_page)
    page = pb.Page(page=number, label=page_label(source, number), kind=content.kind, text=text)
    if content.recognised and content.recognised.words:
        page.recognised = True
    page.watermarks.extend(content.watermarks[:MOST_WATERMARKS])
    if numbers := [int(word.text) for word in content.line_numbers]:
        page.line_numbers = f"{min(numbers)}-{max(numbers)}"
    main = layout.arrangements[0]
    page.figures.extend(map(main.sheet.region, main.figures[:MOST_FIGURES]))
    return page, [page_warning(number, *problem) for problem in (*problems(content), *_table_problems(layout))]


def _table_problems(layout: PageLayout) -> Iterator[Problem]:
    """Each kind is told once a page. pdf_tables names every place."""
    tables = [block for part in layout.arrangements for block in part.blocks if isinstance(block, Table)]
    wrong = ((table, found) for table in tables for found in mismatches(table.rows, table.header_rows))
    for table, (row, column, expected) in islice(wrong, 1):
        text = f"has a table with the total {table.rows[row][column]} where the rows above make {expected}"
        yield WarningCode.TOTAL_MISMATCH, f"{text}. pdf_tables names every such total"
    if any(crowded_columns(table.rows, table.header_rows) for table in tables):
        text = "has a table with two figures in a cell, where two columns may have been read as one"
        yield WarningCode.FIGURES_SHARE_CELLS, f"{text}. Look with pdf_render_page"


def read_page_plainly(source: Source, number: int, ocr_page: OcrPage | None = None) -> ReadPage:
    """The text as the file draws it, for a page whose layout defeats us."""
    with open_page(source, number) as page:
        characters = page.characters()
        text = characters.text
        kind = kind_of(page, text)
        hidden = hidden_spans(page, characters)
    read = pb.Page(page=number, label=page_label(source, number), kind=kind)
    loses_ocr = bool(ocr_page and ocr_page.words)
    if kind in UNREAD_KINDS:
        code, problem = NO_TEXT[kind]
        return read, [page_warning(number, code, ONLY_OCR_LOST if loses_ocr else problem)]
    read.text = well_formed(blanked(text, hidden)).replace("\r\n", "\n").replace(LINE_END_HYPHEN, "-\n")
    lost = "form values, comments or the words read by OCR" if loses_ocr else "form values or comments"
    problem = f"is given as plain lines, without {lost}: its layout is unclear. {NOT_TOLD_APART}"
    warnings = [page_warning(number, WarningCode.LAYOUT_UNKNOWN, problem)]
    if hidden:
        warnings.append(page_warning(number, *hidden_text(len(hidden))))
    return read, warnings


def _loses_letters(layout: PageLayout, text: str) -> bool:
    drawn = "".join([word.text for word in layout.words])
    for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹"):
        text = text.replace(raised, str(digit))
    return any(drawn.count(char) > text.count(char) for char in set(drawn) if char.isalpha() or char.isdecimal())
