"""The two ways to show a file that is under review."""

from docrelay.v1 import docx_layout_pb2 as pb
from docrelay_docx.editing.tracking.resolution import Resolution
from docrelay_docx.rendering import list_numbers, run_in_headings
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, detach
from docrelay_docx.wordml.review.revisions import marks_in


def show_as(document: Document, view: "pb.View.ValueType") -> None:
    """Changes the document's trees, so it is for a copy."""
    if view == pb.VIEW_FINAL:
        _finalise(document.story_roots())
        document = Document(document.package)  # it remembers its paragraphs as it first found them
    run_ins = run_in_headings.find(document)
    if run_ins or list_numbers.would_be_wrong(document):
        list_numbers.write_out(document)
    for heading, text in reversed(run_ins):
        run_in_headings.join(heading, text)


def _finalise(roots: list[Element]) -> None:
    Resolution(roots).resolve({mark: True for root in roots for mark in marks_in(root)})
    for root in roots:
        for mark in list(root.iter(W.commentRangeStart, W.commentRangeEnd)):
            detach(mark)
        for reference in list(root.iter(W.commentReference)):
            structure.remove_from_run(reference)
