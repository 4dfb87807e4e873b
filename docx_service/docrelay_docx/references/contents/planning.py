"""Plans the update of a table of contents. A line that still has its heading is mended, and not written anew."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import partial
from itertools import count

from docrelay_docx.building import links
from docrelay_docx.building.ids import new_annotation_id
from docrelay_docx.editing.text import existing_runs, word_diff
from docrelay_docx.editing.text.replacements import Replacement
from docrelay_docx.references.changes import Changes
from docrelay_docx.references.contents import rewriting
from docrelay_docx.references.contents.entries import Entry
from docrelay_docx.references.contents.lines import LineBuilder
from docrelay_docx.references.contents.tables import Line, Table
from docrelay_docx.references.results import Results, plain
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W

BOOKMARK_PREFIX = "_Toc"
FIRST_BOOKMARK_NUMBER = 900_000_001
UNKNOWN_PAGE = "?"


class ContentsPlanner:
    """`pages` are by bookmark."""

    def __init__(self, results: Results, changes: Changes, pages: Mapping[str, str]) -> None:
        self._results = results
        self._changes = changes
        self._pages = pages
        self._bookmarks: dict[Paragraph, str] = {}
        names = (f"{BOOKMARK_PREFIX}{number}" for number in count(FIRST_BOOKMARK_NUMBER))
        self._free_names = (name for name in names if name not in results.bookmarks)
        self._paged: set[str] = set()

    def plan(self, table: Table, entries: Sequence[Entry]) -> set[str]:
        """Returns the bookmarks whose pages the table shows."""
        self._paged = set()
        kept = self._lines_that_stay(table, entries)
        builder = LineBuilder(table, entries)
        new_lines: list[Element | Line] = []
        for position, entry in enumerate(entries):
            if line := kept.get(position):
                self._mend(line, entry)
                new_lines.append(line)
                continue
            bookmark = self._bookmark_of(entry.source)
            page = self._page(entry, bookmark) or UNKNOWN_PAGE
            new_lines.append(builder.line(entry, bookmark, page))
            self._changes.report(table.field.paragraph, "", entry.words)
        staying = {line.paragraph for line in kept.values()}
        going = [line for line in table.lines if line.is_entry and line.paragraph not in staying]
        for line in going:
            self._changes.report(line.paragraph, line.words, "")
        if going or len(kept) < len(entries):
            step = partial(rewriting.rewrite, self._changes.batch, table, new_lines)
            self._changes.then(table.lines[-1].paragraph, step)
        return self._paged

    def _lines_that_stay(self, table: Table, entries: Sequence[Entry]) -> dict[int, Line]:
        """By the position of their entries."""
        lines = [line for line in table.lines if line.is_entry]
        positions = list(self._positions(lines, entries))
        wanted = range(len(entries))
        kept = {}
        if last := rewriting.shared_last_line(table):
            wanted = wanted[:-1]  # that paragraph takes the last entry, whichever it has now
            if last.is_entry and positions.pop() == len(entries) - 1:
                kept[len(entries) - 1] = last
        for block in SequenceMatcher(None, positions, wanted, autojunk=False).get_matching_blocks():
            kept |= {block.b + step: lines[block.a + step] for step in range(block.size)}
        return kept

    def _positions(self, lines: Sequence[Line], entries: Sequence[Entry]) -> Iterator[int | None]:
        """For each line, that of the entry that it can be made to show. One with no link is known by its words."""
        waiting: dict[object, deque[int]] = defaultdict(deque)
        for position, entry in enumerate(entries):
            waiting[entry.source].append(position)
            waiting[plain(entry.words)].append(position)
        for line in lines:
            target = self._results.bookmarks.find(line.bookmark) if line.bookmark else None
            candidates = waiting[target and target.start.paragraph] if line.bookmark else waiting[plain(line.words)]
            found = candidates.popleft() if candidates else None
            yield found if found is not None and _can_show(line, entries[found]) else None

    def _mend(self, line: Line, entry: Entry) -> None:
        if plain(line.words) != plain(entry.words):
            for hunk in word_diff.hunks(line.words, entry.words):
                span = (line.start + hunk.start, line.start + hunk.end)
                text = entry.words[hunk.new_start : hunk.new_end]
                self._changes.replace(line.paragraph, Replacement(*span, text, (line.start, line.words_end)))
        if line.page and (page := self._page(entry, line.bookmark or self._bookmark_of(entry.source))):
            self._changes.replace(line.paragraph, Replacement(*line.page, page, line.page))

    def _page(self, entry: Entry, bookmark: str) -> str | None:
        if entry.has_page:
            self._paged.add(bookmark.casefold())
        return self._pages.get(bookmark.casefold())

    def _bookmark_of(self, heading: Paragraph) -> str:
        """It is given one if it has none. Word does not track that."""
        if heading not in self._bookmarks:
            names = (mark.get(W.name, "") for mark in heading.element.iterchildren(W.bookmarkStart))
            name = next((name for name in names if self._marks(name, heading)), None)
            if name is None:
                name = next(self._free_names)
                self._changes.then(heading, partial(_add_bookmark, heading, name))
            self._bookmarks[heading] = name
        return self._bookmarks[heading]

    def _marks(self, name: str, heading: Paragraph) -> bool:
        bookmark = self._results.bookmarks.find(name) if name.startswith(BOOKMARK_PREFIX) else None
        return bookmark is not None and bookmark.start.paragraph is heading


def _can_show(line: Line, entry: Entry) -> bool:
    if line.level not in (None, entry.level) or bool(line.page) != entry.has_page:
        return False
    return plain(line.words) == plain(entry.words) or line.words.count("\t") == entry.words.count("\t")


def _add_bookmark(heading: Paragraph, name: str) -> None:
    start, end = links.bookmark(new_annotation_id(heading.document), name)
    existing_runs.prepend(heading.element, [start])
    heading.element.append(end)
