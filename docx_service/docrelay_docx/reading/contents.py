"""A whole Word file as paragraphs."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from docrelay.v1 import docx_read_pb2 as pb
from docrelay_docx.package.parts import Package
from docrelay_docx.reading import meaning
from docrelay_docx.reading.contents_lines import contents_lines
from docrelay_docx.reading.outline import Outline, outline
from docrelay_docx.wordml import objects
from docrelay_docx.wordml.document import NOTE_OF_REFERENCE, Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, parent_of
from docrelay_docx.wordml.lists.clauses import Clause, clauses
from docrelay_docx.wordml.lists.numbering import Numbering
from docrelay_docx.wordml.review.changes import tracked_changes
from docrelay_docx.wordml.review.comments import Comments
from docrelay_docx.wordml.text import joins
from docrelay_docx.wordml.text.content import drop_down_choice
from docrelay_docx.wordml.text.symbols import PRIVATE_CHARACTER
from docrelay_docx.wordml.unread import unread_content
from docrelay_runtime.cache import Source
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, listed

REVISIONS = W.all("ins del moveFrom moveTo rPrChange pPrChange")
COMMENT_MARKS = W.all("commentRangeStart commentReference")
NoteKey = tuple[object, str | None]  # a note's tag and id


class Reading(NamedTuple):
    whole: pb.ReadDocxResponse  # with every paragraph and comment
    outline: Outline
    contents_lines: set[int]  # the indices of the numbered lines of tables of contents


def read(source: Source) -> Reading:
    document = Document(Package(source.content, editable=False))
    whole = pb.ReadDocxResponse()
    warnings = unread_content(document)
    marks = _marks_by_paragraph(document)
    notes = _indices_of_notes(document)
    addresses = {part: _addresses(document.package, part.name) for _, part in document.stories}
    going = _going_paragraphs(marks)
    for paragraph in document.paragraphs:
        item = whole.paragraphs.add()
        _describe(paragraph, item, notes, addresses[paragraph.part])
        if own_marks := marks.get(paragraph.element):
            _describe_marks(item, own_marks, warnings)
        if paragraph.surroundings.removed or paragraph.element in going:
            item.deleted = True
            item.has_changes = True
    found = _number(document, whole, warnings)
    whole.comments.extend(Comments(document).threads())
    _warn_of_symbols(whole.paragraphs, warnings)
    whole.warnings.extend(warnings)
    in_contents = contents_lines(document, whole.paragraphs, found)
    own_clauses = {index: clause for index, clause in found.items() if index not in in_contents}
    return Reading(whole, outline(whole.paragraphs, own_clauses), in_contents)


def _addresses(package: Package, story: str) -> dict[str, str]:
    return {item.id: item.target for item in package.relationships(story)}


def _warn_of_symbols(paragraphs: Iterable[pb.Paragraph], warnings: Warnings) -> None:
    indices = [item.index for item in paragraphs if not item.text.isascii() and PRIVATE_CHARACTER.search(item.text)]
    if indices:
        message = f"Paragraphs {listed(indices)} have signs of a symbol font that are given as its own codes."
        warnings.add(WarningCode.SYMBOL_NOT_READ, f"{message} docx_render_page shows them.")


def _indices_of_notes(document: Document) -> dict[NoteKey, int]:
    """That of each note's first paragraph."""
    indices: dict[NoteKey, int] = {}
    for paragraph in document.paragraphs:
        if (note := paragraph.surroundings.note) is not None:
            indices.setdefault((note.tag, note.get(W.id)), paragraph.index)
    return indices


def _number(document: Document, whole: pb.ReadDocxResponse, warnings: Warnings) -> dict[int, Clause]:
    """Gives paragraphs their labels and clause numbers."""
    numbering = Numbering(document)
    labels = numbering.labels()
    for paragraph in document.paragraphs:
        label = labels.get(paragraph.element)
        if label and label.text:
            whole.paragraphs[paragraph.index - 1].label = label.text
    for name in numbering.guessed:
        message = f"List numbers in the format {name} are given in digits or in English. Word may spell them otherwise."
        warnings.add(WarningCode.NUMBER_FORMAT_APPROXIMATED, message)
    found = clauses(document.paragraphs, [item.text for item in whole.paragraphs], labels)
    for index, clause in found.items():
        whole.paragraphs[index - 1].clause = clause.number
    return found


def read_changes(source: Source) -> pb.ReadDocxResponse:
    changes = tracked_changes(Document(Package(source.content, editable=False)))
    return pb.ReadDocxResponse(changes=[change.message() for change in changes])


def _going_paragraphs(changed: Iterable[Element]) -> set[Element]:
    """Those whose deletion is pending. Each has a deleted mark, or follows one that has."""
    candidates = []
    for paragraph in filter(joins.mark_is_deleted, changed):
        candidates.append(paragraph)
        if (following := joins.adjacent_paragraph(paragraph)) is not None:
            candidates.append(following)
    return set(filter(joins.is_going, candidates))


def _marks_by_paragraph(document: Document) -> dict[Element, list[Element]]:
    marks = defaultdict(list)
    for _, part in document.stories:
        for mark in part.root.iter(*REVISIONS, *COMMENT_MARKS, W.ruby, W.ddList):
            for paragraph in _paragraphs_concerned(mark):
                marks[paragraph].append(mark)
    return marks


def _paragraphs_concerned(mark: Element) -> Iterable[Element]:
    """A row's mark is about all of its paragraphs."""
    holder = parent_of(mark)
    if holder.tag == W.trPr:
        return parent_of(holder).iter(W.p)
    return islice(mark.iterancestors(W.p), 1)


def _describe(paragraph: Paragraph, item: pb.Paragraph, notes: dict[NoteKey, int], addresses: dict[str, str]) -> None:
    content = paragraph.read()
    surroundings = paragraph.surroundings
    item.index = paragraph.index
    item.text = content.text
    item.style = paragraph.style_id
    if (level := paragraph.document.styles.heading_level(paragraph.element)) is not None:
        item.level = level
    if paragraph.story:
        item.story = paragraph.story
    if surroundings.cell:
        item.in_table = True
        item.cell.table, item.cell.row, item.cell.column = surroundings.cell
    if surroundings.box is not None:
        item.in_text_box = True
    if content.hidden:
        item.hidden = content.hidden
    for element in content.objects:
        if note := notes.get((NOTE_OF_REFERENCE.get(str(element.tag)), element.get(W.id))):
            item.notes.append(note)
        elif objects.is_picture(element):
            item.pictures += 1
            if alt_text := objects.alt_text(element):
                item.alt_texts.append(alt_text)
    if content.unusual_runs:
        meaning.describe_struck(content, item)
    if content.zones:
        meaning.describe_links(content, item, addresses)


def _describe_marks(item: pb.Paragraph, marks: list[Element], warnings: Warnings) -> None:
    comment_ids = []
    for mark in marks:
        if mark.tag in REVISIONS:
            item.has_changes = True
        elif mark.tag in COMMENT_MARKS:
            comment_ids.append(mark.get(W.id, ""))
        elif mark.tag == W.ddList:
            item.choices.append(drop_down_choice(mark))
        elif mark.tag == W.ruby:
            warnings.add(WarningCode.RUBY_NOT_READ, "Phonetic guides above characters (ruby) are left out.")
    item.comments.extend(dict.fromkeys(comment_ids))
