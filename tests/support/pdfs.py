"""Builds small PDFs."""

import pypdfium2
from PIL import Image, ImageDraw
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Table

WIDTH, HEIGHT = 600, 800


def lines(*texts, size=11):
    """A page of these lines."""

    def draw(canvas):
        canvas.setFont("Helvetica", size)
        for number, text in enumerate(texts):
            canvas.drawString(60, HEIGHT - 80 - 1.3 * size * number, text)

    return draw


def scan(canvas):
    picture = Image.new("L", (300, 400), "white")
    ImageDraw.Draw(picture).text((30, 30), "Scanned words", font_size=24)
    canvas.drawImage(ImageReader(picture), 0, 0, WIDTH, HEIGHT)


def blank(canvas):
    pass


def write(path, *pages, **options):
    """Each page is a function that draws on a ReportLab canvas."""
    canvas = Canvas(str(path), pagesize=(WIDTH, HEIGHT), invariant=True, **options)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return path


PROSE = (
    "The supplier shall deliver the goods to the address that the buyer gives in writing, and the buyer shall inspect "
    "them within ten days. A fault that is found later must be reported at once, so that it can be put right."
)


def page(*parts):
    """Several drawings on one page."""

    def draw(canvas):
        for part in parts:
            canvas.saveState()
            part(canvas)
            canvas.restoreState()

    return draw


def text(words, x=60, top=100, size=11, font="Helvetica", width=480):
    """Text wrapped to a width. `top` is its first baseline, measured from the top of the page."""

    def draw(canvas):
        canvas.setFont(font, size)
        for number, line in enumerate(simpleSplit(words, font, size, width)):
            canvas.drawString(x, HEIGHT - top - 1.25 * size * number, line)

    return draw


def bold(words, top=100, size=11, **options):
    return text(words, top=top, size=size, font="Helvetica-Bold", **options)


GRID = ("GRID", (0, 0), (-1, -1), 0.5, "black")


def table(rows, *style, top=200, x=60, **options):
    """`style` holds ReportLab's table commands, such as GRID. With none, the table has no rules."""

    def draw(canvas):
        flowable = Table(rows, style=list(style), **{"colWidths": 110} | options)
        _, height = flowable.wrapOn(canvas, WIDTH, HEIGHT)
        flowable.drawOn(canvas, x, HEIGHT - top - height)

    return draw


def bookmark(title, level=0, top=0):
    def draw(canvas):
        canvas.bookmarkHorizontalAbsolute(title, HEIGHT - top)
        canvas.addOutlineEntry(title, title, level)

    return draw


HELVETICA = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"


def stream(content):
    return f"<</Length {len(content)}>>stream\n{content}\nendstream"


def raw(path, content, *, entries="", catalogue="", font=HELVETICA, fonts="", resources="", objects=(), kids="3 0 R"):
    """A one-page file from its own syntax. `entries` go in the page; the font is /F; `objects` are numbered from 6."""
    bodies = [
        f"<</Type/Catalog/Pages 2 0 R{catalogue}>>",
        f"<</Type/Pages/Kids[{kids}]/Count {kids.count('R')}/MediaBox[0 0 {WIDTH} {HEIGHT}]>>",
        f"<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F 5 0 R{fonts}>>{resources}>>{entries}>>",
        stream(content),
        font,
        *objects,
    ]
    file, offsets = "%PDF-1.7\n", ""
    for number, body in enumerate(bodies, 1):
        offsets += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(bodies) + 1
    ending = f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF\n"
    path.write_bytes(f"{file}xref\n0 {size}\n0000000000 65535 f \n{offsets}{ending}".encode("latin-1"))
    return path


def shown(words, x=60, y=700, size=11):
    """The operators that draw a line, for `raw`."""
    return f"BT /F {size} Tf {x} {y} Td ({words}) Tj ET\n"


def mapped(path, content, meanings):
    """As `raw`, with a font whose letters stand for other text: `meanings` maps one to the other."""
    pairs = "".join(f"<{ord(code):02x}> <{said.encode('utf-16-be').hex()}>\n" for code, said in meanings.items())
    cmap = f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange {len(meanings)} beginbfchar\n{pairs}endbfchar"
    return raw(path, content, font=HELVETICA.replace(">>", "/ToUnicode 6 0 R>>"), objects=[stream(cmap + " endcmap")])


def scan_of(path, turns=0):
    """A page that is a picture of that file's first page, turned clockwise."""
    picture = pypdfium2.PdfDocument(path)[0].render(scale=2.5, rotation=90 * turns, grayscale=True).to_pil()

    def draw(canvas):
        size = (HEIGHT, WIDTH) if turns % 2 else (WIDTH, HEIGHT)
        canvas.setPageSize(size)
        canvas.drawImage(ImageReader(picture), 0, 0, *size)

    return draw
