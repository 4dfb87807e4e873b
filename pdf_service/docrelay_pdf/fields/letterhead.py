"""Parties with no heading. The letterhead, the sender's line and the footer issue; the addressee receives."""

import re
from itertools import takewhile

from docrelay_pdf.fields.address_blocks import NEW_PARAGRAPH, best_name, block_under, holds_an_address, party
from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.money_lines import heads_line_items
from docrelay_pdf.fields.names import POSTCODE, is_address, is_sender_line, legal_forms, name_in
from docrelay_pdf.fields.page import Phrase, Span
from docrelay_pdf.fields.party_headings import name_beside
from docrelay_pdf.fields.places import is_caption
from docrelay_pdf.fields.printed import Printed

# Depths on the first page.
UNDER_A_LOGO, LETTERHEAD, ADDRESSEE, FOOTER = 0.12, 0.2, 0.45, 0.82
LARGE = 1.2
MOST_CELLS_IN_A_LETTERHEAD = 3
WINDOW_HEIGHT = 7  # font sizes under the sender's line
# Side by side, the addressee is on the left where envelopes have their window there, and else on the right.
WINDOW_ON_THE_LEFT = ("de", "nl")
BANK = re.compile(r"(?i)(?:bank|kasse)\b|^(?:caisse|crédit|caja)\b|\bban(?:que|co|ca)\b|банк|银行")
# What speaks for a name being the issuer's, and what for its being the addressee's.
HIGHEST, LARGER, PHONE, WEBSITE, OTHER_DETAILS, USUAL_SIDE = 0.45, 0.3, 0.25, 0.4, 0.05, 0.12
IN_THE_WINDOW, SALUTED, FOR_ATTENTION, GREETED = 1.2, 0.8, 0.3, 0.4


class Letterhead:
    """`taken` are the lines that a heading has named already."""

    def __init__(self, printed: Printed, taken: set[Phrase]) -> None:
        self._printed, self._taken = printed, taken
        self.issuers: list[Candidate] = []
        self.recipients: list[Candidate] = []
        free = (phrase for phrase in printed.pages[0].phrases if phrase not in taken)
        self._names = {phrase: name for phrase in free if (name := name_in(printed, phrase.span()))}
        self._senders = {phrase for phrase, name in self._names.items() if is_sender_line(printed, phrase, name)}
        self._read_names()
        self._read_a_caption()

    def _issuer(self, name: Span, rule: str, score: float) -> None:
        self.issuers.append(party(self._printed, name, rule, score))

    def _read_names(self) -> None:
        printed, page = self._printed, self._printed.pages[0]
        headers = (p.top for p in page.phrases if printed.has(p, "quantity") and heads_line_items(printed, p))
        table_top = min(headers, default=page.frame.height)
        inside: set[Phrase] = set()
        upper: list[tuple[Span, list[Phrase]]] = []
        for phrase, first in self._names.items():
            if phrase in inside or self._is_a_value(phrase):
                continue
            if self._ends_an_address(phrase) or (BANK.search(first.text) and printed.depth(phrase) > LETTERHEAD / 2):
                inside.update(block_under(printed, phrase))
                continue
            block = self._address_under(phrase)
            inside.update(block)
            name = best_name(printed, [first, *(line.span() for line in block)]) or first
            depth, is_company = printed.depth(phrase), bool(legal_forms(printed, name))
            has_address = bool(block) or phrase in self._senders
            if not is_company and self._is_a_table_cell(phrase, block):
                continue
            is_prominent = not phrase.row or (phrase.size >= LARGE * printed.usual_size and depth < LETTERHEAD)
            if first.before.lower() == "for ":
                self._issuer(name, "signature", 2.0)
            elif depth > FOOTER and (has_address or is_company):
                is_imprint = is_company and printed.has(phrase, "register")
                self._issuer(name, "footer", 1.2 + 0.5 * is_company + 0.3 * (has_address or is_imprint))
            elif phrase in self._senders and depth < ADDRESSEE:
                self._issuer(name, "sender_line", 2.3 - depth)
            elif phrase.top < table_top and depth < ADDRESSEE and (block or is_company or is_prominent):
                upper.append((name, block))
            else:
                self._issuer(name, "elsewhere", 0.6 + 0.5 * (is_company and has_address))
        for name, block in upper:
            is_highest = name.top - upper[0][0].top < 2 * name.phrase.size
            self._weigh(name, block, is_highest and not (len(upper) == 1 and self._is_under_a_logo(name, block)))

    def _is_under_a_logo(self, name: Span, block: list[Phrase]) -> bool:
        """The only address on the page is the addressee's if it is plain and leaves room for a letterhead."""
        is_plain = bool(block) and name.phrase.size < LARGE * block[-1].size and not self._contact_details(block)
        return is_plain and not self._taken and self._printed.depth(name.phrase) > UNDER_A_LOGO

    def _read_a_caption(self) -> None:
        """A "Company name:" at the top."""
        for label in self._printed.labelled("name")[:1]:
            is_at_the_top = self._printed.depth(label.phrase) < LETTERHEAD and label.has_colon
            name = name_beside(self._printed, label) if is_at_the_top and not label.means("person") else None
            if name and name.phrase not in self._taken:
                self._issuer(name, "letterhead", 1.4)

    def _is_a_value(self, phrase: Phrase) -> bool:
        """Whether some other caption owns it, as "Project:" or "Salesperson" does."""
        left, above = next(iter(phrase.to_the_left()), None), phrase.span().above(0.9)
        if left and left.text.endswith(":") and phrase.x0 - left.x1 < 10 * phrase.size:
            return True
        return bool(above and self._printed.has(above, "attention", "bank") and is_caption(self._printed, above))

    def _is_a_table_cell(self, phrase: Phrase, block: list[Phrase]) -> bool:
        is_crowded = len(phrase.page.rows[phrase.row]) > MOST_CELLS_IN_A_LETTERHEAD
        is_plain = phrase.size < LARGE * self._printed.usual_size
        return is_crowded and is_plain and not any(POSTCODE.search(line.text) for line in [phrase, *block])

    def _ends_an_address(self, phrase: Phrase) -> bool:
        """Whether it is the town or the country under a street."""
        above = phrase.span().above(NEW_PARAGRAPH)
        if not above or above in self._senders or abs(above.size - phrase.size) > 0.1 * phrase.size:
            return False
        return is_address(self._printed, above.span()) and not legal_forms(self._printed, phrase.span())

    def _address_under(self, phrase: Phrase) -> list[Phrase]:
        lines = [] if phrase in self._senders else block_under(self._printed, phrase)
        block = list(takewhile(lambda line: line not in self._taken and line not in self._senders, lines))
        has_contact = any("@" in line.text or self._printed.has(line, "phone") for line in block[:3])
        return block if has_contact or holds_an_address(self._printed, block) else []

    def _signs_of_an_addressee(self, phrase: Phrase, block: list[Phrase]) -> float:
        is_in_window = bool(block) and any(
            0 < phrase.top - sender.top < WINDOW_HEIGHT * phrase.size and abs(sender.x0 - phrase.x0) < 2 * phrase.size
            for sender in self._senders
        )
        lines = [phrase, *block[:2], *filter(None, [phrase.span().above(1)])]
        openers = [label for line in lines for label in self._printed.labels[line][:1] if not label.span.start]
        return (
            IN_THE_WINDOW * is_in_window
            + SALUTED * any(label.means("salutation") for label in openers)
            + FOR_ATTENTION * any(label.means("attention") for label in openers)
        )

    def _contact_details(self, block: list[Phrase]) -> float:
        has = self._printed.has
        return (
            PHONE * any(has(line, "phone", "fax") for line in block)
            + WEBSITE * any(has(line, "web", "iban") or "www." in line.text for line in block)
            + OTHER_DETAILS * any(has(line, "tax_id") or "@" in line.text for line in block)
        )

    def _weigh(self, name: Span, block: list[Phrase], is_highest: bool) -> None:
        """A name in the upper part of the page may be either party's."""
        printed, phrase = self._printed, name.phrase
        addressed, contact = self._signs_of_an_addressee(phrase, block), self._contact_details(block)
        is_large = phrase.size >= LARGE * (block[-1].size if block else printed.usual_size)
        is_company = bool(legal_forms(printed, name))
        is_left = phrase.x0 < phrase.page.frame.width / 3
        base = 1.05 if block else 0.5 + is_company * (0.2 + LARGER * is_large)
        side = USUAL_SIDE * (is_left != (printed.languages[0] in WINDOW_ON_THE_LEFT))
        self._issuer(name, "letterhead", base + HIGHEST * is_highest + LARGER * is_large + side + contact - addressed)
        depth = printed.depth(phrase)
        if block:
            is_greeted = bool(printed.labelled("greeting")) and not contact
            score = 1.35 + addressed + GREETED * is_greeted - 0.1 * is_highest - 0.2 * depth
            self.recipients.append(party(printed, name, "address_block", score))
        elif is_company and not is_large:
            self.recipients.append(party(printed, name, "company_name", 1.1 + addressed - 0.1 * depth))
