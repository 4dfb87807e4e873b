"""Draws an extract_fields reply's regions on the PDF's first page.

docrelay call extract_fields pdf_path=FILE schema=invoice | python examples/draw_evidence.py FILE evidence.png
"""

import json
import sys

import pypdfium2
from PIL import ImageDraw

SCALE, MARGIN, INK = 1.5, 40, "#c2410c"


def draw(fields, pdf_path, png_path):
    picture = pypdfium2.PdfDocument(pdf_path)[0].render(scale=SCALE).to_pil().convert("RGB")
    pen, lowest = ImageDraw.Draw(picture), 0
    for name, evidence in fields.items():
        if evidence.get("page") != 1 or name in ("line_items", "currency"):  # these overlap other boxes
            continue
        region = evidence["region"]
        left, top = region["x"] * picture.width - 2, region["y"] * picture.height - 1
        right, bottom = left + region["w"] * picture.width + 4, top + region["h"] * picture.height + 2
        pen.rectangle((left, top, right, bottom), outline=INK)
        pen.text((right + 4, top + 2), name, fill=INK, font_size=10)
        lowest = max(lowest, bottom)
    picture.crop((0, MARGIN, picture.width, lowest + MARGIN)).quantize(32).save(png_path, optimize=True)


if __name__ == "__main__":
    draw(json.load(sys.stdin)["fields"], *sys.argv[1:])
