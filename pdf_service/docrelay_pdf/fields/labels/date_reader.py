"""Reads the date beside a label, with day and month in the document's order."""

import re
from dataclasses import replace
from datetime import date
from functools import cached_property

from docrelay_pdf.fields.labels.date_order import DateOrder, date_order
from docrelay_pdf.fields.labels.neighbours import value_beside
from docrelay_pdf.fields.labels.printed import Label, Printed
from docrelay_pdf.fields.phrases import NEXT_LINE, Phrase, Span
from docrelay_pdf.fields.values.candidates import Candidate
from docrelay_pdf.fields.values.dates import PrintedDate, compact_date, find_dates
from docrelay_runtime.warning_codes import WarningCode

DATE_CONCEPTS = ("issue_date", "date", "order_date", "due_date", "delivery_date", "sale_date", "other_date")
MOST_WORDS_BEFORE = 2  # a weekday, or "on the"

# Weights.
PER_WORD_BEFORE = -0.2
AFTER_A_LONG_CAPTION = -0.5


class DateReader:
    def __init__(self, printed: Printed, embedded: set[date]) -> None:
        self._printed = printed
        self._embedded = embedded

    @cached_property
    def _order(self) -> DateOrder:
        return date_order(self._printed, self._embedded)

    def candidate(self, phrase: Phrase, found: PrintedDate, rule: str = "", score: float = 0) -> Candidate:
        order = self._order if found.is_ambiguous else DateOrder(bool(found.day_first), is_certain=True)
        value = found.reading(order.is_day_first)
        candidate = Candidate(value, [phrase.span(found.start, found.end)], rule, score)
        if not order.is_certain:
            other = found.reading(not order.is_day_first)
            candidate.doubts[WarningCode.AMBIGUOUS_DATE] = (
                f"{candidate.raw} is read as {value}, but nothing in the document rules out {other}."
            )
        return candidate

    def read(self, span: Span) -> Candidate | None:
        """The date that a span starts with, give or take a word."""
        for found in self._printed.dates[span.phrase]:
            if span.start <= found.start < span.end:
                return self._after(span.phrase.span(span.start, found.start), found)
        if compact := compact_date(span.text):
            return self.candidate(span.phrase, compact._replace(start=span.start, end=span.end))
        return self._over_two_lines(span)

    def _over_two_lines(self, span: Span) -> Candidate | None:
        """A narrow cell, or the end of a line, may part "14 March" from "2030"."""
        under = span.phrase.below(NEXT_LINE)
        if not under or span.after or not span.phrase.is_aligned_with(under):
            return None
        for found in find_dates(f"{span.text} {under.text}")[:1]:
            first = span.part(found.start)
            if found.start < len(span.text) < found.end and not found.mark:
                whole = self._after(span.part(0, found.start), found._replace(start=first.start, end=first.end))
                return whole and replace(whole, spans=[first, under.span(0, found.end - len(span.text) - 1)])
        return None

    def _after(self, between: Span, found: PrintedDate) -> Candidate | None:
        if self._printed.has(between, *DATE_CONCEPTS, "early_discount"):
            return None  # it has a label of its own
        words = len(self._printed.plain_words(between)) + len(re.findall(r"\d[\d.,]*", between.text))
        if words > MOST_WORDS_BEFORE:
            return None
        return self.candidate(between.phrase, found, score=PER_WORD_BEFORE * words)

    def beside(self, label: Label, score: float) -> Candidate | None:
        return value_beside(self._printed, label, self.read, score) or self._after_a_long_caption(label, score)

    def _after_a_long_caption(self, label: Label, score: float) -> Candidate | None:
        """As in "Date of issue, subject to section 12: 2030-01-31"."""
        colon = label.phrase.text.find(":", label.span.end)
        if colon < 0 or not label.leads or label.means("date"):
            return None
        others = self._printed.labels_in(label.phrase.span(label.span.end, colon))
        if any(other.means(*DATE_CONCEPTS) or other.has_colon for other in others):
            return None
        found = self.read(label.phrase.span(colon + 1))
        if found:
            found.rule = "right_of_label"
            found.label = label.span
            found.score = found.score + score + AFTER_A_LONG_CAPTION
        return found
