"""Who sells and who buys. An invoice is issued by its seller, and an order by its buyer."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import product

from docrelay_pdf.fields.address_blocks import USUAL_GAP, block_under, holds_an_address
from docrelay_pdf.fields.candidates import LEAST_SCORE, Candidate, Missing
from docrelay_pdf.fields.letterhead import Letterhead
from docrelay_pdf.fields.names import identity, legal_forms, may_be_a_person
from docrelay_pdf.fields.page import Phrase
from docrelay_pdf.fields.party_headings import headed_parties
from docrelay_pdf.fields.printed import Printed
from docrelay_pdf.fields.vocabulary import key_of

SELLER, BUYER = "seller", "buyer"
OUTRIGHT = 2.4
PAYS_FOR_AN_ORDER = -0.8  # another company than the buyer may be billed
RECURS, OWNS_THE_DOMAIN = 0.4, 0.6
LEAST_LEAD = 0.15  # more than the side of the page is worth
MOST_CONTENDERS = 5
DOMAIN = re.compile(r"(?:@|www\.|//(?:www\.)?)([\w-]{3,})\.")


def _is_short_for(short: Candidate, full: Candidate) -> bool:
    """In the issuer's own small print, the brand may be any part of the legal name."""
    is_own = full.rule in ("footer", "sender_line", "signature")
    return full.raw.startswith(f"{short.raw} ") or (is_own and f" {short.raw} ".casefold() in _spaced(full.raw))


def _spaced(name: str) -> str:
    return f" {name.replace(',', '')} ".casefold()


def _is_staff(printed: Printed, name: Candidate, lines: list[Phrase]) -> bool:
    """The "Buyer" of an order is often the employee who placed it."""
    under = name.spans[0].below(USUAL_GAP)
    indented = [under, *block_under(printed, under)] if under else []
    has_address = holds_an_address(printed, lines) or holds_an_address(printed, indented)
    return may_be_a_person(printed, name.spans[0]) and not has_address


class Parties:
    def __init__(self, printed: Printed, is_order: bool) -> None:
        self._printed = printed
        self._issuer, recipient = (BUYER, SELLER) if is_order else (SELLER, BUYER)
        self.proposals: dict[str, list[Candidate]] = {SELLER: [], BUYER: []}
        roles = {"bill_to": BUYER, "ship_to": BUYER, "payee": SELLER, "from": self._issuer, "to": recipient}
        taken: set[Phrase] = set()
        for concept, name, lines in headed_parties(printed):
            taken.update(lines if concept != "payee" else ())
            name.score += PAYS_FOR_AN_ORDER * (is_order and concept == "bill_to")
            if is_order and concept == "buyer" and _is_staff(printed, name, lines):
                name.score = LEAST_SCORE  # too little, unless it is printed again
            if concept == "ship_to":  # with nobody else named, the goods go to the buyer
                name = replace(name, rule="ship_to", score=LEAST_SCORE + 0.05)
            if concept != "other_party":
                self.proposals[roles.get(concept, concept)].append(name)
        layout = Letterhead(printed, taken)
        self.proposals[self._issuer] += layout.issuers
        self.proposals[recipient] += layout.recipients

    def _mentions(self, role: str) -> dict[str, list[Candidate]]:
        """The proposals by name, the best of each first. "Acme" counts for "Acme Tools Ltd"."""
        groups: dict[str, list[Candidate]] = defaultdict(list)
        for candidate in sorted(self.proposals[role], key=lambda candidate: -candidate.score):
            groups[identity(self._printed, candidate.spans[0])].append(candidate)
        companies = {key: best for key, (best, *_) in groups.items() if legal_forms(self._printed, best.spans[0])}
        for key, (short, *_) in list(groups.items()):
            fuller = (full for full, best in companies.items() if _is_short_for(short, best))
            if key not in companies and not short.label and (full := next(fuller, None)):
                companies[full].score = max(companies[full].score, short.score)
                groups[full] += groups.pop(key)
        return groups

    def _merged(self, mentions: list[Candidate]) -> Candidate:
        """One name's mentions as one, with its legal form if that is printed somewhere."""
        first = mentions[0]
        in_full = (other for other in mentions if not first.label and legal_forms(self._printed, other.spans[0]))
        best = replace(next(in_full, first), score=first.score, confirmed_by=list(first.confirmed_by))
        for other in mentions:
            if other.rule not in (best.rule, "ship_to") and other.spans != best.spans:
                best.confirm("repeated" if other.label or other.rule == "elsewhere" else other.rule, RECURS)
        return best

    def _contenders(self, role: str) -> list[tuple[str, Candidate]]:
        domains = [(key_of(found), phrase) for phrase in self._printed.phrases for found in DOMAIN.findall(phrase.text)]
        ranking = [(key, self._merged(mentions)) for key, mentions in self._mentions(role).items()]
        for key, name in ranking if role == self._issuer else ():
            alike = [
                at for domain, at in domains if len(key) > 3 and (key.startswith(domain) or domain.startswith(key))
            ]
            # Either party may have an email address in its own block.
            if any("www." in at.text or at not in block_under(self._printed, name.spans[0].phrase) for at in alike):
                name.confirm("web_address", OWNS_THE_DOMAIN)
        ranking.sort(key=lambda pair: -pair[1].score)
        return [pair for pair in ranking[:MOST_CONTENDERS] if pair[1].score > LEAST_SCORE]

    def choose(self) -> dict[str, Candidate | Missing]:
        """The best pair, since one name is not both unless headings say so."""
        nobody = ("", Candidate("", [], "", LEAST_SCORE))
        sellers, buyers = ([*self._contenders(role), nobody] for role in (SELLER, BUYER))
        pairs = [
            (seller.score + buyer.score, {SELLER: seller, BUYER: buyer})
            for (seller_key, seller), (buyer_key, buyer) in product(sellers, buyers)
            if seller_key != buyer_key or not seller_key or all(p.label and p.score > OUTRIGHT for p in (seller, buyer))
        ]
        most, best = max(pairs, key=lambda pair: pair[0])
        close = [pair for score, pair in pairs if most - score < LEAST_LEAD]
        chosen: dict[str, Candidate | Missing] = {}
        for role, name in best.items():
            rivals = {pair[role].cited(): None for pair in close if pair[role].spans}
            if len(rivals) > 1:
                chosen[role] = Missing(f"Equally likely: {', '.join(rivals)}.")
            elif name.spans:
                chosen[role] = name
            else:
                chosen[role] = Missing(f"No heading, letterhead or address names the {role}. A logo is not read.")
        return chosen
