"""Numbers and sums of money as they are printed. Babel parses them, and knows the currencies."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel.numbers import NumberFormatError, get_currency_symbol, list_currencies, parse_decimal

from docrelay_pdf.fields.vocabulary import vocabulary

NUMBER = re.compile(
    r"(?<![\d.,]\d)(?<!\d)(?:\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)*)(?P<whole>[.,](?:-{1,2}|[–—]))?",
    re.ASCII,
)
# One mark before three digits: 1.234 is about one in London, and over a thousand in Berlin.
EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
CODE_BEFORE, CODE_AFTER = re.compile(r"[A-Za-z]$|\w[-/]$|\d:$"), re.compile(r"[A-Za-z]{1,2}\d|[-/:]\d")
LOCALES = {".": ("en", "en_IN"), ",": ("de",)}
MINUS = ("-", "–")
MOST_DIGITS = 15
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
        return not self.is_percent and (bool(self.sign) or self.value.as_tuple().exponent == -2)


@cache
def currency_signs() -> dict[str, str]:
    """Each sign or code, with the ISO code that it stands for."""
    codes = sorted(list_currencies())
    signs = {get_currency_symbol(code, "en"): code for code in codes} | {code: code for code in codes} | {"₽": "RUB"}
    for words in vocabulary().currencies.values():
        signs = words | signs
    return signs


@cache
def sign_pattern() -> str:
    signs = sorted((sign for sign in currency_signs() if not re.fullmatch("[A-Z]{3}", sign)), key=len, reverse=True)
    spellings = {spelling: None for sign in signs for spelling in (sign, sign.capitalize())}
    return rf"(?:[A-Z]{{3}}|{'|'.join(map(re.escape, spellings))})"


@cache
def _surroundings() -> tuple[re.Pattern[str], re.Pattern[str]]:
    sign = sign_pattern()
    return (
        re.compile(rf"(?P<open>\( ?)?(?P<minus>[-–] ?)?(?:(?<![A-Za-z])(?P<sign>{sign})\.? ?(?P<inner>[-–(] ?)?)?$"),
        re.compile(rf"(?P<minus>-(?!\S)| ?CR\b)?(?P<early>\))?(?: ?(?P<sign>{sign})(?![^\W\d_]))?(?P<close> ?\))?"),
    )


def decimal_mark(number: str) -> str | None:
    """The mark that this number proves to be the decimal one."""
    marks = re.sub(r"[^.,]", "", number)
    if not marks or EITHER_WAY.fullmatch(number):
        return None
    return marks[-1] if marks.count(marks[-1]) == 1 else {".": ",", ",": "."}[marks[-1]]


def _value(number: str, mark: str) -> Decimal | None:
    whole, _, fraction = re.sub("[ '’]", "", number).partition(mark)
    if len(whole) > 2 * MOST_DIGITS or len(fraction) > MOST_DIGITS:
        return None
    for locale in LOCALES[mark]:
        with suppress(NumberFormatError):
            if not whole.isdigit():
                parse_decimal(whole, locale, strict=True)  # checks the grouping: 1.2.3 is no number
            value: Decimal = parse_decimal(whole + mark * bool(fraction) + fraction, locale)
            return value if value.adjusted() < MOST_DIGITS else None
    return None


def _known(sign: str | None) -> str:
    return sign if sign and (sign in currency_signs() or sign.lower() in currency_signs()) else ""


def _is_in_a_code(text: str, start: int, end: int) -> bool:
    """As the digits of "A-17", "4/2030" and "09:30" are."""
    return bool(CODE_BEFORE.search(text[max(0, start - 2) : start]) or CODE_AFTER.match(text, end))


def _negative(text: str, before: re.Match[str], after: re.Match[str], is_money: bool) -> tuple[int, int] | None:
    """The reach of the marks that make an amount negative: -12.00, $-12.00, 12.00-, 12.00 CR or (12.00)."""
    inner = (before["inner"] or " ")[0]
    if inner in MINUS:
        return before.start("sign"), after.start()
    # After words, a dash with a space is only a dash.
    if before["minus"] and (before["minus"] in MINUS or not any(map(str.isalnum, text[: before.start("minus")]))):
        return before.start("minus"), after.start()
    if after["minus"]:
        return before.end(), after.end("minus")
    is_bracketed = (before["open"] or inner == "(") and (after["early"] or after["close"])
    if is_bracketed and is_money and not any(map(str.isalnum, text[after.end() :])):
        return before.start(), after.end()
    return None


def find_amounts(text: str, usual_mark: str | None) -> list[Amount]:
    """`usual_mark` is the document's decimal mark. Without one, 1.234 is read as over a thousand, and flagged."""
    found: list[Amount] = []
    leading, trailing = _surroundings()
    for match in NUMBER.finditer(text):
        number, (start, end) = match[0].removesuffix(match["whole"] or ""), match.span()
        own_mark = match["whole"][0] if match["whole"] else decimal_mark(number)
        value = _value(number, own_mark or usual_mark or ("," if "." in number else "."))
        before = leading.search(text, max(start - 10, min(found[-1].end, start) if found else 0), start)
        if before and before["sign"] and not _known(before["sign"]):
            before = leading.search(text, before.end("sign"), start)
        after = trailing.match(text, end)
        if value is None or not before or not after:
            continue
        sign = before["sign"] or _known(after["sign"])
        if not sign and _is_in_a_code(text, start, end):
            continue
        if sign:
            start, end = (before.start("sign"), end) if before["sign"] else (start, after.end("sign"))
        is_percent = text[end : end + 2].lstrip().startswith("%")
        if marks := _negative(text, before, after, bool(sign or own_mark)):
            value, start, end = -value if value else value, min(start, marks[0]), max(end, marks[1])
        is_ambiguous = not (own_mark or usual_mark) and bool(EITHER_WAY.fullmatch(number))
        found.append(Amount(start, end, value, sign, is_percent, is_ambiguous))
    return found
