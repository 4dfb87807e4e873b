"""Who sells and who buys. An invoice is issued by its seller, and an order by its buyer."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from docrelay_pdf.fields.labels.names import identity, legal_forms, may_be_a_person, name_in
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import NEXT_LINE, Phrase
from docrelay_pdf.fields.roles.parties.address_blocks import USUAL_GAP, block_under, holds_an_address
from docrelay_pdf.fields.roles.parties.courtesies import named_after
from docrelay_pdf.fields.roles.parties.headings import headed_parties
from docrelay_pdf.fields.roles.parties.letterhead import Letterhead
from docrelay_pdf.fields.values.candidates import LEAST_LEAD, LEAST_SCORE, Candidate, Missing, best_first
from docrelay_pdf.fields.vocabulary import key_of

SELLER = "seller"
BUYER = "buyer"
ROLE_OF_HEADING = {"bill_to": BUYER, "ship_to": BUYER, "likely_buyer": BUYER, "likely_seller": SELLER, "payee": SELLER}
DOMAIN = re.compile(r"(?:@|www\.|//(?:www\.)?)([\w-]{3,})\.")
LEAST_LETTERS_IN_A_DOMAIN = 4
MOST_CONTENDERS = 5
AS_LARGE = 0.95

# Scores.
OUTRIGHT = 2.4
SHIPPED_TO = LEAST_SCORE + 0.05  # with nobody else named, the goods go to the buyer
STAFF = LEAST_SCORE  # too little, unless the name is printed again
PLAINLY_PLACED = 1.4
WELL_PLACED = 1.7
CLEAR_LEAD = 0.6
# Weights.
PAYS_FOR_AN_ORDER = -0.8  # another company than the buyer may be billed
RECURS = 0.4
OWNS_THE_DOMAIN = 0.6


class _Contender(NamedTuple):
    identity: str
    name: Candidate


class Parties:
    def __init__(self, printed: Printed, is_order: bool) -> None:
        self._printed = printed
        self._issuer, recipient = (BUYER, SELLER) if is_order else (SELLER, BUYER)
        self.proposals: dict[str, list[Candidate]] = {SELLER: [], BUYER: []}
        roles = ROLE_OF_HEADING | {"from": self._issuer, "to": recipient}
        taken: set[Phrase] = set()
        for concept, name, lines in headed_parties(printed):
            if concept != "payee":
                taken.update(lines)
            if is_order and concept == "bill_to":
                name.score += PAYS_FOR_AN_ORDER
            elif is_order and concept == "buyer" and _is_staff(printed, name, lines):
                name.score = STAFF
            elif concept == "ship_to":
                name = replace(name, rule="ship_to", score=SHIPPED_TO)
            if concept != "other_party":
                self.proposals[roles.get(concept, concept)].append(name)
        letterhead = Letterhead(printed, taken)
        self.proposals[self._issuer] += letterhead.issuers
        self.proposals[recipient] += [*letterhead.recipients, *named_after(printed, "greeting")]
        self.proposals[BUYER] += named_after(printed, "invoice_title")
        self.proposals[SELLER] += named_after(printed, "thanks")

    def choose(self) -> dict[str, Candidate | Missing]:
        """The best pair."""
        pairs = [
            (seller.name.score + buyer.name.score, {SELLER: seller.name, BUYER: buyer.name})
            for seller, buyer in product(self._contenders(SELLER), self._contenders(BUYER))
            if _may_be_a_pair(seller, buyer)
        ]
        most, best = max(pairs, key=lambda pair: pair[0])
        chosen: dict[str, Candidate | Missing] = {}
        for role, name in best.items():
            rivals = [
                (most - score, pair[role]) for score, pair in pairs if pair[role].spans and pair[role] is not name
            ]
            lead, rival = min(rivals, key=lambda rival: rival[0], default=(CLEAR_LEAD, name))
            if not name.spans:
                chosen[role] = Missing(f"No heading, letterhead or address names the {role}. A logo is not read.")
            elif lead < LEAST_LEAD:
                chosen[role] = Missing(f"Equally likely: {name.cited()}, {rival.cited()}.")
            elif lead < CLEAR_LEAD:
                chosen[role] = replace(name, weakness=f"{rival.cited()} is nearly as likely.")
            else:
                chosen[role] = replace(name, weakness=self._weakness(name))
        return chosen

    def _weakness(self, name: Candidate) -> str:
        if name.confirmed_by or (name.score > PLAINLY_PLACED and legal_forms(self._printed, name.spans[0])):
            return ""
        if name.score < WELL_PLACED:
            return "Only its place on the page suggests it."
        under = name.spans[-1].phrase.below(NEXT_LINE)
        second = name_in(self._printed, under.span()) if under else None
        if (
            under
            and second
            and under.bold >= name.spans[0].phrase.bold
            and under.size > AS_LARGE * name.spans[0].phrase.size
        ):
            return f'The name may be, or go on with, the next line: "{second.text}".'
        return ""

    def _contenders(self, role: str) -> list[_Contender]:
        """The best few names, and then nobody."""
        contenders = [_Contender(key, self._merged(mentions)) for key, mentions in self._mentions(role).items()]
        for contender in contenders:
            if role == self._issuer and self._owns_a_domain(contender):
                contender.name.confirm("web_address", OWNS_THE_DOMAIN)
        contenders.sort(key=lambda contender: -contender.name.score)
        best = [contender for contender in contenders[:MOST_CONTENDERS] if contender.name.score > LEAST_SCORE]
        return [*best, _Contender("", Candidate("", [], score=LEAST_SCORE))]

    def _mentions(self, role: str) -> dict[str, list[Candidate]]:
        """The proposals by name, the best of each first. "Acme" counts for "Acme Tools Ltd"."""
        groups: dict[str, list[Candidate]] = defaultdict(list)
        for candidate in best_first(self.proposals[role]):
            groups[identity(self._printed, candidate.spans[0])].append(candidate)
        companies = {key: best for key, (best, *_) in groups.items() if legal_forms(self._printed, best.spans[0])}
        for key, (short, *_) in list(groups.items()):
            if key in companies or short.label:
                continue
            if full := next((full for full, company in companies.items() if _is_short_for(short, company)), None):
                companies[full].score = max(companies[full].score, short.score)
                groups[full] += groups.pop(key)
        return groups

    def _merged(self, mentions: list[Candidate]) -> Candidate:
        """One name's mentions as one. Unless a heading gives it, it has its legal form if that is printed somewhere."""
        first = fullest = mentions[0]
        if not first.label:
            fullest = next((other for other in mentions if legal_forms(self._printed, other.spans[0])), first)
        best = replace(fullest, score=first.score, confirmed_by=list(first.confirmed_by))
        for other in mentions:
            if other.rule not in (best.rule, "ship_to") and other.spans != best.spans:
                best.confirm("repeated" if other.label or other.rule == "elsewhere" else other.rule, RECURS)
        return best

    @cached_property
    def _domains(self) -> list[tuple[str, Phrase]]:
        return [(key_of(found), phrase) for phrase in self._printed.phrases for found in DOMAIN.findall(phrase.text)]

    def _owns_a_domain(self, contender: _Contender) -> bool:
        """A website shows the issuer. So does an email address, unless it is in the party's own block."""
        key, name = contender
        if len(key) < LEAST_LETTERS_IN_A_DOMAIN:
            return False
        alike = [line for domain, line in self._domains if key.startswith(domain) or domain.startswith(key)]
        own_block = block_under(self._printed, name.spans[0].phrase) if alike else []
        return any("www." in line.text or line not in own_block for line in alike)


def _may_be_a_pair(seller: _Contender, buyer: _Contender) -> bool:
    """One name is not both, unless headings say so."""
    if seller.identity != buyer.identity or not seller.identity:
        return True
    return all(name.label and name.score > OUTRIGHT for name in (seller.name, buyer.name))


def _is_short_for(short: Candidate, full: Candidate) -> bool:
    """In the issuer's own small print, the brand may be any part of the legal name."""
    if full.raw.startswith(f"{short.raw} "):
        return True
    is_own = full.rule in ("footer", "sender_line", "signature")
    return is_own and f" {short.raw} ".casefold() in f" {full.raw.replace(',', '')} ".casefold()


def _is_staff(printed: Printed, name: Candidate, lines: list[Phrase]) -> bool:
    """The "Buyer" of an order is often the employee who placed it."""
    under = name.spans[0].below(USUAL_GAP)
    indented = [under, *block_under(printed, under)] if under else []
    has_address = holds_an_address(printed, lines) or holds_an_address(printed, indented)
    is_one_word = name.label is not None and " " not in name.label.text  # "Buyer details" heads the party itself
    return is_one_word and may_be_a_person(printed, name.spans[0]) and not has_address
