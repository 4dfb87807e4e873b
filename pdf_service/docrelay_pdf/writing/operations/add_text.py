"""add_text."""

from pikepdf import Array

from docrelay.errors import invalid
from docrelay.v1.pdf_edit_pb2 import AddPdfText
from docrelay_pdf.geometry import checked_region
from docrelay_pdf.writing.batch import Batch, Outcome
from docrelay_pdf.writing.drawing import draw_over, new_form
from docrelay_pdf.writing.typesetting import boxes
from docrelay_pdf.writing.typesetting.boxes import Align, Room

USUAL_SIZE, LARGEST_SIZE = 11.0, 400.0  # in points


def add_text(batch: Batch, edit: AddPdfText) -> Outcome:
    page = batch.page(edit.page)
    region = checked_region(edit.region)
    text = boxes.drawable(edit.text).rstrip()
    if not text:
        raise invalid("text is empty. Give the words to type.", argument="text")
    size = edit.size_pt if edit.HasField("size_pt") else USUAL_SIZE
    if not 1 <= size <= LARGEST_SIZE:
        raise invalid(f"size_pt must be from 1 to {LARGEST_SIZE:g}.", argument="size_pt")
    view = batch.view(edit.page)
    room = Room(0, 0, region.w * view.frame.width, region.h * view.frame.height)
    setting = batch.typesetter.setting(text)
    laid = boxes.wrapped(setting, text, room, size, Align.START)
    if "\n" not in text and room.height < 2 * boxes.LINE_HEIGHT * size:
        line_size = min(size, max(room.height / (boxes.ASCENT + boxes.DESCENT), boxes.SMALLEST_SIZE))
        line = boxes.on_one_line(setting, text, room, line_size, Align.START)
        laid = max(line, laid, key=lambda choice: (choice.fits, choice.size))
    if not laid.fits:
        message = "text does not fit in the region, even in small type. Give a larger region, or less text."
        raise invalid(message, argument="region")
    # An accent or a tail may reach past a tight region.
    edges = (-size, -size, room.width + size, room.height + size)
    form = new_form(batch.pdf, b"0 g\n" + laid.content.operators(), edges, laid.content.resources())
    form.Matrix = Array(view.upright_matrix(region.x * view.frame.width, (region.y + region.h) * view.frame.height))
    draw_over(batch.pdf, page, form)
    return Outcome(1, [edit.page])
