"""LibreOffice deals the notes out to the references in the order of their ids, whichever id a reference names."""

from docrelay_docx.building.paragraphs import new_paragraph
from docrelay_docx.wordml.document import SEPARATOR_NOTES, Document
from docrelay_docx.wordml.elements import W, detach, duplicate, integer, new

KINDS = {"footnotes": (W.footnoteReference, W.footnote), "endnotes": (W.endnoteReference, W.endnote)}


def number_in_order(document: Document) -> None:
    """Leaves one note for each reference, in the order of the text. It changes ids, so it is for a copy."""
    for kind, (reference_tag, note_tag) in KINDS.items():
        references = list(document.main.root.iter(reference_tag))
        part = document.part(kind) if references else None
        if part is None:
            continue
        stored = [note for note in part.root.iterchildren(note_tag) if note.get(W.type) not in SEPARATOR_NOTES]
        notes = {note.get(W.id): note for note in stored}
        for note in stored:
            detach(note)
        separator_ids = (integer(separator.get(W.id)) or 0 for separator in part.root.iterchildren(note_tag))
        for note_id, reference in enumerate(references, max([0, *separator_ids]) + 1):
            cited = notes.get(reference.get(W.id))
            note = new(note_tag, new_paragraph()) if cited is None else duplicate(cited)
            part.root.append(note)
            for element in (reference, note):
                element.set(W.id, str(note_id))
