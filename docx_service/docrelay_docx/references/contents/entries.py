"""What a TOC field's switches ask it to list."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docrelay_docx.references.results import GONE, Results
from docrelay_docx.wordml.codes import FieldCode, NotComputedError
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import W, integer, number, value
from docrelay_docx.wordml.lists.clauses import TYPED

ALL_LEVELS = range(1, 10)
SOURCE_SWITCHES = "acflotu"
CAPTION_SEPARATORS = " \t.:-–—"


class Entry(NamedTuple):
    level: int
    words: str  # with the heading's number, and no page
    source: Paragraph
    has_page: bool


def entries(results: Results, code: FieldCode, own: set[Paragraph]) -> list[Entry]:
    """`own` are the paragraphs of tables of contents, which none lists. Raises NotComputedError."""
    if "s" in code.switches:
        raise NotComputedError("puts chapter numbers before its pages, which only Word does")
    without_pages = _levels(code.switches["n"]) if "n" in code.switches else range(0)
    heading_levels = _HeadingLevels(results, code)
    found = []
    for paragraph in _scope(results, code):
        if paragraph in own:
            continue
        if (level := heading_levels.of(paragraph)) and (words := _words(results, code, paragraph)):
            found.append(Entry(level, words, paragraph, level not in without_pages))
        for entry in _marked_entries(results, code, paragraph):
            found.append(entry._replace(has_page=entry.has_page and entry.level not in without_pages))
    return found


def _scope(results: Results, code: FieldCode) -> list[Paragraph]:
    paragraphs = results.document.paragraphs
    if name := code.switches.get("b"):
        if not (bookmark := results.bookmarks.find(name)):
            raise NotComputedError(GONE)
        paragraphs = paragraphs[bookmark.start.paragraph.index - 1 : bookmark.end.paragraph.index]
    return [paragraph for paragraph in paragraphs if not paragraph.story]


def _levels(text: str) -> range:
    """From "1-3"."""
    numbers = [int(digit) for digit in re.findall(r"[1-9]", text)]
    return range(numbers[0], numbers[-1] + 1) if numbers else ALL_LEVELS


class _HeadingLevels:
    """The level at which a table lists a paragraph: by \\t, \\u, \\o or \\c."""

    def __init__(self, results: Results, code: FieldCode) -> None:
        self._styles = results.document.styles
        switches = code.switches
        takes_headings = "o" in switches or "u" in switches or not any(letter in switches for letter in SOURCE_SWITCHES)
        self._outline = _levels(switches.get("o", "")) if takes_headings else range(0)
        self._takes_own_level = "u" in switches
        self._by_style: dict[str | None, int] = {}
        for name, level in re.findall(r"([^,;]+)(?:[,;]\s*([1-9])\s*(?=[,;]|$))?", switches.get("t", "")):
            self._by_style[self._styles.find(name.strip())] = int(level or 1)
        sequence = (switches.get("c") or switches.get("a", "")).casefold()
        counted = (field for field in results.fields if field.code.kind == "SEQ" and field.code.target == sequence)
        self._captions = {field.paragraph for field in counted if "c" not in field.code.switches}

    def of(self, paragraph: Paragraph) -> int | None:
        if paragraph in self._captions:
            return 1
        if paragraph.style_id in self._by_style:
            return self._by_style[paragraph.style_id]
        level = self._styles.level_of(paragraph.style_id)
        has_own_level = number(paragraph.element, W.pPr, W.outlineLvl) is not None
        if self._takes_own_level and has_own_level:
            level = self._styles.heading_level(paragraph.element) or level
        return level if level in self._outline else None


def _words(results: Results, code: FieldCode, paragraph: Paragraph) -> str:
    if "a" in code.switches:
        numbers = (field.zone.end for field in results.by_paragraph.get(paragraph, ()) if field.code.kind == "SEQ")
        return results.text(paragraph, max(numbers, default=0)).lstrip(CAPTION_SEPARATORS)
    text = results.text(paragraph).strip()
    if "x" not in code.switches:
        text = text.replace("\n", " ")
    if "w" not in code.switches:
        typed = TYPED.match(text)
        kept = typed.end() + 1 if typed else 0  # the tab after a typed number stays
        text = text[:kept] + text[kept:].replace("\t", " ")
    label = results.labels.get(paragraph.element)
    if not text or not label or not label.text or label.is_bullet:
        return text
    follows_tab = value(label.position.level.element, W.suff) in (None, "tab")
    return label.text + ("\t" if follows_tab else " ") + text


def _marked_entries(results: Results, code: FieldCode, paragraph: Paragraph) -> Iterator[Entry]:
    """Those of TC fields."""
    if "f" not in code.switches and "l" not in code.switches:
        return
    for field in results.by_paragraph.get(paragraph, ()):
        mark = field.code
        level = integer(mark.switches.get("l")) or 1
        is_for_table = (mark.switches.get("f") or "c").lower() == (code.switches.get("f") or "c").lower()
        if mark.kind == "TC" and mark.arguments and is_for_table and level in _levels(code.switches.get("l", "")):
            yield Entry(level, mark.arguments[0], paragraph, "n" not in mark.switches)
