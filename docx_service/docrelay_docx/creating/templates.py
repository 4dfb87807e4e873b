"""Empties a template, so that a new file has its look and none of its text."""

from docrelay_docx.building import blank
from docrelay_docx.editing import template_controls
from docrelay_docx.filling.fields import find_fields
from docrelay_docx.package.parts import ROOT, Package
from docrelay_docx.package.references import drop_parts, references
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.document import SEPARATOR_NOTES, STORIES, Document
from docrelay_docx.wordml.elements import Element, W, child, discard, duplicate, local_name, place
from docrelay_docx.wordml.sections import covers, sections
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, listed

# Parts that the main part needs without naming them.
UNNAMED_PARTS = (
    *("styles", "stylesWithEffects", "numbering", "settings", "webSettings", "fontTable", "theme"),
    *("footnotes", "endnotes", "customXml", "glossaryDocument"),
)
OWN_SETTINGS = (W.documentProtection, W.writeProtection, W.mailMerge, W.trackRevisions, "{*}docId")
# Properties that describe the template itself, and would be untrue of the new file.
OWN_PROPERTIES = {
    *("title", "subject", "description", "creator", "lastModifiedBy", "revision", "created", "modified", "lastPrinted"),
    *("TotalTime", "Pages", "Words", "Characters", "CharactersWithSpaces", "Lines", "Paragraphs", "HeadingPairs"),
    *("TitlesOfParts", "HLinks"),
}


def emptied(template: Document, warnings: Warnings) -> Document:
    """It takes over the template's package."""
    if next(template.body.iter(W.drawing, W.pict), None) is not None:
        message = "Pictures and boxes in the template's body are left out, with its text."
        warnings.add(WarningCode.TEMPLATE_BODY_LEFT_OUT, message)
    if template.package.related(template.main.name, "vbaProject"):
        warnings.add(WarningCode.TEMPLATE_MACROS_LEFT_OUT, "The template's macros are left out.")
    document = blank.with_empty_body(template, _only_section(template, warnings))
    emptied_parts = [document.main]
    for notes in filter(None, map(document.part, ("footnotes", "endnotes"))):
        notes.root[:] = [note for note in notes.root if note.get(W.type) in SEPARATOR_NOTES]
        emptied_parts.append(notes)
    if settings := document.part("settings"):
        discard(settings.root, *OWN_SETTINGS, W.doNotEmbedSmartTags)  # Word 2007 stored the last out of order
        emptied_parts.append(settings)
    _drop_unused_parts(document, emptied_parts)
    _drop_own_properties(document.package)
    return document


def finish_running_parts(document: Document, warnings: Warnings) -> None:
    """Call once the new file has its text and its title."""
    template_controls.show_own_values(document, warnings)
    _warn_of_blanks(Document(document.package), warnings)


def _drop_unused_parts(document: Document, emptied_parts: list[XmlPart]) -> None:
    package = document.package
    unused = [item for item in package.relationships(ROOT) if item.kind in ("thumbnail", "origin")]
    for part in emptied_parts:
        named = {element.get(attribute) for element, attribute in references(part.root)}
        kept = UNNAMED_PARTS if part is document.main else ()
        unused += [item for item in package.relationships(part.name) if item.id not in named and item.kind not in kept]
    drop_parts(package, unused)


def _drop_own_properties(package: Package) -> None:
    for name in package.related(ROOT, "core-properties", "extended-properties", "extendedProperties"):
        root = package.xml(name).root
        root[:] = [item for item in root if local_name(item) not in OWN_PROPERTIES]


def _warn_of_blanks(document: Document, warnings: Warnings) -> None:
    stories = (STORIES["header"], STORIES["footer"])
    running = (field for field in find_fields(document) if field.paragraphs and field.paragraphs[0].story in stories)
    empty = (field for field in running if field.is_listed and not field.value)
    blanks = (field.name for field in empty if field.blank or field.shows_prompt)
    if names := list(dict.fromkeys(blanks)):
        message = f"The headers and footers have blanks, which docx_edit's fill takes: {listed(names)}."
        warnings.add(WarningCode.UNFILLED, message)


def _only_section(document: Document, warnings: Warnings) -> Element:
    """The main section, with the headers and footers that it inherits."""
    every, chosen = sections.sections(document), sections.main_section(document)
    section = duplicate(chosen)
    discard(section, *sections.REFERENCES, W.type, W.sectPrChange)
    leaves_cover = chosen is every[0] and sections.has_title_page(document) and covers.has_cover(document)
    for (_, kind), reference in sections.shown_references(document, chosen).items():
        if not (leaves_cover and kind == "first"):
            place(section, duplicate(reference))
    if leaves_cover:
        discard(section, W.titlePg)
        warnings.add(WarningCode.COVER_LEFT_OUT, covers.LEFT_OUT)
    if len(every) > 1:
        message = (
            f"The template has {len(every)} sections. The new file has the set-up of number {every.index(chosen) + 1}."
        )
        warnings.add(WarningCode.TEMPLATE_SECTIONS, message)
        if (numbering := child(section, W.pgNumType)) is not None:
            numbering.attrib.pop(W.start, None)
    return section
