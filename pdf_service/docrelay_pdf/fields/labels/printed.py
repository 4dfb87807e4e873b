"""What the rules work on: a document's phrases, with the labels, dates and amounts in each.

A label is a word or term from the vocabulary. A caption is all the text that introduces a value, and may hold several
labels: "Total excl. VAT" has three.
"""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from statistics import median_high

from babel.numbers import get_decimal_symbol

from docrelay_pdf.fields.phrases import Phrase, PhrasePage, Span
from docrelay_pdf.fields.values.amounts import EITHER_WAY, NUMBER, Amount, currency_signs, decimal_mark, find_amounts
from docrelay_pdf.fields.values.dates import PrintedDate, find_dates
from docrelay_pdf.fields.vocabulary import COLONS, DIGIT, Token, key_of, tokens, vocabulary

# A short label of one language is an everyday word in another ("do", "van", "data"), so it counts only in a
# document that has longer labels of that language too.
LONGEST_SHORT_LABEL = 4
LEAST_LABELS_OF_A_LANGUAGE = 2
IN_ANY_LANGUAGE = {"legal_form", "tax_id", "street", "other_number"}
AFTER_A_TITLE = {"invoice_number", "issue_date", "gross"}

STACKED_GAP = 0.6  # font sizes
STACKED_SIZE_DIFFERENCE = 0.5  # points
LONGEST_STACKED_LINE = 24  # characters
MOST_WORDS_BESIDE_A_TITLE = 4
TOP_ROWS = 5
DEEPEST = 1.5  # past the middle of the second page, one place is as late as another

INTERNET_ADDRESS = re.compile(r"\S+@\S+|(?:https?:/|www\.)\S+")
# What may stand before a label that starts a new thought, and how many characters back it is sought.
BREAK = re.compile(r"(?:^\W*|[|•·;,:/&(–—]\s*|\s-\s*|\d\S*\s+|\.\s+)$")
BREAK_REACH = 40
SERIES = re.compile(r"(?<= )[A-MO-Z][-/]?\d")
FAMILY_NAME = re.compile(r" (?:& )?[A-Z][^\W\d]*(?![\w-]*\d)\b")
RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]")
US_ADDRESS = re.compile(r"[a-z.],? (?:[A-Z]{2}),? \d{5}(?:-\d{4})?\b(?! [A-Z][a-z]+$)|\bUSA\b|\bUnited States\b")


@dataclass(frozen=True, slots=True)
class Label:
    span: Span
    concepts: frozenset[str]

    @property
    def phrase(self) -> Phrase:
        return self.span.phrase

    @property
    def before(self) -> Span:
        return self.phrase.span(0, self.span.start)

    @property
    def after(self) -> Span:
        return self.phrase.span(self.span.end)

    def means(self, *concepts: str) -> bool:
        return not self.concepts.isdisjoint(concepts)

    @property
    def starts_its_phrase(self) -> bool:
        return self.span.start == 0

    @property
    def leads(self) -> bool:
        """Whether it stands at the head of its phrase or clause, and not in the middle of other words."""
        return bool(BREAK.search(self.span.before[-BREAK_REACH:]))

    @property
    def has_colon(self) -> bool:
        """Or a dash in its place: "Name - Ada Example"."""
        is_dashed = self.starts_its_phrase and self.span.after.startswith((" - ", " – "))
        return is_dashed or self.span.after.lstrip(" .)").startswith(COLONS)


class Printed:
    def __init__(self, pages: list[PhrasePage]) -> None:
        self.pages = pages
        self.phrases = [phrase for page in pages for phrase in page.phrases]
        self.order = {phrase: position for position, phrase in enumerate(self.phrases)}
        self.tokens = {phrase: tokens(_without_internet_addresses(phrase.text)) for phrase in self.phrases}
        self.languages = self._languages()
        self.labels = {phrase: self._find_labels(phrase) for phrase in self.phrases}
        self._join_stacked_labels()
        self.dates: dict[Phrase, list[PrintedDate]] = {phrase: find_dates(phrase.text) for phrase in self.phrases}
        self._amounts: dict[Phrase, list[Amount]] = {}
        self._plain_words: dict[Phrase, list[Token]] = {}
        self._by_concept: dict[str, list[Label]] = defaultdict(list)
        for labels in self.labels.values():
            for label in labels:
                for concept in label.concepts:
                    self._by_concept[concept].append(label)

    def _languages(self) -> list[str]:
        """The commonest first."""
        known = vocabulary()
        keys = {match.key for words in self.tokens.values() for match in known.matches(words, bool)}
        telling = [known.meanings[key] for key in sorted(keys) if len(key) > LONGEST_SHORT_LABEL or not key.isascii()]
        counts = Counter(language for meanings in telling if "en" not in meanings for language in meanings)
        counts["en"] = sum("en" in meanings for meanings in telling)
        return [name for name, count in counts.most_common() if count >= LEAST_LABELS_OF_A_LANGUAGE or name == "en"]

    def _concepts(self, key: str) -> frozenset[str]:
        return frozenset(
            concept
            for language, concepts in vocabulary().meanings[key].items()
            for concept in concepts
            if language in self.languages or _counts_in_any_language(key, concept)
        )

    def _find_labels(self, phrase: Phrase) -> list[Label]:
        labels: list[Label] = []
        for key, start, end in vocabulary().matches(_without_series(phrase, self.tokens[phrase]), self._concepts):
            if labels and labels[-1].means("invoice_title") and labels[-1].span.end == start - 1:
                # The "Invoice" of "VAT Invoice Date" belongs to both labels, and the second is meant.
                joined = key_of(labels[-1].span.text.split()[-1]) + key
                if joined in vocabulary().meanings and self._concepts(joined) & AFTER_A_TITLE:
                    key = joined
                    start = labels.pop().span.start
            labels.append(Label(phrase.span(start, end), self._concepts(key)))
        return [label for label in labels if not _is_a_given_name(label)]

    def _join_stacked_labels(self) -> None:
        """In a narrow cell "Due" stands over "Date". Both lines then mean what the two say together."""
        for lower in self.phrases:
            if not self.labels[lower] or len(lower.text) > LONGEST_STACKED_LINE:
                continue
            upper = lower.above(STACKED_GAP)
            if not upper:
                continue
            key = key_of(f"{upper.text} {lower.text}")
            if key in vocabulary().meanings and _are_one_caption(upper, lower):
                for phrase in (upper, lower):
                    self.labels[phrase] = [Label(phrase.span().stripped(" :."), self._concepts(key))]

    def labelled(self, *concepts: str) -> list[Label]:
        """In the document's order."""
        found = {label: None for concept in concepts for label in self._by_concept.get(concept, [])}
        return sorted(found, key=lambda label: (self.order[label.phrase], label.span.start))

    def titles(self, concept: str) -> list[Label]:
        """The labels that name the kind of document."""
        return [label for label in self.labelled(concept) if self._is_a_title(label)]

    def _is_a_title(self, label: Label) -> bool:
        """As opposed to the same word in a sentence. As a heading it may follow one word: "Monthly Invoice"."""
        phrase = label.phrase
        is_a_heading = phrase.size > self.usual_size or (phrase.row < TOP_ROWS and not label.span.after)
        most_before = 1 if is_a_heading else 0
        if len(self.plain_words(label.before)) > most_before:
            return False
        return len(self.plain_words(label.phrase.span())) <= MOST_WORDS_BESIDE_A_TITLE

    def labels_in(self, span: Span) -> list[Label]:
        return [label for label in self.labels[span.phrase] if span.start <= label.span.start < span.end]

    def first_label(self, span: Span) -> Label | None:
        return next(iter(self.labels_in(span)), None)

    def opening_label(self, span: Span) -> Label | None:
        """The label that a span starts with."""
        first = self.first_label(span)
        return first if first and first.span.start == span.start else None

    def has(self, where: Phrase | Span, *concepts: str) -> bool:
        labels = self.labels[where] if isinstance(where, Phrase) else self.labels_in(where)
        return any(label.means(*concepts) for label in labels)

    def plain_words(self, span: Span) -> list[Token]:
        """The words that are no label, date, number or currency."""
        if span.phrase not in self._plain_words:
            self._plain_words[span.phrase] = self._find_plain_words(span.phrase)
        return [word for word in self._plain_words[span.phrase] if span.start <= word.start < span.end]

    def _find_plain_words(self, phrase: Phrase) -> list[Token]:
        taken = {at for label in self.labels[phrase] for at in range(label.span.start, label.span.end)}
        taken |= {at for printed in self.dates[phrase] for at in range(printed.start, printed.end)}
        return [
            word
            for word in self.tokens[phrase]
            if not word.key.isdigit()
            and phrase.text[word.start : word.end] not in currency_signs()
            and word.start not in taken
        ]

    def is_only_labels(self, span: Span) -> bool:
        return bool(self.labels_in(span)) and not self.plain_words(span) and not DIGIT.search(span.text)

    def is_caption(self, phrase: Phrase) -> bool:
        """Whether the whole phrase introduces a value that stands elsewhere."""
        return phrase.text.endswith(COLONS) or self.is_only_labels(phrase.span())

    def amounts(self, phrase: Phrase) -> list[Amount]:
        if phrase not in self._amounts:
            self._amounts[phrase] = find_amounts(self._without_dates(phrase), self.decimal_mark)
        return self._amounts[phrase]

    def amounts_in(self, span: Span) -> list[Amount]:
        return [amount for amount in self.amounts(span.phrase) if amount.start < span.end and span.start < amount.end]

    def amounts_of(self, cell: Span) -> list[Amount]:
        """Read without the rest of its phrase, where "2" and "150,00" in the next cell would make one number."""
        if not cell.start and not cell.after:
            return self.amounts(cell.phrase)
        return find_amounts(
            " " * cell.start + self._without_dates(cell.phrase)[cell.start : cell.end], self.decimal_mark
        )

    def has_money(self, row: list[Phrase]) -> bool:
        return any(amount.looks_like_money for phrase in row for amount in self.amounts(phrase))

    def _without_dates(self, phrase: Phrase) -> str:
        text = phrase.text
        for printed in self.dates[phrase]:
            text = text[: printed.start] + "_" * (printed.end - printed.start) + text[printed.end :]
        return text

    @cached_property
    def decimal_mark(self) -> str | None:
        """As the document's cents show it. With none, the language's, unless a number could be a fraction then."""
        numbers = [match[0] for phrase in self.phrases for match in NUMBER.finditer(self._without_dates(phrase))]
        votes = Counter(number[-3] for number in numbers if decimal_mark(number) == number[-3:-2])
        if votes:
            return votes.most_common(1)[0][0]
        usual = get_decimal_symbol(self.languages[0])
        if any(usual in number and EITHER_WAY.fullmatch(number) for number in numbers):
            return None
        return usual

    @cached_property
    def usual_size(self) -> float:
        return median_high(phrase.size for phrase in self.phrases)

    @cached_property
    def is_laid_out_leftwards(self) -> bool:
        """Whether it has right-to-left text, and its totals end their lines with their captions."""
        if not any(RIGHT_TO_LEFT.search(phrase.text) for phrase in self.phrases):
            return False
        captions = [label.phrase for label in self.labelled("total", "gross", "amount_due")]
        to_the_left = sum(self.has_money(caption.to_the_left()[:1]) for caption in captions)
        return to_the_left > sum(self.has_money(caption.to_the_right()[:1]) for caption in captions)

    @cached_property
    def has_us_address(self) -> bool:
        return any(US_ADDRESS.search(phrase.text) for phrase in self.phrases)

    def depth(self, phrase: Phrase, at_most: float = math.inf) -> float:
        """How far into the document a phrase is: 0 at the top of the first page, 1 at its foot."""
        page = phrase.page
        return min(page.number - self.pages[0].number + phrase.top / page.frame.height, at_most)


def _counts_in_any_language(key: str, concept: str) -> bool:
    """Whether a label is too distinctive to be an everyday word of another language."""
    is_long = len(key) > LONGEST_SHORT_LABEL and concept != "salutation"
    return is_long or not key.isascii() or concept in IN_ANY_LANGUAGE


def _without_series(phrase: Phrase, words: list[Token]) -> list[Token]:
    """The "A" of "Factura A-17" is part of the number, and of no label."""
    return [word._replace(key="-") if SERIES.match(phrase.text, word.start) else word for word in words]


def _is_a_given_name(label: Label) -> bool:
    """As the "Bill" of "Bill Example" is."""
    following = FAMILY_NAME.match(label.span.after) if label.means("given_name") else None
    return following is not None and not vocabulary().concepts(following[0])


def _are_one_caption(upper: Phrase, lower: Phrase) -> bool:
    """Two lines that each have a number to their right are two captions."""
    if upper.text.endswith(":") or abs(upper.size - lower.size) >= STACKED_SIZE_DIFFERENCE:
        return False
    rights = (upper.to_the_right(), lower.to_the_right())
    return not all(right and DIGIT.search(right[0].text) for right in rights)


def _without_internet_addresses(text: str) -> str:
    """The words in an address are not labels, though one that runs into it is: "Email:a@example.com"."""

    def blanked(address: re.Match[str]) -> str:
        label, colon, rest = address[0].partition(":")
        if colon and "@" in address[0]:
            return label + colon + " " * len(rest)
        return " " * len(address[0])

    return INTERNET_ADDRESS.sub(blanked, text)
