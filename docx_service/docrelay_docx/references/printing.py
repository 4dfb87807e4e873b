"""Exports a Word file as a PDF whose table of contents gives the PDF's own pages."""

from pathlib import Path

from docrelay.v1 import docx_layout_pb2 as pb
from docrelay_docx.editing import application
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text.replacements import Replacement
from docrelay_docx.package.parts import Package
from docrelay_docx.references.changes import Changes
from docrelay_docx.references.contents.tables import tables_in
from docrelay_docx.references.results import Results
from docrelay_docx.rendering import layout
from docrelay_docx.rendering.pages import page_numbers
from docrelay_docx.wordml.document import Document
from docrelay_runtime.cache import Source
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import warning


def export(source: Source, view: "pb.View.ValueType", folder: Path | None) -> pb.ConvertDocxResponse:
    batch = Batch(Document(Package(source.content)), {})
    lines = [
        line for table in tables_in(Results(batch.document)) for line in table.lines if line.page and line.bookmark
    ]
    bookmarks = {str(line.bookmark).casefold() for line in lines}
    pages = page_numbers(source.content, bookmarks, folder, view) if bookmarks else {}
    changes = Changes(batch)
    for line in lines:
        if line.page and (page := pages.get(str(line.bookmark).casefold())):
            changes.replace(line.paragraph, Replacement(*line.page, page, line.page))
    moved = len(list(changes.listed()))
    changes.plan()
    application.apply(batch)
    response = layout.export(batch.document.package.content(), view, folder)
    if moved:
        message = f"The table of contents gives the PDF's own pages. {moved} of them differ from the Word file's."
        response.warnings.append(warning(WarningCode.PAGE_NUMBERS_ESTIMATED, message))
    return response
