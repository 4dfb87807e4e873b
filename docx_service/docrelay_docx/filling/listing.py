"""docx_read's mode `fields`."""

from collections import Counter

from docrelay.v1.docx_fill_pb2 import FormFields
from docrelay_docx.filling.fields import Kind, find_fields
from docrelay_docx.filling.unreached import unreached
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W, value
from docrelay_runtime.cache import Source


def list_fields(source: Source) -> FormFields:
    document = Document(Package(source.content, editable=False))
    fields, listed = find_fields(document), FormFields(warnings=unreached(document))
    uses = Counter(field.name for field in fields)
    for field in fields:
        item = listed.fields.add(
            index=field.index, name=field.name, type=field.kind, value=field.value, options=list(field.options)
        )
        if (title := value(field.node, W.sdtPr, W.alias)) and title != field.names[0]:
            item.title = title
        if field.shows_prompt and field.kind is not Kind.SECTION and field.text.strip():
            item.prompt = field.text
        if field.id and uses[field.name] > 1:
            item.id = field.id
    return listed
