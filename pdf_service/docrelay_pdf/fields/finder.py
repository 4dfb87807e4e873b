"""Finds one field: by the labels that the schema gives, by its role, or by its name."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from docrelay_pdf.fields.labels.labelled import HAS_SYNONYMS, LabelledValues
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Span, joined
from docrelay_pdf.fields.roles import contacts
from docrelay_pdf.fields.roles.meaning import MONEY_ROLES, kind_of_document, role_of
from docrelay_pdf.fields.roles.parties.address_blocks import address_after
from docrelay_pdf.fields.roles.parties.address_parts import address_part, part_named
from docrelay_pdf.fields.roles.roles import Roles, agrees
from docrelay_pdf.fields.schema.coercion import coerced, narrowed, objection
from docrelay_pdf.fields.schema.field import Field
from docrelay_pdf.fields.schema.json_schema import Json
from docrelay_pdf.fields.scope import Scope
from docrelay_pdf.fields.values.amounts import amount_candidate
from docrelay_pdf.fields.values.candidates import Candidate, Missing, best_first, choose
from docrelay_runtime.warning_codes import WarningCode

OWN_NUMBERS = ("invoice_number", "order_number")
SETTLED_BY_XML = (WarningCode.AMBIGUOUS_DATE, WarningCode.AMBIGUOUS_NUMBER)


class Finder:
    def __init__(self, printed: Printed, fields: list[Field], embedded: Json) -> None:
        self._printed = printed
        self._kind = kind_of_document(printed, fields)
        self.roles = Roles(printed, self._kind, embedded)
        self._labelled = LabelledValues(printed, self.roles.dates, fields)
        self._scope = Scope(self.roles, self._labelled, fields)
        self._own_numbers = [field for field in fields if role_of(field, self._kind) in OWN_NUMBERS]

    def may_be_another_kind(self) -> bool:
        """Whether the schema is an invoice's or an order's, and nothing shows that the document is one."""
        if not self._own_numbers or self.roles.is_surely_about_trade():
            return False
        return all(isinstance(self.find(field), Missing) for field in self._own_numbers)

    def find(self, field: Field) -> Candidate | Missing:
        """Its description counts only where its name and labels mean nothing and find nothing."""
        found = self._find(field)
        is_understood = field.party or field.concepts & HAS_SYNONYMS or role_of(field, self._kind)
        if isinstance(found, Missing) and not is_understood:
            others = (self._find(other) for other in field.as_described())
            return next((other for other in others if isinstance(other, Candidate)), found)
        return found

    def _find(self, field: Field) -> Candidate | Missing:
        role = role_of(field, self._kind)
        if role is None or self._is_about_a_section(field, role):
            return self._with_the_doubt_of_its_party(self._by_label(field), field)
        found = self._by_role(field, role)
        if role == "total" and isinstance(found, Candidate):
            found = replace(found, doubts=found.doubts | self.roles.doubts_about_the_total())
        if role in self.roles.embedded:
            return self._with_embedded(found, field, role)
        if isinstance(found, Missing) and role in MONEY_ROLES:
            return self._as_text(field) or found
        return found

    def cell(self, column: Field, spans: list[Span]) -> Candidate | Missing:
        """The value in a table's cell."""
        found = Candidate(joined(spans), spans)
        if column.is_numeric:
            amounts = [(span.phrase, amount) for span in spans for amount in self._printed.amounts_of(span)]
            if len(amounts) == 1:
                found = amount_candidate(*amounts[0])
        elif column.keywords.get("format") == "date":
            found = self.roles.dates.read(spans[0]) or found
        return self._checked(found, column)

    def _is_about_a_section(self, field: Field, role: str) -> bool:
        """As policy.date is, where "Policy" is a heading. It is then not the document's date."""
        if role in ("seller", "buyer", *MONEY_ROLES) or field.is_named_with_its_parent:
            return False
        return bool(self._scope.headings_of(field))

    def _with_the_doubt_of_its_party(self, found: Candidate | Missing, field: Field) -> Candidate | Missing:
        party = self.roles.candidate(field.party.role) if field.party else None
        if party and party.weakness and isinstance(found, Candidate):
            return replace(found, weakness=f"It goes with {party.cited()}, who may not be that party.")
        return found

    def _by_role(self, field: Field, role: str) -> Candidate | Missing:
        """The schema's x-labels outrank the role's rules, and those outrank its title."""
        given = self._checked(choose(self._labelled.candidates(field, only_given=True)), field)
        if isinstance(given, Candidate) and field.keywords.get("x-labels"):
            return given
        found = self._checked(self.roles.find(role), field)
        return given if isinstance(found, Missing) and isinstance(given, Candidate) else found

    def _by_label(self, field: Field) -> Candidate | Missing:
        candidates = self._scope.within([*self._labelled.candidates(field), *self._unlabelled(field)], field)
        checked = [self._checked(candidate, field) for candidate in best_first(candidates)]
        labels = ", ".join(f'"{label}"' for label in dict.fromkeys(field.labels))
        refusals = (found.reason for found in checked if isinstance(found, Missing))
        otherwise = next(refusals, f"No value stands beside {labels}. Give the printed label in x-labels.")
        found = choose((found for found in checked if isinstance(found, Candidate)), otherwise)
        if not candidates and field.is_numeric:
            return self._as_text(field) or found
        return found

    def _unlabelled(self, field: Field) -> Iterable[Candidate]:
        if "email" in field.concepts:
            return contacts.emails(self._printed)
        if "phone" in field.concepts:
            return contacts.phones(self._printed)
        party = self.roles.candidate(field.party.role) if field.party else None
        address = address_after(self._printed, party.spans[-1]) if party else None
        if address and (part := part_named(field.party.detail if field.party else "")):
            address = address_part(self._printed, address.spans, part)
        elif "address" not in field.concepts:
            return []
        return [address] if address else []

    def _as_text(self, field: Field) -> Candidate | None:
        """What follows "Total:" when it is no number."""
        texts = [
            text
            for text in self._labelled.candidates(field, as_text=True)
            if text.rule == "right_of_label" and text.label and ":" in text.label.after[:2]
        ]
        found = self._checked(choose(texts), field)
        return found if isinstance(found, Candidate) and not any(map(str.isdigit, found.raw)) else None

    def _checked(self, found: Candidate | Missing, field: Field) -> Candidate | Missing:
        """As much of it as the schema accepts."""
        if isinstance(found, Missing):
            return found
        objections = []
        for option in narrowed(field, found):
            problem = objection(field, coerced(field, option, self._printed.decimal_mark))
            if not problem:
                return option
            objections.append(problem)
        return Missing(f"{found.cited()} is printed, but the value {objections[0]}.")

    def _page_has_the_other_sign(self) -> bool:
        """A credit note's XML has positive amounts, whichever way its page prints them."""
        roles = (role for role in MONEY_ROLES if self.roles.embedded.get(role) and self.roles.value(role))
        role = next(roles, None)
        return role is not None and (self.roles.value(role) < 0) != (self.roles.embedded[role] < 0)

    def _with_embedded(self, found: Candidate | Missing, field: Field, role: str) -> Candidate | Missing:
        """The page wins. The XML stands in only where the page gives nothing."""
        embedded = self.roles.embedded[role]
        if isinstance(embedded, Decimal) and embedded and self._page_has_the_other_sign():
            embedded = -embedded
        if isinstance(found, Missing):
            doubts = {WarningCode.FROM_EMBEDDED_XML: f"taken from the embedded XML. On the page: {found.reason}"}
            return self._checked(Candidate(embedded, [], "embedded_xml", doubts=doubts), field)
        if agrees(found.value, embedded):
            doubts = {code: message for code, message in found.doubts.items() if code not in SETTLED_BY_XML}
            return replace(
                found, doubts=doubts, weakness="", confirmed_by=sorted({*found.confirmed_by, "embedded_xml"})
            )
        disagreement = f"the page says {found.raw}, and the embedded XML {embedded}. The page's value is given."
        return replace(found, doubts=found.doubts | {WarningCode.XML_DISAGREES: disagreement})
