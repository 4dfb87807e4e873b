"""What a tagged file says its headings and tables are."""

import re
from collections import defaultdict

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay_pdf.characters import pdfium_string
from docrelay_pdf.layout.model import Word

HEADING_ROLE = re.compile(r"H([1-6])|Title")
MOST_ELEMENTS = 50_000


def apply_tags(page: pypdfium2.PdfPage, words: list[Word]) -> None:
    marked = defaultdict(list)
    for word in words:
        if word.mark >= 0:
            marked[word.mark].append(word)
    if not marked or not (tree := pdfium.FPDF_StructTree_GetForPage(page)):
        return
    try:
        roots = range(pdfium.FPDF_StructTree_CountChildren(tree))
        pending = [(pdfium.FPDF_StructTree_GetChildAtIndex(tree, index), 0, 0) for index in roots]
        for number in range(1, MOST_ELEMENTS):
            if not pending:
                break
            element, level, table = pending.pop()
            if not element:
                continue
            role = pdfium_string(pdfium.FPDF_StructElement_GetType, element)
            if heading := HEADING_ROLE.fullmatch(role):
                level = int(heading[1] or 1)
            table = number if role == "Table" else table
            for index in range(pdfium.FPDF_StructElement_CountChildren(element)):
                if child := pdfium.FPDF_StructElement_GetChildAtIndex(element, index):
                    pending.append((child, level, table))
                elif level or table:
                    for word in marked.get(pdfium.FPDF_StructElement_GetChildMarkedContentID(element, index), ()):
                        word.tagged_level, word.tagged_table = level, table
    finally:
        pdfium.FPDF_StructTree_Close(tree)
