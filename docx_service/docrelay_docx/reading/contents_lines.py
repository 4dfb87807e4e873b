"""Tells a line in a table of contents from the clause that it lists."""

import re
from collections.abc import Mapping, Sequence

from docrelay.v1 import docx_read_pb2 as pb
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W, value
from docrelay_docx.wordml.lists.clauses import Clause

CONTENTS_STYLE = re.compile(r"toc ?\d", re.IGNORECASE)
ENDS_IN_A_PAGE_NUMBER = re.compile(r"(?:\t|\.\.|…) ?(?:\d{1,4}|[ivxl]{1,6})\s?$")


def contents_lines(document: Document, paragraphs: Sequence[pb.Paragraph], clauses: Mapping[int, Clause]) -> set[int]:
    """The indices of the numbered ones. A row of a price list also ends in a number, but its own never comes again."""
    last_uses = {clause.number: index for index, clause in clauses.items()}
    found = set()
    for index, clause in clauses.items():
        item = paragraphs[index - 1]
        style_name = value(document.styles.by_id.get(item.style), W.name) or item.style
        looks_listed = document.paragraph(index).open_fields or ENDS_IN_A_PAGE_NUMBER.search(item.text)
        if CONTENTS_STYLE.fullmatch(style_name) or (looks_listed and last_uses[clause.number] > index):
            found.add(index)
    return found
