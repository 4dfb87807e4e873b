"""What a tagged file says its headings and tables are."""

import re
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay_pdf.engines.model import Tag
from docrelay_pdf.engines.strings import pdfium_string

HEADING_ROLE = re.compile(r"H([1-6])|Title")
MOST_ELEMENTS = 50_000
UNTAGGED = Tag()


def tags(page: pypdfium2.PdfPage) -> dict[int, Tag]:
    tree = pdfium.FPDF_StructTree_GetForPage(page)
    if not tree:
        return {}
    try:
        roots = range(pdfium.FPDF_StructTree_CountChildren(tree))
        return _tags_under([pdfium.FPDF_StructTree_GetChildAtIndex(tree, index) for index in roots])
    finally:
        pdfium.FPDF_StructTree_Close(tree)


def _tags_under(roots: list[Any]) -> dict[int, Tag]:
    found = {}
    pending = [(root, UNTAGGED) for root in roots if root]
    for number in range(1, MOST_ELEMENTS):
        if not pending:
            break
        element, tag = pending.pop()
        role = pdfium_string(pdfium.FPDF_StructElement_GetType, element)
        if heading := HEADING_ROLE.fullmatch(role):
            tag = tag._replace(heading_level=int(heading[1] or 1))
        elif role == "Table":
            tag = tag._replace(table=number)
        for index in range(pdfium.FPDF_StructElement_CountChildren(element)):
            if child := pdfium.FPDF_StructElement_GetChildAtIndex(element, index):
                pending.append((child, tag))
            elif tag != UNTAGGED:
                found[pdfium.FPDF_StructElement_GetChildMarkedContentID(element, index)] = tag
    found.pop(-1, None)  # a child that is no marked content
    return found
