"""A Markdown table as a Word table with a header row."""

import math
import unicodedata

from docrelay_docx.markdown.conversion import Place
from docrelay_docx.markdown.inlines import Inlines
from docrelay_docx.markdown.parsing import Node, plain_text, refusal
from docrelay_docx.wordml.elements import Element, W, duplicate, ensure, new
from docrelay_docx.wordml.inheritance import half_points
from docrelay_docx.wordml.scripts import UNSPACED, Script

MOST_COLUMNS = 63  # Word's limit
PADDING_TWIPS = 216
# A letter's width in twips for each half-point of its size: in a bold word that must not break, and in running text.
WIDE_LETTER, USUAL_LETTER = 6.5, 5.0
PICTURE_LETTERS = 20
# A longer word, such as an address, may break; it must not starve the other columns.
LONGEST_WHOLE_WORD = 18
# A row with more text than this may run over a page.
MOST_UNSPLIT_LETTERS = 600
LOOK = {"firstRow": 1, "lastRow": 0, "firstColumn": 0, "lastColumn": 0, "noHBand": 0, "noVBand": 1}
# The same in its older form, with a header row and without.
LOOK_BITS = {True: "0420", False: "0400"}


def table(place: Place, node: Node) -> Element:
    rows = [row.children for group in node.children for row in group.children]
    if len(rows[0]) > MOST_COLUMNS:
        raise refusal(node, f"the table has {len(rows[0])} columns, and Word allows {MOST_COLUMNS}. Split it.")
    if len(rows) > 1 and not any(cell.children[0].children for cell in rows[0]):
        rows, has_header = rows[1:], False  # Markdown cannot leave the header out, only empty
    else:
        has_header = True
    document = place.destination.document
    style_id = place.destination.table_style or place.conversion.style("Report Table", kind="table")
    cell_style = new(W.pPr, new(W.pStyle, val=place.conversion.style("Table Text")))
    widths = _widths(rows, place.width, half_points(document, cell_style, place.destination.font))
    looks = LOOK | {"firstRow": int(has_header)}
    properties = new(
        W.tblPr,
        new(W.tblStyle, val=style_id),
        new(W.tblW, w=sum(widths), type="dxa"),
        new(W.tblLook, **looks, **({} if document.package.is_strict else {"val": LOOK_BITS[has_header]})),
    )
    if place.indent:
        ensure(properties, W.tblInd).attrib.update({W.w: str(place.indent), W.type: "dxa"})
    if Script.of(plain_text(node.children[0])).right_to_left:
        ensure(properties, W.bidiVisual)
    parts = (part for style in document.styles.chain(style_id) for part in style.iterchildren(W.tblStylePr))
    header_font = duplicate(place.destination.font)
    if not any(part.get(W.type) == "firstRow" for part in parts):
        for bold in (W.b, W.bCs):
            ensure(header_font, bold)
    result = new(W.tbl, properties, new(W.tblGrid, *(new(W.gridCol, w=width) for width in widths)))
    for position, cells in enumerate(rows):
        result.append(_row(place, cells, widths, header_font if has_header and not position else None))
    return result


def _row(place: Place, cells: list[Node], widths: list[int], header_font: Element | None) -> Element:
    is_header = header_font is not None
    is_short = sum(len(cell.children[0].content) for cell in cells) <= MOST_UNSPLIT_LETTERS
    flags = [new(W.cantSplit)] * is_short + [new(W.tblHeader)] * is_header
    row = new(W.tr, *[new(W.trPr, *flags)] * bool(flags))
    for cell, width in zip(cells, widths, strict=True):
        font = header_font if is_header else place.destination.font
        inlines = Inlines(place, cell.children[0], font, max(width // 2, width - PADDING_TWIPS))
        properties = new(W.pPr, new(W.pStyle, val=place.conversion.style("Table Text")), *[new(W.keepNext)] * is_header)
        if alignment := str(cell.attrs.get("style", "")).removeprefix("text-align:"):
            properties.append(new(W.jc, val=alignment))
        paragraph = inlines.script.paragraph(properties, inlines.content())
        row.append(new(W.tc, new(W.tcPr, new(W.tcW, w=width, type="dxa")), paragraph))
    return row


def _widths(rows: list[list[Node]], room: int, size: int) -> list[int]:
    """Each column has room for its longest word. The rest goes to those whose text would wrap, then to all."""
    least, wanted = [], []
    for cells in zip(*rows, strict=True):
        texts = [_stand_in(cell) for cell in cells]
        word = max((_letters(word) for text in texts for word in UNSPACED.sub(" xxxx ", text).split()), default=1)
        least.append(int(min(word, LONGEST_WHOLE_WORD) * size * WIDE_LETTER) + PADDING_TWIPS)
        wanted.append(max(least[-1], int(max(map(_letters, texts)) * size * USUAL_LETTER) + PADDING_TWIPS))
    if sum(wanted) <= room or sum(least) >= room:
        shares = wanted if sum(wanted) <= room else least
        return [room * share // sum(shares) for share in shares]
    widths = list(least)
    # The root keeps one very long cell from taking everything; the least needy are served first.
    needy = sorted((most - fewest, column) for column, (fewest, most) in enumerate(zip(least, wanted, strict=True)))
    for position, (need, column) in enumerate(needy):
        share = math.sqrt(need) / sum(math.sqrt(other) for other, _ in needy[position:])
        widths[column] += min(need, int((room - sum(widths)) * share))
    return widths


def _stand_in(cell: Node) -> str:
    """Text that takes about the room that the cell does."""
    has_picture = any(node.type == "image" for node in cell.walk())
    return "x" * PICTURE_LETTERS if has_picture else plain_text(cell)


def _letters(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
