"""Names the content of a Word file that has no paragraphs for us to read or edit."""

from collections import Counter

from docrelay_docx.wordml.document import STORIES, Document
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings

CODES_BY_PART = {
    "aFChunk": WarningCode.ALT_CHUNK_NOT_READ,
    "subDocument": WarningCode.SUBDOCUMENT_NOT_READ,
    "chart": WarningCode.CHART_NOT_READ,
    "chartEx": WarningCode.CHART_NOT_READ,
    "diagramData": WarningCode.DIAGRAM_NOT_READ,
    "oleObject": WarningCode.OBJECT_NOT_READ,
    "package": WarningCode.OBJECT_NOT_READ,
}
DESCRIPTIONS = {
    WarningCode.ALT_CHUNK_NOT_READ: "imported chunks (altChunk), which become text once Word opens and saves the file",
    WarningCode.SUBDOCUMENT_NOT_READ: "subdocuments, which are separate files",
    WarningCode.CHART_NOT_READ: "charts",
    WarningCode.DIAGRAM_NOT_READ: "SmartArt diagrams",
    WarningCode.OBJECT_NOT_READ: "embedded objects",
}


def unread_content(document: Document) -> Warnings:
    relationships = [item for _, part in document.stories for item in document.package.relationships(part.name)]
    counts = Counter(CODES_BY_PART[item.kind] for item in relationships if item.kind in CODES_BY_PART)
    warnings = Warnings()
    for code, count in counts.items():
        warnings.add(code, f"Neither read nor edited: the text inside {DESCRIPTIONS[code]} ({count}).")
    for item in relationships:
        if item.kind in STORIES and not item.part:
            message = f"The file names a {item.kind} part, {item.target}, that it does not hold."
            warnings.add(WarningCode.PART_MISSING, message)
    return warnings
