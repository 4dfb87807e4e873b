"""Reads the finished file afresh, and refuses it unless the redaction is true and changed nothing else."""

import math
from collections.abc import Sequence

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from docrelay.errors import Code, DocrelayError
from docrelay_pdf.engines.miner import second_reader
from docrelay_pdf.engines.miner.letters import Letter
from docrelay_pdf.engines.page import open_page
from docrelay_pdf.geometry import Edges
from docrelay_pdf.page.index import index_pages
from docrelay_pdf.search.occurrences import occurrences_on
from docrelay_pdf.writing import drawn, files
from docrelay_pdf.writing.redaction import beside_pages, letters
from docrelay_pdf.writing.redaction.content.model import covered_share, padded
from docrelay_pdf.writing.redaction.pages import Done
from docrelay_pdf.writing.redaction.phrases import Phrase
from docrelay_pdf.writing.redaction.strings import Scrubber
from docrelay_runtime.cache import Source
from docrelay_runtime.warnings import listed

WHOLLY_COVERED, MOSTLY_COVERED = 0.9, 0.5
SAME_PLACE, BOX_SLACK = 1.0, 3.0  # in points
PICTURE_SIDE = 1000  # in pixels
LEAST_VISIBLE_CHANGE = 100  # in levels of grey


def prove(before: Source, after: Source, phrases: Sequence[Phrase], done: Done) -> None:
    _prove_with_second_reader(before, after, phrases, done)
    _prove_objects_clean(after, phrases)
    for number, regions in done.regions.items():
        if _pdfium_finds_letters_in(regions, after, number):
            raise _refusal(f"Text would remain in a region of page {number}. Print the file to a new PDF first.")
    for number in done.may_differ:
        if any(_pdfium_still_finds(phrase, before, after, number) for phrase in phrases):
            raise _refusal(f"It would remain on page {number}, in text that cannot be taken apart.")
    for number, areas in done.may_differ.items():
        if _looks_different(before, after, number, areas):
            raise _refusal(f"Page {number} would change outside the black boxes.")


def _refusal(problem: str) -> DocrelayError:
    return DocrelayError(Code.UNSUPPORTED_EDIT, f"The redaction failed its proof. {problem} Nothing was written.")


def _prove_with_second_reader(before: Source, after: Source, phrases: Sequence[Phrase], done: Done) -> None:
    with files.as_stored(after) as pdf:
        numbers = list(range(1, len(pdf.pages) + 1)) if phrases else sorted(done.regions)
    try:
        for number, found in zip(numbers, second_reader.letters_by_page(after, numbers), strict=True):
            if _any_under(found, done.regions.get(number, [])):
                raise _refusal(f"Text would remain in a region of page {number}.")
            if remaining := _match_ends(phrases, found):
                (original,) = second_reader.letters_by_page(before, [number])
                if _share_a_match(remaining, _match_ends(phrases, original)):
                    raise _refusal(f"It would remain on page {number}.")
    except (second_reader.Unreadable, ValueError):
        raise _refusal("The second reader, pdfplumber, cannot read this file.") from None


def _any_under(found: list[Letter], boxes: list[Edges]) -> bool:
    printed = [letter for letter in found if letter.text.strip() and letter.advance] if boxes else []
    return any(covered_share(box, letter.edges) >= WHOLLY_COVERED for box in boxes for letter in printed)


def _match_ends(phrases: Sequence[Phrase], found: list[Letter]) -> list[Edges]:
    return [(match[0].x, match[0].y, match[-1].x, match[-1].y) for _, match in letters.find(phrases, found)]


def _share_a_match(after: list[Edges], before: list[Edges]) -> bool:
    """The words on both sides of a gap may happen to match. That is no secret, and was no match before."""
    return any(math.dist(one, other) <= SAME_PLACE for one in after for other in before)


def _pdfium_finds_letters_in(regions: list[Edges], source: Source, number: int) -> bool:
    """The eraser and pdfplumber both take their widths from pdfminer, so they could miss the same glyphs."""
    with open_page(source, number) as page:
        found = page.edges_of_every_letter()
    return any(covered_share(region, letter) >= MOSTLY_COVERED for region in regions for letter in found)


def _pdfium_still_finds(phrase: Phrase, before: Source, after: Source, number: int) -> bool:
    def ends(source: Source) -> list[Edges]:
        page = index_pages(source, number, number)[0]._replace(annotations=None)
        found = occurrences_on(source, phrase.query, page)
        return [(*lines[0][:2], *lines[-1][2:]) for _, lines in found]

    remaining = ends(after)
    return bool(remaining) and _share_a_match(remaining, ends(before))


def _prove_objects_clean(after: Source, phrases: Sequence[Phrase]) -> None:
    scrubber = Scrubber(phrases)
    with files.as_stored(after) as pdf:
        beside_pages.scrub(pdf, scrubber, drawn.drawn_streams(pdf))
    if scrubber.places:
        raise _refusal(f"It would remain in the file's {listed(scrubber.places)}.")


def _looks_different(before: Source, after: Source, number: int, areas: list[Edges]) -> bool:
    old, new = (_picture(source, number, areas) for source in (before, after))
    if old.size != new.size:
        return True
    if not _has_lighter_pixels(old, new) and not _has_lighter_pixels(new, old):
        return False
    # PDFium rounds the places of glyphs, so ink may slip by a pixel.
    spread = ImageFilter.MinFilter(3)
    return _has_lighter_pixels(old.filter(spread), new) or _has_lighter_pixels(new.filter(spread), old)


def _has_lighter_pixels(one: Image.Image, other: Image.Image) -> bool:
    return any(ImageChops.subtract(one, other).histogram()[LEAST_VISIBLE_CHANGE:])


def _picture(source: Source, number: int, areas: list[Edges]) -> Image.Image:
    """The page without its annotations, and with the areas painted over."""
    with open_page(source, number) as page:
        scale = PICTURE_SIDE / max(page.size)
        picture = page.grey_picture(scale, with_forms=False, with_annotations=False)
        view = page.view()
    brush = ImageDraw.Draw(picture)
    for area in areas:
        brush.rectangle([side * scale for side in view.box(*padded(area, BOX_SLACK))], fill=0)
    return picture
