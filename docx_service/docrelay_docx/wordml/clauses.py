"""Clauses: how numbered paragraphs nest, and the full number, such as 3.2(a), by which people cite one."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element
from docrelay_docx.wordml.numbering import PLACEHOLDER, Label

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


class Clause(NamedTuple):
    number: str  # in full
    depth: int  # from 0


class _Item(NamedTuple):
    text: str
    family: str
    depth: int


def clauses(
    paragraphs: Sequence[Paragraph], texts: Sequence[str], labels: Mapping[Element, Label]
) -> dict[int, Clause]:
    """By index, for the body. Sub-clauses often lie in lists of their own, so nesting also follows the order."""
    found: dict[int, Clause] = {}
    path: list[tuple[_Item, Clause]] = []
    last_paths: dict[str, list[tuple[_Item, Clause]]] = {}
    for paragraph, text in zip(paragraphs, texts, strict=True):
        if paragraph.story or paragraph.setting.box is not None:
            continue
        label = labels.get(paragraph.element)
        if not (item := _listed(label) if label else _typed(text, path)):
            continue
        own_path = last_paths.get(item.family, [])
        upper = [n for n, (other, _) in enumerate(own_path) if other.family == item.family and other.depth < item.depth]
        sibling = [n for n, (other, _) in enumerate(path) if other[1:] == item[1:]]
        if upper:
            path = own_path[: upper[-1] + 1]
        elif sibling:
            path = path[: sibling[0]]
        elif DOTTED.search(item.text):
            path = [step for step in path[:1] if not DOTTED.search(step[0].text)]
        elif STANDS_ALONE.match(item.text) or (item.text[0].isupper() and not item.depth):
            path = []
        is_full = DOTTED.search(item.text) or (label and len(PLACEHOLDER.findall(label.place.level.text)) > 1)
        is_full = is_full or not path or (STANDS_ALONE.match(item.text) and not item.text[0].isdigit())
        own = item.text.rstrip(".")
        clause = Clause(own if is_full else path[-1][1].number + ("" if own[0] == "(" else ".") + own, len(path))
        last_paths[item.family] = path = [*path, (item, clause)]
        found[paragraph.index] = clause
    return found


def _listed(label: Label) -> _Item | None:
    if label.is_bullet or not any(map(str.isalnum, label.text)):
        return None
    return _Item(label.text, label.place.list.family, label.place.depth)


def _typed(text: str, path: list[tuple[_Item, Clause]]) -> _Item | None:
    if not (typed := TYPED.match(text)):
        return None
    number = typed[0].strip()
    if typed["han"]:
        return _Item(number, "typed han", int(not number.endswith("章")) + number.endswith(("条", "條")))
    if not typed["item"]:
        return _Item(number, "typed", len(re.findall(r"\.\d", number)))
    sign = number[1:-1]
    follows_letter = len(sign) == 1 and any(item.text == f"({chr(ord(sign) - 1)})" for item, _ in path)
    kind = "digit" if sign.isdigit() else "roman" if not sign.lower().strip("ivx") and not follows_letter else "letter"
    return _Item(number, f"typed {kind} {sign.isupper()}", 0)
