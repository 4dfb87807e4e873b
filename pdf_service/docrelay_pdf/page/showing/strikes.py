"""Finds the letters that are struck out, by a drawn line or by an annotation."""

from bisect import bisect
from collections.abc import Iterator
from functools import reduce
from itertools import groupby

from docrelay_pdf.engines.model import Characters, Rule, Run
from docrelay_pdf.engines.page import PdfPage
from docrelay_pdf.geometry import Edges, around
from docrelay_pdf.page.runs import PlacedRun, letter_positions, placed_run, read_runs

# In font sizes. A strike runs through the small letters, at this height over the baseline.
LOWEST_STRIKE, HIGHEST_STRIKE = 0.15, 0.5
MOST_OVERHANG = 1.0
MOST_OVERHANG_OF_A_ROW, LEAST_CELLS_IN_A_ROW = 4, 3
LEAST_COVERED_SHARE = 0.5
ANNOTATION_HEIGHT = 0.45  # of the way up what it covers


def struck_positions(page: PdfPage, characters: Characters) -> set[int]:
    """For those who want the page's characters and not its words."""
    annotated = page.annotations().struck
    if not _lines(page, annotated):
        return set()
    runs = with_strikes(page, characters, read_runs(page, characters), annotated)
    return {position for run in runs if run.struck for position in range(run.start, run.end)}


def with_strikes(page: PdfPage, characters: Characters, runs: list[Run], annotated: list[Edges]) -> list[Run]:
    """A run that is struck in part is cut there, as where a new figure follows the old one with no space."""
    struck: set[int] = set()
    for line, crossed in _strikes(page, runs, _lines(page, annotated)):
        struck.update(_positions_under(line, crossed, page, characters))
    if not struck:
        return runs
    return [part for run in runs for part in _parts(run, struck, page, characters)]


def _strikes(page: PdfPage, runs: list[Run], lines: list[Rule]) -> Iterator[tuple[Rule, list[PlacedRun]]]:
    if not lines:
        return
    view = page.view(page.text_turns)
    direction = (page.text_turns + page.rotation) % 4
    level = [run for run in runs if run.state.direction == direction and not run.state.slanted]
    placed = sorted([placed_run(run, view) for run in level], key=lambda each: each.baseline)
    baselines = [each.baseline for each in placed]
    reach = HIGHEST_STRIKE * max([run.state.style.size for run in level], default=0)
    for line in lines:
        near = placed[bisect(baselines, line.at) : bisect(baselines, line.at + reach)]
        crossed = [each for each in near if _crosses(line, each)]
        if crossed and _is_a_strike(line, crossed):
            yield line, crossed


def _positions_under(line: Rule, crossed: list[PlacedRun], page: PdfPage, characters: Characters) -> list[int]:
    view = page.view(page.text_turns)
    positions = [at for each in crossed for at in range(each.run.start, each.run.end)]
    boxes = (view.box(*edges) for edges in page.character_edges(characters, positions))
    middles = zip(positions, ((box.x0 + box.x1) / 2 for box in boxes), strict=True)
    under = [at for at, middle in middles if line.start <= middle <= line.end]
    is_text = any(characters.text[at].isalnum() for at in under)  # a dash may be drawn as a line
    return under if is_text else []


def _lines(page: PdfPage, annotated: list[Edges]) -> list[Rule]:
    view = page.view(page.text_turns)
    boxes = [view.box(*edges) for edges in annotated]
    marks = [Rule(box.bottom - ANNOTATION_HEIGHT * (box.bottom - box.top), box.x0, box.x1) for box in boxes]
    return page.drawings(page.text_turns).over_text + marks


def _crosses(line: Rule, text: PlacedRun) -> bool:
    height = (text.baseline - line.at) / text.run.state.style.size
    return LOWEST_STRIKE < height < HIGHEST_STRIKE and line.start < text.x1 and text.x0 < line.end


def _is_a_strike(line: Rule, crossed: list[PlacedRun]) -> bool:
    """It begins and ends with its words. A gridline or a frame that a label lies on goes on past it."""
    size = max(each.run.state.style.size for each in crossed)
    overhang = max(min(each.x0 for each in crossed) - line.start, line.end - max(each.x1 for each in crossed)) / size
    covered = sum(min(each.x1, line.end) - max(each.x0, line.start) for each in crossed) / (line.end - line.start)
    if len(crossed) >= LEAST_CELLS_IN_A_ROW:
        return overhang < MOST_OVERHANG_OF_A_ROW
    return overhang < MOST_OVERHANG and covered > LEAST_COVERED_SHARE


def _parts(run: Run, struck: set[int], page: PdfPage, characters: Characters) -> Iterator[Run]:
    positions = letter_positions(run, characters.text)
    count = len(struck.intersection(positions))
    if count in (0, len(positions)) or len(positions) != len(run.text):
        yield run._replace(struck=2 * count > len(positions))
        return
    letters = zip(positions, run.text, page.character_edges(characters, positions), strict=True)
    for is_struck, group in groupby(letters, lambda letter: letter[0] in struck):
        places, text, edges = zip(*group, strict=True)
        yield run._replace(
            text="".join(text),
            start=places[0],
            end=places[-1] + 1,
            edges=reduce(around, edges),
            spaced=run.spaced and places[-1] == positions[-1],
            struck=is_struck,
        )
