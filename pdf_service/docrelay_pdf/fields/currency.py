"""The document's currency, as an ISO 4217 code."""

import re
from collections import Counter
from collections.abc import Iterator

from docrelay_pdf.fields.amounts import NOT_CURRENCIES, currency_signs, sign_pattern
from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.page import Span
from docrelay_pdf.fields.places import beside
from docrelay_pdf.fields.printed import Printed
from docrelay_pdf.fields.vocabulary import vocabulary

SHARED_SIGNS = {"$", "¥"}


def _code(printed: Printed, sign: str) -> str | None:
    for language in printed.languages[:1]:
        if code := vocabulary().currencies[language].get(sign):
            return code
    if sign in SHARED_SIGNS:
        return "USD" if sign == "$" and printed.has_us_address else None
    return currency_signs().get(sign) or currency_signs().get(sign.lower())


def code_beside(amount: Candidate) -> str | None:
    """The currency that an amount or its caption names beyond doubt."""
    signs = re.findall(
        rf"(?<![^\W\d_]){sign_pattern()}(?![^\W\d_])", f"{amount.raw} {amount.label and amount.label.text}"
    )
    return next(filter(None, (currency_signs().get(s) for s in signs if s not in SHARED_SIGNS | NOT_CURRENCIES)), None)


def _signs(printed: Printed, span: Span, unlikely: set[str]) -> Iterator[Candidate]:
    for match in re.finditer(rf"(?<![^\W\d_]){sign_pattern()}(?![^\W\d_])", span.text):
        if match[0] not in unlikely and (code := _code(printed, match[0])):
            yield Candidate(code, [span.part(*match.span())], "", -0.6 * (match[0] in SHARED_SIGNS))


def currencies(printed: Printed, total: Candidate | None) -> Iterator[Candidate]:
    for label in printed.labelled("currency"):
        if found := beside(printed, label, lambda span: next(_signs(printed, span, set()), None), 2.8):
            yield found
    for span in total.spans[:1] if total else []:
        for phrase in span.phrase.page.rows[span.phrase.row]:
            for found in _signs(printed, phrase.span(), set() if phrase is span.phrase else NOT_CURRENCIES):
                found.rule, found.score = "beside_total", found.score + 3.0 + 0.2 * (phrase is span.phrase)
                yield found
    everywhere = [
        found
        for phrase in printed.phrases
        if any(a.sign for a in printed.amounts(phrase)) or printed.has(phrase, "amount", "total", "unit_price", "net")
        for found in _signs(printed, phrase.span(), NOT_CURRENCIES)
    ]
    counts = Counter(found.value for found in everywhere)
    for found in everywhere:
        found.rule, found.score = "commonest_currency", found.score + 1.0 + 1.5 * counts[found.value] / len(everywhere)
        yield found
