"""Builds the lines of a table of contents, in the look of those that it has."""

from collections.abc import Sequence

from docrelay_docx.building import fields, links, paragraphs, runs
from docrelay_docx.building.properties import paragraph_properties, put_tab_stops, tab_stop
from docrelay_docx.building.styles.adding import ensure_style
from docrelay_docx.editing.text import looks
from docrelay_docx.references.contents.entries import Entry
from docrelay_docx.references.contents.tables import Line, Table
from docrelay_docx.wordml import dialects, tab_stops
from docrelay_docx.wordml.elements import Element, W, parent_of, value
from docrelay_docx.wordml.measures import twips
from docrelay_docx.wordml.sections import sections

# The room for a heading's number, in twips: a gap, and a share for each character.
NUMBER_GAP = 220
NUMBER_CHARACTER = 110
RIGHT_STOPS = ("right", "end")


class LineBuilder:
    def __init__(self, table: Table, entries: Sequence[Entry]) -> None:
        self._table = table
        self._document = table.field.paragraph.document
        switches = table.field.code.switches
        self._lists_captions = "c" in switches or "a" in switches
        self._has_links = "h" in switches
        self._models: dict[tuple[int, bool], Line] = {}
        for line in table.lines:
            if line.is_entry and (line.page or line.bookmark or line.level):  # not "No entries found"
                self._models.setdefault((line.level or 1, "\t" in line.words), line)
        self._longest_numbers: dict[int, int] = {}
        for entry in entries:
            longest = self._longest_numbers.get(entry.level, 0)
            self._longest_numbers[entry.level] = max(longest, entry.words.find("\t"))
        section = dict(sections.with_sections(self._document)).get(table.field.paragraph)
        self._width = sections.column_width(sections.main_section(self._document) if section is None else section)

    def line(self, entry: Entry, bookmark: str, page: str) -> Element:
        is_numbered = "\t" in entry.words
        model = self._models.get((entry.level, is_numbered)) or self._models.get((entry.level, not is_numbered))
        if model:
            properties = looks.continued_properties(model.paragraph.element)
        else:
            style = "table of figures" if self._lists_captions else f"toc {entry.level}"
            properties = paragraph_properties(ensure_style(self._document, style))
        content = self._content(entry, bookmark, page, properties, model)
        if self._has_links:
            link = links.internal_link(bookmark)
            link.extend(content)
            content = [link]
        paragraph = paragraphs.new_paragraph(properties, content)
        self._set_tab_stops(paragraph, entry, model)
        dialects.spell_for(self._document.package, paragraph)
        return paragraph

    def _content(
        self, entry: Entry, bookmark: str, page: str, properties: Element, model: Line | None
    ) -> list[Element]:
        script = paragraphs.take_direction(self._document, properties, entry.words)
        font = page_font = None
        if model:
            font = _font_at(model, model.words_end - 1)
            page_font = _font_at(model, model.page[0]) if model.page else font
        number, tab, title = entry.words.rpartition("\t")
        content = [*runs.text_runs(number, font, script), *runs.text_runs(tab, page_font, script)]
        content += runs.text_runs(title, font, script)
        if entry.has_page:
            content += runs.text_runs(self._table.page_separator, page_font, script)
            content += fields.field(f"PAGEREF {bookmark} \\h", page, page_font)
        return content

    def _set_tab_stops(self, paragraph: Element, entry: Entry, model: Line | None) -> None:
        """A number needs a stop after it, and without a number the page must not fall on that stop."""
        is_numbered = "\t" in entry.words
        if model and is_numbered == ("\t" in model.words):
            return
        styles = self._document.styles
        in_force = tab_stops.in_force(paragraph, styles)
        right = [stop for stop in in_force if stop.get(W.val) in RIGHT_STOPS]
        left = [stop for stop in in_force if stop not in right] if is_numbered else []
        if is_numbered and not left:
            style_id = value(paragraph, W.pPr, W.pStyle)
            indent = styles.inherited(style_id, W.pPr, W.ind)
            start = twips(indent, "left") or twips(indent, "start") or 0
            left = [tab_stop("left", start + NUMBER_GAP + NUMBER_CHARACTER * self._longest_numbers[entry.level])]
        stops = [*left, *(right or [tab_stop("right", self._width, "dot")])]
        if stops != in_force:
            put_tab_stops(paragraph, styles, stops)


def _font_at(line: Line, offset: int) -> Element:
    (piece, *_) = line.paragraph.content.pieces_in(offset, offset + 1)
    return looks.font_of(parent_of(piece.node))
