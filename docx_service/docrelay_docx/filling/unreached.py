"""Names the blanks that fill cannot reach, so that no one sends a file that still has them."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from docrelay.v1.document_pb2 import Warning
from docrelay_docx.filling.fields import PLACEHOLDER
from docrelay_docx.package.parts import ROOT
from docrelay_docx.wordml import objects
from docrelay_docx.wordml.document import Document

OTHER_PARTS = {
    "comments": "a comment",
    "chart": "a chart",
    "diagramData": "a SmartArt diagram",
    "core-properties": "the file's properties",
}
MERGE_FIELD = re.compile(r"\s*MERGEFIELD\s+\"?([^\s\"]+)", re.IGNORECASE)
MOST_NAMES = 10


def unreached(document: Document) -> list[Warning]:
    places: dict[str, dict[str, None]] = {}
    for place, text in _texts(document):
        for found in PLACEHOLDER.finditer(text):
            places.setdefault(place, {})[found[0]] = None
    warnings = [
        Warning(code="PLACEHOLDER_NOT_REACHED", message=f"fill does not reach {listed(list(names))} in {place}.")
        for place, names in places.items()
    ]
    codes = (MERGE_FIELD.match(zone.code) for paragraph in document.paragraphs for zone in paragraph.content.zones)
    if merged := list(dict.fromkeys(found[1] for found in codes if found)):
        message = f"Mail-merge fields are not filled: {listed(merged)}. replace_paragraph can put text in their place."
        warnings.append(Warning(code="MERGE_FIELD_NOT_REACHED", message=message))
    return warnings


def listed(names: list[str], most: int = MOST_NAMES) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)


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
                yield "a link's address", unquote(item.target)
            elif item.part and item.kind in OTHER_PARTS and b"{" in package.read(item.part):
                yield OTHER_PARTS[item.kind], "".join(package.xml(item.part).root.itertext())
