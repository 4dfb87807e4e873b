"""Adds and removes the lines of a table of contents, whose field begins in its first paragraph and ends in its last.

The field's beginning moves to whichever paragraph comes first. Its end never moves: where an entry shares that
paragraph, the paragraph is given the last entry. Either way, rejecting a tracked update leaves both where they were.
"""

from collections.abc import Sequence

from docrelay.errors import Code, DocrelayError
from docrelay_docx.building import fields
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.removal import Removal
from docrelay_docx.editing.text import existing_runs
from docrelay_docx.editing.tracking.tracker import changing, spell_out
from docrelay_docx.references import changes
from docrelay_docx.references.contents.tables import Line, Table
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.elements import Element, W, child, duplicate, parent_of, unwrap
from docrelay_docx.wordml.review.revisions import formatting_in, replace_formatting
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings

# Every entry has these, so their going is no news.
USUAL_LOSSES = (WarningCode.FIELD_REMOVED, WarningCode.LINK_REMOVED)


def shared_last_line(table: Table) -> Line | None:
    """The line in which the field ends, if it is one for an entry."""
    last = table.lines[-1]
    is_alone = len(table.lines) == 1 and not last.paragraph.text.strip()
    return last if last.is_entry or is_alone else None


def rewrite(batch: Batch, table: Table, new_lines: Sequence[Element | Line]) -> None:
    """`new_lines` are the table's entries in order: the lines that stay, and new paragraphs."""
    separator, end = _marks(batch, table)
    last = shared_last_line(table)
    kept = {line.paragraph for line in new_lines if isinstance(line, Line)}
    going = [line for line in table.lines if line.is_entry and line.paragraph not in kept and line is not last]
    waiting = list(new_lines)
    final = waiting.pop() if last and waiting and last.paragraph not in kept else None
    if last and last.paragraph not in kept:
        _clear(batch, last, separator, end)
    added = _add(table, waiting)
    if batch.tracker:
        for paragraph in added:
            batch.tracker.mark_whole(paragraph, W.ins)
    _move_beginning(batch, table, separator, added, going)
    if last and isinstance(final, Element):
        _give_entry(batch, last.paragraph.element, final, end)
    first = table.lines[0]
    if batch.tracker and first in going and first.paragraph.element in separator.iterancestors():
        # The beginning cannot move, or rejecting would not bring it back. Accepting joins it to the next line.
        going.remove(first)
        _clear(batch, first, separator, end)
        batch.tracker.mark_block(first.paragraph.element, W.del_)
    _remove(batch, going)


def _marks(batch: Batch, table: Table) -> tuple[Element, Element]:
    """The runs that hold the field's separator and end, and nothing else."""
    field = table.field
    if field.zone.element is not None:
        *_, separator, end = spell_out(field.zone.element)
        return separator, end
    marks = {mark.get(W.fldCharType): mark for mark in batch.document.walk.fields[field.opening].marks}
    end = existing_runs.isolate(marks["end"])
    if "separate" in marks:
        return existing_runs.isolate(marks["separate"]), end
    separator = fields.field_mark("separate")
    changes.add_before(batch, end, [separator])
    return separator, end


def _add(table: Table, new_lines: Sequence[Element | Line]) -> list[Element]:
    """Puts the new paragraphs in place, and returns them. Each goes before the next line that stays."""
    following = table.lines[-1].paragraph.element
    entries = [line.paragraph.element for line in table.lines if line.is_entry]
    place = entries[-1].addnext if entries and entries[-1] is not following else following.addprevious
    added = []
    for line in reversed(new_lines):
        if isinstance(line, Line):
            place = line.paragraph.element.addprevious
        else:
            place(line)
            place = line.addprevious
            added.append(line)
    return added


def _move_beginning(batch: Batch, table: Table, separator: Element, added: list[Element], going: list[Line]) -> None:
    first = table.lines[0].paragraph.element
    new, gone = set(added), {line.paragraph.element for line in going}
    opening = first
    while (previous := opening.getprevious()) is not None and previous in new:
        opening = previous
    while opening in gone and not batch.tracker and (following := structure.neighbour(opening)) is not None:
        opening = following
    if opening is not first:
        existing_runs.prepend(opening, _up_to(batch, separator))


def _up_to(batch: Batch, run: Element) -> list[Element]:
    """What its paragraph holds as far as this run. A pending insertion around it is split."""
    holder = parent_of(run)
    if (following := run.getnext()) is not None:
        batch.annotations.split_insertion_before(following)
    top = holder if holder.tag == W.ins else run
    if parent_of(top).tag != W.p:
        message = "A table of contents begins inside a link or a control, where only Word can update it."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message)
    earlier = [node for node in top.itersiblings(preceding=True) if node.tag != W.pPr]
    return [*reversed(earlier), top]


def _clear(batch: Batch, line: Line, separator: Element, end: Element) -> None:
    """Removes the runs between the field's marks."""
    paragraph = line.paragraph.element
    every = list(paragraph.iter(W.r))
    start = every.index(separator) + 1 if separator in every else 0
    stop = every.index(end) if end in every else None
    for run in every[start:stop]:
        if child(run, W.commentReference) is not None:
            continue
        if batch.tracker:
            batch.tracker.delete_run(run)
        else:
            for node in [node for node in run if node.tag != W.rPr]:
                structure.remove_from_run(node)
    for holder in list(paragraph.iter(W.hyperlink, W.fldSimple)):
        if not structure.has_content(holder):
            unwrap(holder)


def _give_entry(batch: Batch, paragraph: Element, entry: Element, end: Element) -> None:
    with changing(batch.tracker, paragraph, W.pPr) as properties:
        replace_formatting(properties, map(duplicate, formatting_in(child(entry, W.pPr))))
    changes.add_before(batch, end, [node for node in entry if node.tag != W.pPr])


def _remove(batch: Batch, going: list[Line]) -> None:
    losses = Warnings()
    removal = Removal(batch.document, [line.paragraph.element for line in going], losses, batch.tracker)
    for line in going:
        removal.delete(line.paragraph)
    removal.finish()
    batch.warnings.extend(loss for loss in losses if loss.code not in USUAL_LOSSES)
