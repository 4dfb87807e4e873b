"""Any other field: its value is what stands beside its name, title, x-labels or a synonym."""

import re
from collections.abc import Iterator
from itertools import islice

from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.date_fields import Dates
from docrelay_pdf.fields.identifiers import read_identifier
from docrelay_pdf.fields.money_lines import amount_candidate
from docrelay_pdf.fields.names import is_address
from docrelay_pdf.fields.page import Phrase, Span, lines_under
from docrelay_pdf.fields.places import beside, without_joiners
from docrelay_pdf.fields.printed import Label, Printed
from docrelay_pdf.fields.vocabulary import key_of, tokens, vocabulary
from docrelay_pdf.fields.wanted import Field

DATES = {"issue_date", "date", "order_date", "due_date", "delivery_date"}
CODES = {"invoice_number", "order_number", "customer_number", "document_number", "tax_id"}
# The concepts whose labels all mean one thing. The labels of other_number, say, are not synonyms of each other.
HAS_SYNONYMS = DATES | CODES | {"iban", "bic", "payment_terms", "reference", "address", "fax", "web", "name", "ship_to"}
IBAN = re.compile(r"[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3}\b)?")
NEXT_CAPTION = re.compile(r"\s[|•·]\s|[,;] (?=[A-Z][^\d:,;]{1,25}: )")
GIVEN, BY_NAME, SYNONYM = 3.4, 3.0, 2.6
MOST_LINES = 6


class Labelled:
    def __init__(self, printed: Printed, dates: Dates, fields: list[Field]) -> None:
        self._printed, self._dates = printed, dates
        self._all_keys = {key_of(label) for field in fields for label in field.labels}
        self._starts: dict[str, list[tuple[Phrase, int]]] = {}
        for phrase, words in printed.tokens.items():
            for position, word in enumerate(words):
                self._starts.setdefault(word.key[:1], []).append((phrase, position))

    def occurrences(self, text: str) -> Iterator[Label]:
        """Where a label is printed. "Policy number" is also "Policy no." and "Policy #"."""
        words = [word.key for word in tokens(text)]
        is_numbered = len(words) > 1 and "number" in vocabulary().concepts(words[-1])
        stem = "".join(words[:-1] if is_numbered else words)
        for phrase, first in self._starts.get(stem[:1], []):
            found, key, last = self._printed.tokens[phrase], "", first
            while last < len(found) and len(key) < len(stem):
                key, last = key + found[last].key, last + 1
            if is_numbered and last < len(found) and "number" in vocabulary().concepts(found[last].key):
                last += 1
            elif is_numbered:
                continue
            span = phrase.span(found[first].start, found[last - 1].end)
            is_part = any(
                other.span.start <= span.start and span.end <= other.span.end and other.span != span
                for other in self._printed.labels[phrase]
            )
            if key == stem and not is_part:
                yield Label(span, frozenset())

    def candidates(self, field: Field, *, only_given: bool = False, as_text: bool = False) -> Iterator[Candidate]:
        given = field.given_labels
        texts = given if only_given else [*field.labels, *([field.party[1]] if field.party else [])]
        labels = [
            (label, (GIVEN if text in given else BY_NAME) - 0.1 * min(position, 3))
            for position, text in enumerate(texts)
            for label in self.occurrences(text)
        ]
        if not only_given:
            synonyms = self._printed.labelled(*field.concepts & HAS_SYNONYMS)
            labels += [(label, SYNONYM) for label in synonyms if label.means("person") == ("person" in field.concepts)]
        for label, score in labels:
            found = beside(self._printed, label, lambda span, at=label: self._read(field, at, span, as_text), score)  # type: ignore[misc]
            if found:
                # After other words, a label may be the tail of a longer one: "Previous policy number".
                found.score -= (0.8 if label.has_colon else 1.2) * (not label.leads) - 0.1 * label.has_colon
                yield found

    def _read(self, field: Field, label: Label, span: Span, as_text: bool) -> Candidate | None:
        printed, concepts, keywords = self._printed, field.concepts, field.keywords
        if not as_text:
            if keywords.get("format") == "date" or concepts & DATES or re.search(r"(?i)(\b|_)date(\b|_)", field.name):
                return self._dates.read(span)
            if field.type in ("number", "integer"):
                return self._number(span)
            if "iban" in concepts and (match := IBAN.match(span.text)):
                return Candidate(match[0], [span.part(0, match.end())], "", 0)
        is_running_text = span.phrase is label.phrase and not re.search("[:：=]", span.before[label.span.end :])
        if concepts & CODES or is_running_text:
            code = read_identifier(printed, span) if not as_text else None
            return self._dated(code) if code else self._matching(field, span) if is_running_text else None
        text = self._text(span)
        if not text or text.text.endswith((":", "：")) or key_of(text.text) in self._all_keys:
            return None
        if span.phrase is not label.phrase and re.match(r"[^\d:]{1,30}: ", text.text):
            return None  # the next label, with its own value
        spans = [text, *self._more_lines(field, label, text)]
        found = Candidate(" ".join(part.text for part in spans), spans, "", -0.45 * self._is_heading(label, text))
        return self._dated(found)

    def _dated(self, found: Candidate) -> Candidate:
        """Text that is wholly a date is one, so that it has an ISO form."""
        span = found.spans[0]
        dated = self._dates.read(span) if len(found.spans) == 1 else None
        return dated if dated and dated.spans[0] == span.stripped(" .") else found

    def _matching(self, field: Field, span: Span) -> Candidate | None:
        """With no colon to mark it off, a value in running text needs the schema to vouch for it."""
        if {"pattern", "enum"}.isdisjoint(field.keywords):
            return None
        return Candidate(span.text, [span], "", -0.3)

    def _number(self, span: Span) -> Candidate | None:
        amounts = self._printed.amounts_in(span)
        if not amounts or re.search(r"[\w:]", span.phrase.text[span.start : amounts[0].start]):
            return None
        return amount_candidate(span.phrase, amounts[0])

    def _text(self, span: Span) -> Span | None:
        """Up to the next caption on the line."""
        if mark := NEXT_CAPTION.search(span.text):
            span = span.part(0, mark.start())
        for colon in re.finditer(r"[:：]", span.text):
            for word in tokens(span.text[: colon.start()])[1:][-4:]:
                key = key_of(span.text[word.start : colon.start()])
                if key in self._all_keys or key in vocabulary().meanings:
                    return span.part(0, word.start).stripped(" ,;-–|")
        return span if re.search(r"\w", span.text) else None

    def _is_heading(self, label: Label, text: Span) -> bool:
        """Whether the cell to the right looks like the next heading in a row of them."""
        phrase = label.phrase
        if text.phrase is phrase or text.phrase.row != phrase.row or label.has_colon or re.search(r"\d", text.text):
            return False
        is_alike = text.phrase.bold == phrase.bold and abs(text.phrase.size - phrase.size) < 0.3
        return is_alike and (
            phrase.bold or len(phrase.page.rows[phrase.row]) % 2 == 1 or self._printed.is_only_labels(text)
        )

    def _more_lines(self, field: Field, label: Label, first: Span) -> Iterator[Span]:
        """The rest of an address, a list or a value that wraps."""
        if first.after.strip():
            return
        is_block = field.type == "array" or bool(field.concepts & {"address", "ship_to"})
        last = first
        for line in islice(lines_under(first.phrase, 0.8), MOST_LINES):
            is_taken = any(other.x1 > label.span.x0 for other in line.to_the_left()) or re.search(r":( |$)", line.text)
            is_hanging = first.phrase is not label.phrase and first.phrase.row == label.phrase.row
            is_long = last.text.endswith(",") or last.x1 > 0.8 * line.page.frame.width or line.text[0].islower()
            if is_taken or key_of(line.text) in self._all_keys or line.bold != first.phrase.bold:
                return
            if not (
                is_block
                or (is_long and (is_hanging or len(last.text) > 30))
                or (is_hanging and is_address(self._printed, line.span()))
            ):
                return
            last = without_joiners(line.span()) if field.type != "array" else line.span()
            yield last
