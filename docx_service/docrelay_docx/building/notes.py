"""Adds footnotes and endnotes."""

from collections.abc import Sequence
from typing import Literal

from docrelay_docx.building import paragraphs, runs, series
from docrelay_docx.building.page_settings import set_setting
from docrelay_docx.building.properties import put_property, run_properties
from docrelay_docx.building.styles.adding import ensure_style
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.document import NOTE_OF_REFERENCE, Document
from docrelay_docx.wordml.elements import Element, W, child, discard, new

NoteKind = Literal["footnote", "endnote"]
SEPARATOR_IDS = {"separator": -1, "continuationSeparator": 0}


def notes_part(document: Document, kind: NoteKind) -> XmlPart:
    """The part that a note's links and pictures are related from. A new one gets the rules that Word draws."""
    part = document.ensure_part(f"{kind}s")
    if next(iter(part.root), None) is None:
        for name, note_id in SEPARATOR_IDS.items():
            spacing = new(W.pPr, new(W.spacing, after=0, line=240, lineRule="auto"))
            rule = new(W.p, spacing, new(W.r, new(getattr(W, name))))
            part.root.append(new(getattr(W, kind), rule, type=name, id=note_id))
        _name_separators(document, kind)
    return part


def add_note(document: Document, kind: NoteKind, blocks: Sequence[Element]) -> Element:
    """Makes a note of these paragraphs and tables, and returns the run that refers to it, for the body.

    The note's number is put at its start, and paragraphs without a style get the notes' own.
    """
    part, content = notes_part(document, kind), paragraphs.closed(list(blocks))
    if content[0].tag != W.p:
        content.insert(0, paragraphs.new_paragraph())
    for block in content:
        if block.tag == W.p and child(block, W.pPr, W.pStyle) is None:
            put_property(block, W.pStyle, val=ensure_style(document, f"{kind} text"))
    font = run_properties(ensure_style(document, f"{kind} reference", "character"))
    opening = [runs.run_of([new(getattr(W, f"{kind}Ref"))], font)]
    if not content[0].findtext(f".//{W.t}", "").startswith(" "):
        opening.append(runs.new_run(" "))
    content[0][1:1] = opening  # after its w:pPr
    note_id = series.append(part, new(getattr(W, kind), *content), W.id)
    return runs.run_of([new(getattr(W, f"{kind}Reference"), id=note_id)], font)


def put_in_order(story_roots: Sequence[Element]) -> None:
    """Stores the notes as Word does, in the order of their references. The first story is the body."""
    for reference_tag, note_tag in NOTE_OF_REFERENCE.items():
        ranks = {item.get(W.id): rank for rank, item in enumerate(story_roots[0].iter(reference_tag))}
        for root in story_roots[1:]:
            cited = [note for note in root.iterchildren(note_tag) if note.get(W.id) in ranks]
            ordered = sorted(cited, key=lambda note: ranks[note.get(W.id)])
            if ordered != cited:
                root.extend(ordered)


def _name_separators(document: Document, kind: NoteKind) -> None:
    tag, note_tag = getattr(W, f"{kind}Pr"), getattr(W, kind)
    properties = document.setting(tag)
    if properties is None:
        properties = new(tag)
        set_setting(document, tag, properties)
    discard(properties, note_tag)
    properties.extend(new(note_tag, id=note_id) for note_id in SEPARATOR_IDS.values())
