"""Keeps a field to its part of the page: a party's block, or what stands under the heading of its object."""

from dataclasses import replace
from functools import cached_property

from docrelay_pdf.fields.labels.labelled import LabelledValues
from docrelay_pdf.fields.phrases import Phrase, Span
from docrelay_pdf.fields.roles.roles import Roles
from docrelay_pdf.fields.schema.field import Field
from docrelay_pdf.fields.values.candidates import LEAST_SCORE, Candidate
from docrelay_pdf.fields.vocabulary import key_of
from docrelay_pdf.geometry import x_overlap

# How far under its heading a value may be, in font sizes.
LEAST_DROP = -0.5
MOST_DROP = 14
PER_DROP = -0.1  # a weight


class Scope:
    def __init__(self, roles: Roles, labelled: LabelledValues, fields: list[Field]) -> None:
        self._roles = roles
        self._labelled = labelled
        self._fields = fields

    def headings_of(self, field: Field) -> list[Phrase]:
        """What the field stands under: its party's name, or the heading of the object that it is in."""
        if field.party:
            party = self._roles.candidate(field.party.role)
            return [(party.label or party.spans[0]).phrase, party.spans[0].phrase] if party else []
        if not field.parent or not field.parent_name:
            return []
        found = (label for text in field.parent.labels for label in self._labelled.occurrences(text))
        return [label.phrase for label in found if key_of(label.phrase.text) == key_of(label.span.text)]

    def within(self, candidates: list[Candidate], field: Field) -> list[Candidate]:
        """Of two "Phone" lines, a party's is the one nearest under its name, or one labelled "Vendor phone"."""
        headings = self.headings_of(field)
        if not headings and not field.party:
            return candidates
        full_names = {key_of(text) for text in (field.labels[0], *field.given_labels)}
        kept = []
        for found in candidates:
            start = found.label or found.spans[0]
            drop = _drop_from(headings, start)
            if drop is None:
                if found.label and key_of(found.label.text) in full_names:
                    kept.append(found)
            elif not self._is_under_a_later_heading(headings, start):
                kept.append(replace(found, score=max(found.score + PER_DROP * drop, LEAST_SCORE)))
        return kept

    def _is_under_a_later_heading(self, own: list[Phrase], value: Span) -> bool:
        others = (other for other in self._all_headings - set(own) if other.page is own[0].page)
        return any(own[0].top < other.top <= value.top and x_overlap(other, value.phrase) > 0 for other in others)

    @cached_property
    def _all_headings(self) -> set[Phrase]:
        headings = {heading for field in self._fields for heading in self.headings_of(field)}
        if any(field.party for field in self._fields):
            parties = self._roles.parties.values()
            headings |= {party.spans[0].phrase for party in parties if isinstance(party, Candidate)}
        return headings


def _drop_from(headings: list[Phrase], value: Span) -> float | None:
    """How far a value is under the nearest heading, if it is within reach of one."""
    drops = [
        (value.top - heading.top) / heading.size
        for heading in headings
        if heading.page is value.phrase.page
        and (x_overlap(heading, value) > 0 or heading.is_aligned_with(value.phrase))
    ]
    return min((drop for drop in drops if LEAST_DROP <= drop <= MOST_DROP), default=None)
