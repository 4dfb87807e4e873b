"""Clauses: how numbered paragraphs nest, and the full number, such as 3.2(a), by which people cite one."""

import re
import unicodedata
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element
from docrelay_docx.wordml.lists.number_formats import roman
from docrelay_docx.wordml.lists.numbering import PLACEHOLDER, Label

DIVISIONS = r"(?i:article|section|clause|paragraph|artikel|artículo|статья|раздел|пункт|art\.|sec\.|para\.|§)"
# A number that the author typed. A bare one needs a dot or a tab, so that "30 days" is no clause.
TYPED = re.compile(
    rf"""\s*(?:
      (?P<division>{DIVISIONS}\s*(?:\d+(?:\.\d+)*|[IVXLC]+)\b)(?=[.:]?\s*$|[.:]?\s*[\t\n–—-]|[.:]?\s+[^\sa-z(\d])
    | (?P<decimal>\d{{1,3}}(?:(?:\.\d{{1,3}})+\.?(?=\t|\s+[^\sa-z\d%])|\.(?=\s)|(?=\t)))
    | (?P<item>\((?:[a-zA-Z]{{1,2}}|[ivxl]+|[IVXL]+|\d{{1,2}})\))(?=\s)
    | (?P<han>第[〇零一二三四五六七八九十百千\d]+[章节節条條])
    )""",
    re.VERBOSE,
)
DOTTED = re.compile(r"\d\.\d")
# Such a number is cited as it stands, never after that of the clause before it.
STANDS_ALONE = re.compile(r"\d+\.?$|[^\W\d]{2,}\.?\s|§|第")
HAN_DEPTHS = {"章": 0, "节": 1, "節": 1, "条": 2, "條": 2}  # chapter, section and article
LEADING_DIVISION = re.compile(rf"\s*({DIVISIONS})\s*")
PART = re.compile(r"\d+|[^\W\d_]+")
ROMAN_VALUES = {roman(count).lower(): str(count) for count in range(1, 100)}
DIVISION_LETTERS = 3  # "Art." and "Article" agree in these


class Clause(NamedTuple):
    number: str  # in full
    depth: int  # from 0


class _Item(NamedTuple):
    """A paragraph's own number."""

    text: str
    family: Hashable  # the same for numbers that count together
    depth: int  # within its family
    shows_outer_numbers: bool = False


class _Step(NamedTuple):
    item: _Item
    clause: Clause


_Path = list[_Step]  # a clause, after those that it lies in


def division_of(number: str) -> str:
    """The same for `Art. 4` and `ARTICLE IV`. Empty for a number without such a word."""
    division = LEADING_DIVISION.match(unicodedata.normalize("NFKC", number))
    return division[1][:DIVISION_LETTERS].casefold() if division else ""


def number_key(number: str, may_be_roman: bool = True) -> tuple[str, ...]:
    """Equal for equal numbers: `Section 1.01(a)` is ("1", "1", "a"), and `Article IV` is ("4",).

    Only the first part can be Roman, and not in brackets: (i) and (v) are items.
    """
    number = unicodedata.normalize("NFKC", number)
    division = LEADING_DIVISION.match(number)
    rest = number[division.end() :] if division else number.lstrip()
    parts = [part.lstrip("0") or "0" for part in PART.findall(rest.casefold())]
    if parts and may_be_roman and not rest.startswith("("):
        parts[0] = ROMAN_VALUES.get(parts[0], parts[0])
    return tuple(parts)


def clauses(
    paragraphs: Sequence[Paragraph], texts: Sequence[str], labels: Mapping[Element, Label]
) -> dict[int, Clause]:
    """By index, for the body. Sub-clauses often lie in lists of their own, so nesting also follows the order."""
    found: dict[int, Clause] = {}
    path: _Path = []
    last_paths: dict[Hashable, _Path] = {}
    for paragraph, text in zip(paragraphs, texts, strict=True):
        if paragraph.story or paragraph.surroundings.box is not None:
            continue
        label = labels.get(paragraph.element)
        item = _listed(label) if label else _typed(text, path)
        if item is None:
            continue
        outer = _outer_clauses(item, path, last_paths.get(item.family, []))
        clause = Clause(_full_number(item, outer), len(outer))
        path = [*outer, _Step(item, clause)]
        last_paths[item.family] = path
        found[paragraph.index] = clause
    return found


def _outer_clauses(item: _Item, path: _Path, family_path: _Path) -> _Path:
    """`path` leads to the clause before this one, and `family_path` to the last one of its family."""
    for position, (other, _) in reversed(list(enumerate(family_path))):
        if other.family == item.family and other.depth < item.depth:
            return family_path[: position + 1]
    for position, (other, _) in enumerate(path):
        if other.family == item.family and other.depth == item.depth:
            return path[:position]
    if DOTTED.search(item.text):
        return [step for step in path[:1] if not DOTTED.search(step.item.text)]
    if STANDS_ALONE.match(item.text) or (item.text[0].isupper() and not item.depth):
        return []
    return path


def _full_number(item: _Item, outer: _Path) -> str:
    own = item.text.rstrip(".")
    is_named = STANDS_ALONE.match(item.text) and not item.text[0].isdigit()  # as "Article 3" is
    if not outer or is_named or item.shows_outer_numbers or DOTTED.search(item.text):
        return own
    separator = "" if own.startswith("(") else "."
    return outer[-1].clause.number + separator + own


def _listed(label: Label) -> _Item | None:
    if label.is_bullet or not any(map(str.isalnum, label.text)):
        return None
    position = label.position
    counts_shown = len(PLACEHOLDER.findall(position.level.text))
    return _Item(label.text, position.list.abstract, position.depth, shows_outer_numbers=counts_shown > 1)


def _typed(text: str, path: _Path) -> _Item | None:
    typed = TYPED.match(text)
    if typed is None:
        return None
    number = typed[0].strip()
    if typed["han"]:
        return _Item(number, "typed han", HAN_DEPTHS[number[-1]])
    if not typed["item"]:
        return _Item(number, "typed", len(re.findall(r"\.\d", number)))
    sign = number[1:-1]
    return _Item(number, (_kind_of_sign(sign, path), sign.isupper()), 0)


def _kind_of_sign(sign: str, path: _Path) -> str:
    """(i) is a letter after (h), and otherwise a Roman number."""
    if sign.isdigit():
        return "digit"
    follows_letter = len(sign) == 1 and any(step.item.text == f"({chr(ord(sign) - 1)})" for step in path)
    if follows_letter or sign.lower().strip("ivx"):
        return "letter"
    return "roman"
