"""The fields that the rules understand, whatever a schema calls them: the total, the seller, the due date."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from docrelay_pdf.fields.labels.date_reader import DateReader
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.roles import contacts
from docrelay_pdf.fields.roles.applicant import applicant_names, is_a_resume
from docrelay_pdf.fields.roles.currency import currencies
from docrelay_pdf.fields.roles.due_date import due_dates, words_in_place_of_a_date
from docrelay_pdf.fields.roles.issue_date import issue_dates
from docrelay_pdf.fields.roles.meaning import MONEY_ROLES, ORDER, OTHER
from docrelay_pdf.fields.roles.own_numbers import own_numbers
from docrelay_pdf.fields.roles.parties.choice import Parties
from docrelay_pdf.fields.roles.skills import skills
from docrelay_pdf.fields.roles.tax_rate import tax_rates
from docrelay_pdf.fields.roles.totals.parts import balances, captioned_as, nets, taxes
from docrelay_pdf.fields.roles.totals.sums import Sums
from docrelay_pdf.fields.roles.totals.total import totals
from docrelay_pdf.fields.values.amounts import find_amounts
from docrelay_pdf.fields.values.candidates import LEAST_SCORE, Candidate, Doubts, Missing, choose
from docrelay_pdf.fields.vocabulary import key_of, vocabulary
from docrelay_runtime.warning_codes import WarningCode

NOT_FOUND = {
    "invoice_number": "No number follows an invoice number's label, or the title.",
    "order_number": "No number follows an order number's label, or the title.",
    "issue_date": "No date is labelled as the document's, or stands in its heading.",
    "due_date": "No date is printed as the day to pay by. None is worked out from the terms of payment.",
    "total": "No amount is captioned as the total, or shown to be it by arithmetic.",
    "tax_rate": "No percentage stands beside a word for tax.",
    "currency": "No currency is named. A bare $ or ¥ may be one of several.",
    "person": "No line on the first page stands out as a person's name.",
    "email": "No email address is printed.",
    "phone": "No phone number is printed.",
    "skills": "No section or line lists skills.",
}
RESUME_ROLES = ("email", "phone", "skills")
TRADE_CAPTIONS = ("invoice_number", "credit_number", "order_number", "bill_to", "due_date")
CLEARLY_CAPTIONED = 2  # a score
IN_THE_XML = 0.5  # a weight


class Roles:
    def __init__(self, printed: Printed, kind: str, embedded: dict[str, Any]) -> None:
        self._printed = printed
        self._kind = kind
        self._found: dict[str, Candidate | Missing] = {}
        self.embedded = embedded
        self.dates = DateReader(printed, {value for value in embedded.values() if isinstance(value, date)})

    def find(self, role: str) -> Candidate | Missing:
        """What the page says."""
        if role in ("seller", "buyer"):
            return self.parties[role]
        if role not in self._found:
            self._found[role] = choose(self._vetted(role, self._candidates(role)), self._reason_for_missing(role))
        return self._found[role]

    def candidate(self, role: str) -> Candidate | None:
        found = self.find(role)
        return found if isinstance(found, Candidate) else None

    def value(self, role: str) -> Any:
        found = self.candidate(role)
        return found.value if found else None

    @cached_property
    def parties(self) -> dict[str, Candidate | Missing]:
        parties = Parties(self._printed, self._kind == ORDER)
        for role, proposals in parties.proposals.items():
            parties.proposals[role] = self._vetted(role, proposals)
        return parties.choose()

    @cached_property
    def sums(self) -> Sums:
        return Sums(self._printed)

    def doubts_about_the_total(self) -> Doubts:
        total = self.candidate("total")
        if not total or _adds_tax_to_the_net(total):
            return {}
        net = self.value("net")
        tax = self.value("tax")
        if not net or not tax or abs(net) + abs(tax) == abs(total.value):
            return {}
        message = f"the net of {net} and the tax of {tax} do not make the printed total."
        return {WarningCode.TOTALS_DO_NOT_ADD_UP: message}

    def _candidates(self, role: str) -> Iterable[Candidate]:
        printed = self._printed
        match role:
            case "invoice_number" | "order_number":
                return own_numbers(printed, role)
            case "issue_date":
                return issue_dates(printed, self.dates, self._kind == ORDER)
            case "due_date":
                return due_dates(printed, self.dates)
            case "total":
                return totals(self.sums)
            case "net":
                return nets(self.sums, self.value("total"))
            case "tax":
                return taxes(self.sums, self.value("total"), self.value("net"))
            case "amount_due":
                return balances(self.sums, self.value("total"))
            case "tax_rate":
                return tax_rates(printed)
            case "currency":
                return currencies(printed, self.candidate("total"))
            case "person":
                return applicant_names(printed, self.value("email") or "")
            case "email" | "phone":
                found = contacts.emails(printed) if role == "email" else contacts.phones(printed)
                return contacts.earliest_first(printed, found) if self._kind == OTHER else found
            case "skills":
                return skills(printed)
        return captioned_as(self.sums, role)

    def _reason_for_missing(self, role: str) -> str:
        reason = NOT_FOUND.get(role, f"No amount is captioned as the {role.replace('_', ' ')}.")
        if role == "due_date":
            reason += next(words_in_place_of_a_date(self._printed), "")
        return reason

    def _vetted(self, role: str, candidates: Iterable[Candidate]) -> list[Candidate]:
        """The plausible ones. Embedded XML settles a close call and lifts a hint, but outweighs no clear label."""
        plausible = [found for found in candidates if self._is_plausible(role, found)]
        for found in plausible:
            if role in self.embedded and agrees(found.value, self.embedded[role]):
                found.score = max(found.score, LEAST_SCORE)
                found.confirm("embedded_xml", IN_THE_XML)
        return plausible

    def _is_plausible(self, role: str, found: Candidate) -> bool:
        """In a document of another kind, only a value with a caption of its own counts."""
        if role in RESUME_ROLES or _follows_a_colon(found):
            return True
        if role == "person":
            return any(map(self.value, RESUME_ROLES)) or is_a_resume(self._printed)
        is_captioned = found.label and found.rule == "right_of_label" and found.score > CLEARLY_CAPTIONED
        if is_captioned and (role not in MONEY_ROLES or _is_money(found)):
            return True
        return self._is_about_trade

    @cached_property
    def _is_about_trade(self) -> bool:
        """Whether this may be an invoice or an order at all. A report, too, has a name at the top and a "Total"."""
        return self._names_its_kind or any(map(_is_surely_a_price, totals(self.sums)))

    @cached_property
    def _names_its_kind(self) -> bool:
        """By its XML, or by the title or a caption of an invoice or an order on its first page."""
        if self.embedded:
            return True
        printed = self._printed
        titles = [*printed.titles("invoice_title"), *printed.titles("order_title")]
        labels = [*titles, *(label for label in printed.labelled(*TRADE_CAPTIONS) if label.leads)]
        return any(not label.span.text.islower() and printed.depth(label.phrase) < 1 for label in labels)

    def is_surely_about_trade(self) -> bool:
        """A receipt need not say what it is, but a report's table neither taxes its sum nor writes "Total:"."""
        total = self.candidate("total")
        is_a_bill = total is not None and (_adds_tax_to_the_net(total) or _follows_a_colon(total))
        return self._names_its_kind or is_a_bill


def _follows_a_colon(found: Candidate) -> bool:
    """That of a caption which opens its phrase."""
    label = found.label
    return label is not None and label.start == 0 and ":" in label.after[:3]


def _adds_tax_to_the_net(total: Candidate) -> bool:
    return "net_plus_tax" in (total.rule, *total.confirmed_by)


def _is_money(found: Candidate) -> bool:
    return any(amount.looks_like_money for amount in find_amounts(found.raw, None))


def _is_surely_a_price(total: Candidate) -> bool:
    if total.score < LEAST_SCORE or total.rule in ("in_sentence", "only_amount"):
        return False
    adds_up = bool(total.confirmed_by) or total.rule == "net_plus_tax"
    return any(amount.sign or (adds_up and amount.looks_like_money) for amount in find_amounts(total.raw, None))


def agrees(printed: Any, embedded: Any) -> bool:
    """A credit note's XML has no minus signs, and a page may leave the legal form off a name."""
    if isinstance(printed, Decimal) and isinstance(embedded, Decimal):
        return abs(printed) == abs(embedded)
    if isinstance(printed, str) and isinstance(embedded, str):
        shorter, longer = sorted((key_of(printed), key_of(embedded)), key=len)
        if not longer.startswith(shorter):
            return False
        return longer == shorter or "legal_form" in vocabulary().concepts(longer.removeprefix(shorter))
    return bool(printed == embedded)
