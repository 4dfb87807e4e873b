"""Sorts a page's runs by what a reader makes of them. Every tool takes the result from here."""

from dataclasses import dataclass, field

from docrelay_pdf.engines.model import Characters, Run
from docrelay_pdf.engines.page import PdfPage
from docrelay_pdf.page.runs import read_runs
from docrelay_pdf.page.showing.garbling import garbled_runs, may_have_a_garbled_font
from docrelay_pdf.page.showing.line_numbers import line_number_runs, may_have_line_numbers
from docrelay_pdf.page.showing.visibility import sort_by_visibility
from docrelay_pdf.page.showing.watermarks import watermark_runs


@dataclass
class SortedRuns:
    text: list[Run]  # what the page's sentences and cells are made of
    hidden: list[Run] = field(default_factory=list)
    watermarks: list[Run] = field(default_factory=list)
    line_numbers: list[Run] = field(default_factory=list)
    garbled: list[Run] = field(default_factory=list)  # these are in `text` too, since they take room there


def sorted_runs(page: PdfPage, characters: Characters) -> SortedRuns:
    found = SortedRuns(*sort_by_visibility(page, read_runs(page, characters)))
    found.watermarks = watermark_runs(found.text)
    found.text = _without(found.watermarks, found.text)
    if may_have_line_numbers(characters.text):
        found.line_numbers = line_number_runs(found.text, page.view(page.text_turns))
        found.text = _without(found.line_numbers, found.text)
    if may_have_a_garbled_font(characters.text):
        found.garbled = garbled_runs(found.text)
    return found


def _without(some: list[Run], runs: list[Run]) -> list[Run]:
    starts = {run.start for run in some}
    return [run for run in runs if run.start not in starts] if starts else runs
