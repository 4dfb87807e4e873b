"""Makes a new Word file."""

from docrelay import segments
from docrelay.errors import DocrelayError, invalid
from docrelay.v1.docx_create_pb2 import CreateDocxRequest, CreateDocxResponse, NewParagraph
from docrelay.v1.docx_file_pb2 import FILE_KIND_DOCX
from docrelay_docx import templates
from docrelay_docx.editing.batch import Batch
from docrelay_docx.markdown import destination
from docrelay_docx.package.parts import MAIN_TYPES, ROOT, WORD_PART_TYPE, Package
from docrelay_docx.package.xml_part import DECLARATION
from docrelay_docx.wordml import builtin_styles, sections
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, R, W, duplicate, ensure, new
from docrelay_docx.wordml.properties import set_properties
from docrelay_docx.wordml.runs import writable
from docrelay_docx.wordml.scripts import Script, east_asian_language
from docrelay_runtime.limits import check_file_size

A4_SECTION = """<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" \
w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>"""
EMPTY_BODY = f'<w:document xmlns:w="{W.URI}" xmlns:r="{R.URI}"><w:body>{A4_SECTION}</w:body></w:document>'
STARTING_STYLES = ("Normal", "Title", "Heading1", "Heading2", "Heading3")
# Without this, Word opens the file in compatibility mode.
CURRENT_WORD = {"name": "compatibilityMode", "uri": "http://schemas.microsoft.com/office/word", "val": 15}


def blank_document() -> Document:
    """A document with our styles, an A4 page and no paragraph."""
    package = Package(None)
    main = DECLARATION + EMPTY_BODY.encode()
    package.add_related(ROOT, "officeDocument", "word/document.xml", main, MAIN_TYPES[FILE_KIND_DOCX])
    document = Document(package)
    document.ensure_part("styles").root.extend(map(duplicate, builtin_styles.definitions().iter(W.docDefaults)))
    for name in STARTING_STYLES:
        document.styles.resolve(name)
    document.ensure_part("settings").root.append(new(W.compat, new(W.compatSetting, **CURRENT_WORD)))
    return document


def create(request: CreateDocxRequest) -> CreateDocxResponse:
    if request.paragraphs and request.HasField("markdown"):
        raise invalid("Give paragraphs or markdown, not both.")
    response = CreateDocxResponse()

    def warn(code: str, message: str) -> None:
        response.warnings.add(code=code, message=message)

    if request.HasField("template"):
        template = _opened_template(request.template.content)
        table_style = destination.usual_table_style(template)
        document = templates.emptied(template, warn)
    else:
        document, table_style = blank_document(), None
        _set_language(document, request.markdown + "".join(item.text for item in request.paragraphs))
    title = request.title if request.HasField("title") else None
    if request.HasField("markdown"):
        from docrelay_docx.markdown import blocks, parsing  # most calls need no parser

        markdown = parsing.parse(request.markdown)
        batch = Batch(document, request.pictures)
        content = blocks.convert(batch, markdown, destination.whole_body(document, table_style))
        response.warnings.extend(batch.warnings)
        title = markdown.front_matter.get("title") if title is None else title
        if content and not request.HasField("template"):
            _number_pages(document)
    else:
        content = [_paragraph(document, item, position) for position, item in enumerate(request.paragraphs)]
    document.body[:0] = content or [new(W.p)]
    if title is not None:
        set_properties(document.package, {"title": title})
    file, _ = document.package.save(request.output.kind or FILE_KIND_DOCX)
    # One segment, since ranges may refer only to a request's document, and not to its template.
    response.file.segments.add(content=segments.join(file.segments, request.template.content))
    return response


def _set_language(document: Document, text: str) -> None:
    """For a blank document. Otherwise Word falls back on a serif font, with one language's shapes for all."""
    if language := east_asian_language(text):
        defaults = document.ensure_part("styles").root[0]
        properties = next(defaults.iter(W.rPr))
        ensure(properties, W.rFonts).set(W.eastAsia, language.font)
        ensure(properties, W.lang).set(W.eastAsia, language.tag)


def _opened_template(content: bytes) -> Document:
    try:
        check_file_size(len(content))
        return Document(Package(content))
    except DocrelayError as error:
        raise DocrelayError(error.code, f"The template: {error.message}", error.details) from None


def _paragraph(document: Document, item: NewParagraph, position: int) -> Element:
    try:
        style = [new(W.pStyle, val=document.styles.resolve(item.style))] if item.HasField("style") else []
        script = Script.of(text := writable(item.text))
    except DocrelayError as error:
        raise DocrelayError(error.code, f"paragraphs[{position}]: {error.message}", error.details) from None
    return script.paragraph(new(W.pPr, *style), script.runs(text, new(W.rPr)) if text else [])


def _number_pages(document: Document) -> None:
    properties = f'<w:pPr><w:pStyle w:val="{document.styles.resolve("footer")}"/><w:jc w:val="center"/></w:pPr>'
    number = '<w:fldSimple w:instr=" PAGE "><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    footer = DECLARATION + f'<w:ftr xmlns:w="{W.URI}"><w:p>{properties}{number}</w:p></w:ftr>'.encode()
    name = document.package.add("word/footer1.xml", footer, WORD_PART_TYPE.format("footer"))
    sections.show_everywhere(document, (W.footerReference, "default"), name)
