"""Restyles draft.docx to template.docx, and draws all three as docs/images/restyled.png. Needs LibreOffice."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

HERE = Path(__file__).parent
DOCRELAY = Path(sys.executable).with_name("docrelay")
PAGES = ("draft", "template", "result")
SCALE, GAP, CAPTION = 0.75, 20, 40


def draw(folder):
    def call(tool, **arguments):
        words = (f"{name}={value}" for name, value in arguments.items())
        subprocess.run([DOCRELAY, "call", tool, *words, "--root", folder], check=True)

    for name in PAGES[:2]:
        shutil.copy(HERE / f"{name}.docx", folder)
    call("docx_reformat", path="draft.docx", template_path="template.docx", output_path="result.docx")
    for name in PAGES:
        call("docx_render_page", path=f"{name}.docx", page=1, scale=SCALE, out_path=f"{name}.png")
    pages = [Image.open(folder / f"{name}.png") for name in PAGES]
    size = sum(page.width + GAP for page in pages) + GAP, max(page.height for page in pages) + CAPTION + GAP
    sheet, left = Image.new("RGB", size, "#E4E7EA"), GAP
    for name, page in zip(PAGES, pages, strict=True):
        ImageDraw.Draw(sheet).text((left, 10), f"{name}.docx", fill="#24323A", font_size=19)
        sheet.paste(page, (left, CAPTION))
        left += page.width + GAP
    return sheet.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        draw(Path(scratch)).save(HERE.parent / "docs/images/restyled.png", optimize=True)
