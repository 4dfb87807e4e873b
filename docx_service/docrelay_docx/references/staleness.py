"""Says which references and tables of contents a change has left wrong. What was wrong before is not its doing."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text.replacements import replaced
from docrelay_docx.references.contents.entries import entries
from docrelay_docx.references.contents.tables import Table, paragraphs_of, tables_in
from docrelay_docx.references.results import Results, plain
from docrelay_docx.references.typed.citations import Citations
from docrelay_docx.references.typed.mentions import spelled
from docrelay_docx.references.typed.renumbering import ELSEWHERE, Outcome, Renumbering, counterparts
from docrelay_docx.wordml.codes import NotComputedError
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W
from docrelay_docx.wordml.lists.clauses import TYPED
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, listed, shortened

MOST_NUMBERS_LISTED = 100
ADVICE = "update_fields in docx_edit mends it."
# Rewording a paragraph that has none of these changes nothing that a field could quote or count.
CITABLE = (W.bookmarkStart, W.bookmarkEnd, W.fldChar, W.fldSimple, W.pStyle, W.outlineLvl)
# Text that comes or goes moves later pages. This much, about a third of a page, is likely to move a heading.
PAGE_MOVING_CHARS = 1000
PAGE_BREAKS_AND_PICTURES = (W.pageBreakBefore, W.sectPr, W.drawing)


class _Fault(NamedTuple):
    """What is wrong with a field. It is equal for a field that is as wrong as it was."""

    code: str
    problem: str


class Survey:
    """A document's references at one moment. It holds good after the document's trees have changed."""

    def __init__(self, document: Document) -> None:
        results = Results(document)
        tables = tables_in(results)
        contents = paragraphs_of(tables)
        self.indices = {paragraph.element: paragraph.index for paragraph in document.paragraphs}
        self.labels = results.labels
        self.citations = Citations(results, contents)
        self.has_references = bool(results.fields or self.citations.mentions)
        self.length = _length(document, self.citations)
        self.paged_tables = [table.field.paragraph for table in tables if any(line.page for line in table.lines)]
        self.wrong_fields: list[tuple[Paragraph, _Fault]] = []
        for field in results.references():
            try:
                expected = results.expected(field)
                problem = f"should be {_quoted(expected)}" if expected != field.shown else ""
            except NotComputedError as error:
                problem = str(error)
            if problem and field.paragraph not in contents:
                self.wrong_fields.append(
                    (field.paragraph, _Fault(field.code.text, f"{_quoted(field.shown)} {problem}"))
                )
        self.wrong_tables = [
            (table.field.paragraph, _Fault(table.field.code.text, problem))
            for table in tables
            if (problem := _difference(results, table, contents))
        ]


class Comparison:
    """Two surveys of one document. `pairs` gives later paragraphs their earlier selves, where the caller knows them.

    Messages name paragraphs by their earlier indices.
    """

    def __init__(self, before: Survey, after: Survey, pairs: Mapping[Element, Element] | None = None) -> None:
        self.before, self.after = before, after
        self.earlier = counterparts(before.citations, after.citations, pairs or {})

    def index_of(self, paragraph: Paragraph) -> int | None:
        return self.before.indices.get(self.earlier.get(paragraph.element, paragraph.element))

    def name_of(self, paragraph: Paragraph) -> str:
        index = self.index_of(paragraph)
        return f"paragraph {index}" if index else "a new paragraph"

    def field_warnings(self) -> Warnings:
        warnings = Warnings()
        known = {fault for _, fault in (*self.before.wrong_fields, *self.before.wrong_tables)}
        if wrong := [(paragraph, fault) for paragraph, fault in self.after.wrong_fields if fault not in known]:
            places = listed(
                (f"in {self.name_of(paragraph)}, {fault.problem}" for paragraph, fault in wrong), separator="; "
            )
            message = (
                f"Cross-references or captions are now wrong: {places}. update_fields in docx_edit refreshes them."
            )
            warnings.add(WarningCode.REFERENCES_STALE, message, index=self.index_of(wrong[0][0]))
        for paragraph, fault in self.after.wrong_tables:
            if fault not in known:
                index = self.index_of(paragraph)
                where = f" at paragraph {index}" if index else ""
                message = f"The table of contents{where} is stale: {fault.problem}. {ADVICE}"
                warnings.add(WarningCode.CONTENTS_STALE, message, index=index)
        is_named = any(item.code == WarningCode.CONTENTS_STALE for item in warnings)
        if not is_named and abs(self.after.length - self.before.length) >= PAGE_MOVING_CHARS:
            for index in filter(None, map(self.index_of, self.after.paged_tables[:1])):
                message = f"The table of contents at paragraph {index} may give the wrong pages now. {ADVICE}"
                warnings.add(WarningCode.CONTENTS_STALE, message, index=index)
        return warnings

    def typed_warnings(self) -> Warnings:
        renumbering = Renumbering(self.before.citations, self.after.citations, self.earlier, {})
        outcomes = [outcome for outcome in renumbering.outcomes() if outcome.problem != ELSEWHERE]
        warnings = Warnings()
        if wrong := [outcome for outcome in outcomes if outcome.new]:
            by_paragraph: dict[Paragraph, dict[str, None]] = defaultdict(dict)
            for item in wrong:
                by_paragraph[item.paragraph][f"{item.mention.text} is now {spelled(item.new)}"] = None
            places = (f"in {self.name_of(paragraph)}, {listed(own)}" for paragraph, own in by_paragraph.items())
            numbers = list({spelled(item.mention.parts): spelled(item.new) for item in wrong}.items())
            advice = f"renumbered: {json.dumps(dict(numbers[:MOST_NUMBERS_LISTED]), ensure_ascii=False)}"
            if len(numbers) > MOST_NUMBERS_LISTED:
                advice += f" and {len(numbers) - MOST_NUMBERS_LISTED} more"
            message = (
                f"Typed references cite clauses that were renumbered: {listed(places, separator='; ')}. "
                f"To mend them, send update_fields in docx_edit with {advice}."
            )
            warnings.add(WarningCode.REFERENCES_STALE, message, index=self.index_of(wrong[0].paragraph))
        warnings.extend(self.left_warnings(outcomes))
        return warnings

    def left_warnings(self, outcomes: Iterable[Outcome]) -> Warnings:
        """Names the typed references that have a problem, for a person to look at."""
        by_problem: dict[str, list[Outcome]] = defaultdict(list)
        for outcome in outcomes:
            if outcome.problem:
                by_problem[outcome.problem].append(outcome)
        warnings = Warnings()
        for problem, left in by_problem.items():
            places = listed(dict.fromkeys(f"{item.mention.text} in {self.name_of(item.paragraph)}" for item in left))
            message = f"A typed reference {problem}, so update_fields leaves it: {places}."
            warnings.add(WarningCode.REFERENCE_LEFT, message, index=self.index_of(left[0].paragraph))
        return warnings


def outdated_warnings(before: Survey, after: Survey, pairs: Mapping[Element, Element] | None = None) -> Warnings:
    """For fields, tables of contents and typed references. See `Comparison`."""
    comparison = Comparison(before, after, pairs)
    warnings = comparison.field_warnings()
    warnings.extend(comparison.typed_warnings())
    return warnings


def rewords_something_cited(batch: Batch) -> bool:
    """For a batch that only changes words. It looks no further than their paragraphs, unless one could be cited."""
    could_be_cited, growth = False, 0
    for paragraph, plan in batch.plans.items():
        new_text = replaced(paragraph.text, plan.replacements)
        numbers = [TYPED.match(text) for text in (paragraph.text, new_text)]
        growth += len(new_text) - len(paragraph.text)
        if len({number and number[0] for number in numbers}) > 1 or abs(growth) >= PAGE_MOVING_CHARS:
            return True
        could_be_cited = could_be_cited or next(paragraph.element.iter(*CITABLE), None) is not None
    if not could_be_cited:
        return False
    return _is_drawn_on(Results(batch.document), set(batch.plans))


def _length(document: Document, citations: Citations) -> int:
    """A rough measure of the room that it takes, in characters."""
    root = document.main.root
    breaks = sum(item.get(W.type) == "page" for item in root.iter(W.br))
    large_things = breaks + len(list(root.iter(*PAGE_BREAKS_AND_PICTURES)))
    return sum(map(len, citations.texts.values())) + PAGE_MOVING_CHARS * large_things


def _is_drawn_on(results: Results, paragraphs: set[Paragraph]) -> bool:
    styles = results.document.styles
    names = {mark.get(W.name, "").casefold() for item in paragraphs for mark in item.element.iter(W.bookmarkStart)}
    for field in results.fields:
        if field.paragraph in paragraphs or field.code.target in names:
            return True
        if field.code.kind == "TOC":
            listed_styles = {styles.find(name.strip()) for name in re.split("[,;]", field.code.switches.get("t", ""))}
            if any(item.style_id in listed_styles or styles.heading_level(item.element) for item in paragraphs):
                return True
    return False


def _difference(results: Results, table: Table, contents: set[Paragraph]) -> str:
    """Page numbers are not compared, since that takes a layout."""
    try:
        wanted = entries(results, table.field.code, contents)
    except NotComputedError:
        return ""
    lines = [line for line in table.lines if line.is_entry]
    shown = {plain(line.words): line.words for line in lines}
    needed = {plain(entry.words): entry.words for entry in wanted}
    problems = []
    if missing := [words for key, words in needed.items() if key not in shown]:
        problems.append(f"it lacks {listed(map(_quoted, missing))}")
    if surplus := [words for key, words in shown.items() if key not in needed]:
        problems.append(f"it still has {listed(map(_quoted, surplus))}")
    in_step = len(lines) == len(wanted) and all(
        plain(line.words) == plain(entry.words) and line.level in (None, entry.level)
        for line, entry in zip(lines, wanted, strict=True)
    )
    if not problems and not in_step:
        return "its entries are not in the order, or at the levels, of the headings"
    return ", and ".join(problems)


def _quoted(text: str) -> str:
    return repr(shortened(" ".join(text.split())))
