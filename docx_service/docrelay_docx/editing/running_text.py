"""Replaces the text of a header or a footer, and leaves its artwork: pictures, shapes and text boxes."""

from collections.abc import Sequence
from functools import partial

from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.paragraphs.places import ONE_VALUE_CONTROLS
from docrelay_docx.editing.text import existing_runs
from docrelay_docx.editing.tracking.tracker import changing, spell_out
from docrelay_docx.package.references import used_ids
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W, child, detach, duplicate, new
from docrelay_docx.wordml.objects import DRAWINGS
from docrelay_docx.wordml.review.revisions import RANGE_MARKS, formatting_in, replace_formatting
from docrelay_docx.wordml.text import joins
from docrelay_docx.wordml.walk import members

LINED_UP_WITH = (W.tab, W.ptab)


def model_of(paragraphs: Sequence[Paragraph]) -> Paragraph:
    """The one whose place and look the new text takes: that with the most text, unless it floats in a frame."""
    staying = [item for item in paragraphs if _going_table(item.element) is None and not joins.is_going(item.element)]

    def merit(item: Paragraph) -> tuple[bool, bool, int]:
        is_framed = child(item.element, W.pPr, W.framePr) is not None
        return not is_framed, not _is_only_a_picture(item), len(item.text.strip())

    return max(staying or paragraphs, key=merit)


def replace(batch: Batch, paragraphs: Sequence[Paragraph], model: Paragraph, blocks: list[Element]) -> None:
    """`paragraphs` are the part's, outside its text boxes. The first new one is written into `model` if it can be."""
    batch.old_relationships[model.part] |= used_ids(model.part.root)
    takes_first = bool(blocks) and blocks[0].tag == W.p and not _is_bound(model) and not _is_only_a_picture(model)
    for paragraph in paragraphs:
        element = paragraph.element
        if paragraph is model and takes_first:
            batch.rewrite(paragraph, [])
            batch.prepare(paragraph, partial(_rewrite, batch, blocks[0]))
        elif (table := _going_table(element)) is not None:
            for row in members(table, W.tr):
                batch.delete_row(row)
        elif not paragraph.text.strip() or joins.is_going(element):
            continue
        elif _has_artwork(element) or paragraph.surroundings.cell or (paragraph is model and not blocks):
            batch.rewrite(paragraph, [])
            batch.prepare(paragraph, partial(_rewrite, batch, None))
        else:
            batch.delete(paragraph)
    if rest := blocks[takes_first:]:
        batch.insert_after(model, rest)


def _has_artwork(element: Element) -> bool:
    return next(element.iter(*DRAWINGS), None) is not None


def _has_picture_in_line(paragraph: Element) -> bool:
    return any(next(item.iterancestors(W.p)) is paragraph for item in paragraph.iter("{*}inline"))


def _is_only_a_picture(paragraph: Paragraph) -> bool:
    return not paragraph.text.strip() and _has_picture_in_line(paragraph.element)


def _is_bound(paragraph: Paragraph) -> bool:
    """Whether it lies in a control that holds one value, with which Word would overwrite the new text."""
    controls = paragraph.element.iterancestors(W.sdt)
    return any(child(control, W.sdtPr, kind) is not None for control in controls for kind in ONE_VALUE_CONTROLS)


def _going_table(paragraph: Element) -> Element | None:
    """A table with no artwork only lays the old text out."""
    tables = list(paragraph.iterancestors(W.tbl))
    return tables[-1] if tables and not _has_artwork(tables[-1]) else None


def _rewrite(batch: Batch, source: Element | None, paragraph: Paragraph) -> None:
    """Its text goes, and that of `source` stands where it began."""
    element, tracker = paragraph.element, batch.tracker
    going = _old_text(element)
    cursor = new(W.proofErr)  # marks the place, without being content
    first = next((item for item in element if item in going and next(item.iter(W.t), None) is not None), None)
    if first is None:
        element.append(cursor)
    else:
        first.addprevious(cursor)
    for item in going:
        if not tracker:
            detach(item)
        elif item.tag == W.r:
            tracker.delete_run(item)
        else:
            tracker.mark_whole(item, W.del_)
    if source is not None:
        with changing(tracker, element, W.pPr) as properties:
            replace_formatting(properties, map(duplicate, formatting_in(child(source, W.pPr))))
        added = [item for item in source if item.tag != W.pPr]
        existing_runs.insert_before(cursor, added)
        if tracker:
            for run in [run for item in added for run in item.iter(W.r)]:
                tracker.insert_run(run)
    detach(cursor)


def _old_text(paragraph: Element) -> list[Element]:
    """All in it but its artwork, its bookmarks, and the tabs that place a picture."""
    staying = [*DRAWINGS, *LINED_UP_WITH] if _has_picture_in_line(paragraph) else [*DRAWINGS]
    for field in paragraph.findall(W.fldSimple):
        spell_out(field)
    for node in [node for run in paragraph.iter(W.r) for node in run.iterchildren(*staying)]:
        if next(node.iterancestors(W.p)) is paragraph:
            existing_runs.isolate(node)
    going = []
    for item in paragraph.iterchildren("*"):
        if item.tag == W.pPr or item.tag in RANGE_MARKS:
            continue
        if next(item.iter(*staying), None) is None:
            going.append(item)
        else:
            own_runs = (run for run in item.iter(W.r) if next(run.iterancestors(W.p)) is paragraph)
            going += [run for run in own_runs if next(run.iterchildren(*staying), None) is None]
    return going
