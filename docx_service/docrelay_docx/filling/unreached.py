"""Names the blanks that fill cannot reach, so that no one sends a file that still has them."""

from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from docrelay_docx.filling import merge_fields
from docrelay_docx.filling.blanks import IN_BRACES, PLACEHOLDER, Form
from docrelay_docx.filling.fields import Field
from docrelay_docx.filling.tags import REGION_NAME, TAG
from docrelay_docx.package.parts import ROOT
from docrelay_docx.wordml import objects
from docrelay_docx.wordml.document import Document
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, listed, shortened

OTHER_PARTS = {
    "comments": "a comment",
    "chart": "a chart",
    "diagramData": "a SmartArt diagram",
    "core-properties": "the file's properties",
}
IN_AN_ADDRESS = "a link's address"
MOST_NAMES = 10


def unreached(document: Document, left: Iterable[Field]) -> Warnings:
    """`left` holds the fields that stay as they are."""
    warnings = Warnings()
    placeholders: dict[str, dict[str, None]] = {}
    for place, text in _texts(document):
        in_braces = IN_BRACES.finditer(text) if place == IN_AN_ADDRESS else ()
        for found in (*PLACEHOLDER.finditer(text), *in_braces):
            placeholders.setdefault(place, {})[found[0]] = None
    for place, names in placeholders.items():
        message = f"fill does not reach {listed(names, MOST_NAMES)} in {place}."
        warnings.add(WarningCode.PLACEHOLDER_NOT_REACHED, message)
    if merged := listed(dict.fromkeys(_merge_fields(document)), MOST_NAMES):
        message = f"fill does not reach mail-merge fields within another's code or over several paragraphs: {merged}."
        warnings.add(WarningCode.MERGE_FIELD_NOT_REACHED, message)
    if tags := listed(dict.fromkeys(_tags(document)), MOST_NAMES):
        message = f"fill runs no conditions or loops, so these tags stay, with all that lies between them: {tags}."
        warnings.add(WarningCode.TAG_NOT_RUN, message)
    if options := dict.fromkeys(field.index for field in left if field.blank and field.blank.form is Form.OPTION):
        message = f"Paragraphs {listed(options)} have words in brackets that look like options or notes, not blanks."
        warnings.add(WarningCode.BRACKETS_LEFT, f"{message} fill takes those words as a name.")
    return warnings


def _merge_fields(document: Document) -> Iterator[str]:
    for paragraph in document.paragraphs:
        for zone, is_reached in merge_fields.zones_of(paragraph.content):
            if not is_reached:
                yield merge_fields.name_in(zone.code)


def _tags(document: Document) -> Iterator[str]:
    for paragraph in document.paragraphs:
        names = (merge_fields.name_in(zone.code) for zone in paragraph.content.zones)
        for tag in (*TAG.findall(paragraph.text), *filter(REGION_NAME.match, names)):
            yield f"{shortened(tag)} (paragraph {paragraph.index})"


def _texts(document: Document) -> Iterator[tuple[str, str]]:
    for paragraph in document.paragraphs:
        content = paragraph.content
        yield "hidden text", content.hidden
        yield from (("a field's code", zone.code) for zone in content.zones)
        yield from (("an equation", piece.text) for piece in content.pieces if piece.is_computed)
        yield from (("alt text or WordArt", objects.alt_text(item)) for item in content.objects)
    package = document.package
    for source in (ROOT, *(part.name for _, part in document.stories)):
        for item in package.relationships(source):
            if item.external:
                yield IN_AN_ADDRESS, unquote(item.target)
            elif item.part and item.kind in OTHER_PARTS and b"{" in package.read(item.part):
                yield OTHER_PARTS[item.kind], "".join(package.xml(item.part).root.itertext())
