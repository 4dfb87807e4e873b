"""Looks at a written PDF with programs other than the product."""

import io
import subprocess

import pikepdf
import pypdfium2
from PIL import Image, ImageChops

from tests.support.programs import require


def picture(path):
    return pypdfium2.PdfDocument(path.read_bytes())[0].render().to_pil().convert("RGB")


def poppler_picture(path):
    drawn = subprocess.check_output([require("pdftoppm"), "-r", "72", "-l", "1", "-cropbox", path])
    return Image.open(io.BytesIO(drawn))


def poppler_text(path):
    return " ".join(subprocess.check_output([require("pdftotext"), "-raw", path, "-"], text=True).split())


def passes_qpdf(path):
    return subprocess.run([require("qpdf"), "--check", path], capture_output=True).returncode == 0


def changed_region(before, after):
    left, top, right, bottom = ImageChops.difference(before, after).getbbox()
    width, height = before.size
    return {"x": left / width, "y": top / height, "w": (right - left) / width, "h": (bottom - top) / height}


def lies_within(inner, outer, slack=0.005):
    starts = all(inner[start] >= outer[start] - slack for start in "xy")
    ends = all(inner[start] + inner[size] <= outer[start] + outer[size] + slack for start, size in ("xw", "yh"))
    return starts and ends


def unpacked(path, password=""):
    """Every object of the file, uncompressed, with its UTF-16 strings spelt out."""
    with pikepdf.open(path, password=password) as document:
        parts = []
        for item in document.objects:
            if isinstance(item, pikepdf.Stream):
                parts.append(item.stream_dict.to_json())
                try:
                    parts.append(item.read_bytes())
                except pikepdf.PdfError:
                    parts.append(item.read_raw_bytes())
            elif isinstance(item, pikepdf.Object):
                parts.append(item.to_json(dereference=True))
    return b"\n".join(parts).decode(errors="replace")
