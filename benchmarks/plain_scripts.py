"""Each job as one would write it with the usual library. Every function takes the file and the round's number."""

import io
import time
from collections.abc import Callable
from pathlib import Path

import docx
import pdfplumber
import psutil
import pypdfium2

from benchmarks import memory
from benchmarks.documents import marker

Script = Callable[[Path, int], object]


def page_of(round_number: int) -> int:
    return 30 + 75 * round_number


def timed(script: Script, path: Path, round_number: int) -> tuple[float, float]:
    """Seconds, and this process's peak memory."""
    began = time.perf_counter()
    script(path, round_number)
    return time.perf_counter() - began, memory.peak_mb([psutil.Process()])


def read_word(path: Path, _: int) -> list[str]:
    return [paragraph.text for paragraph in docx.Document(path).paragraphs]


def edit_word(path: Path, round_number: int) -> None:
    document = docx.Document(path)
    (text,) = document.element.xpath(f"//w:t[. = '{marker(400 + round_number)}']")
    text.text = "edited"
    document.save(path)


def read_page(path: Path, round_number: int) -> str:
    with pdfplumber.open(path, pages=[page_of(round_number)]) as pdf:
        return pdf.pages[0].extract_text()


def render_page(path: Path, round_number: int) -> None:
    with pypdfium2.PdfDocument(path) as pdf:
        pdf[page_of(round_number) - 1].render(scale=2).to_pil().save(io.BytesIO(), "PNG")


def search_pages(path: Path, _: int) -> int:
    with pypdfium2.PdfDocument(path) as pdf:
        return sum(page.get_textpage().get_text_range().count("signature") for page in pdf)
