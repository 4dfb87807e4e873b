"""The way in to field extraction: a PDF and a schema give values, each with its evidence."""

from collections.abc import Mapping

from docrelay.v1 import fields_pb2 as pb
from docrelay_pdf.fields.finder import Finder
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.loading import load_pages
from docrelay_pdf.fields.reply import Reply
from docrelay_pdf.fields.roles.einvoice import embedded_values
from docrelay_pdf.fields.roles.own_numbers import start_of_next_document
from docrelay_pdf.fields.schema import json_schema
from docrelay_pdf.fields.schema.field import Field
from docrelay_pdf.page.reader import OcrPage
from docrelay_runtime.cache import Source
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings


def extract(source: Source, schema_json: bytes, ocr_pages: Mapping[int, OcrPage | None]) -> pb.ExtractFieldsResponse:
    schema = json_schema.load(schema_json)
    root = Field(schema, "", schema.root)
    warnings = Warnings()
    warnings.extend(schema.warnings)
    whole = Printed(load_pages(source, ocr_pages, warnings))
    printed = _first_document(whole, warnings)
    finder = Finder(printed, list(root.leaves()), embedded_values(source, warnings))
    response = Reply(printed, finder, warnings).fill(root)
    response.text_length = len("\n".join(phrase.text for phrase in whole.phrases))
    return response


def _first_document(printed: Printed, warnings: Warnings) -> Printed:
    second = start_of_next_document(printed)
    if not second:
        return printed
    message = f"Page {second} starts a document with another number. Only the pages before it were used."
    warnings.add(WarningCode.SEVERAL_DOCUMENTS, message, page=second)
    return Printed([page for page in printed.pages if page.number < second])
