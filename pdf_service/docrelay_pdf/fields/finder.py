"""Finds one field: by the labels that the schema gives, by its role, or by its name."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from docrelay_pdf.fields import contacts
from docrelay_pdf.fields.address_blocks import block_under
from docrelay_pdf.fields.candidates import LEAST_SCORE, Candidate, Missing, choose
from docrelay_pdf.fields.coercion import coerced, narrowed, objection
from docrelay_pdf.fields.labelled import Labelled
from docrelay_pdf.fields.meaning import MONEY_ROLES, kind_of_document, role_of
from docrelay_pdf.fields.money_lines import amount_candidate
from docrelay_pdf.fields.names import is_address
from docrelay_pdf.fields.page import Phrase, Span
from docrelay_pdf.fields.printed import Printed
from docrelay_pdf.fields.roles import Roles, agrees
from docrelay_pdf.fields.schema import Json
from docrelay_pdf.fields.vocabulary import key_of
from docrelay_pdf.fields.wanted import Field
from docrelay_pdf.geometry import x_overlap

MOST_SECTION_HEIGHT = 14  # font sizes


class Finder:
    def __init__(self, printed: Printed, fields: list[Field], embedded: Json) -> None:
        self._printed, self._fields = printed, fields
        self._kind = kind_of_document(printed, fields)
        self.roles = Roles(printed, self._kind, embedded)
        self._labelled = Labelled(printed, self.roles.dates, fields)

    def find(self, field: Field) -> Candidate | Missing:
        role = role_of(field, self._kind)
        is_the_documents = role in ("seller", "buyer", *MONEY_ROLES) or field.is_named_with_its_parent
        if role is None or (not is_the_documents and self._section_of(field)):
            return self._by_label(field)
        given = list(self._labelled.candidates(field, only_given=True))
        found = self._checked(field, choose(given, "")) if field.keywords.get("x-labels") else Missing("")
        if isinstance(found, Missing):
            found = self._checked(field, self.roles.find(role))
        if isinstance(found, Missing) and isinstance(titled := self._checked(field, choose(given, "")), Candidate):
            found = titled
        if role == "total" and isinstance(found, Candidate):
            found = replace(found, doubts=found.doubts | self.roles.doubts_about_the_total())
        if role in self.roles.embedded:
            return self._with_embedded(field, role, found)
        if isinstance(found, Missing) and role in MONEY_ROLES:
            return self._as_text(field) or found
        return found

    def _checked(self, field: Field, found: Candidate | Missing) -> Candidate | Missing:
        if isinstance(found, Missing):
            return found
        objections = []
        for option in narrowed(field, found):
            if not (problem := objection(field, coerced(field, option, self._printed.decimal_mark))):
                return option
            objections.append(problem)
        return Missing(f"{found.cited()} is printed, but the value {objections[0]}.")

    def _with_embedded(self, field: Field, role: str, found: Candidate | Missing) -> Candidate | Missing:
        """The page wins. The XML stands in only where the page gives nothing."""
        embedded = self.roles.embedded[role]
        if isinstance(found, Missing):
            doubts = {"FROM_EMBEDDED_XML": f"taken from the embedded XML. On the page: {found.reason}"}
            return self._checked(field, Candidate(embedded, [], "embedded_xml", 0, doubts=doubts))
        if agrees(found.value, embedded):
            doubts = {code: message for code, message in found.doubts.items() if not code.startswith("AMBIGUOUS")}
            return replace(found, doubts=doubts, confirmed_by=sorted({*found.confirmed_by, "embedded_xml"}))
        disagreement = f"the page says {found.raw}, and the embedded XML {embedded}. The page's value is given."
        return replace(found, doubts=found.doubts | {"XML_DISAGREES": disagreement})

    def _as_text(self, field: Field) -> Candidate | None:
        """What follows "Total:" when it is no number."""
        texts = self._labelled.candidates(field, as_text=True)
        inline = [
            text for text in texts if text.label and ":" in text.label.after[:2] and text.rule == "right_of_label"
        ]
        found = self._checked(field, choose(inline, ""))
        return found if isinstance(found, Candidate) and not any(map(str.isdigit, found.raw)) else None

    def _by_label(self, field: Field) -> Candidate | Missing:
        candidates = self._in_scope(field, [*self._labelled.candidates(field), *self._unlabelled(field)])
        checked = [self._checked(field, candidate) for candidate in sorted(candidates, key=lambda c: -c.score)]
        refused = [found for found in checked if isinstance(found, Missing)]
        labels = ", ".join(f'"{label}"' for label in dict.fromkeys(field.labels))
        otherwise = (
            refused[0].reason if refused else f"No value stands beside {labels}. Give the printed label in x-labels."
        )
        found = choose((found for found in checked if isinstance(found, Candidate)), otherwise)
        if not candidates and field.type in ("number", "integer"):
            return self._as_text(field) or found
        return found

    def _unlabelled(self, field: Field) -> Iterable[Candidate]:
        if "email" in field.concepts:
            return contacts.emails(self._printed)
        if "phone" in field.concepts:
            return contacts.phones(self._printed)
        party = self.roles.parties[field.party[0]] if field.party and "address" in field.concepts else None
        if not isinstance(party, Candidate):
            return []
        name = party.spans[-1]
        rest = name.phrase.span(name.end).stripped(" ,|•·-–")
        lines = [rest] if rest.text else [line.span() for line in block_under(self._printed, name.phrase)]
        places = [position for position, line in enumerate(lines) if is_address(self._printed, line)]
        spans = lines[places[0] : places[-1] + 1] if places else []
        return [Candidate(", ".join(span.text for span in spans), spans, "address_block", 2.0)] if spans else []

    def _section_of(self, field: Field) -> list[Phrase]:
        """What the field stands under: its party's name, or the heading of the object that it is in."""
        if field.party:
            party = self.roles.parties[field.party[0]]
            return (
                [(party.label or party.spans[0]).phrase, party.spans[0].phrase] if isinstance(party, Candidate) else []
            )
        headings = field.parent.labels if field.parent and field.parent.name else []
        found = (label for text in headings for label in self._labelled.occurrences(text))
        return [label.phrase for label in found if key_of(label.phrase.text) == key_of(label.span.text)]

    def _in_scope(self, field: Field, candidates: list[Candidate]) -> list[Candidate]:
        """Of two "Phone" lines, a party's is the one nearest under its name, or one labelled "Vendor phone"."""
        heads = self._section_of(field)
        if not heads and not field.party:
            return candidates
        full_names = {key_of(text) for text in (field.labels[0], *field.given_labels)}
        kept = []
        for found in candidates:
            start = found.label or found.spans[0]
            distances = [
                (start.top - head.top) / head.size
                for head in heads
                if head.page is start.phrase.page and (x_overlap(head, start) > 0 or head.is_aligned_with(start.phrase))
            ]
            if near := [distance for distance in distances if -0.5 <= distance <= MOST_SECTION_HEIGHT]:
                if not self._is_in_the_next_section(heads, start):
                    kept.append(replace(found, score=max(found.score - 0.1 * min(near), LEAST_SCORE)))
            elif found.label and key_of(found.label.text) in full_names:
                kept.append(found)
        return kept

    def _is_in_the_next_section(self, own: list[Phrase], value: Span) -> bool:
        others = self._all_heads - set(own)
        return any(
            o.page is own[0].page and own[0].top < o.top <= value.top and x_overlap(o, value.phrase) > 0 for o in others
        )

    @cached_property
    def _all_heads(self) -> set[Phrase]:
        parties = self.roles.parties.values() if any(field.party for field in self._fields) else ()
        names = {party.spans[0].phrase for party in parties if isinstance(party, Candidate)}
        return names | {head for field in self._fields for head in self._section_of(field)}

    def cell(self, column: Field, spans: list[Span]) -> Candidate | Missing:
        found, span = Candidate(" ".join(span.text for span in spans), spans, "", 0), spans[0]
        if column.type in ("number", "integer"):
            amounts = [(part.phrase, amount) for part in spans for amount in self._printed.amounts_in(part)]
            if len(amounts) == 1:
                found = amount_candidate(*amounts[0])
        elif column.keywords.get("format") == "date":
            found = self.roles.dates.read(span) or found
        return self._checked(column, found)
