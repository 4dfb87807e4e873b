"""Makes a splice as a tracked deletion and insertion. Once accepted, it is what `splices.apply` gives."""

from itertools import takewhile

from docrelay_docx.editing import splices
from docrelay_docx.editing.splices import Splice, Warn
from docrelay_docx.editing.tracker import Tracker, spell_out
from docrelay_docx.wordml import runs
from docrelay_docx.wordml.content import EQUATIONS, Content, Zone
from docrelay_docx.wordml.elements import Element, W, parent_of
from docrelay_docx.wordml.objects import DRAWINGS


def apply(tracker: Tracker, paragraph: Element, content: Content, splice: Splice, warn: Warn) -> None:
    covered = content.pieces_in(splice.start, splice.end)
    going = splices.zones_that_go(content, splice)
    host = splices.host_piece(content, splice, going)
    splices.warn_of_losses(content, splice, covered, going, warn)
    formatting = (
        runs.formatting_of(parent_of(host.node)) if host else splices.formatting_beside(paragraph, content, splice)
    )
    added = runs.new_run(splice.text, formatting)
    if splice.text and host is None:
        splices.add_run(paragraph, content, splice, added)
    elif splice.text and host and splice.start == splice.end:
        splices.put_beside(host, splice.start, added)
    struck = {
        piece.node: splices.own_run(piece, splice.start, splice.end)
        for piece in covered
        if not piece.is_computed and splice.start < splice.end
    }
    for run in struck.values():
        tracker.delete_run(run)
    for zone in going:
        _delete(tracker, zone)
    if splice.text:
        if host and struck:
            parent_of(struck[host.node]).addnext(added)
        _move_past_deletions(added)
        tracker.insert_run(added)


def _delete(tracker: Tracker, zone: Zone) -> None:
    """A link needs no mark of its own: it goes with its last run."""
    if zone.element is None:
        for node in zone.nodes:
            tracker.delete_run(runs.isolate(node))
    elif zone.element.tag in EQUATIONS:
        tracker.delete_run(zone.element)
    elif zone.element.tag == W.fldSimple and next(zone.element.iter(*DRAWINGS), None) is None:
        for run in spell_out(zone.element):
            tracker.delete_run(run)


def _move_past_deletions(run: Element) -> None:
    """A redline reads old text first, then new."""
    unseen = takewhile(lambda sibling: sibling.tag in (W.del_, W.proofErr), run.itersiblings())
    if deletions := [sibling for sibling in unseen if sibling.tag == W.del_]:
        deletions[-1].addnext(run)
