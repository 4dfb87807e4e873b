"""Turns a text sketch into a PDF page, and extracts from it in this process. Every company and person is made up."""

import hashlib
import io
import json
import re
import textwrap
from functools import cache
from unicodedata import east_asian_width

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from docrelay_gateway.schema.replies import to_json
from docrelay_pdf.fields.extraction import extract
from docrelay_pdf.fields.loading import pages_to_read
from docrelay_pdf.fields.schema import builtin_schemas
from docrelay_pdf.page.reader import recognise_page
from docrelay_runtime.cache import Source
from tests.support.pdfs import HEIGHT, WIDTH

MARGIN, COLUMN, LINE = 30, 5.4, 12
STYLES = {"^": ("Helvetica-Bold", 16), "*": ("Helvetica-Bold", 9), "~": ("Helvetica", 6.5), "": ("Helvetica", 9)}


@cache
def any_script():
    """A font that claims every letter, so that no font need be installed. Those that it lacks look like an x."""
    font = TTFont("AnyScript", "Vera.ttf")
    for code in [*range(0x100, 0x2200), *range(0x3000, 0xD7A4), 0xE0A1, *range(0xFF00, 0xFFF0)]:
        font.face.charToGlyph.setdefault(code, font.face.charToGlyph[ord("x")])
        font.face.charWidths.setdefault(code, font.face.charWidths[ord("x")])
    pdfmetrics.registerFont(font)
    return font.fontName


def page(sketch):
    """Two spaces part cells. A cell that starts with ^ is large, with * bold, and with ~ small.

    What follows a line of three dots is at the foot of the page.
    """
    body, _, foot = textwrap.dedent(sketch).strip("\n").partition("\n...\n")
    lines = [*enumerate(body.split("\n")), *enumerate(foot.split("\n"), 57)]

    def draw(canvas):
        for number, line in lines:
            for cell in re.finditer(r"([\^*~]?)(\S+(?: \S+)*)", line):
                font, size = STYLES[cell[1]]
                is_western = cell[2].encode("cp1252", "replace").decode("cp1252") == cell[2]
                canvas.setFont(font if is_western else any_script(), size if is_western else 0.9 * size)
                column = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in line[: cell.start()])
                canvas.drawString(MARGIN + COLUMN * column, HEIGHT - 40 - LINE * number, cell[2])

    return draw


def pdf(*pages):
    """Each page is a sketch, or a function that draws."""
    output = io.BytesIO()
    canvas = Canvas(output, pagesize=(WIDTH, HEIGHT), invariant=True)
    for each in pages:
        (page(each) if isinstance(each, str) else each)(canvas)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def fields_of(document, schema="invoice", ocr=""):
    """The reply for a PDF or a sketch. A dict is a schema's properties."""
    content = document if isinstance(document, bytes) else pdf(document)
    schema = builtin_schemas.named(schema) if isinstance(schema, str) else json.dumps({"properties": schema}).encode()
    source = Source(hashlib.sha256(content).hexdigest(), "", "", content)
    ocr_pages = {number: recognise_page(source, number, ocr) for number in pages_to_read(source)} if ocr else {}
    response = extract(source, schema, ocr_pages)
    return to_json(response) | {"data": json.loads(response.data_json)}


def summary(reply, *names):
    """The values of these fields, with dates in ISO form and None for what is missing."""
    dates = {name: found["normalized"] for name, found in reply["fields"].items() if name.endswith("date")}
    return tuple((reply["data"] | dates).get(name) for name in names)


def headline(document):
    names = ("vendor_name", "customer_name", "invoice_number", "issue_date", "due_date", "total_amount")
    return summary(fields_of(document), *names)
