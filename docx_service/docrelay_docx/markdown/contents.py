"""`[TOC]`: an empty table of contents, which is given its entries once the text is in place."""

import re

from docrelay_docx.building import fields, paragraphs
from docrelay_docx.building.properties import paragraph_properties, put_numbering
from docrelay_docx.markdown.conversion import Context
from docrelay_docx.markdown.parsing import Node, plain_text, refusal
from docrelay_docx.wordml.elements import Element, W

CODE = r'TOC \o "1-3" \h \z \u'
MARKERS = ("[toc]", "[[toc]]", "[[_toc_]]")
TITLES = re.compile(
    r"(table of )?contents|inhalt(sverzeichnis)?|sommaire|table des matières|[ií]ndice|contenido|sum[aá]rio"
    r"|inhoud(sopgave)?|содержание|目录|目次",
    re.IGNORECASE,
)


def is_marker(node: Node | None) -> bool:
    return node is not None and node.type == "paragraph" and node.children[0].content.lower() in MARKERS


def empty_table(at: Context, marker: Node) -> Element:
    if not at.destination.takes_page_breaks:
        raise refusal(marker, "[TOC] must stand in the body, not in a cell, box, note, header or footer.")
    properties = paragraph_properties(at.conversion.style("toc 1"))
    return paragraphs.new_paragraph(properties, [*fields.field_start(CODE), fields.field_mark("end")])


def title_properties(at: Context, heading: Node) -> Element | None:
    """For a heading such as "Contents" just above the table, which is neither listed in it nor numbered."""
    if not TITLES.fullmatch(plain_text(heading).strip()) or not is_marker(heading.next_sibling):
        return None
    style_id = at.conversion.style("TOC Heading")
    properties = paragraph_properties(style_id)
    if at.destination.document.styles.inherited(style_id, W.pPr, W.numPr) is not None:
        put_numbering(properties, "0")
    return properties
