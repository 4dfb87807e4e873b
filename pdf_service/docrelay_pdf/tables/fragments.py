"""Cuts phrases into fragments: stretches of a line that surely belong to one cell."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator

from docrelay_pdf.engines.model import Rule
from docrelay_pdf.page.lines import merged, rows
from docrelay_pdf.page.model import Line, Word
from docrelay_pdf.page.scripts import BULLET, CAPTION, LEADER, NOTE, NUMBER
from docrelay_pdf.tables import tolerances as tol

CURRENCIES = "$€£¥"
CURRENCY = re.compile(f"[{CURRENCIES}]")
PREFIX = re.compile(rf"[<>]|{BULLET.pattern}")
CHECK_BOX = re.compile(r"[\[(]( ?[xX])?( ?[])])?")  # typed, with the spaces that may cut it in two
SUFFIX = re.compile(r"[%)]|\*+")
NOTE_MARK = re.compile(r"(\(\w{1,2}\),? ?)+")
YEAR = re.compile(rf"(19|20)\d\d([-–/]\d{{2,4}})? ?(\*+|[¹²³⁰-⁹⁽⁾]+|{NOTE_MARK.pattern})?")
YEAR_IN_WORDS = re.compile(r"\b(19|20)\d\d\b")
# Narrower than a number: no date, range or Roman numeral. A dash stands for nothing.
AMOUNT = re.compile(
    rf"[-–−+△▲<>($€£¥ ]*(\.?\d[\d,. ]*(?<!,)|[-–—―]+)[%)x$€£ ]*(\*+|[¹²³⁰-⁹⁽⁾]+|{NOTE_MARK.pattern})?"
    r"|NM|[nN]/[aAmM]"
)
DATE_OR_CODE = re.compile(r"\(?\d\d?\.\d\d?\.(\d\d){1,2}\)?|\d{8,}")
SENTENCE_END = re.compile(r"[.:]$")

Fragment = Line
Level = list[Line]  # what shares a baseline, from left to right. A table's row has one level or several.


def levels_of(lines: Iterable[Line]) -> list[Level]:
    return rows(lines)


def text_of(line: Line) -> str:
    words = line.words
    return words[0].text if len(words) == 1 else " ".join([word.text for word in words])


def is_number(line: Line) -> bool:
    return bool(NUMBER.fullmatch(text_of(line)))


def is_amount(text: Line | Word) -> bool:
    """Years are more often headings."""
    written = text.text if isinstance(text, Word) else text_of(text)
    return bool(AMOUNT.fullmatch(written)) and not (YEAR.fullmatch(written) or DATE_OR_CODE.fullmatch(written))


def has_a_year(lines: Iterable[Line]) -> bool:
    return any(YEAR_IN_WORDS.search(text_of(line)) for line in lines)


def is_sentence(line: Line) -> bool:
    return len(line.words) >= tol.LEAST_PROSE_WORDS and bool(SENTENCE_END.search(line.words[-1].text))


def is_caption_or_note(text: str) -> bool:
    return bool(CAPTION.match(text) or NOTE.match(text))


def are_bold(lines: Iterable[Line]) -> bool:
    return all(line.style.bold for line in lines)


def bridges(line: Line, level: Level) -> bool:
    """Whether it runs over or under two fragments of the level."""
    return len([fragment for fragment in level if fragment.x0 < line.x1 and line.x0 < fragment.x1]) > 1


def underlines(rule: Rule, line: Line) -> bool:
    if not -tol.UNDERLINE_RISE_POINTS < rule.at - line.baseline < tol.UNDERLINE_DROP_EMS * line.size:
        return False
    return line.x0 - tol.UNDERLINE_LEFT_POINTS < rule.start and rule.end < line.x1 + tol.UNDERLINE_RIGHT_POINTS


def columns_of(fragment: Fragment, edges: list[float]) -> tuple[int, int]:
    """Its first and last column. Poking a little way over an edge does not count."""
    slack = min(tol.COLUMN_OVERHANG_EMS * fragment.size, (fragment.x1 - fragment.x0) / 2)
    return bisect(edges, fragment.x0 + slack), bisect(edges, fragment.x1 - slack)


def fragments_of(phrases: list[Line], vertical: list[Rule]) -> list[Fragment]:
    cut = [fragment for phrase in phrases for fragment in _cut(phrase, vertical)]
    fragments: list[Fragment] = []
    for level in rows(cut):
        first, *rest = level if _has_trailing_signs(level) else [part for one in level for part in _cut_at_signs(one)]
        fragments.append(first)
        for fragment in rest:
            left = fragments[-1]
            if _are_one_value(left, fragment) and not _are_ruled_apart(left, fragment, vertical):
                fragments[-1] = merged([left, fragment])
            else:
                fragments.append(fragment)
    return fragments


def _cut(phrase: Line, vertical: list[Rule]) -> Iterator[Fragment]:
    if len(phrase.words) == 1 and phrase.words[0].text[-1].isalnum():  # as most cells are
        yield phrase
        return
    words = _without_leaders(phrase.words)
    crossing = [rule for rule in vertical if phrase.x0 < rule.at < phrase.x1]
    narrowest_gap = tol.WIDEST_NUMBER_GAP_EMS * phrase.size
    start = 0
    for index in range(1, len(words)):
        left, right = words[index - 1], words[index]
        spaced = right.x0 - left.x1 > narrowest_gap and _are_spaced_apart(left, right, phrase.size)
        if spaced or (crossing and _are_ruled_apart(left, right, crossing)):
            yield Line(words[start:index])
            start = index
    if len(words) - start == len(phrase.words):
        yield phrase
    elif words:
        yield Line(words[start:])


def _has_trailing_signs(level: Level) -> bool:
    return bool(CURRENCY.fullmatch(level[-1].words[-1].text))


def _cut_at_signs(fragment: Fragment) -> list[Fragment]:
    """A currency sign opens the next amount, however closely it follows the last."""
    words = fragment.words
    for index in range(1, len(words)):
        if words[index].text[0] in CURRENCIES and is_amount(left := Line(words[:index])):
            return [left, *_cut_at_signs(Line(words[index:]))]
    return [fragment]


def _without_leaders(words: list[Word]) -> list[Word]:
    """Leaders are rules made of type: a run of dots, or dots with spaces between them."""
    kept = [word for word in words if word.text[0].isalnum() or not LEADER.fullmatch(word.text)]
    if len(kept) < tol.LEAST_LEADER_DOTS:
        return kept
    undotted = [word for word in kept if word.text != "."]
    return undotted if len(kept) - len(undotted) >= tol.LEAST_LEADER_DOTS else kept


def _are_spaced_apart(left: Word, right: Word, size: float) -> bool:
    if _are_both_numbers(left, right):
        widest = tol.WIDEST_NUMBER_GAP_EMS
    elif right.style.fixed_pitch:
        widest = tol.WIDEST_FIXED_PITCH_GAP_EMS
    else:
        widest = tol.WIDEST_WORD_GAP_EMS
    return right.x0 - left.x1 > widest * size


def _are_both_numbers(left: Word, right: Word) -> bool:
    return left.text.rstrip(")%")[-1:].isdigit() and bool(NUMBER.fullmatch(right.text) and NUMBER.fullmatch(left.text))


def _are_ruled_apart(left: Word | Line, right: Word | Line, vertical: list[Rule]) -> bool:
    middle = (left.top + left.bottom) / 2
    slack = min(tol.RULE_SLACK_POINTS, (left.x1 - left.x0) / 2, (right.x1 - right.x0) / 2)
    return any(left.x1 - slack <= rule.at <= right.x0 + slack and rule.start < middle < rule.end for rule in vertical)


def _are_one_value(left: Fragment, right: Fragment) -> bool:
    """Signs, bullets and units are often set at a tab stop of their own."""
    gap = (right.x0 - left.x1) / right.size
    text = text_of(left)
    if CURRENCY.fullmatch(text):
        return is_number(right) or is_amount(right)
    if PREFIX.fullmatch(text) or CHECK_BOX.fullmatch(text):
        following = text_of(right)
        return gap < tol.WIDEST_PREFIX_GAP_EMS and not (PREFIX.fullmatch(following) or CURRENCY.fullmatch(following))
    if text_of(right) in (")", ")%") and text.count("(") > text.count(")"):
        return True
    return gap < tol.WIDEST_SUFFIX_GAP_EMS and _is_a_suffix(right, left) and is_number(left)


def _is_a_suffix(fragment: Fragment, number: Fragment) -> bool:
    """A note's mark is told from a negative amount by its small type."""
    text = text_of(fragment)
    is_small = fragment.size < tol.SMALLEST_WRAP_RATIO * number.size
    return bool(SUFFIX.fullmatch(text) or (is_small and NOTE_MARK.fullmatch(text)))
