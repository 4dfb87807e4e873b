"""Builds small Word files from XML, and looks inside the ones that the product writes."""

import io
import zipfile
import zlib
from xml.sax.saxutils import escape

from lxml import etree

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PREFIXES = {
    "w": W,
    "r": RELATIONSHIP,
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "wp": "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "pic": "http://schemas.openxmlformats.org/drawingml/2006/picture",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "w14": "http://schemas.microsoft.com/office/word/2010/wordml",
    "w15": "http://schemas.microsoft.com/office/word/2012/wordml",
    "v": "urn:schemas-microsoft-com:vml",
}
NAMESPACES = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in PREFIXES.items()) + ' mc:Ignorable="w14 w15"'
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
PART_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
ROOT_NAMES = {"header": "hdr", "footer": "ftr"}
MAIN = "word/document.xml"


def run(text, properties=""):
    formatting = f"<w:rPr>{properties}</w:rPr>" if properties else ""
    return f'<w:r>{formatting}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def _inline(items):
    return "".join(item if item.startswith(("<w:", "<m:", "<mc:")) else run(item) for item in items)


def p(*items, style=None, properties=""):
    """Each item is XML, or plain text for a run of its own."""
    properties = (f'<w:pStyle w:val="{style}"/>' if style else "") + properties
    return f"<w:p>{f'<w:pPr>{properties}</w:pPr>' if properties else ''}{_inline(items)}</w:p>"


def table(*rows):
    """Each row is a list of cells; each cell is a `cell`, XML blocks, or plain text."""

    def cell(content):
        if content.startswith("<w:tc>"):
            return content
        return f"<w:tc>{content if content.startswith('<w:') else p(content)}</w:tc>"

    grid = '<w:gridCol w:w="2000"/>' * max(map(len, rows))
    body = "".join(f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in rows)
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{body}</w:tbl>"


def field_mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field_start(code):
    instruction = f'<w:r><w:instrText xml:space="preserve"> {code} </w:instrText></w:r>'
    return field_mark("begin") + instruction + field_mark("separate")


def field(code, result):
    return field_start(code) + run(result) + field_mark("end")


def bookmark(name, *items):
    id = zlib.crc32(name.encode()) % 100_000
    return f'<w:bookmarkStart w:id="{id}" w:name="{name}"/>{_inline(items)}<w:bookmarkEnd w:id="{id}"/>'


def link(*items):
    return f'<w:hyperlink w:anchor="top">{_inline(items)}</w:hyperlink>'


def control(*items, properties=""):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{_inline(items)}</w:sdtContent></w:sdt>"


def inserted(*items, author="Other", id=901):
    return f'<w:ins w:id="{id}" w:author="{author}" w:date="2024-01-01T00:00:00Z">{_inline(items)}</w:ins>'


def deleted(text, author="Other", id=902):
    struck = f'<w:r><w:delText xml:space="preserve">{escape(text)}</w:delText></w:r>'
    return f'<w:del w:id="{id}" w:author="{author}" w:date="2024-01-01T00:00:00Z">{struck}</w:del>'


def mark(kind, content="", author="Other", id=903):
    """Any tracked change's element."""
    return f'<w:{kind} w:id="{id}" w:author="{author}" w:date="2024-01-01T00:00:00Z">{content}</w:{kind}>'


def level(depth, text, format="decimal", start=1, extra=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{format}"/>{extra}'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
    )


def numbering(id, *levels):
    """A list definition, and a list of the same id."""
    return f'<w:abstractNum w:abstractNumId="{id}">{"".join(levels)}</w:abstractNum>' + list_of(id, id)


def list_of(definition, id, overrides=""):
    return f'<w:num w:numId="{id}"><w:abstractNumId w:val="{definition}"/>{overrides}</w:num>'


def numbered(id, depth=0):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{id}"/></w:numPr>'


def cell(content, properties):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content if content.startswith('<w:') else p(content)}</w:tc>"


def _drawing(id, uri, content, alt=""):
    return (
        f'<w:drawing><wp:inline><wp:extent cx="1800000" cy="600000"/><wp:docPr id="{id}" name="Object" descr="{alt}"/>'
        f'<a:graphic><a:graphicData uri="{uri}">{content}</a:graphicData></a:graphic></wp:inline></w:drawing>'
    )


def picture(alt="A chart", id=2):
    content = (
        '<pic:pic><pic:nvPicPr><pic:cNvPr id="0" name="p"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill/><pic:spPr/>'
    )
    return f"<w:r>{_drawing(id, PREFIXES['pic'], content + '</pic:pic>', alt)}</w:r>"


def text_box(*paragraphs, id=1):
    """With the fallback copy that Word writes."""
    content = f"<w:txbxContent>{''.join(paragraphs)}</w:txbxContent>"
    shape = f'<wps:wsp><wps:cNvSpPr txBox="1"/><wps:spPr/><wps:txbx>{content}</wps:txbx><wps:bodyPr/></wps:wsp>'
    return (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="wps">{_drawing(id, PREFIXES["wps"], shape)}</mc:Choice>'
        f"<mc:Fallback><w:pict><v:rect><v:textbox>{content}</v:textbox></v:rect></w:pict></mc:Fallback>"
        "</mc:AlternateContent></w:r>"
    )


def note_reference(id=1):
    return f'<w:r><w:footnoteReference w:id="{id}"/></w:r>'


def footnote(*items, id=1):
    return f'<w:footnote w:id="{id}">{p("<w:r><w:footnoteRef/></w:r>", *items)}</w:footnote>'


def style(id, name, content="", kind="paragraph"):
    return f'<w:style w:type="{kind}" w:styleId="{id}"><w:name w:val="{name}"/>{content}</w:style>'


def _relationships(items):
    listed = "".join(f'<Relationship Id="{id}" Type="{RELATIONSHIP}/{kind}" Target="{to}"/>' for id, kind, to in items)
    return (
        f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{listed}</Relationships>'
    )


def parts(*blocks, main=MAIN, others=None, **related):
    """A file's parts by name. `related` gives the content of styles, header, footnotes and so on.

    `others` maps a part's name under word/ to its relationship kind and content.
    """
    references = "".join(
        f'<w:{kind}Reference w:type="default" r:id="{kind}"/>' for kind in ROOT_NAMES if kind in related
    )
    section = f"<w:sectPr>{references}</w:sectPr>" if references else "<w:sectPr/>"
    body = f"<w:body>{''.join(blocks)}{section}</w:body>"
    types = {main: "document.main"} | {f"word/{kind}.xml": kind for kind in related}
    overrides = "".join(f'<Override PartName="/{n}" ContentType="{PART_TYPE.format(t)}"/>' for n, t in types.items())
    others = others or {}
    links = [(kind, kind, f"{kind}.xml") for kind in related] + [(kind, kind, n) for n, (kind, _) in others.items()]
    found = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>',
        "_rels/.rels": _relationships([("rId1", "officeDocument", main)]),
        main: f"{DECLARATION}<w:document {NAMESPACES}>{body}</w:document>",
        f"word/_rels/{main.rpartition('/')[2]}.rels": _relationships(links),
    }
    for kind, content in related.items():
        root = ROOT_NAMES.get(kind, kind)
        found[f"word/{kind}.xml"] = f"{DECLARATION}<w:{root} {NAMESPACES}>{content}</w:{root}>"
    return found | {f"word/{name}": content for name, (_, content) in others.items()}


def zipped(named_parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in named_parts.items():
            archive.writestr(zipfile.ZipInfo(name, (2020, 1, 1, 0, 0, 0)), part, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def write(path, *blocks, **options):
    path.write_bytes(zipped(parts(*blocks, **options)))
    return path


def part(path, name=MAIN):
    with zipfile.ZipFile(path) as archive:
        return archive.read(name)


def find(path, xpath, name=MAIN):
    return etree.fromstring(part(path, name)).xpath(xpath, namespaces=PREFIXES)
