"""Who sells and who buys. Headings say so outright; otherwise the letterhead issues and the addressee receives."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from docrelay_pdf.fields.candidates import LEAST_LEAD, LEAST_SCORE, Candidate, Missing
from docrelay_pdf.fields.money_lines import heads_line_items
from docrelay_pdf.fields.names import identity, is_address, is_sender_line, legal_forms, name_in
from docrelay_pdf.fields.page import Phrase, Span, lines_under
from docrelay_pdf.fields.places import caption_end, is_caption, places
from docrelay_pdf.fields.printed import Label, Printed
from docrelay_pdf.fields.vocabulary import key_of

SELLER, BUYER = "seller", "buyer"
HEADINGS = {"bill_to": 3.3, "seller": 3.1, "buyer": 2.9, "from": 2.7, "to": 2.7, "payee": 1.7, "ship_to": 0.0}
OUTRIGHT = 2.4
ADDRESS_GAP, MOST_LINES = 1.7, 7
# Depths on the first page.
LETTERHEAD, ADDRESSEE, FOOTER = 0.2, 0.45, 0.82
LARGE = 1.2
DOMAIN = re.compile(r"(?:@|www\.|//(?:www\.)?)([\w-]{3,})\.")


def block_under(phrase: Phrase) -> list[Phrase]:
    return list(islice(lines_under(phrase, ADDRESS_GAP), MOST_LINES))


class Parties:
    def __init__(self, printed: Printed, is_order: bool) -> None:
        self._printed = printed
        self._issuer, self._recipient = (BUYER, SELLER) if is_order else (SELLER, BUYER)
        self._claimed: set[Phrase] = set()
        self.proposals: dict[str, list[Candidate]] = {SELLER: [], BUYER: []}
        for label in printed.labelled(*HEADINGS):
            if self._is_heading(label):
                self._follow(label)
        self._read_the_layout()

    def _is_heading(self, label: Label) -> bool:
        printed, phrase = self._printed, label.phrase
        rest = phrase.span(caption_end(printed, label))
        if label.means("payee"):
            return label.has_colon or label.leads or " " in label.span.text
        if not label.leads or heads_line_items(printed, phrase):
            return False
        if rest.text.lstrip(" .").startswith((":", "：")) or phrase.text[: rest.start].endswith(":"):
            return True
        if not re.search(r"\w", rest.text):
            return not printed.plain_words(phrase.span(0, label.span.start)) and not re.search(r"\d", label.span.before)
        return not label.span.start and label.means("bill_to", "to") and len(label.span.text) > 5

    def _follow(self, label: Label) -> None:
        concept = next(concept for concept in HEADINGS if label.means(concept))
        role = {"bill_to": BUYER, "payee": SELLER, "from": self._issuer, "to": self._recipient}.get(concept, concept)
        found = max(self._names_after(label), key=lambda pair: pair[0].score, default=None)
        if not found:
            return
        candidate, lines = found
        if concept != "payee":
            self._claimed.update(lines)
        candidate.score += HEADINGS[concept] - 0.3 * min(self._printed.depth(label.phrase), 1.5)
        if role in self.proposals:
            self.proposals[role].append(candidate)
        elif self._recipient == BUYER:  # with no other addressee, the goods go to the customer
            self.proposals[BUYER].append(replace(candidate, score=LEAST_SCORE + 0.1, rule="ship_to"))

    def _names_after(self, label: Label) -> Iterator[tuple[Candidate, list[Phrase]]]:
        printed = self._printed
        if captioned := self._captioned_name(label):
            yield Candidate(captioned.text, [captioned], "under_label", 0.1, label.span), [captioned.phrase]
        for place in places(printed, label):
            first, lines = place.span, [place.span.phrase]
            for line in block_under(first.phrase):
                if any(other.means(*HEADINGS) and self._is_heading(other) for other in printed.labels[line]):
                    break
                lines.append(line)
            is_beside = first.phrase is not label.phrase and place.rule == "right_of_label"
            if is_beside and is_caption(printed, first.phrase):
                continue
            spans = [first, *(line.span() for line in lines[1:] if not is_beside or not line.to_the_left())]
            if name := self._best_name(spans if place.rule == "under_label" or name_in(printed, first) else []):
                # A heading with a block under it does not own what happens to stand to its right.
                is_off = is_beside and (first.x0 - label.span.x1 > 12 * label.phrase.size or not label.has_colon)
                score = max(place.weight, -0.3) - 0.4 * is_off
                yield Candidate(name.text, self._whole(name), place.rule, score, label.span), lines

    def _captioned_name(self, heading: Label) -> Span | None:
        """The value of a "Name:" under a heading, or just to its right."""
        printed, at = self._printed, heading.phrase
        rows = at.page.rows[max(0, at.row - 2) : at.row + 6]
        for phrase in (phrase for row in rows for phrase in row if phrase is not at):
            is_under = 0 < phrase.top - at.top < 8 * at.size and abs(phrase.x0 - at.x0) < 3 * at.size
            is_beside = abs(phrase.top - at.top) < 2 * at.size and 0 < phrase.x0 - at.x1 < 3 * at.size
            for label in printed.labels[phrase][:1] if is_under or is_beside else []:
                if is_under and label.means(*HEADINGS) and self._is_heading(label):
                    return None
                if label.means("name") and not label.span.start and (label.has_colon or is_caption(printed, phrase)):
                    names = (name_in(printed, place.span) for place in places(printed, label))
                    return next(filter(None, names), None)
        return None

    def _best_name(self, lines: list[Span]) -> Span | None:
        """The first name before the street, or the company if a person is named above it."""
        names = []
        for line in lines[:4]:
            if name := name_in(self._printed, line):
                names.append(name)
            elif is_address(self._printed, line):
                break
        is_wrapped = len(names) > 1 and self._runs_on(names[0])
        companies = (name for name in names[:2] if legal_forms(self._printed, name) and not is_wrapped)
        return next(companies, names[0] if names else None)

    def _runs_on(self, name: Span) -> Phrase | None:
        """The next line, if it finishes a long name."""
        under = name.below(0.7)
        if not under or name.after or abs(under.size - name.phrase.size) > 0.5:
            return None
        is_tail = legal_forms(self._printed, under.span()) and self._printed.is_only_labels(under.span())
        is_tail = is_tail and all(label.means("legal_form") for label in self._printed.labels[under])
        return under if is_tail or name.text.endswith("&") or under.text.startswith("& ") else None

    def _whole(self, name: Span) -> list[Span]:
        return [name, tail.span()] if (tail := self._runs_on(name)) else [name]

    def _read_the_layout(self) -> None:
        printed, page = self._printed, self._printed.pages[0]
        names = {p: name for p in page.phrases if p not in self._claimed and (name := name_in(printed, p.span()))}
        senders = {phrase for phrase, name in names.items() if is_sender_line(printed, phrase, name)}
        table_top = min(
            (p.top for p in page.phrases if printed.has(p, "quantity") and heads_line_items(printed, p)),
            default=page.frame.height,
        )
        inside: set[Phrase] = set()
        highest = None
        for phrase, name in names.items():
            left, depth = next(iter(phrase.to_the_left()), None), printed.depth(phrase)
            is_a_value = left and left.text.endswith(":") and phrase.x0 - left.x1 < 10 * phrase.size
            if phrase in inside or is_a_value or re.search("bank|banque|banco|banca|банк", name.text.lower()):
                continue
            block = [] if phrase in senders else block_under(phrase)
            block = block[: next((n for n, line in enumerate(block) if line in self._claimed or line in senders), None)]
            has_address = any(is_address(printed, line.span()) for line in block[:4])
            if has_address:
                inside.update(block[: next(n for n, line in enumerate(block) if is_address(printed, line.span())) + 3])
                name = self._best_name([name, *(line.span() for line in block)]) or name
            is_company = bool(legal_forms(printed, name))
            is_large = phrase.size >= LARGE * printed.usual_size
            if depth > FOOTER and (has_address or is_company or phrase in senders):
                self._add(
                    self._issuer, name, "footer", 1.2 + 0.5 * is_company + 0.3 * (has_address or phrase in senders)
                )
            elif phrase in senders and depth < ADDRESSEE:
                self._add(self._issuer, name, "sender_line", 2.3)
            elif (
                phrase.top < table_top
                and depth < ADDRESSEE
                and (has_address or is_company or (is_large and depth < LETTERHEAD))
            ):
                highest = phrase.top if highest is None else highest
                self._weigh(name, block if has_address else [], phrase.top - highest < phrase.size, senders)
            else:
                self._add(self._issuer, name, "elsewhere", 0.6 + 0.5 * (is_company and has_address))

    def _weigh(self, name: Span, block: list[Phrase], is_highest: bool, senders: set[Phrase]) -> None:
        """A name in the upper part of the page, with no heading, is the letterhead or the addressee."""
        printed, phrase = self._printed, name.phrase
        above = phrase.span().above(6)
        while above and above not in senders and phrase.top - above.top < 3 * phrase.size:
            if printed.has(above, "salutation") or not (higher := above.span().above(6)):
                break
            above = higher
        is_greeted = any(
            label.means("salutation", "attention") and not label.span.start and not label.has_colon
            for line in [phrase, *block[:2], *filter(None, [phrase.span().above(1)])]
            for label in printed.labels[line]
        )
        addressed = 1.2 * (above in senders and bool(block)) + 0.8 * is_greeted
        contact = 0.3 * any(printed.has(line, "phone", "fax") or "@" in line.text for line in block)
        contact += 0.4 * any(printed.has(line, "web", "iban") or "www." in line.text for line in block)
        contact += 0.1 * any(printed.has(line, "tax_id") for line in block)
        is_large = phrase.size >= LARGE * printed.usual_size
        prominence = 0.45 * is_highest + 0.3 * is_large + 0.2 * bool(legal_forms(printed, name) and not block)
        self._add(self._issuer, name, "letterhead", (1.05 if block else 0.5) + prominence + contact - addressed)
        if block:
            is_letter = bool(printed.labelled("greeting")) and not contact
            self._add(self._recipient, name, "address_block", 1.35 + addressed + 0.3 * is_letter - 0.1 * is_highest)

    def _add(self, role: str, name: Span, rule: str, score: float) -> None:
        self.proposals[role].append(Candidate(name.text, self._whole(name), rule, score))

    def _ranked(self, role: str) -> list[tuple[str, Candidate]]:
        """Each name once. The issuer's is the one that recurs: in the footer, the bank details, the web address."""
        groups: dict[str, list[Candidate]] = defaultdict(list)
        for candidate in sorted(self.proposals[role], key=lambda candidate: -candidate.score):
            groups[identity(self._printed, candidate.spans[0])].append(candidate)
        domains = [(key_of(found), p) for p in self._printed.phrases for found in DOMAIN.findall(p.text)]
        ranking = []
        for key, (first, *others) in groups.items():
            best = replace(first, value=first.raw, confirmed_by=list(first.confirmed_by))
            for other in others:
                if other.rule != best.rule and other.rule != "ship_to" and other.spans != best.spans:
                    best.confirm("repeated" if other.label or other.rule == "elsewhere" else other.rule, 0.4)
            own = block_under(best.spans[0].phrase)
            if role == self._issuer and len(key) > 3:
                alike = [p for domain, p in domains if key.startswith(domain) or domain.startswith(key)]
                if any(phrase not in own or "www." in phrase.text for phrase in alike):
                    best.confirm("web_address", 0.6)
            ranking.append((key, best))
        return sorted(ranking, key=lambda pair: -pair[1].score)[:5]

    def choose(self) -> dict[str, Candidate | Missing]:
        """The best pair, since one name is not both unless headings say so."""
        nobody = ("", Candidate("", [], "", LEAST_SCORE))
        options = [[*(p for p in self._ranked(role) if p[1].score > LEAST_SCORE), nobody] for role in (SELLER, BUYER)]
        pairs = [
            (seller, buyer)
            for (seller_key, seller), (buyer_key, buyer) in product(*options)
            if seller_key != buyer_key or not seller_key or all(p.label and p.score > OUTRIGHT for p in (seller, buyer))
        ]
        pairs.sort(key=lambda pair: -pair[0].score - pair[1].score)
        best = pairs[0]
        close = [pair for pair in pairs[1:] if sum(p.score for p in best) - sum(p.score for p in pair) < LEAST_LEAD / 5]
        chosen: dict[str, Candidate | Missing] = {}
        for position, role in enumerate((SELLER, BUYER)):
            rivals = {pair[position].cited(): None for pair in [best, *close] if pair[position].spans}
            if len(rivals) > 1:
                chosen[role] = Missing(f"Equally likely: {', '.join(rivals)}.")
            elif best[position].spans:
                chosen[role] = best[position]
            else:
                chosen[role] = Missing(f"No heading, letterhead or address names the {role}. A logo is not read.")
        return chosen
