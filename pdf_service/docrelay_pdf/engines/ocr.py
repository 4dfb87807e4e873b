"""Recognises the words in a picture of a page, with the system's Tesseract. Only workers call this."""

import math
import os
import re
import shutil
import subprocess
from dataclasses import dataclass

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_pdf.engines.page import PdfPage
from docrelay_pdf.geometry import Frame

LANGUAGES = re.compile(r"[A-Za-z]\w*(\+[A-Za-z]\w*)*", re.ASCII)
BEST_DPI = 300
# A scanner that records no resolution gives a tiny or a huge page, so the picture's size is bounded both ways.
LEAST_PIXELS, MOST_PIXELS = 2e6, 12e6
MOST_SIDE_PIXELS = 30_000
SURE_CONFIDENCE = 70
# Text that is the right way up is mostly recognised with confidence; any other way up, hardly at all.
UPRIGHT_SURE_SHARE = 0.5
LIKELIEST_TURNS = (0, 1, 3, 2)
SHORTEST_WIDE_WORD = 3
INSTALL = "apt install tesseract-ocr{packages} (Debian, Ubuntu) or brew install tesseract tesseract-lang (macOS)"


@dataclass(frozen=True)
class OcrWord:
    """Its box is in points on the page turned upright; `frame.region(x0, top, x1, bottom)` maps any such box back."""

    text: str
    x0: float
    top: float
    x1: float
    bottom: float
    confidence: float  # 0 to 100
    line: tuple[int, int, int]  # Tesseract's block, paragraph and line
    frame: Frame

    @property
    def is_doubtful(self) -> bool:
        return self.confidence < SURE_CONFIDENCE


def recognise(page: PdfPage, language: str) -> list[OcrWord]:
    """The page's words in reading order, whichever way up it was scanned. `language` is as in "eng" or "deu+fra"."""
    require_language(language)
    attempts = []
    for turns in LIKELIEST_TURNS:
        attempts.append(_read(page, turns, language))
        if _is_upright(attempts[-1]):
            break
    return max(attempts, key=_sure_letters)


def require_language(language: str) -> None:
    if not LANGUAGES.fullmatch(language):
        raise invalid('ocr must be true, or Tesseract language codes such as "deu" or "eng+fra".', argument="ocr")
    wanted = language.split("+")
    if not shutil.which("tesseract"):
        raise DocrelayError(Code.UNAVAILABLE, f"OCR needs Tesseract where the pdf service runs: {_install(wanted)}.")
    installed = [name for name in _tesseract(["--list-langs"], b"").splitlines()[1:] if name != "osd"]
    if missing := [name for name in wanted if name not in installed]:
        message = (
            f"Tesseract has no data for {', '.join(missing)}. Use one of: {', '.join(installed) or 'none'}; "
            f"or install it where the pdf service runs: {_install(missing)}."
        )
        raise DocrelayError(Code.UNAVAILABLE, message, {"installed": installed})


def _install(languages: list[str]) -> str:
    return INSTALL.format(packages="".join(f" tesseract-ocr-{name.lower().replace('_', '-')}" for name in languages))


def _is_upright(words: list[OcrWord]) -> bool:
    return bool(words) and _sure_letters(words) >= UPRIGHT_SURE_SHARE * sum(len(word.text) for word in words)


def _sure_letters(words: list[OcrWord]) -> int:
    return sum(len(word.text) for word in words if not word.is_doubtful and not _runs_down(word))


def _runs_down(word: OcrWord) -> bool:
    """Tesseract also reads lines that run down the page; their tall boxes show that the page is not upright."""
    return len(word.text) >= SHORTEST_WIDE_WORD and word.x1 - word.x0 <= word.bottom - word.top


def _read(page: PdfPage, turns: int, language: str) -> list[OcrWord]:
    width, height = page.size
    if turns % 2:
        width, height = height, width
    frame = Frame(width, height, turns)
    pixels = min(max(width * height * (BEST_DPI / 72) ** 2, LEAST_PIXELS), MOST_PIXELS)
    scale = min(math.sqrt(pixels / (width * height)), MOST_SIDE_PIXELS / max(width, height))
    options = ["stdin", "stdout", "-l", language, "--dpi", str(BEST_DPI), "-c", "tessedit_create_tsv=1"]
    picture = page.grey_picture(scale, turns)
    greymap = b"P5 %d %d 255\n" % picture.size + picture.tobytes()
    words = []
    for row in _tesseract(options, greymap).split("\n")[1:]:
        *numbers, text = row.split("\t")
        if text.strip():
            _, _, block, paragraph, line, _, left, top, wide, high, confidence = map(float, numbers)
            box = (left / scale, top / scale, (left + wide) / scale, (top + high) / scale)
            words.append(OcrWord(text.strip(), *box, confidence, (int(block), int(paragraph), int(line)), frame))
    return words


def _tesseract(arguments: list[str], picture: bytes) -> str:
    # Its threads only compete with the other workers.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(["tesseract", *arguments], input=picture, capture_output=True, env=environment, check=False)
    if done.returncode:
        message = f"Tesseract failed with status {done.returncode}. Check its installation, or use pdf_render_page."
        raise DocrelayError(Code.UNAVAILABLE, message)
    return done.stdout.decode(errors="replace")
