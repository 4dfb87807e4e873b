"""Turns a page into sheets: its words and drawings, upright."""

import math
import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from itertools import groupby
from statistics import median

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay_pdf.characters import View, well_formed
from docrelay_pdf.geometry import Box, Frame, union, x_overlap, y_overlap
from docrelay_pdf.layout.drawings import drawings, mirror_image
from docrelay_pdf.layout.glyphs import GlyphReader, Run
from docrelay_pdf.layout.model import ASCENT, Drawings, Sheet, Style, Word
from docrelay_pdf.layout.scripts import CJK, RIGHT_TO_LEFT
from docrelay_pdf.layout.symbols import as_shown, is_symbol_font
from docrelay_pdf.ocr import OcrWord

# Less text than this in a second direction is labels: axis titles, turned column heads, a stamp in the margin.
LEAST_LETTERS_FOR_A_SHEET = 400
DOWNWARDS = 3
BAND_POINTS = 32
MOST_STRETCHES_COMPARED = 40
PRESENTATION_FORMS = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")
# A letter's usual advance, and the bounds outside which its font's stated size cannot be true, in font sizes.
USUAL_ADVANCE, TRUE_ADVANCES = 0.5, (0.15, 2.0)
SMALLEST_LIKELY_SIZE = 3
SAME_SIZE = (0.65, 1.25)


def sheets(page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage, text: str) -> list[Sheet]:
    """One for each direction that much of the text runs in, the main one first. There is always one."""
    reader = GlyphReader(text_page.raw, text, tagged=page.pdf.is_tagged())
    runs = list(reader.runs())
    if any(map(_may_misstate_its_size, reader.styles)):
        runs = _with_true_sizes(runs)
    if symbol_fonts := set(filter(is_symbol_font, {style.font for style in reader.styles})):
        runs = _with_symbols_shown(runs, symbol_fonts)
    letters = dict.fromkeys(directions := _directions(runs), 0)
    for run, direction in zip(runs, directions, strict=True):
        letters[direction] += 0 if run.pen.slanted else len(run.text)
    rotation = pdfium.FPDFPage_GetRotation(page)
    ranked = sorted(letters, key=lambda direction: -letters[direction]) or [rotation]
    views = {
        direction: View(page, direction - rotation)
        for direction in ranked
        if direction == ranked[0] or letters[direction] >= LEAST_LETTERS_FOR_A_SHEET
    }
    words: dict[int, list[Word]] = {direction: [] for direction in views}
    for order, (run, direction) in enumerate(zip(runs, directions, strict=True)):
        if direction in views and not run.pen.slanted:
            words[direction].append(_word(run, order, views[direction], direction != run.pen.direction))
        else:
            _add_askew(words[ranked[0]], run, order, views[ranked[0]])
    return [
        _facing_right(Sheet(view.frame, _without_overprints(words[direction]), drawings(page, view)))
        for direction, view in views.items()
    ]


def recognised_sheet(found: list[OcrWord], frame: Frame, rules: Drawings) -> Sheet:
    """Ink is all that OCR measures, so a paragraph's size is that of its tall words, and near sizes are one."""
    paragraphs = [
        [list(row) for _, row in groupby(same, lambda word: word.line)]
        for _, same in groupby(found, lambda word: word.line[:2])
    ]

    def height(row: list[OcrWord]) -> float:
        return max(word.bottom - word.top for word in row)

    usual = max(median(height(row) for rows in paragraphs for row in rows for _ in row), 1)
    words: list[Word] = []
    for rows in paragraphs:
        own = median(map(height, rows))
        size = max(round(usual if SAME_SIZE[0] < own / usual < SAME_SIZE[1] else own), 1)
        for row in rows:
            middle = median((word.top + word.bottom) / 2 for word in row)
            for word in row:
                box = (word.x0, middle - size / 2, word.x1, middle + size / 2)
                words.append(Word(word.text, *box, Style(size), len(words)))
    return _facing_right(Sheet(frame, words, rules))


def _directions(runs: list[Run]) -> list[int]:
    """A lone letter shows no direction, so on a page of vertical writing it goes with the rest."""
    if not any(run.downwards for run in runs):
        return [run.pen.direction for run in runs]
    across = sum(len(run.text) for run in runs if len(run.text) > 1 and not run.downwards and CJK.match(run.text))
    vertical = sum(len(run.text) for run in runs if run.downwards) > across
    return [
        DOWNWARDS if run.downwards or (vertical and len(run.text) == 1 and not run.pen.direction) else run.pen.direction
        for run in runs
    ]


def _may_misstate_its_size(style: Style) -> bool:
    return style.size < SMALLEST_LIKELY_SIZE or not style.font


def _with_true_sizes(runs: list[Run]) -> list[Run]:
    """Bitmap fonts are drawn at a size of 1, or 0.1, whatever their glyphs measure."""
    advances = defaultdict(list)
    for run in runs:
        if _may_misstate_its_size(run.pen.style) and run.text.isalnum() and not run.downwards:
            along = run.pen.direction % 2
            advances[run.pen.style].append((run.edges[along + 2] - run.edges[along]) / len(run.text))
    true = {
        style: style._replace(size=max(round(advance / USUAL_ADVANCE), 1))
        for style, values in advances.items()
        if not TRUE_ADVANCES[0] < (advance := median(values)) / style.size < TRUE_ADVANCES[1] and advance
    }
    if not true:
        return runs
    return [run._replace(pen=run.pen._replace(style=true.get(run.pen.style, run.pen.style))) for run in runs]


def _with_symbols_shown(runs: list[Run], fonts: set[str]) -> list[Run]:
    return [
        run._replace(text=as_shown(run.text, run.pen.style.font)) if run.pen.style.font in fonts else run
        for run in runs
    ]


def _plain(text: str) -> str:
    return PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), well_formed(text))


def _word(run: Run, order: int, view: View, vertical: bool) -> Word:
    text, edges, origin, (style, _, _, inkless, mark), spaced, _ = run
    if vertical:
        x0, top, x1, _ = view.box(*edges)
    else:
        x0, x1, baseline = view.along_baseline(edges, origin)
        top = baseline - ASCENT * style.size
    plain = text if text.isascii() else _plain(text)
    return Word(plain, x0, top, x1, top + style.size, style, order, spaced, False, mark, inkless)


def _add_askew(words: list[Word], run: Run, order: int, view: View) -> None:
    box, last = view.box(*run.edges), words[-1] if words else None
    if last and last.askew and last.style == run.pen.style and _continues(last, box, run.pen.slanted):
        last.text += " " * last.spaced + _plain(run.text)
        last.x0, last.top, last.x1, last.bottom = union([last, box])
        last.spaced = run.spaced or not run.pen.slanted
    else:
        spaced = run.spaced or not run.pen.slanted
        words.append(Word(_plain(run.text), *box, run.pen.style, order, spaced, True, run.pen.mark, run.pen.inkless))


def _continues(label: Word, box: Box, slanted: bool) -> bool:
    near, far = sorted((x_overlap(label, box), y_overlap(label, box)), reverse=True)
    if slanted:
        return -label.style.size < far and near < 1.5 * label.style.size
    return near > 0 and -label.style.size < far < 0.3 * label.style.size and x_overlap(label, box) > 0


def _without_overprints(words: list[Word]) -> list[Word]:
    """Most pages draw each line once, from left to right, and need no closer look."""
    stretches: list[list[float]] = []  # top, left, right and size
    top = right = math.inf
    for order, word in enumerate(words):
        word.order = order
        if word.top == top and word.x0 > right - 0.5 and word.x1 - word.x0 > 1:
            right = stretches[-1][2] = word.x1
            stretches[-1][3] = max(stretches[-1][3], word.style.size)
        else:
            top, right = word.top, word.x1
            stretches.append([top, word.x0, right, word.style.size])
    stretches.sort()
    reach = max(0.5, 0.15 * max((stretch[3] for stretch in stretches), default=0))
    for index, (top, left, right, _) in enumerate(stretches):
        level = stretches[index + 1 : bisect(stretches, [top + reach, math.inf])]
        if len(level) > MOST_STRETCHES_COMPARED or any(
            left < other[2] - 0.1 and other[1] < right - 0.1 for other in level
        ):
            return _once_each(_without_fragments(words))
    return words


def _without_fragments(words: list[Word]) -> list[Word]:
    """Printer drivers that work in bands draw the tops of some letters again."""
    repeated, whole = set(), None
    for word in sorted(words, key=lambda word: (round(word.top), word.x0)):
        if whole and word.x0 < whole.x1 - 1 and word.style == whole.style and abs(word.top - whole.top) < 0.5:
            part, word = sorted((word, whole), key=lambda word: len(word.text))
            if part.text != word.text and part.text in word.text and word.x0 - 1 < part.x0 and part.x1 < word.x1 + 1:
                repeated.add(part)
        whole = word
    return [word for word in words if word not in repeated] if repeated else words


def _once_each(words: list[Word]) -> list[Word]:
    """Text printed twice in almost the same place is one bold word."""
    seen: dict[tuple[str, float], list[Word]] = {}
    kept: list[Word] = []
    for word in words:
        reach = 0.15 * word.style.size
        key = (word.text, (word.top - reach) // BAND_POINTS)
        nearby = seen.get(key, [])
        if (lower := (word.top + reach) // BAND_POINTS) != key[1]:
            nearby = nearby + seen.get((word.text, lower), [])
        for twin in nearby:
            if abs(twin.x0 - word.x0) <= reach >= abs(twin.top - word.top) and x_overlap(twin, word) > 0.6 * (
                word.x1 - word.x0
            ):
                twin.style = twin.style._replace(bold=twin.style.bold or twin.inkless == word.inkless)
                twin.inkless = twin.inkless and word.inkless
                break
        else:
            seen.setdefault((word.text, word.top // BAND_POINTS), []).append(word)
            word.order = len(kept)
            kept.append(word)
    return kept


def _facing_right(sheet: Sheet) -> Sheet:
    text = "".join([word.text for word in sheet.words])
    leftward = 0 if text.isascii() else len(RIGHT_TO_LEFT.findall(text))
    if leftward and 2 * leftward > sum(map(str.isalpha, text)):
        width = sheet.frame.width
        for word in sheet.words:
            word.x0, word.x1 = width - word.x1, width - word.x0
        sheet.drawings, sheet.mirrored = mirror_image(sheet.drawings, width), True
    return sheet
