"""A Markdown table as a Word table with a header row."""

from dataclasses import replace

from docrelay.errors import DocrelayError
from docrelay_docx.building import paragraphs, tables
from docrelay_docx.building.properties import paragraph_properties, put_property
from docrelay_docx.building.scripts import Script
from docrelay_docx.building.tables import CELL_PADDING_TWIPS
from docrelay_docx.building.widths.tables import TableFitter
from docrelay_docx.markdown import captions
from docrelay_docx.markdown.conversion import Context
from docrelay_docx.markdown.inlines import Inlines
from docrelay_docx.markdown.parsing import Node, plain_text, refusal
from docrelay_docx.wordml.elements import Element, W, duplicate

# A row with more text than this may run over a page.
MOST_UNSPLIT_LETTERS = 600
# So may a table with more rows, or more text.
MOST_UNSPLIT_ROWS = 8


def table(at: Context, node: Node) -> Element:
    rows = [row.children for group in node.children for row in group.children]
    try:
        tables.check_column_count(len(rows[0]))
    except DocrelayError as error:
        raise refusal(node, error.message) from None
    # Markdown cannot leave the header out, only empty.
    has_header = len(rows) == 1 or any(cell.children[0].children for cell in rows[0])
    document, font = at.destination.document, at.destination.font
    style_id = at.destination.table_style or at.conversion.style("Report Table", kind="table")
    widths = [at.width // len(rows[0])] * len(rows[0])  # for the pictures, until the text is there to measure
    result = tables.new_table(style_id, widths)
    tables.show_style_formats(document, result, has_header)
    if at.indent:
        put_property(result[0], W.tblInd, w=at.indent, type="dxa")
    if Script.of(plain_text(node.children[0])).right_to_left:
        put_property(result[0], W.bidiVisual)
    if has_header:
        result.append(_row(at, rows[0], widths, _header_font(at, style_id), is_header=True))
    result.extend(_row(at, cells, widths, font, is_header=False) for cells in rows[1:])
    _keep_rows_together(result, rows)
    is_landscape = at.destination.width > at.destination.height
    if notice := TableFitter(document, is_landscape).fit(result, at.width):
        at.conversion.warn(node, *notice)
    return result


def _keep_rows_together(table: Element, rows: list[list[Node]]) -> None:
    """A short table stays on one page, and a long one leaves no last row alone on the next."""
    is_short = len(rows) <= MOST_UNSPLIT_ROWS and sum(map(_letters, rows)) <= MOST_UNSPLIT_LETTERS
    together = rows if is_short else rows[-2:]
    if sum(map(_letters, together)) > MOST_UNSPLIT_LETTERS:
        return
    for row in table.findall(W.tr)[-len(together) : -1]:
        for paragraph in row.iter(W.p):
            put_property(paragraph, W.keepNext)


def _letters(cells: list[Node]) -> int:
    return sum(len(cell.children[0].content) for cell in cells)


def _cell_properties(at: Context) -> Element:
    return paragraph_properties(at.conversion.style("Table Text"))


def _header_font(at: Context, style_id: str) -> Element:
    """Bold, unless the table's style has a look of its own for the first row."""
    font = duplicate(at.destination.font)
    chain = at.destination.document.styles.chain(style_id)
    special_formats = [special.get(W.type) for style in chain for special in style.iterchildren(W.tblStylePr)]
    if "firstRow" not in special_formats:
        put_property(font, W.b)
        put_property(font, W.bCs)
    return font


def _row(at: Context, cells: list[Node], widths: list[int], font: Element, is_header: bool) -> Element:
    is_short = _letters(cells) <= MOST_UNSPLIT_LETTERS
    built = [_cell(at, cell, width, font, is_header) for cell, width in zip(cells, widths, strict=True)]
    return tables.new_row(built, is_header=is_header, keep_whole=is_short)


def _cell(at: Context, cell: Node, width: int, font: Element, is_header: bool) -> Element:
    properties = _cell_properties(at)
    if is_header:
        put_property(properties, W.keepNext)
    room = max(width // 2, width - CELL_PADDING_TWIPS)
    content = Inlines(at, cell.children[0], properties, font, room).content()
    if side := str(cell.attrs.get("style", "")).removeprefix("text-align:"):
        put_property(properties, W.jc, val=paragraphs.alignment_value(at.destination.document, properties, side))
    paragraph = paragraphs.new_paragraph(properties, content)
    return tables.new_cell(captions.with_captions(replace(at, indent=0), paragraph, cell.children[0]), width=width)
