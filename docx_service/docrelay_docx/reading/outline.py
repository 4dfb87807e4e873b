"""A document's outline: its headings, and its top clauses where those give it its shape."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from docrelay.v1.docx_read_pb2 import Paragraph
from docrelay_docx.editing.text.lead_ins import RUN_IN_TITLE
from docrelay_docx.reading import meaning
from docrelay_docx.wordml.lists.clauses import TYPED, Clause
from docrelay_runtime.search.snippets import snippet

# With more top items than this that have sub-items, a list is a document's structure.
MOST_PARENTS_IN_A_LIST = 3
# Anything longer is a clause, whatever its style.
LONGEST_HEADING = 120
OPENING_CHARS = 60


class Outline(NamedTuple):
    entries: list[int]  # the indices of those that are given by default, in order
    depths: dict[int, int]  # from 1, by index: of the entries, and of the clauses beneath them

    def down_to(self, depth: int) -> list[int]:
        return sorted(index for index, own in self.depths.items() if own <= depth)


def outline(paragraphs: Sequence[Paragraph], clauses: Mapping[int, Clause]) -> Outline:
    """`clauses` is by index."""
    headings = [item for item in paragraphs if item.HasField("level") and _shows_something(item)]
    depths = {item.index: item.level for item in headings}
    entries = set(depths)
    if _is_structured_by_clauses(headings, clauses):
        top = {item.index for item in _top_clauses(paragraphs, clauses)}
        entries |= top
        depths = dict(_clause_depths(top, clauses)) | depths
    return Outline(sorted(entries), depths)


def _shows_something(paragraph: Paragraph) -> bool:
    return bool(paragraph.text.strip() or paragraph.label)


def _is_structured_by_clauses(headings: list[Paragraph], clauses: Mapping[int, Clause]) -> bool:
    """A contract may have a heading or two, on its cover or a schedule, and be structured by clauses all the same."""
    body_headings = sum(1 for item in headings if item.level and not item.story)
    parents = sum(1 for one, following in pairwise(clauses.values()) if one.depth == 0 and following.depth > 0)
    return not body_headings or parents > max(body_headings, MOST_PARENTS_IN_A_LIST)


def _top_clauses(paragraphs: Sequence[Paragraph], clauses: Mapping[int, Clause]) -> list[Paragraph]:
    """Numbered rows of a table are clauses only where the whole contract is one table."""
    top = [paragraphs[index - 1] for index, clause in clauses.items() if clause.depth == 0]
    numbered = list(filter(_shows_something, top))
    outside_tables = [item for item in numbered if not item.in_table]
    return outside_tables if len(outside_tables) > 1 else numbered


def _clause_depths(top: set[int], clauses: Mapping[int, Clause]) -> Iterator[tuple[int, int]]:
    """Of these top clauses, and of all that they hold."""
    is_wanted = False
    for index, clause in clauses.items():
        if clause.depth == 0:
            is_wanted = index in top
        if is_wanted:
            yield index, clause.depth + 1


def entry(paragraph: Paragraph) -> Paragraph:
    """A heading as it is, and a whole clause by its run-in title or its first words."""
    text = paragraph.text
    if len(text) <= LONGEST_HEADING:
        return paragraph
    number = TYPED.match(text)
    title = RUN_IN_TITLE.match(text, number.end() + 1 if number else 0)
    clipped = Paragraph()
    clipped.CopyFrom(paragraph)
    clipped.text = text[: title.end()] if title else snippet(text, 0, OPENING_CHARS, context=0)
    clipped.clipped = True
    meaning.narrow(clipped, 0)
    return clipped
