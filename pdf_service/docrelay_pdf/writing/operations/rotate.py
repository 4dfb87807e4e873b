"""rotate."""

from pikepdf import Name

from docrelay.errors import invalid
from docrelay.v1.pdf_edit_pb2 import RotatePages
from docrelay_pdf.writing.batch import Batch, Outcome
from docrelay_pdf.writing.objects import inherited
from docrelay_runtime.ranges import from_ranges

QUARTER_TURN, FULL_TURN = 90, 360


def rotate(batch: Batch, edit: RotatePages) -> Outcome:
    if edit.degrees % QUARTER_TURN or not edit.degrees % FULL_TURN:
        raise invalid(f"degrees must be 90, 180, 270 or the same below zero; got {edit.degrees}.", argument="degrees")
    numbers = set(from_ranges(edit.pages, len(batch.pdf.pages)))
    for number in numbers:
        page = batch.page(number)
        present = inherited(page, Name.Rotate)
        page.Rotate = ((present if isinstance(present, int) else 0) + edit.degrees) % FULL_TURN
    return Outcome(len(numbers), numbers)
