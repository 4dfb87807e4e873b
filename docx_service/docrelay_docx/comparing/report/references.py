"""Warns of the references that the revised file's changes have left wrong."""

from collections.abc import Iterator

from docrelay_docx.comparing.plan import Plan
from docrelay_docx.comparing.steps import Addition, every_step, paired_paragraphs
from docrelay_docx.comparing.versions import Version
from docrelay_docx.references.staleness import outdated_warnings
from docrelay_docx.wordml.elements import Element
from docrelay_runtime.warnings import Warnings


def reference_warnings(plan: Plan, old: Version, revised: Version) -> Warnings:
    earlier: dict[Element, Element] = {}
    taken: set[Element] = set()
    for before, after in _counterparts(plan):
        if after not in earlier and before not in taken:  # of a split or joined paragraph, only the first part
            earlier[after] = before
            taken.add(before)
    found = outdated_warnings(old.survey, revised.survey, earlier)
    for warning in found:
        warning.message = f"In the revised file, by the original's indices: {warning.message}"
    return found


def _counterparts(plan: Plan) -> Iterator[tuple[Element, Element]]:
    steps = [step for story in plan.stories for step in every_step(story)]
    pairs = list(paired_paragraphs(steps))
    for step in steps:
        if isinstance(step, Addition) and step.moved_from:
            pairs += zip(step.moved_from.block.paragraphs(), step.block.paragraphs(), strict=True)
    return ((old.element, new.element) for old, new in pairs)
