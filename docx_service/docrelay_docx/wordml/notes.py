"""Adds footnotes and endnotes."""

from collections.abc import Sequence
from typing import Literal

from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import series
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, ensure, new, place
from docrelay_docx.wordml.runs import new_run

NoteKind = Literal["footnote", "endnote"]
SEPARATOR_IDS = {"separator": -1, "continuationSeparator": 0}
# What the schema puts after w:footnotePr in the settings, besides everything in other namespaces.
LATER_SETTINGS = W.all(
    """endnotePr compat docVars rsids attachedSchema themeFontLang clrSchemeMapping doNotIncludeSubdocsInStats
    doNotAutoCompressPictures forceUpgrade captions readModeInkLockDown smartTagType shapeDefaults doNotEmbedSmartTags
    decimalSymbol listSeparator"""
)


def notes_part(document: Document, kind: NoteKind) -> XmlPart:
    """The part that a note's links and pictures are related from. A new one gets the rules that Word draws."""
    part = series.part_for(document, f"{kind}s")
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
    part, content = notes_part(document, kind), list(blocks)
    if not content or content[0].tag != W.p:
        content.insert(0, new(W.p))
    if content[-1].tag == W.tbl:
        content.append(new(W.p))
    for block in content:
        if block.tag == W.p and child(block, W.pPr, W.pStyle) is None:
            place(ensure(block, W.pPr), new(W.pStyle, val=document.styles.resolve(f"{kind} text")))
    style_id = document.styles.resolve(f"{kind} reference", "character")

    def mark(content: Element) -> Element:
        return new(W.r, new(W.rPr, new(W.rStyle, val=style_id)), content)

    spaced = (next((node.text for node in content[0].iter(W.t)), None) or "").startswith(" ")
    content[0][1:1] = [mark(new(getattr(W, f"{kind}Ref"))), *[new_run(" ")] * (not spaced)]
    note_id = series.append(part, new(getattr(W, kind), *content), W.id)
    return mark(new(getattr(W, f"{kind}Reference"), id=note_id))


def _name_separators(document: Document, kind: NoteKind) -> None:
    settings, tag = document.ensure_part("settings").root, getattr(W, f"{kind}Pr")
    properties = child(settings, tag)
    if properties is None:
        later = (
            item for item in settings.iterchildren("*") if item.tag in LATER_SETTINGS or W.URI not in str(item.tag)
        )
        following = next(later, None)
        settings.insert(len(settings) if following is None else settings.index(following), properties := new(tag))
    kept = [item for item in properties if item.tag != getattr(W, kind)]
    properties[:] = [*kept, *(new(getattr(W, kind), id=note_id) for note_id in SEPARATOR_IDS.values())]
