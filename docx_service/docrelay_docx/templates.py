"""Empties a template, so that a new file has its look and none of its text."""

from collections.abc import Callable

from lxml import etree

from docrelay_docx.filling.fields import Kind, find_fields
from docrelay_docx.filling.unreached import listed
from docrelay_docx.package import strict
from docrelay_docx.package.parts import ROOT
from docrelay_docx.package.xml_part import DECLARATION
from docrelay_docx.wordml import sections
from docrelay_docx.wordml.document import SEPARATOR_NOTES, Document
from docrelay_docx.wordml.elements import Element, W, child, discard, duplicate, local_name, new, place
from docrelay_docx.wordml.transplant import drop_parts, references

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


def emptied(template: Document, warn: Callable[[str, str], None]) -> Document:
    """It takes over the template's package."""
    package = template.package
    if next(template.body.iter(W.drawing, W.pict), None) is not None:
        warn("TEMPLATE_BODY_LEFT_OUT", "Pictures and boxes in the template's body are left out, with its text.")
    if package.related(template.main.name, "vbaProject"):
        warn("TEMPLATE_MACROS_LEFT_OUT", "The template's macros are left out.")
    document = _with_only(template, _only_section(template, warn))
    parts = [main := document.main]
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
    blanks = (field.name for field in find_fields(document) if field.kind is Kind.PLACEHOLDER or field.shows_prompt)
    if names := list(dict.fromkeys(blanks)):
        warn("UNFILLED", f"The headers and footers have blanks, which docx_edit's fill takes: {listed(names)}.")
    return document


def _with_only(template: Document, section: Element) -> Document:
    """The main part is written anew, since lxml takes quadratic time to detach a large table."""
    old = template.main.root
    root = old.makeelement(W.document, old.attrib, old.nsmap)
    root.extend([*map(duplicate, old.iterchildren(W.background)), new(W.body, section)])
    xml = DECLARATION + etree.tostring(root, encoding="utf-8", xml_declaration=False)
    template.package.write(template.main.name, strict.to_strict(xml) if template.main.is_strict else xml)
    return Document(template.package)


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
