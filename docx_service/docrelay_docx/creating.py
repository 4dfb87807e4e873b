"""Makes a new Word file."""

from docrelay.errors import DocrelayError
from docrelay.v1.docx_create_pb2 import CreateDocxRequest, CreateDocxResponse
from docrelay.v1.docx_file_pb2 import FILE_KIND_DOCX
from docrelay_docx.package.parts import MAIN_TYPES, ROOT, Package
from docrelay_docx.package.xml_part import DECLARATION
from docrelay_docx.wordml import builtin_styles
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import R, W, duplicate, new
from docrelay_docx.wordml.properties import set_properties
from docrelay_docx.wordml.runs import new_run, writable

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
    document = blank_document()
    paragraphs = []
    for position, item in enumerate(request.paragraphs):
        paragraphs.append(paragraph := new(W.p))
        try:
            if item.HasField("style"):
                paragraph.append(new(W.pPr, new(W.pStyle, val=document.styles.resolve(item.style))))
            if item.text:
                paragraph.append(new_run(writable(item.text)))
        except DocrelayError as error:
            raise DocrelayError(error.code, f"paragraphs[{position}]: {error.message}", error.details) from None
    document.body[:0] = paragraphs or [new(W.p)]
    if request.HasField("title"):
        set_properties(document.package, {"title": request.title})
    return CreateDocxResponse(file=document.package.save(request.output.kind)[0])
