"""Cuts a later file's text loose from what only the first file brings: its data, properties and building blocks."""

import re

from docrelay_docx.building.copying.field_codes import fields_matching
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W15, Element, W, detach, value

PROPERTY_FIELD = re.compile(
    r"\s*(TITLE|SUBJECT|AUTHOR|KEYWORDS|COMMENTS|DOCPROPERTY|DOCVARIABLE|CREATEDATE|CITATION|BIBLIOGRAPHY)\b",
    re.IGNORECASE,
)


class Ties:
    def __init__(self, first: Document) -> None:
        glossary = first.part("glossaryDocument")
        blocks = glossary.root.iter(W.docPartPr) if glossary else ()
        self._building_blocks = {value(block, W.name) for block in blocks}

    def cut(self, roots: list[Element]) -> bool:
        """Says whether anything was bound. Left so, every letter would show the first one's values in Word."""
        bindings = [item for root in roots for item in root.iter(W.dataBinding, W15.dataBinding)]
        prompts = [item for root in roots for item in root.iterfind(f".//{W.sdtPr}/{W.placeholder}")]
        lost_prompts = [item for item in prompts if value(item, W.docPart) not in self._building_blocks]
        web_divisions = [item for root in roots for item in root.iter(W.divId)]
        for item in (*bindings, *lost_prompts, *web_divisions):
            detach(item)
        fields = [field for root in roots for field in fields_matching(root, PROPERTY_FIELD)]
        for field in fields:
            field.set(W.fldLock, "1")
        return bool(bindings or fields)
