"""Things to draw on a page, beside those of tests.support.pdfs. `top` is measured from the top of the page."""

from PIL import Image
from reportlab.lib.utils import ImageReader

from tests.support.pdfs import HEIGHT, PROSE, page, text

BOLD, ITALIC, SERIF = "Helvetica-Bold", "Helvetica-Oblique", "Times-Roman"

# Lines that fill their column: one stops in the middle of a sentence, and the other at its end.
FULL = "The supplier shall deliver the goods to the address that is given by"
ENDED = "The supplier shall deliver the goods to the address that is agreed."


def stacked(*lines, x=60, top=200, leading=14, **options):
    """Lines under one another. A pair gives a line's indent and its text."""
    indented = [line if isinstance(line, tuple) else (0, line) for line in lines]
    return page(*(text(said, x + indent, top + leading * n, **options) for n, (indent, said) in enumerate(indented)))


def prose(first_word, x=60, top=200, width=220, **options):
    """A paragraph of a column, some 70 points high, that is known by its first word."""
    return text(f"{first_word} {PROSE}", x, top, width=width, **options)


def coloured(part, colour="blue"):
    return page(lambda canvas: (canvas.setFillColor(colour), part(canvas)))


def sideways(words, x, top, size=11, font="Helvetica"):
    def draw(canvas):
        canvas.translate(x, HEIGHT - top)
        canvas.rotate(90)
        canvas.setFont(font, size)
        canvas.drawString(0, 0, words)

    return draw


def dot(x, top):
    return lambda canvas: canvas.circle(x, HEIGHT - top, 1.6, stroke=0, fill=1)


def rule(x, top, width):
    return lambda canvas: canvas.line(x, HEIGHT - top, x + width, HEIGHT - top)


def picture(x, top, width, height):
    grey = ImageReader(Image.new("L", (20, 20), 220))
    return lambda canvas: canvas.drawImage(grey, x, HEIGHT - top - height, width, height)


def field(value, x, top, size=11, font="Helvetica", name="Entry"):
    """A filled text field, whose baseline is about at `top`."""
    box = {"x": x, "y": HEIGHT - top - 4, "width": 150, "height": size + 4, "borderWidth": 0, "fillColor": None}
    return lambda canvas: canvas.acroForm.textfield(value=value, name=name, fontSize=size, fontName=font, **box)
