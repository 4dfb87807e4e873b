"""Makes a new Word file."""

from pathlib import Path

from docrelay.errors import DocrelayError, invalid
from docrelay.v1.docx_create_pb2 import CreateDocxRequest, CreateDocxResponse, NewParagraph
from docrelay.v1.docx_file_pb2 import FILE_KIND_DOCX
from docrelay_docx.building import fields, headers, paragraphs
from docrelay_docx.building.blank import blank_document
from docrelay_docx.building.core_properties import set_properties
from docrelay_docx.building.properties import paragraph_properties, update_property
from docrelay_docx.building.runs import writable
from docrelay_docx.building.scripts import east_asian_language
from docrelay_docx.building.styles.adding import ensure_style
from docrelay_docx.building.widths.headings import make_room_for_numbers
from docrelay_docx.creating import templates
from docrelay_docx.editing.batch import Batch
from docrelay_docx.markdown import destination
from docrelay_docx.package.parts import Package
from docrelay_docx.references import updating
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W
from docrelay_runtime.limits import check_file_size
from docrelay_runtime.warnings import Warnings


def create(request: CreateDocxRequest, folder: Path | None = None) -> CreateDocxResponse:
    """`folder` is for LibreOffice, should page numbers be needed."""
    if request.paragraphs and request.HasField("markdown"):
        raise invalid("Give paragraphs or markdown, not both.")
    warnings = Warnings()
    if request.HasField("template"):
        template = _opened_template(request.template.content)
        table_style = destination.usual_table_style(template)
        document = templates.emptied(template, warnings)
    else:
        document, table_style = blank_document(), None
        _set_language(document, request.markdown + "".join(item.text for item in request.paragraphs))
    title = request.title if request.HasField("title") else None
    if request.HasField("markdown"):
        from docrelay_docx.markdown import blocks, parsing  # most calls need no parser

        markdown = parsing.parse(request.markdown)
        batch = Batch(document, request.pictures)
        content = blocks.convert(batch, markdown, destination.whole_body(document, table_style))
        warnings.extend(batch.warnings)
        if title is None:
            title = markdown.front_matter.get("title")
    else:
        content = [_paragraph(document, item, position) for position, item in enumerate(request.paragraphs)]
    document.body[:0] = content or [paragraphs.new_paragraph()]
    if content and request.HasField("markdown") and not request.HasField("template"):
        _number_pages(document)
    if title is not None:
        set_properties(document.package, {"title": title})
    if request.HasField("template"):
        templates.finish_running_parts(document, warnings)
        make_room_for_numbers(Document(document.package))
    if next(document.body.iter(W.instrText), None) is not None:
        warnings.extend(updating.refresh(document.package, folder))
    response = CreateDocxResponse(warnings=warnings)
    # One segment, since ranges may refer only to a request's document, and not to its template.
    response.file.segments.add(content=document.package.content(request.output.kind or FILE_KIND_DOCX))
    return response


def _set_language(document: Document, text: str) -> None:
    """For a blank document. Otherwise Word falls back on a serif font, with one language's shapes for all."""
    if language := east_asian_language(text):
        defaults = document.ensure_part("styles").root[0]
        properties = next(defaults.iter(W.rPr))
        update_property(properties, W.rFonts, eastAsia=language.font)
        update_property(properties, W.lang, eastAsia=language.tag)


def _opened_template(content: bytes) -> Document:
    try:
        check_file_size(len(content))
        return Document(Package(content))
    except DocrelayError as error:
        raise DocrelayError(error.code, f"The template: {error.message}", error.details) from None


def _paragraph(document: Document, item: NewParagraph, position: int) -> Element:
    try:
        style_id = ensure_style(document, item.style) if item.HasField("style") else None
        text = writable(item.text)
    except DocrelayError as error:
        raise DocrelayError(error.code, f"paragraphs[{position}]: {error.message}", error.details) from None
    return paragraphs.text_paragraph(document, text, paragraph_properties(style_id))


def _number_pages(document: Document) -> None:
    properties = paragraph_properties(ensure_style(document, "footer"))
    update_property(properties, W.jc, val="center")
    footer = headers.add_running_part(document, "footer")
    footer.root.append(paragraphs.new_paragraph(properties, [fields.simple_field("PAGE", "1")]))
    headers.show_everywhere(document, (W.footerReference, "default"), footer.name)
