"""Blanks the pixels of a picture that lie under boxes."""

import math
from collections.abc import Iterator
from itertools import pairwise

from pikepdf import Matrix, Name, Object, Pdf, Stream

from docrelay_pdf.geometry import Edges
from docrelay_pdf.writing.drawing import copy_of
from docrelay_pdf.writing.objects import discard
from docrelay_pdf.writing.redaction.content.model import is_flat
from docrelay_pdf.writing.redaction.content.samples import Samples, samples_of, stored

# In points. A pixel that is larger shows beside the box, so it is blanked only if it lies wholly under it.
LARGEST_FINE_PIXEL = 2
# A row, and the first and last-plus-one pixel in it.
Span = tuple[int, int, int]


def blanked(pdf: Pdf, image: Object, matrix: Matrix, boxes: list[Edges]) -> Stream | None:
    """A new picture, since other pages may draw the old one. None if it shows nothing under the boxes."""
    if is_flat(matrix):
        return None
    new = _blanked_alone(pdf, image, matrix, boxes)
    for key in (Name.SMask, Name.Mask):  # a scan may keep all its letters in a mask
        mask = image.get(key)
        if isinstance(mask, Stream) and (new_mask := _blanked_alone(pdf, mask, matrix, boxes)) is not None:
            if new is None:
                new = copy_of(pdf, image)
            new[key] = new_mask
    if new is not None:
        discard(new, Name.Alternates)
        discard(new, Name.Metadata)  # it may hold a thumbnail
    return new


def _blanked_alone(pdf: Pdf, image: Object, matrix: Matrix, boxes: list[Edges]) -> Stream | None:
    samples = samples_of(image)
    to_page = Matrix(1 / samples.width, 0, 0, -1 / samples.height, 0, 1) @ matrix
    shows_something = False
    for box in boxes:
        seen = set()
        for span in _spans(box, to_page, samples.width, samples.height):
            seen.add(_clear(samples, span))
        shows_something |= len(seen) > 1 or None in seen
    return stored(pdf, image, samples) if shows_something else None


def _spans(box: Edges, to_page: Matrix, width: int, height: int) -> Iterator[Span]:
    """The picture may be turned by any angle."""
    left, bottom, right, top = box
    to_pixels = to_page.inverse()
    corners = [to_pixels.transform(corner) for corner in ((left, bottom), (right, bottom), (right, top), (left, top))]
    sides = [(one, other) for one, other in pairwise([*corners, corners[0]]) if one[1] != other[1]]
    highest, lowest = min(y for _, y in corners), max(y for _, y in corners)
    for row in _whole_pixels(highest, lowest, math.hypot(to_page.c, to_page.d), height):
        y = min(max(row + 0.5, highest), lowest)
        crossings = [
            x0 + (x1 - x0) * (y - y0) / (y1 - y0) for (x0, y0), (x1, y1) in sides if min(y0, y1) <= y <= max(y0, y1)
        ]
        if not crossings:
            continue
        if columns := _whole_pixels(min(crossings), max(crossings), math.hypot(to_page.a, to_page.b), width):
            yield row, columns.start, columns.stop


def _whole_pixels(start: float, end: float, pixel_size: float, count: int) -> range:
    if pixel_size > LARGEST_FINE_PIXEL:
        return range(max(math.ceil(start), 0), min(math.floor(end), count))
    return range(max(math.floor(start), 0), min(math.ceil(end), count))


def _clear(samples: Samples, span: Span) -> int | None:
    """Sets the span to zero. Gives the colour that it had, or None if it had several."""
    row, first, last = span
    first_bit, last_bit = first * samples.bits, last * samples.bits
    start = row * samples.row_bytes + first_bit // 8
    end = row * samples.row_bytes + (last_bit + 7) // 8
    spare_bits = -last_bit % 8
    ones = (1 << (last_bit - first_bit)) - 1
    stored_bits = int.from_bytes(samples.data[start:end])
    samples.data[start:end] = (stored_bits & ~(ones << spare_bits)).to_bytes(end - start)
    pixels = stored_bits >> spare_bits & ones
    is_even = pixels >> samples.bits == pixels & ones >> samples.bits  # each pixel equals the next
    return pixels & (1 << samples.bits) - 1 if is_even else None
