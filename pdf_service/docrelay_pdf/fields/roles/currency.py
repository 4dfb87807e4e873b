"""The document's currency, as an ISO 4217 code."""

import re
from collections import Counter
from collections.abc import Iterator

from docrelay_pdf.fields.labels.neighbours import value_beside
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Phrase, Span
from docrelay_pdf.fields.values.amounts import NOT_CURRENCIES, currency_signs, sign_pattern
from docrelay_pdf.fields.values.candidates import Candidate
from docrelay_pdf.fields.vocabulary import vocabulary

SHARED_SIGNS = {"$", "¥"}

# Scores.
BESIDE_THE_TOTAL = 3.0
LABELLED = 2.8
ANYWHERE = 1.0
# Weights.
SHARED_SIGN = -0.6
IN_THE_TOTAL = 0.2
PER_SHARE_OF_ALL = 1.5


def currencies(printed: Printed, total: Candidate | None) -> Iterator[Candidate]:
    for label in printed.labelled("currency"):
        if found := value_beside(printed, label, lambda span: next(_signs(printed, span, set()), None), LABELLED):
            yield found
    if total and total.spans:
        yield from _beside_the_total(printed, total.spans[0].phrase)
    yield from _by_frequency(printed)


def code_beside(amount: Candidate) -> str | None:
    """The currency that an amount or its caption names beyond doubt."""
    text = f"{amount.raw} {amount.label.text}" if amount.label else amount.raw
    signs = [match[0] for match in _find_signs(text) if match[0] not in SHARED_SIGNS | NOT_CURRENCIES]
    return next(filter(None, map(currency_signs().get, signs)), None)


def _beside_the_total(printed: Printed, total: Phrase) -> Iterator[Candidate]:
    for phrase in total.whole_row:
        for found in _signs(printed, phrase.span(), set() if phrase is total else NOT_CURRENCIES):
            found.rule = "beside_total"
            found.score = found.score + BESIDE_THE_TOTAL + IN_THE_TOTAL * (phrase is total)
            yield found


def _by_frequency(printed: Printed) -> Iterator[Candidate]:
    everywhere: list[Candidate] = []
    for phrase in printed.phrases:
        has_a_sum = any(amount.sign for amount in printed.amounts(phrase))
        if has_a_sum or printed.has(phrase, "amount", "total", "unit_price", "net"):
            everywhere += _signs(printed, phrase.span(), NOT_CURRENCIES)
    counts = Counter(found.value for found in everywhere)
    for found in everywhere:
        found.rule = "commonest_currency"
        found.score = found.score + ANYWHERE + PER_SHARE_OF_ALL * counts[found.value] / len(everywhere)
        yield found


def _find_signs(text: str) -> Iterator[re.Match[str]]:
    return re.finditer(rf"(?<![^\W\d_]){sign_pattern()}(?![^\W\d_])", text)


def _signs(printed: Printed, span: Span, unlikely: set[str]) -> Iterator[Candidate]:
    for match in _find_signs(span.text):
        sign = match[0]
        if sign not in unlikely and (code := _code(printed, sign)):
            yield Candidate(code, [span.part(*match.span())], score=SHARED_SIGN * (sign in SHARED_SIGNS))


def _code(printed: Printed, sign: str) -> str | None:
    if code := vocabulary().currencies[printed.languages[0]].get(sign):
        return code
    if sign in SHARED_SIGNS:
        return "USD" if sign == "$" and printed.has_us_address else None
    return currency_signs().get(sign) or currency_signs().get(sign.lower())
