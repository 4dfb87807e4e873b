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
WINDOW_ON_THE_LEFT = ("de", "nl")
BANK = re.compile(r"(?i)bank\b|\bban(?:que|co|ca)\b|банк|银行")
DOMAIN = re.compile(r"(?:@|www\.|//(?:www\.)?)([\w-]{3,})\.")


def block_under(phrase: Phrase) -> list[Phrase]:
    return list(islice(lines_under(phrase, ADDRESS_GAP), MOST_LINES))


class Parties:
    def __init__(self, printed: Printed, is_order: bool) -> None:
        self._printed = printed
        self._issuer, self._recipient = (BUYER, SELLER) if is_order else (SELLER, BUYER)
        self._claimed: set[Phrase] = set()
        self._senders: set[Phrase] = set()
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
        self._senders = {phrase for phrase, name in names.items() if is_sender_line(printed, phrase, name)}
        headers = (p.top for p in page.phrases if printed.has(p, "quantity") and heads_line_items(printed, p))
        table_top = min(headers, default=page.frame.height)
        inside: set[Phrase] = set()
        unheaded: list[tuple[Span, list[Phrase]]] = []
        for phrase, name in names.items():
            if phrase in inside or self._is_a_value(phrase) or BANK.search(name.text):
                continue
            if block := self._address_under(phrase):
                inside.update(block)
                name = self._best_name([name, *(line.span() for line in block)]) or name
            depth, is_company = printed.depth(phrase), bool(legal_forms(printed, name))
            has_address = bool(block) or phrase in self._senders
            is_prominent = phrase.size >= LARGE * printed.usual_size and depth < LETTERHEAD
            if depth > FOOTER and (has_address or is_company):
                self._add(self._issuer, name, "footer", 1.2 + 0.5 * is_company + 0.3 * has_address)
            elif phrase in self._senders and depth < ADDRESSEE:
                self._add(self._issuer, name, "sender_line", 2.3 - depth)
            elif (
                phrase.top < table_top and depth < ADDRESSEE and (block or is_company or is_prominent or not phrase.row)
            ):
                unheaded.append((name, block))
            else:
                self._add(self._issuer, name, "elsewhere", 0.6 + 0.5 * (is_company and has_address))
        for name, block in unheaded:
            self._weigh(name, block, is_highest=name.top - unheaded[0][0].top < name.phrase.size)

    def _is_a_value(self, phrase: Phrase) -> bool:
        """Whether some other caption owns it, as "Project:" or "Salesperson" does."""
        left, above = next(iter(phrase.to_the_left()), None), phrase.span().above(0.9)
        if left and left.text.endswith(":") and phrase.x0 - left.x1 < 10 * phrase.size:
            return True
        return bool(above and self._printed.has(above, "attention", "bank") and is_caption(self._printed, above))

    def _address_under(self, phrase: Phrase) -> list[Phrase]:
        """The block under a name, if it holds an address, down to where another block begins."""
        printed, block = self._printed, []
        last_address = None
        for line in [] if phrase in self._senders else block_under(phrase):
            is_apart = bool(block) and line.top - block[-1].bottom > 0.9 * line.size
            starts_another = last_address is not None and is_apart and name_in(printed, line.span())
            if line in self._claimed or line in self._senders or starts_another:
                break
            if is_address(printed, line.span()) and (last_address is not None or len(block) < 4):
                last_address = len(block)
            block.append(line)
        return block if last_address is not None else []

    def _weigh(self, name: Span, block: list[Phrase], is_highest: bool) -> None:
        """A name in the upper part of the page, with no heading, is the letterhead or the addressee."""
        printed, phrase = self._printed, name.phrase
        is_in_window = any(
            0 < phrase.top - s.top < 7 * phrase.size and abs(s.x0 - phrase.x0) < 2 * phrase.size for s in self._senders
        )
        openers = [
            label
            for line in [phrase, *block[:2], *filter(None, [phrase.span().above(1)])]
            for label in printed.labels[line][:1]
            if not label.span.start
        ]
        addressed = 1.2 * (is_in_window and bool(block)) + 0.8 * any(label.means("salutation") for label in openers)
        addressed += 0.3 * any(label.means("attention") for label in openers)
        contact = 0.25 * any(printed.has(line, "phone", "fax") for line in block)
        contact += 0.4 * any(printed.has(line, "web", "iban") or "www." in line.text for line in block)
        contact += 0.05 * any(printed.has(line, "tax_id") or "@" in line.text for line in block)
        is_large = phrase.size >= LARGE * (block[-1].size if block else printed.usual_size)
        prominence = 0.45 * is_highest + 0.3 * is_large + 0.2 * bool(legal_forms(printed, name) and not block)
        # Side by side, the addressee is on the left where envelopes have their window there, and else on the right.
        is_left = phrase.x0 < phrase.page.frame.width / 3
        prominence += 0.12 * (is_left != (printed.languages[0] in WINDOW_ON_THE_LEFT))
        self._add(self._issuer, name, "letterhead", (1.05 if block else 0.5) + prominence + contact - addressed)
        if block:
            is_letter = bool(printed.labelled("greeting")) and not contact
            score = 1.35 + addressed + 0.4 * is_letter - 0.1 * is_highest - 0.2 * printed.depth(phrase)
            self._add(self._recipient, name, "address_block", score)

    def _add(self, role: str, name: Span, rule: str, score: float) -> None:
        self.proposals[role].append(Candidate(name.text, self._whole(name), rule, score))

    def _ranked(self, role: str) -> list[tuple[str, Candidate]]:
        """Each name once. The issuer's is the one that recurs: in the footer, the bank details, the web address."""
        groups: dict[str, list[Candidate]] = defaultdict(list)
        for candidate in sorted(self.proposals[role], key=lambda candidate: -candidate.score):
            groups[identity(self._printed, candidate.spans[0])].append(candidate)
        for short in [key for key in groups if not groups[key][0].label]:  # "Acme" for "Acme Tools Ltd"
            fuller = (k for k, (c, *_) in groups.items() if k != short and c.raw.startswith(groups[short][0].raw + " "))
            if full := next((k for k in fuller if legal_forms(self._printed, groups[k][0].spans[0])), None):
                groups[full][0].score = max(groups[full][0].score, groups[short][0].score)
                groups[full] += groups.pop(short)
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
