"""The fields that the rules understand, whatever a schema calls them: the total, the seller, the due date."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from docrelay_pdf.fields import applicant, contacts, currency, skills
from docrelay_pdf.fields.amounts import find_amounts
from docrelay_pdf.fields.candidates import LEAST_SCORE, Candidate, Missing, choose
from docrelay_pdf.fields.columns import Wish
from docrelay_pdf.fields.date_fields import Dates
from docrelay_pdf.fields.identifiers import own_numbers, titles
from docrelay_pdf.fields.meaning import MONEY_ROLES, ORDER, OTHER
from docrelay_pdf.fields.money_lines import tax_rates
from docrelay_pdf.fields.parties import Parties
from docrelay_pdf.fields.places import beside
from docrelay_pdf.fields.printed import Printed
from docrelay_pdf.fields.rows import read_table
from docrelay_pdf.fields.totals import Totals
from docrelay_pdf.fields.vocabulary import key_of, vocabulary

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


class Roles:
    def __init__(self, printed: Printed, kind: str, embedded: dict[str, Any]) -> None:
        self._printed, self._kind, self.embedded = printed, kind, embedded
        self.dates = Dates(printed, {value for value in embedded.values() if isinstance(value, date)})
        self._found: dict[str, Candidate | Missing] = {}

    @cached_property
    def parties(self) -> dict[str, Candidate | Missing]:
        parties = Parties(self._printed, self._kind == ORDER)
        for role, proposals in parties.proposals.items():
            parties.proposals[role] = self._backed(role, proposals)
        return parties.choose()

    @cached_property
    def _is_about_trade(self) -> bool:
        """Whether this may be an invoice or an order at all. A report, too, has a name at the top and a "Total"."""
        printed = self._printed
        headings = [*titles(printed, "invoice_title"), *titles(printed, "order_title")]
        captions = printed.labelled("invoice_number", "credit_number", "order_number", "bill_to", "due_date")
        return (
            bool(self.embedded)
            or any(
                label.leads and not label.span.text.islower() and printed.depth(label.phrase) < 1
                for label in [*headings, *captions]
            )
            or any(_is_surely_a_price(found) for found in self._totals.total())
        )

    def _is_plausible(self, role: str, found: Candidate) -> bool:
        """In a document of another kind, only a value with a caption of its own counts."""
        label = found.label
        if role in ("email", "phone", "skills") or (label and ":" in label.after[:3] and not label.start):
            return True
        if role == "person":
            return any(map(self.value, ("email", "phone", "skills"))) or bool(titles(self._printed, "resume_title"))
        is_captioned = label and found.rule == "right_of_label" and found.score > 2
        return bool(is_captioned and (role not in MONEY_ROLES or _is_money(found))) or self._is_about_trade

    @cached_property
    def _totals(self) -> Totals:
        wishes = [Wish(name, [name], name != "description") for name in ("description", "quantity", "amount")]
        cells = [row["amount"][-1] for row in read_table(self._printed, wishes).rows if "amount" in row]
        amounts = (amount for cell in cells for amount in self._printed.amounts_in(cell))
        return Totals(self._printed, sum((amount.value for amount in amounts), Decimal(0)))

    def value(self, role: str) -> Any:
        found = self.find(role)
        return found.value if isinstance(found, Candidate) else None

    def _candidates(self, role: str) -> Iterable[Candidate]:
        printed = self._printed
        match role:
            case "invoice_number" | "order_number":
                return own_numbers(printed, role, role.replace("number", "title"))
            case "issue_date":
                return self.dates.issued(self._kind == ORDER)
            case "due_date":
                return self.dates.due()
            case "total":
                return self._totals.total()
            case "net":
                return self._totals.net(self.value("total"))
            case "tax":
                return self._totals.tax(self.value("total"), self.value("net"))
            case "amount_due":
                return self._totals.due(self.value("total"))
            case "tax_rate":
                return tax_rates(printed)
            case "currency":
                total = self.find("total")
                return currency.currencies(printed, total if isinstance(total, Candidate) else None)
            case "person":
                return applicant.names(printed, self.value("email") or "")
            case "email" | "phone":
                found = contacts.emails(printed) if role == "email" else contacts.phones(printed)
                return contacts.earliest_first(printed, found) if self._kind == OTHER else found
            case "skills":
                return skills.skills(printed)
        return self._totals.of_kind(role)

    def _backed(self, role: str, candidates: Iterable[Candidate]) -> list[Candidate]:
        """Embedded XML settles a close call, and lifts a hint. It does not outweigh a clear label."""
        found = [candidate for candidate in candidates if self._is_plausible(role, candidate)]
        for candidate in found if role in self.embedded else []:
            if agrees(candidate.value, self.embedded[role]):
                candidate.score = max(candidate.score, LEAST_SCORE)
                candidate.confirm("embedded_xml", 0.5)
        return found

    def doubts_about_the_total(self) -> dict[str, str]:
        total, net, tax = self.find("total"), self.value("net"), self.value("tax")
        is_proven = isinstance(total, Missing) or "net_plus_tax" in (total.rule, *total.confirmed_by)
        if is_proven or not net or not tax or abs(net) + abs(tax) == abs(self.value("total")):
            return {}
        return {"TOTALS_DO_NOT_ADD_UP": f"the net of {net} and the tax of {tax} do not make the printed total."}

    def printed_sums(self) -> set[Decimal]:
        return self._totals.printed_sums()

    def find(self, role: str) -> Candidate | Missing:
        """What the page says."""
        if role in ("seller", "buyer"):
            return self.parties[role]
        otherwise = NOT_FOUND.get(role, f"No amount is captioned as the {role.replace('_', ' ')}.")
        if role not in self._found:
            otherwise += self._words_for_a_due_date() if role == "due_date" else ""
            self._found[role] = choose(self._backed(role, self._candidates(role)), otherwise)
        return self._found[role]

    def _words_for_a_due_date(self) -> str:
        """A term such as "upon receipt" is no date, but whoever misses one should hear of it."""
        for label in self._printed.labelled("due_date"):
            found = beside(self._printed, label, lambda span: Candidate(span.text, [span], "", 0), 0)
            if found and label.has_colon:
                return f" Beside {label.span.text!r} stands {found.raw[:80]!r}."
        return ""


def _is_money(found: Candidate) -> bool:
    return any(amount.looks_like_money for amount in find_amounts(found.raw, None))


def _is_surely_a_price(total: Candidate) -> bool:
    adds_up = bool(total.confirmed_by) or total.rule == "net_plus_tax"
    return any(amount.sign or (adds_up and amount.looks_like_money) for amount in find_amounts(total.raw, None))


def agrees(printed: Any, embedded: Any) -> bool:
    """A credit note's XML has no minus signs, and a page may leave the legal form off a name."""
    if isinstance(printed, Decimal) and isinstance(embedded, Decimal):
        return abs(printed) == abs(embedded)
    if isinstance(printed, str) and isinstance(embedded, str):
        shorter, longer = sorted((key_of(printed), key_of(embedded)), key=len)
        return longer.startswith(shorter) and (
            longer == shorter or "legal_form" in vocabulary().concepts(longer[len(shorter) :])
        )
    return bool(printed == embedded)
