"""Names the content of a Word file that has no paragraphs for us to read or edit."""

from collections import Counter

from docrelay.v1.document_pb2 import Warning
from docrelay_docx.wordml.document import Document

UNREAD_PARTS = {
    "aFChunk": (
        "ALT_CHUNK_NOT_READ",
        "imported chunks (altChunk), which become text once Word opens and saves the file",
    ),
    "subDocument": ("SUBDOCUMENT_NOT_READ", "subdocuments, which are separate files"),
    "chart": ("CHART_NOT_READ", "charts"),
    "chartEx": ("CHART_NOT_READ", "charts"),
    "diagramData": ("DIAGRAM_NOT_READ", "SmartArt diagrams"),
    "oleObject": ("OBJECT_NOT_READ", "embedded objects"),
    "package": ("OBJECT_NOT_READ", "embedded objects"),
}
STORY_KINDS = ("header", "footer", "footnotes", "endnotes")


def unread_content(document: Document) -> list[Warning]:
    relationships = [item for _, part in document.stories for item in document.package.relationships(part.name)]
    counts = Counter(UNREAD_PARTS[item.kind] for item in relationships if item.kind in UNREAD_PARTS)
    warnings = [
        Warning(code=code, message=f"Neither read nor edited: the text inside {what} ({count}).")
        for (code, what), count in counts.items()
    ]
    warnings += [
        Warning(
            code="PART_MISSING", message=f"The file names a {item.kind} part, {item.target}, that it does not hold."
        )
        for item in relationships
        if item.kind in STORY_KINDS and not item.part
    ]
    return warnings
