"""A whole Word file as paragraphs."""

from collections import defaultdict

from docrelay.v1 import docx_read_pb2 as pb
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml import objects
from docrelay_docx.wordml.content import drop_down_choice
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, child
from docrelay_docx.wordml.unread import unread_content
from docrelay_runtime.cache import Source

REVISIONS = W.all("ins del moveFrom moveTo rPrChange pPrChange")
NOTE_OF_REFERENCE = {W.footnoteReference: W.footnote, W.endnoteReference: W.endnote}


def read(source: Source) -> pb.ReadDocxResponse:
    document = Document(Package(source.content, editable=False))
    whole = pb.ReadDocxResponse(warnings=unread_content(document))
    marks = _marks_by_paragraph(document)
    notes: dict[tuple[object, str | None], int] = {}
    for paragraph in reversed(document.paragraphs):
        if (note := paragraph.setting.note) is not None:
            notes[note.tag, note.get(W.id)] = paragraph.index
    for paragraph in document.paragraphs:
        _describe(paragraph, whole.paragraphs.add(), marks.get(paragraph.element, []), notes)
    if any(mark.tag == W.ruby for found in marks.values() for mark in found):
        whole.warnings.add(code="RUBY_NOT_READ", message="Phonetic guides above characters (ruby) are left out.")
    return whole


def _marks_by_paragraph(document: Document) -> dict[Element | None, list[Element]]:
    marks = defaultdict(list)
    for _, part in document.stories:
        for mark in part.root.iter(*REVISIONS, W.commentRangeStart, W.commentReference, W.ruby, W.ddList):
            marks[next(mark.iterancestors(W.p), None)].append(mark)
    return marks


def _describe(
    paragraph: Paragraph, item: pb.Paragraph, marks: list[Element], notes: dict[tuple[object, str | None], int]
) -> None:
    content, setting = paragraph.read(), paragraph.setting
    item.index, item.text, item.style = paragraph.index, content.text, paragraph.style_id
    if (level := paragraph.document.styles.heading_level(paragraph.element)) is not None:
        item.level = level
    if paragraph.story:
        item.story = paragraph.story
    if setting.cell:
        item.in_table = True
        item.cell.table, item.cell.row, item.cell.column = setting.cell
    if setting.box is not None:
        item.in_text_box = True
    if content.hidden:
        item.hidden = content.hidden
    if setting.removed or any(mark.tag in REVISIONS for mark in marks):
        item.has_changes = True
        mark_removed = any(child(paragraph.element, W.pPr, W.rPr, tag) is not None for tag in (W.del_, W.moveFrom))
        if setting.removed or (mark_removed and not content.text):
            item.deleted = True
    comments = (mark.get(W.id, "") for mark in marks if mark.tag in (W.commentRangeStart, W.commentReference))
    item.comments.extend(dict.fromkeys(comments))
    item.choices.extend(drop_down_choice(mark) for mark in marks if mark.tag == W.ddList)
    for element in content.objects:
        if note := notes.get((NOTE_OF_REFERENCE.get(str(element.tag)), element.get(W.id))):
            item.notes.append(note)
        elif objects.is_picture(element):
            item.pictures += 1
            item.alt_texts.extend(filter(None, [objects.alt_text(element)]))
