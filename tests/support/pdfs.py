"""Builds small PDFs."""

from PIL import Image, ImageDraw
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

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
