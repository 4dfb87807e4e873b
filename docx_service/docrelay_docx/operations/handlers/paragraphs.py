"""insert_paragraph_after and delete_paragraph."""

import re

from docrelay.errors import invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.building.styles.adding import ensure_style
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.paragraphs import ranges
from docrelay_docx.editing.paragraphs.places import Place, Side
from docrelay_docx.editing.paragraphs.siblings import Siblings
from docrelay_docx.editing.text import lead_ins, looks
from docrelay_docx.filling.writers import in_fallbacks
from docrelay_docx.markdown import destination
from docrelay_docx.operations.handlers import placing
from docrelay_docx.operations.handlers.new_text import NewText
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, child, value
from docrelay_docx.wordml.lists.definitions import ListDefinitions
from docrelay_docx.wordml.styles.names import name_key
from docrelay_docx.wordml.text import joins
from docrelay_runtime.warning_codes import WarningCode

LONGEST_HEADING = 150
FEWEST_CLAUSE_WORDS = 5
CLAUSE_END = re.compile(r"([.;:。；]|[;,] (and|or))$")


def insert_paragraph_after(batch: Batch, edit: pb.InsertParagraphAfter, result: pb.OperationResult) -> None:
    document, text = batch.document, NewText(batch, edit.text, edit.as_markdown)
    style_id = ensure_style(document, edit.style) if edit.HasField("style") else None
    model = document.paragraph(edit.like) if edit.HasField("like") else None
    if model and style_id not in (None, model.style_id):
        raise invalid(f"Paragraph {edit.like} is not in the style {edit.style!r}. Give like or style.")
    wanted_style = model.style_id if model else style_id
    is_heading = wanted_style is not None and document.styles.level_of(wanted_style) is not None
    place = placing.place_of(batch, edit.index, edit.where, is_heading)
    look = looks.look_of(model.element, model.content) if model else _look_at(document, place, style_id)
    neighbour = placing.neighbour_of(place)
    paragraph = text.paragraph(neighbour, look, placing.section_of(document, place))
    if not edit.as_markdown and (opening := lead_ins.lead_in(text.plain)):
        lead_ins.set_apart(paragraph, opening, document.once(Siblings).of_new(paragraph, model or neighbour))
    batch.insert(place, [paragraph])
    result.count = 1
    result.changes.add(index=edit.index, after=text.plain)


def _look_at(document: Document, place: Place, style_id: str | None) -> looks.Look:
    anchor = placing.neighbour_of(place)
    if style_id is None and place.side is Side.AFTER_TABLE:
        body_text = destination.beside(document, anchor)
        return looks.Look(body_text.body, body_text.font)
    if style_id is None and anchor:
        style_id = _next_style(anchor) if place.side is Side.AFTER else None
        if style_id is None:
            return looks.look_of(anchor.element, anchor.content)
    return document.once(Siblings).look_in_style(anchor, style_id or document.styles.default_id)


def _next_style(anchor: Paragraph) -> str | None:
    """The style that follows a heading. None means that the anchor's own style goes on."""
    styles = anchor.document.styles
    if styles.level_of(anchor.style_id) is None or _is_whole_clause(anchor):
        return None
    style = styles.by_id.get(anchor.style_id)
    following = value(style, W.next)
    if style is None or (following is None and _is_plain_heading(anchor.element, style)):
        following = styles.default_id
    return None if following == anchor.style_id else following


def _is_plain_heading(paragraph: Element, style: Element) -> bool:
    is_numbered = any(child(holder, W.pPr, W.numPr) is not None for holder in (paragraph, style))
    return not is_numbered and name_key(value(style, W.name) or "").startswith(("heading", "title"))


def _is_whole_clause(anchor: Paragraph) -> bool:
    """Contracts number whole paragraphs through heading styles. What follows one is the next clause."""
    text = anchor.text.strip()
    is_prose = len(text) > LONGEST_HEADING or (len(text.split()) >= FEWEST_CLAUSE_WORDS and CLAUSE_END.search(text))
    return bool(is_prose and ListDefinitions(anchor.document).of_paragraph(anchor.element))


def delete_paragraph(batch: Batch, edit: pb.DeleteParagraph, result: pb.OperationResult) -> None:
    chosen = ranges.paragraphs_between(batch.document, edit.index, edit.through if edit.HasField("through") else None)
    rows = ranges.whole_rows(chosen) if len(chosen) > 1 else {}
    for row, own in rows.items():
        batch.delete_row(row, own)
        for copy in in_fallbacks(row, own[0]):
            batch.delete_row(copy)
    in_rows = {paragraph for own in rows.values() for paragraph in own}
    for paragraph in chosen:
        if batch.tracking and (paragraph.surroundings.removed or joins.is_going(paragraph.element)):
            batch.warn(WarningCode.ALREADY_DELETED, "Its deletion was already pending.", paragraph.index)
        elif paragraph not in in_rows:
            batch.delete(paragraph)
        result.changes.add(index=paragraph.index, before=paragraph.text)
    result.count = len(chosen)
    placing.warn_if_parted(batch, chosen)
