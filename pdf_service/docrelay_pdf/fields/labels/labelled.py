"""A field with no role: its value is what stands beside its name, title, x-labels or a synonym."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from docrelay_pdf.fields.labels.addresses import is_address
from docrelay_pdf.fields.labels.date_reader import DateReader
from docrelay_pdf.fields.labels.identifiers import read_identifier
from docrelay_pdf.fields.labels.money_lines import heads_line_items
from docrelay_pdf.fields.labels.neighbours import value_beside, without_joiners
from docrelay_pdf.fields.labels.printed import Label, Printed
from docrelay_pdf.fields.phrases import NEXT_LINE, Phrase, Span, joined, lines_under
from docrelay_pdf.fields.schema.field import Field
from docrelay_pdf.fields.values.amounts import amount_candidate
from docrelay_pdf.fields.values.candidates import Candidate, text_candidate
from docrelay_pdf.fields.vocabulary import COLONS, DIGIT, key_of, tokens, vocabulary

DATES = {"issue_date", "date", "order_date", "due_date", "delivery_date"}
CODES = {"invoice_number", "order_number", "customer_number", "document_number", "tax_id"}
BALANCES = {"opening_balance", "closing_balance"}
# The concepts whose labels all mean one thing. The labels of other_number, say, are not synonyms of each other.
HAS_SYNONYMS = (
    DATES | CODES | BALANCES | {"iban", "bic", "payment_terms", "reference", "address", "fax", "web", "name", "ship_to"}
)
IBAN = re.compile(r"[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3}\b)?")
NEXT_CAPTION = re.compile(r"\s[|•·]\s|[,;] (?=[A-Z][^\d:,;]{1,25}: )")
CAPTION_AND_VALUE = re.compile(r"[^\d:]{1,30}: ")
NAMES_A_DATE = re.compile(r"(?i)(\b|_)date(\b|_)")

MOST_LINES = 6
MOST_WORDS_IN_A_CAPTION = 4
LONGEST_SHORT_LINE = 30  # characters
RIGHT_MARGIN = 0.8  # of the page's width
SAME_SIZE = 0.3  # points

# Scores, by where the label comes from.
GIVEN = 3.4
BY_NAME = 3.0
SYNONYM = 2.6
# Weights. Each of a field's first few labels counts a little less than the one before.
PER_EARLIER_LABEL = -0.1
MOST_EARLIER_LABELS = 3
COLON = 0.1
# After other words, a label may be the tail of a longer one: "Previous policy number".
TAIL = -1.2
TAIL_WITH_COLON = -0.8
MAY_BE_A_HEADING = -0.45
IN_RUNNING_TEXT = -0.3


class LabelledValues:
    def __init__(self, printed: Printed, dates: DateReader, fields: list[Field]) -> None:
        self._printed = printed
        self._dates = dates
        self._schema_keys = {key_of(label) for field in fields for label in field.labels}
        self._words_by_initial: dict[str, list[tuple[Phrase, int]]] = {}
        for phrase, words in printed.tokens.items():
            for position, word in enumerate(words):
                self._words_by_initial.setdefault(word.key[:1], []).append((phrase, position))

    def occurrences(self, text: str) -> Iterator[Label]:
        """Where a label is printed. "Policy number" is also "Policy no." and "Policy #"."""
        keys = [word.key for word in tokens(text)]
        is_numbered = len(keys) > 1 and "number" in vocabulary().concepts(keys[-1])
        stem = "".join(keys[:-1] if is_numbered else keys)
        for phrase, first in self._words_by_initial.get(stem[:1], []):
            span = self._spelling(phrase, first, stem, is_numbered)
            if span and not self._is_part_of_a_longer_label(span):
                yield Label(span, frozenset())

    def _spelling(self, phrase: Phrase, first: int, stem: str, is_numbered: bool) -> Span | None:
        """The words from `first` on, if they spell the stem, and then a word for "number" where one is wanted."""
        words = self._printed.tokens[phrase]
        key = ""
        end = first
        while end < len(words) and len(key) < len(stem):
            key += words[end].key
            end += 1
        if key != stem:
            return None
        if is_numbered:
            if end == len(words) or "number" not in vocabulary().concepts(words[end].key):
                return None
            end += 1
        return phrase.span(words[first].start, words[end - 1].end)

    def _is_part_of_a_longer_label(self, span: Span) -> bool:
        others = (label.span for label in self._printed.labels[span.phrase] if label.span != span)
        return any(other.start <= span.start and span.end <= other.end for other in others)

    def candidates(self, field: Field, *, only_given: bool = False, as_text: bool = False) -> Iterator[Candidate]:
        for label, score in self._scored_labels(field, only_given):
            read = partial(self._read_text if as_text else self._read, field, label)
            if found := value_beside(self._printed, label, read, score):
                if found.rule == "under_label" and not label.leads and not label.has_colon:
                    continue  # the word only happens to end a line
                if found.rule == "under_label" and heads_line_items(self._printed, label.phrase):
                    found.weakness = "It is only the first cell of a table's column."
                tail = TAIL_WITH_COLON if label.has_colon else TAIL
                found.score += tail * (not label.leads) + COLON * label.has_colon
                yield found

    def _scored_labels(self, field: Field, only_given: bool) -> Iterator[tuple[Label, float]]:
        given = field.given_labels
        texts = given if only_given else field.labels
        if field.party and not only_given:
            texts.append(field.party.detail)
        for position, text in enumerate(texts):
            score = GIVEN if text in given else BY_NAME
            score += PER_EARLIER_LABEL * min(position, MOST_EARLIER_LABELS)
            for label in self.occurrences(text):
                yield label, score
        if only_given:
            return
        for label in self._printed.labelled(*field.concepts & HAS_SYNONYMS):
            if label.means("person") == ("person" in field.concepts):
                yield label, SYNONYM

    def _read(self, field: Field, label: Label, span: Span) -> Candidate | None:
        if _wants_a_date(field):
            return self._dates.read(span)
        if field.is_numeric:
            return self._number(span)
        if "iban" in field.concepts and (iban := IBAN.match(span.text)):
            return text_candidate(span.part(0, iban.end()))
        wants_a_code = field.concepts & CODES or _is_running_text(label, span)
        if wants_a_code and (code := read_identifier(self._printed, span)):
            return self._dated(code)
        return self._read_text(field, label, span)

    def _read_text(self, field: Field, label: Label, span: Span) -> Candidate | None:
        if _is_running_text(label, span):
            # With no colon to mark it off, a value needs the schema to vouch for it.
            is_vouched_for = "pattern" in field.keywords or "enum" in field.keywords
            return text_candidate(span, score=IN_RUNNING_TEXT) if is_vouched_for else None
        if field.concepts & CODES:
            return None
        text = self._up_to_the_next_caption(span)
        if not text or self._is_another_caption(label, text):
            return None
        spans = [text, *self._more_lines(field, label, text)]
        score = MAY_BE_A_HEADING * self._is_the_next_heading(label, text)
        return self._dated(Candidate(joined(spans), spans, score=score))

    def _dated(self, found: Candidate) -> Candidate:
        """Text that is wholly a date is one, so that it has an ISO form."""
        span = found.spans[0]
        dated = self._dates.read(span) if len(found.spans) == 1 else None
        return dated if dated and dated.spans[0] == span.stripped(" .") else found

    def _number(self, span: Span) -> Candidate | None:
        amounts = self._printed.amounts_of(span)
        if not amounts or re.search(r"[\w:]", span.phrase.text[span.start : amounts[0].start]):
            return None
        return amount_candidate(span.phrase, amounts[0])

    def _up_to_the_next_caption(self, span: Span) -> Span | None:
        if mark := NEXT_CAPTION.search(span.text):
            span = span.part(0, mark.start())
        for colon in re.finditer(r"[:：]", span.text):
            later_words = tokens(span.text[: colon.start()])[1:]
            for word in later_words[-MOST_WORDS_IN_A_CAPTION:]:
                key = key_of(span.text[word.start : colon.start()])
                if key in self._schema_keys or key in vocabulary().meanings:
                    return span.part(0, word.start).stripped(" ,;-–|")
        return span if re.search(r"\w", span.text) else None

    def _is_another_caption(self, label: Label, text: Span) -> bool:
        """Where a value was left blank, the next thing is the next field's caption."""
        if text.text.endswith(COLONS) or key_of(text.text) in self._schema_keys:
            return True
        return text.phrase is not label.phrase and bool(CAPTION_AND_VALUE.match(text.text))

    def _is_the_next_heading(self, label: Label, text: Span) -> bool:
        """Whether the cell to the right looks like the next heading in a row of them."""
        phrase = label.phrase
        if text.phrase is phrase or text.phrase.row != phrase.row or label.has_colon or DIGIT.search(text.text):
            return False
        if text.phrase.bold != phrase.bold or abs(text.phrase.size - phrase.size) >= SAME_SIZE:
            return False
        is_not_in_pairs = len(phrase.whole_row) % 2 == 1
        return phrase.bold or is_not_in_pairs or self._printed.is_only_labels(text)

    def _more_lines(self, field: Field, label: Label, first: Span) -> Iterator[Span]:
        """The rest of an address, a list or a value that wraps."""
        if first.after.strip():
            return
        is_an_address = field.concepts & {"address", "ship_to"} and not key_of(field.name).endswith("name")
        is_block = field.type == "array" or bool(is_an_address)
        is_hanging = first.phrase is not label.phrase and first.phrase.row == label.phrase.row
        last = first
        for line in islice(lines_under(first.phrase, NEXT_LINE), MOST_LINES):
            if self._belongs_to_another_field(line, label) or line.bold != first.phrase.bold:
                return
            if not is_block and not self._carries_on(last, line, is_hanging):
                return
            last = line.span() if field.type == "array" else without_joiners(line.span())
            yield last

    def _belongs_to_another_field(self, line: Phrase, label: Label) -> bool:
        has_a_caption = any(other.x1 > label.span.x0 for other in line.to_the_left())
        return has_a_caption or bool(re.search(r":( |$)", line.text)) or key_of(line.text) in self._schema_keys

    def _carries_on(self, last: Span, line: Phrase, is_hanging: bool) -> bool:
        """`is_hanging` says that the value has a column of its own, to the right of its label."""
        is_full = last.x1 > RIGHT_MARGIN * line.page.frame.width
        is_unfinished = is_full or last.text.endswith(",") or line.text[0].islower()
        if is_hanging:
            return is_unfinished or is_address(self._printed, line.span())
        return is_unfinished and len(last.text) > LONGEST_SHORT_LINE


def _wants_a_date(field: Field) -> bool:
    return field.keywords.get("format") == "date" or bool(field.concepts & DATES or NAMES_A_DATE.search(field.name))


def _is_running_text(label: Label, span: Span) -> bool:
    """Whether it follows the label with neither a gap nor a colon."""
    return span.phrase is label.phrase and not re.search("[:：=]", span.before[label.span.end :])
