"""Numbers and sums of money as they are printed. Babel parses them, and knows the currencies."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel.numbers import NumberFormatError, get_currency_symbol, list_currencies, parse_decimal

from docrelay_pdf.fields.phrases import Phrase
from docrelay_pdf.fields.values.candidates import Candidate
from docrelay_pdf.fields.vocabulary import vocabulary
from docrelay_runtime.warning_codes import WarningCode

NUMBER = re.compile(
    r"(?<![\d.,]\d)(?<!\d)(?:\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)*)(?P<whole>[.,](?:-{1,2}|[–—]))?",
    re.ASCII,
)
# One mark before three digits: 1.234 is about one in London, and over a thousand in Berlin.
EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
CODE_BEFORE = re.compile(r"[A-Za-z]$|\w[-/]$|\d:$")
CODE_AFTER = re.compile(r"[A-Za-z]{1,2}\d|[-/:]\d")
LOCALES = {".": ("en", "en_IN"), ",": ("de",)}
OTHER_MARK = {".": ",", ",": "."}
MINUS = ("-", "–")
MOST_DIGITS = 15
LONGEST_PREFIX = 10  # characters of currency, minus and bracket
# ISO codes that are more often words on a page.
NOT_CURRENCIES = {"ALL", "TOP", "CUP", "PEN", "TRY", "BOB", "GEL", "MAD", "SOS", "MOP", "CHE", "COU", "STD", "XXX"}


class Amount(NamedTuple):
    start: int
    end: int
    value: Decimal
    sign: str  # of the currency, as printed
    is_percent: bool
    is_ambiguous: bool

    @property
    def looks_like_money(self) -> bool:
        has_cents = self.value.as_tuple().exponent == -2
        return not self.is_percent and (bool(self.sign) or has_cents)


def amount_candidate(phrase: Phrase, amount: Amount, rule: str = "", score: float = 0) -> Candidate:
    found = Candidate(amount.value, [phrase.span(amount.start, amount.end)], rule, score)
    if amount.is_ambiguous:
        found.doubts[WarningCode.AMBIGUOUS_NUMBER] = (
            f"{found.raw} is read as {amount.value}, but nothing in the document shows which mark is the decimal one."
        )
    return found


@cache
def currency_signs() -> dict[str, str]:
    """Each sign or code, with the ISO code that it stands for."""
    codes = sorted(list_currencies())
    signs = {get_currency_symbol(code, "en"): code for code in codes}
    signs |= {code: code for code in codes}
    signs["₽"] = "RUB"
    for words in vocabulary().currencies.values():
        signs = words | signs
    return signs


@cache
def sign_pattern() -> str:
    signs = [sign for sign in currency_signs() if not re.fullmatch("[A-Z]{3}", sign)]
    signs.sort(key=len, reverse=True)
    spellings = {spelling: None for sign in signs for spelling in (sign, sign.capitalize())}
    return rf"(?:[A-Z]{{3}}|{'|'.join(map(re.escape, spellings))})"


@cache
def _prefix_pattern() -> re.Pattern[str]:
    sign = sign_pattern()
    return re.compile(rf"(?P<open>\( ?)?(?P<minus>[-–] ?)?(?:(?<![A-Za-z])(?P<sign>{sign})\.? ?(?P<inner>[-–(] ?)?)?$")


@cache
def _suffix_pattern() -> re.Pattern[str]:
    sign = sign_pattern()
    return re.compile(
        rf"(?P<minus>-(?!\S)| ?(?i:cr)\b)?(?P<early>\))?(?: ?(?P<sign>{sign})(?![^\W\d_]))?(?P<close> ?\))?"
    )


def decimal_mark(number: str) -> str | None:
    """The mark that this number proves to be the decimal one."""
    marks = re.sub(r"[^.,]", "", number)
    if not marks or EITHER_WAY.fullmatch(number):
        return None
    last = marks[-1]
    return last if marks.count(last) == 1 else OTHER_MARK[last]


def find_amounts(text: str, usual_mark: str | None) -> list[Amount]:
    """`usual_mark` is the document's decimal mark. Without one, 1.234 is read as over a thousand, and flagged."""
    found: list[Amount] = []
    for match in NUMBER.finditer(text):
        taken_until = found[-1].end if found else 0
        if amount := _amount(match, usual_mark, taken_until):
            found.append(amount)
    return found


def _amount(match: re.Match[str], usual_mark: str | None, taken_until: int) -> Amount | None:
    text = match.string
    start, end = match.span()
    number, own_mark = _number_and_mark(match)
    known_mark = own_mark or usual_mark
    value = _value(number, known_mark or ("," if "." in number else "."))
    prefix = _prefix(text, start, taken_until)
    suffix = _suffix_pattern().match(text, end)
    if value is None or not prefix or not suffix:
        return None
    sign = prefix["sign"] or ""
    if sign:
        start = prefix.start("sign")
    elif _is_currency(suffix["sign"]):
        sign = suffix["sign"]
        end = suffix.end("sign")
    elif _is_in_a_code(text, start, end):
        return None
    is_percent = text[end : end + 2].lstrip().startswith("%")
    if marks := _negative_marks(text, prefix, suffix, is_money=bool(sign or own_mark)):
        value = -value if value else value
        start = min(start, marks[0])
        end = max(end, marks[1])
    is_ambiguous = not known_mark and bool(EITHER_WAY.fullmatch(number))
    return Amount(start, end, value, sign, is_percent, is_ambiguous)


def _number_and_mark(match: re.Match[str]) -> tuple[str, str | None]:
    """In "12,-" a dash stands for the cents, so the mark before it is the decimal one."""
    if no_cents := match["whole"]:
        return match[0].removesuffix(no_cents), no_cents[0]
    return match[0], decimal_mark(match[0])


def _value(number: str, mark: str) -> Decimal | None:
    whole, _, fraction = re.sub("[ '’]", "", number).partition(mark)
    if len(whole) > 2 * MOST_DIGITS or len(fraction) > MOST_DIGITS:
        return None
    digits = whole + mark + fraction if fraction else whole
    for locale in LOCALES[mark]:
        with suppress(NumberFormatError):
            if not whole.isdigit():
                parse_decimal(whole, locale, strict=True)  # checks the grouping: 1.2.3 is no number
            value: Decimal = parse_decimal(digits, locale)
            return value if value.adjusted() < MOST_DIGITS else None
    return None


def _prefix(text: str, start: int, taken_until: int) -> re.Match[str] | None:
    """The bracket, minus and currency before a number. Three capitals that are no currency are left out."""
    earliest = max(start - LONGEST_PREFIX, min(taken_until, start))
    prefix = _prefix_pattern().search(text, earliest, start)
    if prefix and prefix["sign"] and not _is_currency(prefix["sign"]):
        return _prefix_pattern().search(text, prefix.end("sign"), start)
    return prefix


def _is_currency(sign: str | None) -> bool:
    return sign is not None and (sign in currency_signs() or sign.lower() in currency_signs())


def _is_in_a_code(text: str, start: int, end: int) -> bool:
    """As the digits of "A-17", "4/2030" and "09:30" are."""
    return bool(CODE_BEFORE.search(text[max(0, start - 2) : start]) or CODE_AFTER.match(text, end))


def _negative_marks(text: str, prefix: re.Match[str], suffix: re.Match[str], is_money: bool) -> tuple[int, int] | None:
    """The reach of the marks that make an amount negative: -12.00, $-12.00, 12.00-, 12.00 CR or (12.00)."""
    inner = (prefix["inner"] or " ")[0]
    if inner in MINUS:
        return prefix.start("sign"), suffix.start()
    if prefix["minus"]:
        follows_words = any(map(str.isalnum, text[: prefix.start("minus")]))
        if prefix["minus"] in MINUS or not follows_words:  # after words, a dash with a space is only a dash
            return prefix.start("minus"), suffix.start()
    if suffix["minus"]:
        return prefix.end(), suffix.end("minus")
    is_bracketed = (prefix["open"] or inner == "(") and (suffix["early"] or suffix["close"])
    if is_bracketed and is_money and not any(map(str.isalnum, text[suffix.end() :])):
        return prefix.start(), suffix.end()
    return None
