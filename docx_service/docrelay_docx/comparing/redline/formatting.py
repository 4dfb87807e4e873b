"""Gives something of the original the formatting that it has in the revised file, as a tracked change."""

from docrelay_docx.comparing.fingerprints import Fingerprints
from docrelay_docx.comparing.model import FORMATTING
from docrelay_docx.comparing.redline.copier import Copier
from docrelay_docx.editing.text import existing_runs
from docrelay_docx.editing.tracking.tracker import Tracker, changing
from docrelay_docx.wordml.elements import Element, W, child, new
from docrelay_docx.wordml.review.revisions import formatting_in, replace_formatting


class Formatter:
    def __init__(self, tracker: Tracker, copier: Copier, fingerprints: Fingerprints) -> None:
        self._tracker = tracker
        self._copier = copier
        self._fingerprints = fingerprints

    def block(self, old: Element, revised: Element) -> None:
        """For a paragraph, table, row, cell, body or style."""
        for path in FORMATTING.get(old.tag, ()):
            if self._fingerprints.look(child(old, *path)) != self._fingerprints.look(child(revised, *path)):
                self.take(old, child(revised, *path), *path)

    def take(self, owner: Element, wanted: Element | None, *path: str) -> None:
        """`wanted` is the revised file's properties, and `path` leads from `owner` to the original's."""
        if owner.tag == W.tbl:
            _complete_table(owner)
        items = [] if wanted is None else formatting_in(self._copier.formatting(wanted, owner))
        with changing(self._tracker, owner, *path) as properties:
            replace_formatting(properties, items)
        for change in properties.iterchildren(W.tblGridChange):  # the one change that the schema gives no author
            del change.attrib[W.author], change.attrib[W.date]

    def run(self, run: Element, revised_run: Element) -> None:
        self.take(run, child(revised_run, W.rPr), W.rPr)


def _complete_table(table: Element) -> None:
    """Some programs leave out these two, which the schema requires."""
    if child(table, W.tblPr) is None:
        existing_runs.prepend(table, [new(W.tblPr)])
    for properties in table.iterchildren(W.tblPr) if child(table, W.tblGrid) is None else ():
        properties.addnext(new(W.tblGrid))
