"""Parties with no heading. The letterhead, the sender's line and the footer issue; the addressee receives."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from docrelay_pdf.fields.labels.addresses import POSTCODE, is_address
from docrelay_pdf.fields.labels.money_lines import heads_line_items
from docrelay_pdf.fields.labels.names import TITLES, is_sender_line, legal_forms, name_in, name_over
from docrelay_pdf.fields.labels.printed import INTERNET_ADDRESS, Printed
from docrelay_pdf.fields.phrases import Phrase, Span, present
from docrelay_pdf.fields.roles.parties.address_blocks import (
    NEW_PARAGRAPH,
    USUAL_GAP,
    best_name,
    block_under,
    holds_an_address,
    is_shaped_like_an_address,
    party,
)
from docrelay_pdf.fields.roles.parties.courtesies import named_after
from docrelay_pdf.fields.roles.parties.headings import name_beside
from docrelay_pdf.fields.values.candidates import Candidate
from docrelay_pdf.fields.vocabulary import vocabulary

BANK = re.compile(r"(?i)(?:bank|kasse)\b|^(?:caisse|crédit|caja)\b|\bban(?:que|co|ca)\b|банк|银行")
IMPRINT_MARK = re.compile(r"©|[|•·] (?:\S+@|www\.)")
SENTENCE_CASE = re.compile(r"[A-Z][a-z]+(?: [a-z]+)+")
PHONE_NUMBER = re.compile(r"[+(\d]+[ ().-][\d ().-]{6,}")
# Side by side, the addressee is on the left where envelopes have their window there, and else on the right.
WINDOW_ON_THE_LEFT = ("de", "nl")
OTHER_CAPTIONS = ("attention", "bank", "payment_terms", "reference", "other_number", "customer_number")
LEFT_SIDE = 1 / 3  # of the page's width
MOST_CELLS_IN_A_LETTERHEAD = 3
MOST_LINES_BEFORE_CONTACT_DETAILS = 3

# Depths on the first page.
VERY_TOP = 0.1
UNDER_A_LOGO = 0.12
LETTERHEAD = 0.2
ADDRESSEE = 0.45
FOOTER = 0.82
# In font sizes.
LARGE = 1.2
SAME_SIZE = 0.1
SAME_HEIGHT = 2
CAPTION_REACH = 10
SALUTATION_GAP = 1
WINDOW_HEIGHT = 7  # under the sender's line
WINDOW_SHIFT = 2

# Scores as the issuer, by where a name stands.
SENDER_LINE = 2.3
SIGNATURE = 2.0
CAPTIONED_AT_THE_TOP = 1.5
IN_THE_FOOTER = 1.2
AT_THE_TOP_WITH_ADDRESS = 1.05
ELSEWHERE = 0.6
AT_THE_TOP = 0.5
# Weights for being the issuer.
COMPANY = 0.5
COMPANY_AT_THE_TOP = 0.2
IMPRINT = 0.3
HIGHEST = 0.45
LARGER = 0.3
IN_BOLD = 0.12
IN_SENTENCE_CASE = -0.15
PHONE = 0.25
WEBSITE = 0.4
OTHER_DETAILS = 0.05
USUAL_SIDE = 0.12
SENDER_LINE_PER_DEPTH = -1.0
CAPTION_PER_DEPTH = -1.0

# Scores as the addressee.
ADDRESS_BLOCK = 1.35
CAPTIONED_AS_A_NAME = 1.2
COMPANY_NAME = 1.1
# Weights for being the addressee.
IN_THE_WINDOW = 1.2
SALUTED = 0.8
FOR_ATTENTION = 0.3
GREETED = 0.4
HIGHEST_ADDRESS = -0.1
ADDRESS_PER_DEPTH = -0.2
COMPANY_NAME_PER_DEPTH = -0.1


class _Block(NamedTuple):
    first: Span  # the name on its first line
    name: Span
    address: list[Phrase]
    is_company: bool


class Letterhead:
    """`taken` are the lines that a heading has named already."""

    def __init__(self, printed: Printed, taken: set[Phrase]) -> None:
        self._printed = printed
        self._taken = taken
        self.issuers: list[Candidate] = []
        self.recipients: list[Candidate] = []
        free = (phrase for phrase in printed.pages[0].phrases if phrase not in taken)
        self._names = {phrase: name for phrase in free if (name := _name_on(printed, phrase))}
        self._senders = {phrase for phrase, name in self._names.items() if self._is_a_sender(phrase, name)}
        self._read_names()
        self._read_a_caption()

    def _is_a_sender(self, phrase: Phrase, name: Span) -> bool:
        """Straight under a large name, such a line is only its address, unless it repeats the name."""
        above = phrase.above(NEW_PARAGRAPH)
        if above in self._names and above.size > LARGE * phrase.size and not legal_forms(self._printed, name):
            return False
        return is_sender_line(self._printed, phrase, name)

    def _read_names(self) -> None:
        at_the_top: list[_Block] = []
        for block in self._blocks():
            if issuer := self._issuer_by_position(block):
                self.issuers.append(issuer)
            elif self._is_at_the_top(block):
                at_the_top.append(block)
            else:
                score = ELSEWHERE + COMPANY * (block.is_company and self._has_address(block))
                self.issuers.append(party(self._printed, block.name, "elsewhere", score))
        if len(at_the_top) == 1 and (other := self._block_beside(at_the_top[0])):
            at_the_top.append(other)
        is_under_a_logo = len(at_the_top) == 1 and self._is_under_a_logo(at_the_top[0])
        for block in at_the_top:  # each may be either party's
            is_level_with_the_first = block.name.top - at_the_top[0].name.top < SAME_HEIGHT * block.name.phrase.size
            is_highest = is_level_with_the_first and not is_under_a_logo
            self.issuers.append(self._as_issuer(block, is_highest))
            if recipient := self._as_recipient(block, is_highest):
                self.recipients.append(recipient)

    def _block_beside(self, block: _Block) -> _Block | None:
        """Lines that start level with the only address, and in the same type, are the other party's."""
        first = block.first.phrase
        for other in first.whole_row if block.address else []:
            is_alike = other.bold == first.bold and abs(other.size - first.size) < SAME_SIZE * first.size
            if other is not first and other in self._names and is_alike and not self._has_another_caption(other):
                lines = block_under(self._printed, other)
                if lines and not self._printed.labels[other] and not any(":" in line.text for line in lines[:1]):
                    return _Block(self._names[other], self._names[other], lines, is_company=False)
        return None

    def _read_a_caption(self) -> None:
        """A "Name:" above the items is the recipient's. A "Company:" may be either party's."""
        printed = self._printed
        for label in printed.labelled("name"):
            is_its_own = label.has_colon or (label.phrase.to_the_right() and not label.means("person"))
            name = name_beside(printed, label) if is_its_own and self._is_over_the_items(label.phrase) else None
            if not name or name.phrase in self._taken:
                continue
            depth = printed.depth(label.phrase)
            self.recipients.append(
                party(printed, name, "address_block", CAPTIONED_AS_A_NAME + ADDRESS_PER_DEPTH * depth)
            )
            if not label.means("person"):
                self.issuers.append(
                    party(printed, name, "letterhead", CAPTIONED_AT_THE_TOP + CAPTION_PER_DEPTH * depth)
                )

    def _is_over_the_items(self, phrase: Phrase) -> bool:
        return phrase.top < self._top_of_the_items and self._printed.depth(phrase) < ADDRESSEE

    def _blocks(self) -> Iterator[_Block]:
        """Each name that may be a party's, with the address under it."""
        printed = self._printed
        inside: set[Phrase] = set()
        for phrase, first in self._names.items():
            if phrase in inside or self._has_another_caption(phrase) or self._is_an_unknown_heading(phrase):
                continue
            if self._ends_an_address(phrase) or self._is_a_bank_to_pay_into(first):
                inside.update(block_under(printed, phrase))
                continue
            address = self._address_under(phrase)
            inside.update(address, (span.phrase for span in party(printed, first, "", 0).spans))
            name = best_name(printed, [first, *(line.span() for line in address)]) or first
            is_company = bool(legal_forms(printed, name))
            if is_company or not self._is_a_table_cell(phrase, address):
                yield _Block(first, name, address, is_company)

    def _is_an_unknown_heading(self, phrase: Phrase) -> bool:
        """One word in a row of headings, with a name in another type under it."""
        under = phrase.below(USUAL_GAP)
        if " " in phrase.text or not under or under not in self._names or under.look == phrase.look:
            return False
        is_in_a_row = any(other is not phrase and other.look == phrase.look for other in phrase.whole_row)
        return is_in_a_row and phrase.size < LARGE * under.size

    def _has_another_caption(self, phrase: Phrase) -> bool:
        """Whether a caption such as "Project:" or "Salesperson" owns it."""
        left = phrase.left()
        if left and _is_a_caption(self._printed, left) and phrase.x0 - left.x1 < CAPTION_REACH * phrase.size:
            return True
        above = phrase.above(NEW_PARAGRAPH)
        if (
            above
            and phrase.size > LARGE * self._printed.usual_size
            and abs(above.size - phrase.size) < SAME_SIZE * phrase.size
        ):
            return self._printed.has(above, *TITLES)  # the second line of the title
        return above is not None and self._printed.has(above, *OTHER_CAPTIONS) and self._printed.is_caption(above)

    def _ends_an_address(self, phrase: Phrase) -> bool:
        """Whether it is the town or the country under a street."""
        above = phrase.above(NEW_PARAGRAPH)
        if not above or above in self._senders or abs(above.size - phrase.size) > SAME_SIZE * phrase.size:
            return False
        return is_address(self._printed, above.span()) and not legal_forms(self._printed, phrase.span())

    def _is_a_bank_to_pay_into(self, name: Span) -> bool:
        """A bank that is itself the issuer stands at the very top."""
        return bool(BANK.search(name.text)) and self._printed.depth(name.phrase) > VERY_TOP

    def _is_a_table_cell(self, phrase: Phrase, address: list[Phrase]) -> bool:
        if self._is_charged_for(phrase):
            return True
        is_crowded = len(phrase.whole_row) > MOST_CELLS_IN_A_LETTERHEAD
        is_plain = phrase.size < LARGE * self._printed.usual_size
        return is_crowded and is_plain and not any(POSTCODE.search(line.text) for line in [phrase, *address])

    def _is_charged_for(self, phrase: Phrase) -> bool:
        """An item has its amount on its line, with no caption between them."""
        line = [phrase, *phrase.to_the_right()[:1]]
        is_plain = phrase.size < LARGE * self._printed.usual_size and line[-1].size < LARGE * phrase.size
        is_bare = line[-1] is phrase or not (
            self._printed.labels[line[-1]] or line[-1].above(NEW_PARAGRAPH) in self._captions
        )
        return is_plain and is_bare and self._printed.has_money(line)

    @cached_property
    def _captions(self) -> set[Phrase]:
        return {label.phrase for label in self._printed.labelled("amount_due", "total", "gross")}

    def _address_under(self, phrase: Phrase) -> list[Phrase]:
        if phrase in self._senders:
            return []
        lines = block_under(self._printed, phrase)
        own = list(takewhile(lambda line: line not in self._taken and line not in self._senders, lines))
        first_lines = own[:MOST_LINES_BEFORE_CONTACT_DETAILS]
        has_contact = any(
            INTERNET_ADDRESS.search(line.text) or _is_a_phone(self._printed, line) for line in first_lines
        )
        is_an_address = holds_an_address(self._printed, own) or is_shaped_like_an_address(self._printed, own)
        return own if has_contact or is_an_address else []

    def _has_address(self, block: _Block) -> bool:
        return bool(block.address) or block.first.phrase in self._senders

    def _issuer_by_position(self, block: _Block) -> Candidate | None:
        """Only the issuer signs, has the footer, or has a sender's line."""
        printed = self._printed
        phrase = block.first.phrase
        depth = printed.depth(phrase)
        if block.first.before.lower() == "for ":
            return party(printed, block.name, "signature", SIGNATURE)
        is_imprint = (
            self._has_address(block) or printed.has(phrase, "register") or bool(IMPRINT_MARK.search(phrase.text))
        )
        if depth > FOOTER and (is_imprint or block.is_company):
            score = IN_THE_FOOTER + COMPANY * block.is_company + IMPRINT * is_imprint
            return party(printed, block.name, "footer", score)
        if phrase in self._senders and depth < ADDRESSEE:
            return party(printed, block.name, "sender_line", SENDER_LINE + SENDER_LINE_PER_DEPTH * depth)
        return None

    @cached_property
    def _top_of_the_items(self) -> float:
        printed = self._printed
        page = printed.pages[0]
        figures = (phrase for phrase in page.phrases if printed.has(phrase, "quantity", "unit_price", "amount"))
        tops = (phrase.top for phrase in figures if heads_line_items(printed, phrase) and ":" not in phrase.text)
        return min(tops, default=page.frame.height)

    def _is_at_the_top(self, block: _Block) -> bool:
        """Where a letterhead or an addressee stands. A bare name counts there only if it is first or large."""
        phrase = block.first.phrase
        depth = self._printed.depth(phrase)
        if not self._is_over_the_items(phrase):
            return False
        is_large = phrase.size >= LARGE * self._printed.usual_size
        if phrase.above(NEW_PARAGRAPH) in self._senders:
            return True
        return bool(block.address) or block.is_company or phrase.row == 0 or (is_large and depth < LETTERHEAD)

    def _is_under_a_logo(self, block: _Block) -> bool:
        """The only address on the page is the addressee's if it is plain and leaves room for a letterhead."""
        is_plain = bool(block.address) and not self._is_large(block) and not self._weight_of_contact_details(block)
        return is_plain and not self._taken and self._printed.depth(block.name.phrase) > UNDER_A_LOGO

    def _is_large(self, block: _Block) -> bool:
        usual = block.address[-1].size if block.address else self._printed.usual_size
        return block.name.phrase.size >= LARGE * usual

    def _as_issuer(self, block: _Block, is_highest: bool) -> Candidate:
        phrase = block.name.phrase
        is_large = self._is_large(block)
        is_left = phrase.x0 < LEFT_SIDE * phrase.page.frame.width
        is_on_the_usual_side = is_left != (self._printed.languages[0] in WINDOW_ON_THE_LEFT)
        score = AT_THE_TOP_WITH_ADDRESS if block.address else AT_THE_TOP
        if block.is_company and not block.address:
            score += COMPANY_AT_THE_TOP + LARGER * is_large
        score += HIGHEST * is_highest
        score += IN_SENTENCE_CASE * bool(SENTENCE_CASE.fullmatch(block.name.text))
        score += IN_BOLD * (phrase.bold and not block.address)
        score += LARGER * is_large
        score += USUAL_SIDE * is_on_the_usual_side
        score += self._weight_of_contact_details(block)
        score -= self._weight_as_addressee(block)
        return party(self._printed, block.name, "letterhead", score)

    def _as_recipient(self, block: _Block, is_highest: bool) -> Candidate | None:
        printed = self._printed
        depth = printed.depth(block.name.phrase)
        if block.address:
            is_greeted = self._greets_no_name and not self._weight_of_contact_details(block)
            score = ADDRESS_BLOCK + self._weight_as_addressee(block)
            score += GREETED * is_greeted
            score += HIGHEST_ADDRESS * is_highest
            score += ADDRESS_PER_DEPTH * depth
            return party(printed, block.name, "address_block", score)
        if (block.is_company or block.name.phrase.above(NEW_PARAGRAPH) in self._senders) and not self._is_large(block):
            score = COMPANY_NAME + self._weight_as_addressee(block) + COMPANY_NAME_PER_DEPTH * depth
            return party(printed, block.name, "company_name", score)
        return None

    @cached_property
    def _greets_no_name(self) -> bool:
        """A greeting shows that there is an addressee. One that names them is a proposal of its own."""
        return bool(self._printed.labelled("greeting")) and not any(named_after(self._printed, "greeting"))

    def _weight_as_addressee(self, block: _Block) -> float:
        phrase = block.name.phrase
        is_in_window = bool(block.address) and any(_is_under_sender_line(phrase, sender) for sender in self._senders)
        lines = present(phrase, *block.address[:2], phrase.above(SALUTATION_GAP))
        openings = [label for line in lines if (label := self._printed.opening_label(line.span()))]
        return (
            IN_THE_WINDOW * is_in_window
            + SALUTED * any(label.means("salutation") for label in openings)
            + FOR_ATTENTION * any(label.means("attention") for label in openings)
        )

    def _weight_of_contact_details(self, block: _Block) -> float:
        has = self._printed.has
        return (
            PHONE * any(has(line, "phone", "fax") for line in block.address)
            + WEBSITE * any(has(line, "web", "iban") or "www." in line.text for line in block.address)
            + OTHER_DETAILS * any(has(line, "tax_id") or "@" in line.text for line in block.address)
        )


def _is_a_caption(printed: Printed, phrase: Phrase) -> bool:
    return phrase.text.endswith(":") or (printed.is_caption(phrase) and printed.has(phrase, *OTHER_CAPTIONS))


def _is_a_phone(printed: Printed, line: Phrase) -> bool:
    return printed.has(line, "phone") or bool(PHONE_NUMBER.fullmatch(line.text) and not printed.dates[line])


def _name_on(printed: Printed, phrase: Phrase) -> Span | None:
    if name := name_in(printed, phrase.span()):
        return name
    above = phrase.above(NEW_PARAGRAPH)
    is_within_a_block = above and abs(above.size - phrase.size) < SAME_SIZE * phrase.size and above.bold >= phrase.bold
    is_a_heading = printed.has(phrase, *TITLES) or vocabulary().concepts(phrase.text)
    if is_within_a_block or is_a_heading or printed.depth(phrase) >= ADDRESSEE:
        return None
    return name_over(printed, phrase.span(), [line.span() for line in block_under(printed, phrase)])


def _is_under_sender_line(phrase: Phrase, sender: Phrase) -> bool:
    """Then it shows in the window of an envelope."""
    is_in_line = abs(sender.x0 - phrase.x0) < WINDOW_SHIFT * phrase.size
    return is_in_line and 0 < phrase.top - sender.top < WINDOW_HEIGHT * phrase.size
