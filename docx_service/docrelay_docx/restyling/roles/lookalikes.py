"""Finds the title and headings that a draft has by their look alone, and gives each heading a level."""

import re
from collections import Counter
from typing import NamedTuple

from docrelay_docx.restyling.roles.usage import LARGER, LEAST_PROSE_CHARS, Role, Usage, reads_as_a_line
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.lists.definitions import LEVELS
from docrelay_docx.wordml.styles.sheet import TITLE_LEVEL

LARGER_IF_BOLD = 1.08  # than the body text
FORM_LINE = re.compile(r"^\s*([(\[]\s*[xX]?\s*[)\]]|[☐☑☒])|___")  # a box to tick, or a line to write on


class Lookalikes(NamedTuple):
    style_levels: dict[str, int]  # of the styles that serve as headings, but have no outline level
    levels: dict[Paragraph, int]  # of large lines of prose; a title's is 0
    subtitles: list[Paragraph]
    others: list[Paragraph]  # large lines that are no headings, subtitles among them


def find_lookalikes(usage: Usage) -> Lookalikes:
    large = [item for item in usage.written if _is_a_large_line(usage, item)]
    titles = _titles_among(usage, large)
    subtitles = _subtitles(usage, titles[0], large) if titles else []
    named = {*titles, *subtitles}
    lines = {item: usage.size_of(item) for item in large if item not in named and usage.leads_text(item)}
    headings = (style_id for style_id in usage.by_style if usage.role_of(style_id) is Role.HEADING)
    sizes = {style_id: usage.usual_size(style_id) for style_id in headings}
    true_sizes = [(level, size) for style_id, size in sizes.items() if (level := usage.level_of(style_id))]
    styles = {style_id: size for style_id, size in sizes.items() if not usage.level_of(style_id)}
    by_size = _levels_by_size({*lines.values(), *styles.values()}, true_sizes)
    levels = {item: by_size[size] for item, size in lines.items()}
    levels |= dict.fromkeys(titles, TITLE_LEVEL)
    others = [item for item in large if item not in levels]
    return Lookalikes({style_id: by_size[size] for style_id, size in styles.items()}, levels, subtitles, others)


def _is_a_large_line(usage: Usage, paragraph: Paragraph) -> bool:
    if paragraph.surroundings.cell or not reads_as_a_line(paragraph.text):
        return False
    if usage.role_of(paragraph.style_id) is not Role.PROSE or FORM_LINE.search(paragraph.text):
        return False
    if not any(map(str.isalpha, paragraph.text)):
        return False
    if (position := usage.lists.of_paragraph(paragraph.element)) and position.is_bullet:
        return False
    return usage.size_of(paragraph) >= usage.body_font.half_points * (
        LARGER_IF_BOLD if usage.is_bold(paragraph) else LARGER
    )


def _titles_among(usage: Usage, large: list[Paragraph]) -> list[Paragraph]:
    """The largest line of all and its repeats, if it comes before any prose and the draft has no other title."""
    if not large or any(usage.key_of(item) == "title" or usage.role_of(item) is Role.TITLE for item in usage.by_style):
        return []
    largest = max(large, key=usage.size_of)
    earlier = (item for item in usage.written if item.index < largest.index)
    if any(len(item.text) >= LEAST_PROSE_CHARS or usage.level_of(item.style_id) for item in earlier):
        return []
    size = usage.size_of(largest)
    rivals = [item for item in usage.written if usage.size_of(item) >= size]
    return rivals if all(item in large and item.text == largest.text for item in rivals) else []


def _subtitles(usage: Usage, title: Paragraph, large: list[Paragraph]) -> list[Paragraph]:
    """The large lines straight below the title, unless they are the first of the headings."""
    lines = Counter(map(usage.size_of, large))
    has_other_headings = len(large) > 2 or any(map(usage.level_of, usage.by_style))
    found: list[Paragraph] = []
    line = usage.after(title)
    while line and line in large:
        if usage.leads_text(line) and not (has_other_headings and lines[usage.size_of(line)] == 1 and not found):
            break
        found.append(line)
        line = usage.after(line)
    return found


def _levels_by_size(sizes: set[int], true_sizes: list[tuple[int, int]]) -> dict[int, int]:
    """Each size goes below the true headings that are larger, and below the larger of its own kind."""
    levels: dict[int, int] = {}
    for size in sorted(sizes, reverse=True):
        above = [level for level, other in true_sizes if other > size] + list(levels.values())
        equal = [level for level, other in true_sizes if other == size]
        levels[size] = min(equal, default=min(max(above, default=0) + 1, LEVELS))
    return levels
