"""Finds the numbers that count a page's lines from its margin, as in pleadings, bills and manuscripts."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from docrelay_pdf.engines.model import Run
from docrelay_pdf.geometry import View
from docrelay_pdf.page.runs import PlacedRun, placed_run

STEPS = (1, 5)
LEAST_NUMBERS = 4
# PDFium gives such a number at one end of its line, or on a line of its own.
AT_A_LINES_START = re.compile(r"\n(\d{1,4})(?!\S)")
AT_A_LINES_END = re.compile(r"\n\r ?(\d{1,4})(?!\S)")  # in the text turned backwards
IN_A_SENTENCE = re.compile(r"\n(?:\d{1,4}\s+|(?<=\d\r\n))[a-z]")
LONGEST_NUMBER = 4

# In font sizes.
LEAST_GAP, WIDEST_SPACE, SAME_BASELINE = 0.6, 1.5, 0.4
LEAST_FULL_LINE = 0.8  # of the widest
LEAST_PROSE_WORDS = 5
LEAST_RUN_ON_SHARE, LEAST_RUN_ONS = 0.15, 2
# Pleading paper has its numbers all the way down, at even steps, whatever is typed on it.
LEAST_RULED_NUMBERS, LEAST_RULED_HEIGHT, MOST_UNEVENNESS = 20, 0.65, 1.15


def may_have_line_numbers(text: str) -> bool:
    """A look at the text alone, which clears most pages."""
    found = AT_A_LINES_START.findall("\n" + text) + [end[::-1] for end in AT_A_LINES_END.findall("\n\r" + text[::-1])]
    numbers = set(map(int, found))
    return any(
        numbers.issuperset(range(number, number + LEAST_NUMBERS * step, step)) for number in numbers for step in STEPS
    )


def may_break_sentences(text: str) -> bool:
    """Numbers that are drawn in a block of their own, before or after the text, hinder no search."""
    return len(IN_A_SENTENCE.findall(text)) >= LEAST_RUN_ONS and may_have_line_numbers(text)


def line_number_runs(runs: list[Run], view: View) -> list[Run]:
    words = [placed_run(run, view) for run in runs if not run.state.slanted]
    words.sort(key=lambda word: word.baseline)
    found: list[Run] = []
    for column in _counting_columns(words):
        beside = _words_beside(column, words)
        if _stands_alone(column, beside) and (_is_ruled_paper(column, words, view) or _numbers_prose(column, beside)):
            found += [number.run for number in column]
    return found


def _counting_columns(words: list[PlacedRun]) -> Iterator[list[PlacedRun]]:
    """Numbers under one another that go up in even steps."""
    awaited: dict[int, list[list[PlacedRun]]] = defaultdict(list)
    columns: list[list[PlacedRun]] = []
    for word in words:
        if not (word.run.text.isdecimal() and len(word.run.text) <= LONGEST_NUMBER):
            continue
        value = int(word.run.text)
        column = next((column for column in awaited[value] if _goes_on(column, word)), None)
        if column is None:
            columns.append(column := [])
        column.append(word)
        for step in STEPS:
            awaited[value + step].append(column)
    return (column for column in columns if len(column) >= LEAST_NUMBERS)


def _goes_on(column: list[PlacedRun], word: PlacedRun) -> bool:
    last = column[-1]
    if not (last.x0 < word.x1 and word.x0 < last.x1):
        return False
    steps = {int(after.run.text) - int(before.run.text) for before, after in pairwise([*column[-2:], word])}
    return len(steps) == 1 and steps <= set(STEPS)


def _words_beside(column: list[PlacedRun], words: list[PlacedRun]) -> list[PlacedRun]:
    slack = SAME_BASELINE * column[0].run.state.style.size
    heights = (column[0].baseline - slack, column[-1].baseline + slack)
    first, last = (bisect(words, height, key=lambda word: word.baseline) for height in heights)
    numbers = {number.run.start for number in column}
    return [word for word in words[first:last] if word.run.start not in numbers]


def _stands_alone(column: list[PlacedRun], others: list[PlacedRun]) -> bool:
    gap = LEAST_GAP * column[0].run.state.style.size
    left, right = min(number.x0 for number in column) - gap, max(number.x1 for number in column) + gap
    return not any(word.x0 < right and left < word.x1 for word in others)


def _is_ruled_paper(column: list[PlacedRun], words: list[PlacedRun], view: View) -> bool:
    """A table's rows may be numbered alike, but they all have something in them, and cells apart."""
    steps = [lower.baseline - upper.baseline for upper, lower in pairwise(column)]
    if len(column) < LEAST_RULED_NUMBERS or column[0].run.text != "1" or max(steps) > MOST_UNEVENNESS * min(steps):
        return False
    beside = _words_beside(column, words)
    lines = _lines(beside)
    is_outermost = all(word.x0 > column[0].x1 for word in beside)
    is_text = 2 * sum(map(_has_no_tab, lines)) > len(lines) and any(len(line) > LEAST_PROSE_WORDS for line in lines)
    return is_outermost and is_text and sum(steps) > LEAST_RULED_HEIGHT * view.frame.height


def _numbers_prose(column: list[PlacedRun], beside: list[PlacedRun]) -> bool:
    """A list's numbers each begin an item. These take no notice of where a sentence ends."""
    step = int(column[1].run.text) - int(column[0].run.text)
    middle = (column[0].x0 + column[0].x1) / 2
    for side in ([word for word in beside if word.x0 > middle], [word for word in beside if word.x0 < middle]):
        lines = _lines(side)
        widest = max((line[-1].x1 - line[0].x0 for line in lines), default=0)
        numbered = {_line_at(lines, number) for number in column} - {None, 0}
        run_ons = sum(_runs_on(lines[index - 1], lines[index], widest) for index in numbered if index)
        if run_ons >= max(LEAST_RUN_ONS, LEAST_RUN_ON_SHARE * len(column)) and len(lines) >= step * len(column) / 2:
            return True
    return False


def _lines(words: list[PlacedRun]) -> list[list[PlacedRun]]:
    lines: list[list[PlacedRun]] = []
    for word in words:
        if not lines or word.baseline - lines[-1][0].baseline > SAME_BASELINE * word.run.state.style.size:
            lines.append([])
        lines[-1].append(word)
    return [sorted(line, key=lambda word: word.x0) for line in lines]


def _line_at(lines: list[list[PlacedRun]], number: PlacedRun) -> int | None:
    slack = SAME_BASELINE * number.run.state.style.size
    index = bisect(lines, number.baseline - slack, key=lambda line: line[0].baseline)
    return index if index < len(lines) and lines[index][0].baseline < number.baseline + slack else None


def _runs_on(upper: list[PlacedRun], lower: list[PlacedRun], widest: float) -> bool:
    is_full = len(upper) >= LEAST_PROSE_WORDS and upper[-1].x1 - upper[0].x0 > LEAST_FULL_LINE * widest
    is_unfinished = upper[-1].run.text[-1] not in ".:;)}" and lower[0].run.text[0].islower()
    return is_full and is_unfinished and not upper[0].run.state.style.fixed_pitch and _has_no_tab(upper)


def _has_no_tab(line: list[PlacedRun]) -> bool:
    return all(right.x0 - left.x1 < WIDEST_SPACE * right.run.state.style.size for left, right in pairwise(line))
