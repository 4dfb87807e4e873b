"""docx_read's mode `properties`."""

from docrelay.v1.docx_read_pb2 import ReadDocxResponse
from docrelay_docx.editing.cleaning import survey
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml.document import Document
from docrelay_runtime.cache import Source


def list_properties(source: Source) -> ReadDocxResponse:
    document = Document(Package(source.content, editable=False))
    found = ReadDocxResponse()
    for name, value in survey.distinct([*survey.stored_traces(document.package), *survey.content_traces(document)]):
        found.properties.add(name=name, value=value)
    return found
