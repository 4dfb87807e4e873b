"""What the rules work on: a document's phrases, with the labels, dates and amounts in each."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from babel.numbers import get_decimal_symbol

from docrelay_pdf.fields.amounts import EITHER_WAY, NUMBER, Amount, currency_signs, decimal_mark, find_amounts
from docrelay_pdf.fields.dates import PrintedDate, find_dates
from docrelay_pdf.fields.page import Page, Phrase, Span
from docrelay_pdf.fields.vocabulary import Token, key_of, tokens, vocabulary

# A short label of one language is an everyday word in another ("do", "van", "data"), so it counts only in a
# document that has longer labels of that language too.
LONGEST_SHORT_LABEL = 4
LEAST_LABELS_OF_A_LANGUAGE = 2
IN_ANY_LANGUAGE = {"legal_form", "tax_id", "street", "other_number"}
AFTER_A_TITLE = {"invoice_number", "issue_date", "gross"}
INTERNET_ADDRESS = re.compile(r"\S+@\S+|(?:https?:/|www\.)\S+")
# What may stand before a label that starts a new thought.
BREAK = re.compile(r"(?:^\W*|[|•·;,:/&(–—]\s*|\s-\s*|\d\S*\s+|\.\s+)$")
US_ADDRESS = re.compile(r"[a-z.],? (?:[A-Z]{2}),? \d{5}(?:-\d{4})?\b(?! [A-Z][a-z]+$)|\bUSA\b|\bUnited States\b")


@dataclass(frozen=True, slots=True)
class Label:
    span: Span
    concepts: frozenset[str]

    @property
    def phrase(self) -> Phrase:
        return self.span.phrase

    def means(self, *concepts: str) -> bool:
        return not self.concepts.isdisjoint(concepts)

    @property
    def leads(self) -> bool:
        """Whether it stands at the head of its phrase or clause, and not in the middle of other words."""
        return bool(BREAK.search(self.span.before[-40:]))

    @property
    def has_colon(self) -> bool:
        return self.span.after.lstrip(" .)").startswith((":", "："))


class Printed:
    def __init__(self, pages: list[Page]) -> None:
        self.pages = pages
        self.phrases = [phrase for page in pages for phrase in page.phrases]
        self.order = {phrase: position for position, phrase in enumerate(self.phrases)}
        self.tokens = {phrase: tokens(INTERNET_ADDRESS.sub(_blanks, phrase.text)) for phrase in self.phrases}
        self.languages = self._languages()
        self.labels = {phrase: self._labels_in(phrase) for phrase in self.phrases}
        self._join_stacked_labels()
        self.dates: dict[Phrase, list[PrintedDate]] = {phrase: find_dates(phrase.text) for phrase in self.phrases}
        self._amounts: dict[Phrase, list[Amount]] = {}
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
            if language in self.languages
            or (len(key) > LONGEST_SHORT_LABEL and concept != "salutation")
            or not key.isascii()
            or concept in IN_ANY_LANGUAGE
        )

    def _labels_in(self, phrase: Phrase) -> list[Label]:
        labels: list[Label] = []
        for key, start, end in vocabulary().matches(self.tokens[phrase], self._concepts):
            if labels and labels[-1].means("invoice_title") and labels[-1].span.end == start - 1:
                # The "Invoice" of "VAT Invoice Date" belongs to both labels, and the second is meant.
                joined = key_of(labels[-1].span.text.split()[-1]) + key
                if joined in vocabulary().meanings and self._concepts(joined) & AFTER_A_TITLE:
                    key, start = joined, labels.pop().span.start
            labels.append(Label(phrase.span(start, end), self._concepts(key)))
        return labels

    def _join_stacked_labels(self) -> None:
        """In a narrow cell "Due" stands over "Date". Both lines then mean what the two say together."""
        for lower in self.phrases:
            upper = lower.span().above(0.6) if self.labels[lower] and len(lower.text) < 25 else None
            key = key_of(f"{upper.text} {lower.text}") if upper and not upper.text.endswith(":") else ""
            if upper and key in vocabulary().meanings and abs(upper.size - lower.size) < 0.5:
                is_a_list = all(
                    phrase.to_the_right() and re.search(r"\d", phrase.to_the_right()[0].text)
                    for phrase in (upper, lower)
                )
                for phrase in () if is_a_list else (upper, lower):
                    self.labels[phrase] = [Label(phrase.span().stripped(" :."), self._concepts(key))]

    def labelled(self, *concepts: str) -> list[Label]:
        """In the document's order."""
        found = {label: None for concept in concepts for label in self._by_concept.get(concept, [])}
        return sorted(found, key=lambda label: (self.order[label.phrase], label.span.start))

    def labels_in(self, span: Span) -> list[Label]:
        return [label for label in self.labels[span.phrase] if span.start <= label.span.start < span.end]

    def has(self, phrase: Phrase, *concepts: str) -> bool:
        return any(label.means(*concepts) for label in self.labels[phrase])

    def plain_words(self, span: Span) -> list[Token]:
        """The words that are no label, date, number or currency."""
        taken = [(label.span.start, label.span.end) for label in self.labels[span.phrase]]
        taken += [(printed.start, printed.end) for printed in self.dates[span.phrase]]
        return [
            word
            for word in self.tokens[span.phrase]
            if span.start <= word.start < span.end
            and not word.key.isdigit()
            and span.phrase.text[word.start : word.end] not in currency_signs()
            and not any(start <= word.start < end for start, end in taken)
        ]

    def is_only_labels(self, span: Span) -> bool:
        return bool(self.labels_in(span)) and not self.plain_words(span) and not re.search(r"\d", span.text)

    def amounts(self, phrase: Phrase) -> list[Amount]:
        if phrase not in self._amounts:
            self._amounts[phrase] = find_amounts(self._without_dates(phrase), self.decimal_mark)
        return self._amounts[phrase]

    def amounts_in(self, span: Span) -> list[Amount]:
        return [amount for amount in self.amounts(span.phrase) if amount.start < span.end and span.start < amount.end]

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
        return None if any(usual in number and EITHER_WAY.fullmatch(number) for number in numbers) else usual

    @cached_property
    def usual_size(self) -> float:
        sizes = sorted(phrase.size for phrase in self.phrases)
        return sizes[len(sizes) // 2]

    @cached_property
    def has_us_address(self) -> bool:
        return any(US_ADDRESS.search(phrase.text) for phrase in self.phrases)

    def depth(self, phrase: Phrase) -> float:
        """How far into the document a phrase is: 0 at the top of the first page, 1 at its foot."""
        page = phrase.page
        return page.number - self.pages[0].number + phrase.top / page.frame.height


def _blanks(match: re.Match[str]) -> str:
    """The words in an address are not labels, though one that runs into it is: "Email:a@example.com"."""
    label, colon, rest = match[0].partition(":") if "@" in match[0] else ("", "", match[0])
    return label + colon + " " * len(rest) if colon else " " * len(match[0])
