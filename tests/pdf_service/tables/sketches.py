"""Draws pages from sketches in plain text."""

import re
from textwrap import dedent

from tests.support.pdfs import HEIGHT

LEFT, PITCH, RULE_HEIGHT = 60, 6, 4
DEEPEST_INDENT = 6
RULE_LINE = re.compile(r"[-+| ]*--[-+| ]*")
TEXT = re.compile(r"[^ |]+( [^ |]+)*")


def sketch(picture, top=200, left=LEFT, leading=14, size=10, flush_right=False):
    """Draws the picture line by line, with PITCH points to a character.

    Two spaces part texts, and *this* is bold. Dashes and bars are rules, which cross at a plus.
    A line of rules is RULE_HEIGHT high, and any other line `leading`. With `flush_right`, a text that is not at the
    start of its line ends where it does in the picture.
    """

    def draw(canvas):
        canvas.setLineWidth(0.5)
        y = HEIGHT - top
        for line in dedent(picture).strip("\n").split("\n"):
            is_rules = RULE_LINE.fullmatch(line)
            height = RULE_HEIGHT if is_rules else leading
            for bar in re.finditer("[|+]" if is_rules else r"\|", line):
                canvas.line(left + PITCH * bar.start(), y, left + PITCH * bar.start(), y - height)
            if is_rules:
                for rule in re.finditer("[-+]{2,}", line):
                    canvas.line(left + PITCH * rule.start(), y - 2, left + PITCH * (rule.end() - 1), y - 2)
            else:
                for words in TEXT.finditer(line):
                    canvas.setFont("Helvetica-Bold" if words[0].startswith("*") else "Helvetica", size)
                    if flush_right and words.start() > DEEPEST_INDENT:
                        canvas.drawRightString(left + PITCH * words.end(), y - height / 2 - 3, words[0].strip("*"))
                    else:
                        canvas.drawString(left + PITCH * words.start(), y - height / 2 - 3, words[0].strip("*"))
            y -= height

    return draw


def statement(picture, **options):
    return sketch(picture, flush_right=True, **options)


def shade(x, top, width, height):
    def draw(canvas):
        canvas.setFillColor("lightblue")
        canvas.rect(x, HEIGHT - top - height, width, height, stroke=0, fill=1)

    return draw


def rule(x0, x1, top):
    return lambda canvas: canvas.line(x0, HEIGHT - top, x1, HEIGHT - top)


def oval(x, top, width, height):
    return lambda canvas: canvas.ellipse(x, HEIGHT - top - height, x + width, HEIGHT - top)
