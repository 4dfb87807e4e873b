"""Pairs footnotes and endnotes with their references."""

from collections.abc import Iterable

from docrelay_docx.wordml.document import NOTE_OF_REFERENCE
from docrelay_docx.wordml.elements import Element, W

# The note's tag and id.
NoteKey = tuple[str, str | None]


def note_key(element: Element) -> NoteKey:
    """The same for a note and for a reference to it."""
    tag = str(element.tag)
    return NOTE_OF_REFERENCE.get(tag, tag), element.get(W.id)


def notes_in(roots: Iterable[Element]) -> dict[NoteKey, Element]:
    return {note_key(note): note for root in roots for note in root.iterchildren(W.footnote, W.endnote)}


def uncited_notes(roots: Iterable[Element]) -> list[Element]:
    cited: set[NoteKey] = set()
    notes: list[Element] = []
    for root in roots:
        cited.update(map(note_key, root.iter(*NOTE_OF_REFERENCE)))
        notes += root.iterchildren(W.footnote, W.endnote)
    return [note for note in notes if note_key(note) not in cited]
