"""docx_read's mode `fields`."""

from collections import Counter

from docrelay.v1.docx_fill_pb2 import FormFields
from docrelay_docx.filling.blanks import Blank
from docrelay_docx.filling.fields import LONGEST_PROMPT_AS_NAME, Field, Kind, find_fields
from docrelay_docx.filling.unreached import unreached
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W, value
from docrelay_runtime.cache import Source
from docrelay_runtime.search.snippets import snippet

CONTEXT_CHARS = 30


def list_fields(source: Source) -> FormFields:
    document = Document(Package(source.content, editable=False))
    found = find_fields(document)
    fields = [field for field in found if field.is_listed]
    listed = FormFields(warnings=unreached(document, found))
    uses = Counter(field.name for field in fields)
    for field in fields:
        item = listed.fields.add(
            index=field.index, name=field.name, type=field.kind, value=field.value, options=list(field.options)
        )
        if (title := value(field.node, W.sdtPr, W.alias)) and title != field.names[0]:
            item.title = title
        if field.shows_prompt and field.kind is not Kind.SECTION and field.text.strip():
            item.prompt = field.text
        if field.blank and field.name == field.id:
            item.prompt = _words_around(field, field.blank)
        if field.blank or uses[field.name] > 1:
            item.id = field.id
    return listed


def _words_around(field: Field, blank: Blank) -> str:
    """What tells a blank that has no name from the others."""
    if blank.label:
        return snippet(blank.label, 0, LONGEST_PROMPT_AS_NAME, context=0)
    return snippet(field.paragraphs[0].text, *blank.span, context=CONTEXT_CHARS)
