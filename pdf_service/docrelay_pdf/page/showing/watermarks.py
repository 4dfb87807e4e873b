"""Finds watermarks: words that are laid across a page, and belong to none of its sentences."""

from collections import defaultdict
from itertools import pairwise
from statistics import median

from docrelay_pdf.engines.model import Run, TextState
from docrelay_pdf.engines.strings import well_formed

LEAST_SIZE_POINTS = 24
LEAST_SIZE_OVER_BODY = 2
LEAST_LETTERS = 4
LEAST_WORDS_UNDER = 3
LEAST_REPEATS = 3
RIM = 0.2  # of a run's height, where its font leaves room over and under the letters
MOST_RUNS = 400  # more are a map's labels


def watermark_runs(runs: list[Run]) -> list[Run]:
    by_look: dict[TextState, list[Run]] = defaultdict(list)
    for run in runs:
        if run.state.slanted or run.state.style.size >= LEAST_SIZE_POINTS:
            by_look[run.state._replace(mark=-1)].append(run)
    if not by_look:
        return []
    body = median([run.state.style.size for run in runs])
    return [run for alike in by_look.values() if _is_a_watermark(alike, runs, body) for run in alike]


def _is_a_watermark(alike: list[Run], runs: list[Run], body: float) -> bool:
    """A title is large too, and a chart's labels are slanted, but neither lies over the text."""
    state = alike[0].state
    if len(alike) > MOST_RUNS or sum(len(run.text) for run in alike) < LEAST_LETTERS:
        return False
    is_large = state.style.size >= max(LEAST_SIZE_POINTS, LEAST_SIZE_OVER_BODY * body)
    if state.slanted and state.light and (state.style.size >= LEAST_SIZE_POINTS or _is_tiled(alike)):
        return True
    return is_large and (state.slanted or _lies_over_words(alike, runs))


def _is_tiled(alike: list[Run]) -> bool:
    text = "".join(run.text for run in alike)
    return text.count(text[: 2 * LEAST_LETTERS]) >= LEAST_REPEATS


def _lies_over_words(alike: list[Run], runs: list[Run]) -> bool:
    size = alike[0].state.style.size
    smaller = [run.edges for run in runs if LEAST_SIZE_OVER_BODY * run.state.style.size <= size]
    middles = [((left + right) / 2, (bottom + top) / 2) for left, bottom, right, top in smaller]
    under = 0
    for left, bottom, right, top in (run.edges for run in alike):
        rim = RIM * min(top - bottom, right - left)
        under += sum(left + rim < x < right - rim and bottom + rim < y < top - rim for x, y in middles)
    return under >= (1 if alike[0].state.light else LEAST_WORDS_UNDER)


def phrases_of(marks: list[Run], text: str) -> list[str]:
    """Each once, however often it is printed."""
    phrases = [mark.text for mark in marks[:1]]
    for last, mark in pairwise(marks):
        between = text[last.end : mark.start]
        if between.strip() or _gap(last, mark) > mark.state.style.size:
            phrases.append(mark.text)
        else:
            phrases[-1] += " " * last.spaced + mark.text
    return list(dict.fromkeys(map(well_formed, phrases)))


def _gap(one: Run, other: Run) -> float:
    return max(max(one.edges[at], other.edges[at]) - min(one.edges[at + 2], other.edges[at + 2]) for at in (0, 1))
