"""Makes a replacement as a tracked deletion and insertion. Once accepted, it is what `replacements.apply` gives."""

from itertools import takewhile

from docrelay_docx.editing.text import existing_runs, replacements
from docrelay_docx.editing.text.paragraph_warnings import ParagraphWarnings
from docrelay_docx.editing.text.replacements import Replacement
from docrelay_docx.editing.tracking.tracker import Tracker, spell_out
from docrelay_docx.wordml.elements import Element, W, insert_after, parent_of
from docrelay_docx.wordml.objects import DRAWINGS
from docrelay_docx.wordml.text.content import EQUATIONS, Content, Zone


def apply(
    tracker: Tracker, paragraph: Element, content: Content, replacement: Replacement, warnings: ParagraphWarnings
) -> None:
    covered = content.pieces_in(replacement.start, replacement.end)
    going = replacements.zones_that_go(content, replacement)
    host = replacements.host_piece(content, replacement, going)
    replacements.warn_of_losses(content, replacement, covered, going, warnings)
    added = replacements.new_runs(paragraph, content, replacement, host)
    if host is None:
        replacements.add_runs(paragraph, content, replacement, added)
    elif added and replacement.is_insertion:
        replacements.put_beside(host, replacement.start, added)
    struck = {
        piece.node: replacements.own_run(piece, replacement.start, replacement.end)
        for piece in covered
        if not piece.is_computed and not replacement.is_insertion
    }
    for run in struck.values():
        tracker.delete_run(run)
    for zone in going:
        _delete(tracker, zone)
    if not added:
        return
    if host and struck:
        insert_after(parent_of(struck[host.node]), added)
    _move_past_deletions(added)
    for run in added:
        tracker.insert_run(run)


def _delete(tracker: Tracker, zone: Zone) -> None:
    """A link needs no mark of its own: it goes with its last run."""
    if zone.element is None:
        for node in zone.nodes:
            tracker.delete_run(existing_runs.isolate(node))
    elif zone.element.tag in EQUATIONS:
        tracker.delete_run(zone.element)
    elif zone.element.tag == W.fldSimple and next(zone.element.iter(*DRAWINGS), None) is None:
        for run in spell_out(zone.element):
            tracker.delete_run(run)


def _move_past_deletions(added: list[Element]) -> None:
    """A redline reads old text first, then new."""
    unseen = takewhile(lambda sibling: sibling.tag in (W.del_, W.proofErr), added[-1].itersiblings())
    if deletions := [sibling for sibling in unseen if sibling.tag == W.del_]:
        insert_after(deletions[-1], added)
