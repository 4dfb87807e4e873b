"""Finds text that a reader of the page cannot see."""

import pypdfium2

from docrelay_pdf.geometry import area, holds
from docrelay_pdf.layout.model import Sheet, Word

LONG_SIDE_PIXELS = 1200
FAINTEST_INK = 8


def hidden_words(page: pypdfium2.PdfPage, sheet: Sheet) -> set[Word]:
    """White or inkless words on bare paper. On a picture they are an OCR layer, and on shading they show."""
    backdrops = sorted([*sheet.drawings.pictures, *sheet.drawings.shades, *sheet.drawings.curves], key=area)[:-300:-1]
    suspects = [word for word in sheet.words if word.inkless and not any(holds(box, word) for box in backdrops)]
    if not suspects:
        return set()
    scale = LONG_SIDE_PIXELS / max(page.get_size())
    picture = page.render(scale=scale, grayscale=True, may_draw_forms=False).to_pil().convert("L")

    def leaves_no_mark(word: Word) -> bool:
        place = sheet.region(word)
        left, top = int(place.x * picture.width), int(place.y * picture.height)
        crop = picture.crop(
            (left, top, left + 1 + int(place.w * picture.width), top + 1 + int(place.h * picture.height))
        )
        darkest, lightest = crop.getextrema()
        return bool(lightest - darkest < FAINTEST_INK)

    return set(filter(leaves_no_mark, suspects))
