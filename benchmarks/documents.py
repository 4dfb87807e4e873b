"""Seeded documents of a given size."""

import io
import random
from pathlib import Path

import docx
import pypdfium2
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

VOCABULARY = """the supplier must deliver each order within thirty days after written notice and the customer may
inspect goods before payment unless both sides agree otherwise under this clause"""
WORDS = VOCABULARY.split()
PICTURE_SIDE = 591  # a megabyte of noise
LINES_PER_PAGE = 48
RARE_WORDS, PAGES_BETWEEN_RARE_WORDS = {10: "signature", 40: "courier"}, 60


def marker(number: int) -> str:
    """A word that stands once in a document."""
    return f"ref{number}x"


def word_file(path: Path, paragraphs: int, megabytes_of_pictures: int = 0) -> Path:
    chance, document = random.Random(0), docx.Document()
    last = document.add_paragraph()  # appending gets slower as the body grows; inserting does not
    for number in range(paragraphs):
        paragraph = last.insert_paragraph_before()
        for text in (" ".join(chance.choices(WORDS, k=11)) + " ", marker(number), " " + " ".join(WORDS[:6])):
            paragraph.add_run(text).italic = text == marker(number) or None
        if number < megabytes_of_pictures:
            noise = io.BytesIO()
            size = (PICTURE_SIDE, PICTURE_SIDE)
            Image.frombytes("RGB", size, chance.randbytes(3 * PICTURE_SIDE**2)).save(noise, "PNG", compress_level=0)
            paragraph.add_run().add_picture(noise)
    document.save(path)
    return path


def pdf_file(path: Path, pages: int, sample: Path | None = None) -> Path:
    """Full pages of text with bookmarks, or the sample's pages over and over."""
    if sample:
        source, repeated = pypdfium2.PdfDocument(sample), pypdfium2.PdfDocument.new()
        while len(repeated) < pages:
            repeated.import_pages(source, list(range(min(len(source), pages - len(repeated)))))
        repeated.save(path)
        return path
    chance, canvas = random.Random(0), Canvas(str(path), invariant=True)
    for page in range(pages):
        canvas.bookmarkPage(str(page))
        canvas.addOutlineEntry(f"Section {page + 1}", str(page))
        canvas.setFont("Helvetica-Bold", 16)
        canvas.drawString(72, 780, f"Section {page + 1}")
        canvas.setFont("Helvetica", 10)
        for line in range(LINES_PER_PAGE):
            rare = RARE_WORDS.get(page % PAGES_BETWEEN_RARE_WORDS, "") * (line == 0)
            canvas.drawString(72, 750 - 14 * line, rare or " ".join(chance.choices(WORDS, k=13)))
        canvas.showPage()
    canvas.save()
    return path
