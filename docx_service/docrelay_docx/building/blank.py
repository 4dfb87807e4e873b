"""The document that a new file starts from."""

from lxml import etree

from docrelay.v1.docx_file_pb2 import FILE_KIND_DOCX
from docrelay_docx.building.styles import builtin
from docrelay_docx.building.styles.adding import ensure_style
from docrelay_docx.package import strict
from docrelay_docx.package.parts import MAIN_TYPES, ROOT, Package
from docrelay_docx.package.xml_part import DECLARATION
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, R, W, duplicate, new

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
    document.ensure_part("styles").root.extend(map(duplicate, builtin.definitions().iter(W.docDefaults)))
    for name in STARTING_STYLES:
        ensure_style(document, name)
    document.ensure_part("settings").root.append(new(W.compat, new(W.compatSetting, **CURRENT_WORD)))
    return document


def with_empty_body(document: Document, section: Element) -> Document:
    """It takes over the package. The main part is written anew, since lxml takes quadratic time to detach a table."""
    old = document.main.root
    root = old.makeelement(W.document, old.attrib, old.nsmap)
    root.extend(map(duplicate, old.iterchildren(W.background)))
    root.append(new(W.body, section))
    xml = DECLARATION + etree.tostring(root, encoding="utf-8", xml_declaration=False)
    document.package.write(document.main.name, strict.to_strict(xml) if document.main.is_strict else xml)
    return Document(document.package)
