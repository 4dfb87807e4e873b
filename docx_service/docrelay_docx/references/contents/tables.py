"""A table of contents as it stands: its lines, and the heading that each leads to."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from docrelay_docx.references.fields import Field
from docrelay_docx.references.results import Results
from docrelay_docx.wordml import codes
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import W, value
from docrelay_docx.wordml.text.content import Zone

LEVEL_IN_NAME = re.compile(r"toc ?([1-9])", re.IGNORECASE)
PAGE = r"(\d+|[ivxlc]+|[IVXLC]+|\?)\s*$"


class Line(NamedTuple):
    """A paragraph of a table. The offsets are of its text: the entry's words, then its page number."""

    paragraph: Paragraph
    start: int
    words_end: int
    page: tuple[int, int] | None
    bookmark: str | None

    @property
    def words(self) -> str:
        return self.paragraph.text[self.start : self.words_end]

    @property
    def is_entry(self) -> bool:
        return bool(self.words.strip())

    @property
    def level(self) -> int | None:
        """None if its style does not say."""
        style = self.paragraph.document.styles.by_id.get(self.paragraph.style_id)
        found = LEVEL_IN_NAME.fullmatch(value(style, W.name) or self.paragraph.style_id)
        return int(found[1]) if found else None


@dataclass(eq=False)
class Table:
    field: Field
    lines: list[Line]  # from the paragraph in which the field begins to that in which it ends

    @property
    def page_separator(self) -> str:
        return self.field.code.switches.get("p") or "\t"


def tables_in(results: Results) -> list[Table]:
    tables = []
    for field in results.fields:
        if field.code.kind == "TOC":
            table = Table(field, [])
            table.lines += (_line(table, paragraph, zone) for paragraph, zone in _stretches(field))
            tables.append(table)
    return tables


def paragraphs_of(tables: list[Table]) -> set[Paragraph]:
    """Those that hold entries. A table's first and last paragraph may instead hold other text."""
    return {line.paragraph for table in tables for line in table.lines if line.is_entry}


def _stretches(field: Field) -> list[tuple[Paragraph, Zone]]:
    """The field's part of each paragraph."""
    first = field.paragraph
    stretches = [(first, field.zone)]
    if field.zone.whole:
        return stretches
    last_mark = first.document.walk.fields[field.opening].marks[-1]
    if last_mark.get(W.fldCharType) != "end":
        return stretches
    last = next(last_mark.iterancestors(W.p), None)
    for paragraph in first.document.paragraphs[first.index :]:
        if paragraph.surroundings.box is first.surroundings.box and paragraph.open_fields and paragraph.content.zones:
            stretches.append((paragraph, paragraph.content.zones[len(first.open_fields)]))
        if paragraph.element is last:
            break
    return stretches


def _line(table: Table, paragraph: Paragraph, stretch: Zone) -> Line:
    bookmark, page = None, None
    for zone in paragraph.content.zones:
        code = codes.parse(zone.code)
        if not stretch.start <= zone.start < zone.end <= stretch.end:
            continue
        if code.kind == "PAGEREF":
            bookmark, page = code.target, (zone.start, zone.end)
        elif code.kind == "HYPERLINK" and "l" in code.switches:
            bookmark = code.target
        elif zone.element is not None:
            bookmark = zone.element.get(W.anchor, bookmark)
    text = paragraph.text[: stretch.end]
    if page is None and (typed := re.search(re.escape(table.page_separator) + PAGE, text)):
        page = typed.span(1)
    words = text[: page[0]].removesuffix(table.page_separator) if page else text
    return Line(paragraph, stretch.start, len(words), page, bookmark)
