"""replace_picture."""

from functools import partial

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.building import fitting, runs
from docrelay_docx.building.copying.copies import copy_within
from docrelay_docx.building.drawings import pictures, swapping
from docrelay_docx.building.drawings.pictures import Picture
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text import existing_runs
from docrelay_docx.markdown import destination
from docrelay_docx.package.references import used_ids
from docrelay_docx.wordml import objects
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W, child
from docrelay_docx.wordml.measures import EMU_PER_TWIP
from docrelay_docx.wordml.text.content import Content
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import shortened


def replace_picture(batch: Batch, edit: pb.ReplacePicture, result: pb.OperationResult) -> None:
    paragraph = batch.document.paragraph(edit.index)
    if batch.is_deleted(paragraph):
        raise invalid(f"Another operation deletes paragraph {edit.index}. Keep one of the two.")
    position = _position(paragraph, edit)
    drawing = _pictures_in(paragraph.content)[position]
    if not swapping.is_swappable(drawing):
        message = f"Paragraph {edit.index} holds a group, a diagram, WordArt or an embedded object, not one picture."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, f"{message} Delete it, and add a picture with Markdown.")
    if not batch.is_first(f"picture {position} of paragraph {edit.index}"):
        raise invalid(f"Two operations replace the same picture in paragraph {edit.index}. Keep one.")
    picture = _sized(batch, paragraph, drawing, _loaded(batch, edit.source))
    alt = runs.writable(edit.alt, "alt") if edit.HasField("alt") else None
    old_alt = objects.alt_text(drawing)
    _warn(batch, drawing, old_alt if alt is None else "", edit.index)
    batch.prepare(paragraph, partial(_replace, batch, position, picture, alt))
    result.count = 1
    result.changes.add(index=edit.index, before=old_alt, after=edit.source)


def _pictures_in(content: Content) -> list[Element]:
    return [item for item in content.objects if objects.is_picture(item)]


def _position(paragraph: Paragraph, edit: pb.ReplacePicture) -> int:
    count = 0 if paragraph.surroundings.removed else len(_pictures_in(paragraph.content))
    if not count:
        raise invalid(f"Paragraph {edit.index} holds no picture. docx_read marks those that do.")
    if count == 1 and not edit.HasField("picture"):
        return 0
    if not 1 <= edit.picture <= count:
        raise invalid(f"Paragraph {edit.index} holds {count} of them, so picture must say which, from 1 to {count}.")
    return edit.picture - 1


def _loaded(batch: Batch, source: str) -> Picture:
    # Imported late, since it brings the Markdown parser.
    from docrelay_docx.markdown.pictures import path_problem

    if problem := path_problem(source):
        raise DocrelayError(Code.INVALID_PATH, f"source: {problem}")
    if source not in batch.pictures:
        message = f"The request's `pictures` lacks {source}."
        raise DocrelayError(Code.FILE_NOT_FOUND, message, {"pictures_needed": [source]})
    return pictures.load(batch.pictures[source], source)


def _sized(batch: Batch, paragraph: Paragraph, drawing: Element, picture: Picture) -> Picture:
    """As wide as the old one, unless it would then be higher than both that and the page's text."""
    width = swapping.width_of(drawing) or picture.width
    picture = picture._replace(width=width, height=max(1, round(picture.height * width / picture.width)))
    room = max(destination.beside(batch.document, paragraph).height * EMU_PER_TWIP, fitting.extent(drawing)[1])
    if picture.height <= room:
        return picture
    message = "At the old one's width the picture would be higher than the page, so it is narrower."
    batch.warn(WarningCode.RESIZED_TO_FIT, message, paragraph.index)
    return picture.within(width, room)


def _warn(batch: Batch, drawing: Element, kept_alt: str, index: int) -> None:
    if swapping.is_chart(drawing):
        fate = "Once accepted, removed" if batch.tracking else "Removed"
        batch.warn(WarningCode.PICTURE_REMOVED, f"{fate} for the picture: a chart, with its data.", index)
    if kept_alt:
        message = f"Screen readers still get {shortened(kept_alt)!r} for it. alt describes it anew."
        batch.warn(WarningCode.ALT_TEXT_KEPT, message, index)
    if any(child(control, W.sdtPr, W.dataBinding) is not None for control in drawing.iterancestors(W.sdt)):
        message = "The picture lies in a content control that is bound to data, from which Word may restore it."
        batch.warn(WarningCode.BOUND_VALUE_NOT_UPDATED, message, index)


def _replace(batch: Batch, position: int, picture: Picture, alt: str | None, paragraph: Paragraph) -> None:
    for drawing in _pictures_in(paragraph.read())[position : position + 1]:  # a text box's fallback may lack it
        if not swapping.is_swappable(drawing):
            continue
        batch.old_relationships[paragraph.part] |= used_ids(drawing)
        if batch.tracker:
            old_run = existing_runs.isolate(drawing)
            copy = copy_within(batch.document, [old_run])
            drawing, new_run = copy.by_original[drawing], copy.by_original[old_run]
            old_run.addnext(new_run)
            batch.tracker.insert_run(new_run)
            batch.tracker.delete_run(old_run)
        swapping.swap(batch.document, paragraph.part, drawing, picture, alt)
