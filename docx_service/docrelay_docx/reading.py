"""A whole Word file as paragraphs."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from docrelay.v1 import docx_read_pb2 as pb
from docrelay_docx.editing.resolution import NOTE_OF_REFERENCE
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml import joins, objects
from docrelay_docx.wordml.changes import tracked_changes
from docrelay_docx.wordml.clauses import Clause, clauses
from docrelay_docx.wordml.comments import Comments
from docrelay_docx.wordml.content import drop_down_choice
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, parent_of
from docrelay_docx.wordml.numbering import Numbering
from docrelay_docx.wordml.unread import unread_content
from docrelay_runtime.cache import Source

REVISIONS = W.all("ins del moveFrom moveTo rPrChange pPrChange")
# With more top items than this that have sub-items, a list is a document's structure.
MOST_PARENTS_IN_A_LIST = 3


class Reading(NamedTuple):
    whole: pb.ReadDocxResponse  # with every paragraph and comment
    outline: list[int]  # the indices of its entries


def read(source: Source) -> Reading:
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
    going = _going_paragraphs(marks)
    for item in (whole.paragraphs[p.index - 1] for p in document.paragraphs if p.element in going):
        item.deleted = item.has_changes = True
    found = _number(document, whole)
    whole.comments.extend(Comments(document).threads())
    return Reading(whole, _outline(whole, found))


def _number(document: Document, whole: pb.ReadDocxResponse) -> dict[int, Clause]:
    """Gives paragraphs their labels and clause numbers."""
    numbering = Numbering(document)
    labels = numbering.labels()
    for paragraph in document.paragraphs if labels else ():
        if (label := labels.get(paragraph.element)) and label.text:
            whole.paragraphs[paragraph.index - 1].label = label.text
    for name in numbering.guessed:
        message = f"List numbers in the format {name} are given in digits or in English. Word may spell them otherwise."
        whole.warnings.add(code="NUMBER_FORMAT_APPROXIMATED", message=message)
    found = clauses(document.paragraphs, [item.text for item in whole.paragraphs], labels)
    for index, clause in found.items():
        whole.paragraphs[index - 1].clause = clause.number
    return found


def _outline(whole: pb.ReadDocxResponse, found: dict[int, Clause]) -> list[int]:
    headings = [item for item in whole.paragraphs if item.HasField("level") and (item.text.strip() or item.label)]
    entries = {item.index for item in headings}
    body_headings = sum(bool(item.level) and not item.story for item in headings)
    # A contract may have a heading or two, on its cover or a schedule, and be structured by its clauses all the same.
    parents = sum(not one.depth and other.depth > 0 for one, other in pairwise(found.values()))
    if not body_headings or parents > max(body_headings, MOST_PARENTS_IN_A_LIST):
        top = (whole.paragraphs[index - 1] for index, clause in found.items() if not clause.depth)
        numbered = [item for item in top if item.text.strip() or item.label]
        # Numbered rows of a table are clauses only where the whole contract is laid out as one.
        outside_tables = [item for item in numbered if not item.in_table]
        entries |= {item.index for item in (outside_tables if len(outside_tables) > 1 else numbered)}
    return sorted(entries)


def read_changes(source: Source) -> pb.ReadDocxResponse:
    changes = tracked_changes(Document(Package(source.content, editable=False)))
    return pb.ReadDocxResponse(changes=[change.message() for change in changes])


def _going_paragraphs(changed: Iterable[Element | None]) -> set[Element]:
    unmarked = [element for element in changed if element is not None and joins.mark_is_deleted(element)]
    followers = (following for element in unmarked if (following := joins.adjacent_paragraph(element)) is not None)
    return {element for element in (*unmarked, *followers) if joins.is_going(element)}


def _marks_by_paragraph(document: Document) -> dict[Element | None, list[Element]]:
    marks = defaultdict(list)
    for _, part in document.stories:
        for mark in part.root.iter(*REVISIONS, W.commentRangeStart, W.commentReference, W.ruby, W.ddList):
            row = next(mark.iterancestors(W.tr), None) if parent_of(mark).tag == W.trPr else None
            for paragraph in [next(mark.iterancestors(W.p), None)] if row is None else row.iter(W.p):
                marks[paragraph].append(mark)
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
    if setting.removed:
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
