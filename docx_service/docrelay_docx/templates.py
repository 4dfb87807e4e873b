"""Empties a template, so that a new file has its look and none of its text."""

from collections.abc import Callable

from docrelay_docx.package.parts import ROOT
from docrelay_docx.wordml import sections
from docrelay_docx.wordml.document import SEPARATOR_NOTES, Document
from docrelay_docx.wordml.elements import Element, W, child, detach, discard, duplicate, local_name, place
from docrelay_docx.wordml.transplant import drop_parts, references

# Parts that the main part needs without naming them.
UNNAMED_PARTS = (
    *("styles", "stylesWithEffects", "numbering", "settings", "webSettings", "fontTable", "theme"),
    *("footnotes", "endnotes", "customXml", "glossaryDocument"),
)
OWN_SETTINGS = (W.documentProtection, W.writeProtection, W.mailMerge, W.trackRevisions)
# Properties that describe the template itself, and would be untrue of the new file.
OWN_PROPERTIES = {
    *("title", "subject", "description", "creator", "lastModifiedBy", "revision", "created", "modified", "lastPrinted"),
    *("TotalTime", "Pages", "Words", "Characters", "CharactersWithSpaces", "Lines", "Paragraphs", "HeadingPairs"),
    *("TitlesOfParts", "HLinks"),
}


def empty(document: Document, warn: Callable[[str, str], None]) -> None:
    package, main = document.package, document.main
    section = _only_section(document, warn)
    if next(document.body.iter(W.drawing, W.pict), None) is not None:
        warn("TEMPLATE_BODY_LEFT_OUT", "Pictures and boxes in the template's body are left out, with its text.")
    if package.related(main.name, "vbaProject"):
        warn("TEMPLATE_MACROS_LEFT_OUT", "The template's macros are left out.")
    document.body[:] = [section]
    for extra in list(document.body.itersiblings(W.body)):
        detach(extra)
    parts = [main]
    for notes in filter(None, map(document.part, ("footnotes", "endnotes"))):
        notes.root[:] = [note for note in notes.root if note.get(W.type) in SEPARATOR_NOTES]
        parts.append(notes)
    if settings := document.part("settings"):
        discard(settings.root, *OWN_SETTINGS)
        parts.append(settings)
    unused = [item for item in package.relationships(ROOT) if item.kind in ("thumbnail", "origin")]
    for part in parts:
        named = {element.get(attribute) for element, attribute in references(part.root)}
        kept = UNNAMED_PARTS if part is main else ()
        unused += [item for item in package.relationships(part.name) if item.id not in named and item.kind not in kept]
    drop_parts(package, unused)
    for name in package.related(ROOT, "core-properties", "extended-properties", "extendedProperties"):
        root = package.xml(name).root
        root[:] = [item for item in root if local_name(item) not in OWN_PROPERTIES]


def _only_section(document: Document, warn: Callable[[str, str], None]) -> Element:
    """The main section, with the headers and footers that it inherits."""
    every, chosen = sections.sections(document), sections.main_section(document)
    section = duplicate(chosen)
    discard(section, *sections.REFERENCES, W.type, W.sectPrChange)
    for reference in sections.shown_references(document, chosen).values():
        place(section, duplicate(reference))
    if len(every) > 1:
        message = (
            f"The template has {len(every)} sections. The new file has the set-up of number {every.index(chosen) + 1}."
        )
        warn("TEMPLATE_SECTIONS", message)
        if (numbering := child(section, W.pgNumType)) is not None:
            numbering.attrib.pop(W.start, None)
    return section
