"""insert_markdown_after."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from docrelay.errors import invalid
from docrelay.v1.docx_create_pb2 import InsertMarkdownAfter
from docrelay.v1.docx_edit_pb2 import OperationResult
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.paragraphs.places import Place
from docrelay_docx.editing.paragraphs.siblings import Siblings
from docrelay_docx.editing.text import looks
from docrelay_docx.editing.tracking.tracker import changing
from docrelay_docx.markdown import destination
from docrelay_docx.operations.handlers import placing
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, child, parent_of, value
from docrelay_docx.wordml.text import joins
from docrelay_docx.wordml.text.content import Content

if TYPE_CHECKING:
    from docrelay_docx.markdown.parsing import Node


def insert_markdown_after(batch: Batch, edit: InsertMarkdownAfter, result: OperationResult) -> None:
    # Imported late, since most edits need no parser.
    from docrelay_docx.markdown import blocks, parsing

    document, markdown = batch.document, parsing.parse(edit.markdown)
    model = document.paragraph(edit.like) if edit.HasField("like") else None
    has_heading = any(node.type == "heading" for node in markdown.blocks)
    is_like_a_heading = model is not None and document.styles.heading_level(model.element) is not None
    place = placing.place_of(batch, edit.index, edit.where, has_heading or is_like_a_heading)
    anchor = placing.neighbour_of(place)
    section = placing.section_of(document, place)
    room = destination.beside(document, anchor, section)
    room.section = _place_in_section(batch, place, section)
    if model and not (has_heading and is_like_a_heading):
        room.body, room.font = looks.look_of(model.element, model.content)
        room.needs_gaps = False
        if document.once(Siblings).lists.of_paragraph(model.element):
            markdown.blocks = list(_items_as_paragraphs(markdown.blocks))
    added = blocks.convert(batch, markdown, room)
    if has_heading:
        _dress_headings(document, added, model or anchor)
    if not added:
        raise invalid("markdown has nothing to show. For an empty paragraph, use insert_paragraph_after.")
    for block in added:
        for paragraph in block.iter(W.p):
            result.changes.add(index=edit.index, after=Content(paragraph).text)
    result.count = len(result.changes)
    batch.insert(place, added)


def _place_in_section(batch: Batch, place: Place, section: Element) -> destination.SectionPlace | None:
    """None inside a cell, a control or another story."""
    body = batch.document.body
    before, following = placing.blocks_around(place, body)
    if any(block is not None and block.getparent() is not body for block in (before, following)):
        return None
    if section.getparent() is None or not batch.document.paragraphs:
        return None

    def change(step: Callable[[Element], None]) -> None:
        def make(paragraph: Paragraph) -> None:
            with changing(batch.tracker, parent_of(section), W.sectPr) as properties:
                step(properties)

        batch.prepare(batch.document.paragraph(1), make)

    is_at_start = before is None or child(before, W.pPr, W.sectPr) is not None
    is_at_end = following is None or (child(following, W.pPr, W.sectPr) is not None and joins.is_blank(following))
    return destination.SectionPlace(section, is_at_start, is_at_end, change)


def _items_as_paragraphs(nodes: list["Node"]) -> Iterator["Node"]:
    """Typed as a list or not, they are to join the list of `like`."""
    for node in nodes:
        if node.type in ("bullet_list", "ordered_list"):
            yield from (block for item in node.children for block in item.children)
        else:
            yield node


def _dress_headings(document: Document, added: list[Element], near: Paragraph | None) -> None:
    for block in added:
        style_id = value(block, W.pPr, W.pStyle)
        if style_id and document.styles.level_of(style_id) is not None:
            looks.lay_under(block, document.once(Siblings).look_in_style(near, style_id))
