"""Builds styles, lists, sections and pictures for tests of restyling, and reads back how a file looks."""

import io

import docx
from PIL import Image

from tests.support import word

STYLES = "word/styles.xml"
NORMAL = '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>'
LANDSCAPE = '<w:sectPr><w:pgSz w:w="15840" w:h="12240" w:orient="landscape"/></w:sectPr>'


def in_list(list_id, depth=0):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'


def item(text, list_id, depth=0, style=None):
    return word.p(text, style=style, properties=in_list(list_id, depth))


def heading_style(level, id=None, name=None, numbering="", look=""):
    content = f'<w:pPr>{numbering}<w:outlineLvl w:val="{level - 1}"/></w:pPr><w:rPr>{look}</w:rPr>'
    return word.style(id or f"Heading{level}", name or f"heading {level}", content)


def definition(id, *levels):
    """Each level is a format and a text."""
    content = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{name}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (name, text) in enumerate(levels)
    )
    return f'<w:abstractNum w:abstractNumId="{id}">{content}</w:abstractNum>'


def instance(id, definition_id, restart=None):
    override = f'<w:lvlOverride w:ilvl="0"><w:startOverride w:val="{restart}"/></w:lvlOverride>' if restart else ""
    return f'<w:num w:numId="{id}"><w:abstractNumId w:val="{definition_id}"/>{override}</w:num>'


def png(colour="navy", size=(300, 200)):
    Image.new("RGB", size, colour).save(content := io.BytesIO(), "png")
    return content


def labels(product, path):
    return [paragraph.get("label") for paragraph in product.paragraphs(path) if "story" not in paragraph]


def style_names(path):
    return [paragraph.style.name for paragraph in docx.Document(path).paragraphs]


def pictures(part):
    """The bytes of each picture that a python-docx part shows."""
    return [part.related_parts[link].blob for link in part.element.xpath("//a:blip/@r:embed")]
