"""Which date is which."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property

from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.date_order import DateOrder, date_order
from docrelay_pdf.fields.dates import PrintedDate, compact_date
from docrelay_pdf.fields.identifiers import titles
from docrelay_pdf.fields.page import Phrase, Span
from docrelay_pdf.fields.places import beside
from docrelay_pdf.fields.printed import Label, Printed

DATE_CONCEPTS = ("issue_date", "date", "order_date", "due_date", "delivery_date", "other_date")
TIME_OF_DAY = re.compile(r"\d\d:\d\d")
TOWN = re.compile(r"^\d{4,5} ([^\W\d]+)$")
RANGE_MARKS = ("-", "–", "~")
MOST_WORDS_BEFORE = 2  # a weekday, or "on the"
SMALL_PRINT = 0.65


class Dates:
    def __init__(self, printed: Printed, embedded: set[date]) -> None:
        self._printed, self._embedded = printed, embedded

    @cached_property
    def _order(self) -> DateOrder:
        return date_order(self._printed, self._embedded)

    def candidate(self, phrase: Phrase, found: PrintedDate, rule: str = "", score: float = 0) -> Candidate:
        day_first, is_certain = self._order if found.is_ambiguous else (bool(found.day_first), True)
        value, other = found.reading(day_first), found.reading(not day_first)
        candidate = Candidate(value, [phrase.span(found.start, found.end)], rule, score)
        if not is_certain:
            candidate.doubts["AMBIGUOUS_DATE"] = (
                f"{candidate.raw} is read as {value}, but nothing in the document rules out {other}."
            )
        return candidate

    def read(self, span: Span) -> Candidate | None:
        phrase = span.phrase
        for found in self._printed.dates[phrase]:
            if span.start <= found.start < span.end:
                between = phrase.span(span.start, found.start)
                if any(label.means(*DATE_CONCEPTS, "early_discount") for label in self._printed.labels_in(between)):
                    return None
                words = len(self._printed.plain_words(between)) + len(re.findall(r"\d[\d.,]*", between.text))
                return self.candidate(phrase, found, score=-0.2 * words) if words <= MOST_WORDS_BEFORE else None
        if found_compact := compact_date(span.text):
            return self.candidate(phrase, found_compact._replace(start=span.start, end=span.end))
        return None

    def labelled(self, label: Label, score: float) -> Candidate | None:
        if found := beside(self._printed, label, self.read, score):
            return found
        # A long caption: "Date of issue, subject to section 12: 2030-01-31".
        colon = label.phrase.text.find(":", label.span.end)
        if colon >= 0 and label.leads and not label.means("date"):
            rest = label.phrase.span(label.span.end, colon)
            is_own = not any(other.means(*DATE_CONCEPTS) or other.has_colon for other in self._printed.labels_in(rest))
            if is_own and (found := self.read(label.phrase.span(colon + 1))):
                found.rule, found.label, found.score = "right_of_label", label.span, found.score + score - 0.5
        return found

    def issued(self, is_order: bool) -> Iterator[Candidate]:
        printed = self._printed
        own = ("order_date", "issue_date") if is_order else ("issue_date",)
        cites_an_invoice = bool(printed.labelled("credit_number"))
        for label in printed.labelled(*own, "date"):
            is_plain = not label.means(*own)
            if is_plain and (not label.leads or self._heads_line_items(label) or self._dates_another(label, is_order)):
                continue
            if found := self.labelled(label, 2.3 if is_plain else 3.2):
                found.score -= 1.2 * (cites_an_invoice and self._follows_the_invoice_number(label))
                is_stamp = TIME_OF_DAY.search(label.phrase.text) or label.phrase.size < SMALL_PRINT * printed.usual_size
                found.score -= 0.4 * min(printed.depth(label.phrase), 1.5) + 0.6 * bool(is_plain and is_stamp)
                found.score -= 0.3 * (is_plain and found.spans[0].before.count(" ") > label.span.before.count(" ") + 1)
                yield found
        yield from self._in_the_title(
            *(("order_title", "order_number") if is_order else ("invoice_title", "invoice_number"))
        )
        yield from self._in_the_heading()

    def _follows_the_invoice_number(self, label: Label) -> bool:
        near = [label.phrase, *label.phrase.to_the_left()[:2], *filter(None, [label.span.above(1.5)])]
        return any(self._printed.has(phrase, "invoice_number") for phrase in near)

    def _dates_another(self, label: Label, is_order: bool) -> bool:
        """As in "Order no./Date" and "Date shipped:"."""
        if re.match(r" [^\d:/(]+:", label.span.after):
            return True
        others = ("other_number", "customer_number", "invoice_number" if is_order else "order_number")
        earlier = self._printed.labels_in(label.phrase.span(0, label.span.start))
        return label.span.before.rstrip().endswith(("/", "&")) and any(other.means(*others) for other in earlier[-1:])

    def _heads_line_items(self, label: Label) -> bool:
        row = label.phrase.page.rows[label.phrase.row]
        is_alone = self._printed.is_only_labels(label.phrase.span()) and not label.has_colon
        return (
            is_alone
            and any(self._printed.has(phrase, "description", "quantity") for phrase in row)
            and not any(self._printed.dates[phrase] for phrase in row)
        )

    def _in_the_title(self, title: str, number: str) -> Iterator[Candidate]:
        """As in "Invoice 17 of 31 January 2030"."""
        printed = self._printed
        for label in [*titles(printed, title), *(label for label in printed.labelled(number) if label.leads)]:
            for phrase in [label.phrase, *label.phrase.to_the_right()[:2]]:
                start = label.span.end if phrase is label.phrase else 0
                following = [other for other in printed.labels_in(phrase.span(start)) if not other.means("number")]
                dated = following[0] if following and following[0].means("dated") else None
                between = phrase.text[start : dated.span.start] if dated else ""
                is_about_it = not any(len(word) > 3 and word.isalpha() for word in between.split())
                if dated and is_about_it and (found := self.labelled(dated, 2.7)):
                    found.rule, found.score = "in_title", found.score - 0.4 * min(printed.depth(phrase), 1.5)
                    yield found

    def _in_the_heading(self) -> Iterator[Candidate]:
        """A letter is dated by "Lyon, 31 January 2030" or by a date alone."""
        printed = self._printed
        for phrase in printed.pages[0].phrases:
            for found in printed.dates[phrase][:1]:
                before, after = phrase.span(0, found.start), phrase.text[found.end :]
                is_timed = bool(re.fullmatch(r"[ ,T]*\d\d?:[\d:]+ ?(?:[AP]M)?", after))
                if (len(after.strip(" .,")) > 2 and not is_timed) or after.strip().startswith(RANGE_MARKS):
                    continue
                left, above = next(iter(phrase.to_the_left()), None), phrase.span().above(1.5)
                if not before.text and left and re.search(r", \w{2,4}$", left.text) and printed.has(left, "dated"):
                    before, left = left.span(), None
                captions = [before, *(other.span() for other in (left, above) if other and not before.text)]
                if any(self._names_another_date(caption) for caption in captions):
                    continue
                depth = printed.depth(phrase)
                if re.fullmatch(r"[^\d,:]{2,30}, ?(\w{1,4}\.? ?)?", before.text) or before.text.strip() in self._towns:
                    yield self.candidate(phrase, found, "place_and_date", 2.0 - 0.4 * depth)
                elif not printed.plain_words(before) and not re.search(r"\d", before.text) and depth < 0.5:
                    is_row = len(phrase.to_the_right()) > 1
                    yield self.candidate(phrase, found, "date_alone", 1.6 - depth - is_row - 0.3 * is_timed)

    @cached_property
    def _towns(self) -> set[str]:
        return {town for phrase in self._printed.pages[0].phrases for town in TOWN.findall(phrase.text)}

    def _names_another_date(self, caption: Span) -> bool:
        if self._printed.dates[caption.phrase] and caption.end == len(caption.phrase.text):
            return False  # it has a date of its own
        others = ("order_date", "due_date", "delivery_date", "other_date", "by", "payment_terms")
        return caption.text.endswith(":") or any(label.means(*others) for label in self._printed.labels_in(caption))

    def due(self) -> Iterator[Candidate]:
        printed, found = self._printed, []
        for label in printed.labelled("due_date", "by", "payment_terms", "amount_due"):
            if label.means("due_date"):
                candidate = self._just_before(label) or self.labelled(label, 3.0 if label.leads else 2.5)
            elif label.means("amount_due"):  # "To pay on 31 January"
                following = printed.labels_in(label.phrase.span(label.span.end))[:1]
                is_dated = following and following[0].means("dated") and following[0].span.start == label.span.end + 1
                candidate = self.labelled(following[0], 2.3) if is_dated else None
            elif label.means("payment_terms"):
                candidate = self.labelled(label, 1.5)
            else:
                candidate = self._in_a_request_to_pay(label)
            if candidate and not self._earns_a_discount(candidate.spans[0]):
                found.append(candidate)
        latest = max((candidate.value for candidate in found), default=date.min)
        for candidate in found:
            candidate.score += 0.1 * (candidate.value == latest and candidate.rule == "in_sentence")
            yield candidate

    def _just_before(self, label: Label) -> Candidate | None:
        """German ends the sentence with the verb: "ist am 31.01.2030 fällig."."""
        for found in self._printed.dates[label.phrase]:
            if (
                0 < label.span.start - found.end <= 20
                and label.span.text.islower()
                and label.span.after[:1] in ("", ".", ",")
            ):
                return replace(self.candidate(label.phrase, found, "in_sentence", 2.4), label=label.span)
        return None

    def _in_a_request_to_pay(self, label: Label) -> Candidate | None:
        printed, phrase = self._printed, label.phrase
        around = [phrase, *phrase.to_the_left()[:1], *filter(None, [phrase.span().above(0.8)])]
        around += around[-1].to_the_left()[:1] if around[-1].row < phrase.row else []
        is_about_paying = any(printed.has(other, "payment", "payment_terms", "due_date") for other in around)
        if not is_about_paying and not printed.has(phrase, "amount_due"):
            return None
        if any(0 <= label.span.start - earlier.end <= 2 for earlier in printed.dates[phrase]):
            return None  # the end of a period
        found = self.labelled(label, 2.0)
        if not found and not label.span.after.strip() and (under := phrase.span().below(0.8)):
            found = self.read(under.span())
            if found:
                found.label, found.score = label.span, found.score + 2.0
        if found:
            found.rule = "in_sentence"
        return found

    def _earns_a_discount(self, span: Span) -> bool:
        """Whether this date's clause offers a discount for paying early."""
        phrase = span.phrase
        breaks = [match.start() for match in re.finditer(r"[,;] |(?<=[^\W\d]{3})\. ", phrase.text)]
        start = max((at for at in breaks if at < span.start), default=0)
        clause = phrase.span(start, min((at for at in breaks if at >= span.end), default=None))
        return "%" in clause.text and any(label.means("early_discount") for label in self._printed.labels_in(clause))
