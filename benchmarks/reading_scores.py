"""Scores Markdown against ground truth, by the published definitions of two public sets.

From opendataloader-bench: order (normalised indel similarity), tables (tree edit distance, TEDS) and headings (the
same over a page's sections). From the ICDAR 2013 table competition: which cells are neighbours.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import lxml.html
from apted import APTED, Config
from lxml import etree
from rapidfuzz.distance import Indel, Levenshtein

DELIMITER_ROW = re.compile(r"(?=.*\|)[ |]*:?-[-:| ]*")
HEADING = re.compile(r"#{1,6}[ \t]+(.*)")
Relations = Counter[tuple[str, str, str]]


class Cell(NamedTuple):
    text: str
    rows: int = 1
    columns: int = 1


Table = list[list[Cell]]
Item = str | Table  # a line of text, or a table


class Tree:
    def __init__(self, kind: object, text: str = "", children: list["Tree"] | None = None) -> None:
        self.kind, self.text, self.children = kind, text, children or []
        self.nodes: int = 1 + sum(child.nodes for child in self.children)


class TextCosts(Config):
    def rename(self, one: Tree, other: Tree) -> float:
        return 1.0 if one.kind != other.kind else Levenshtein.normalized_distance(one.text, other.text)


def squeezed(text: str) -> str:
    return re.sub(r"\s+", " ", text).strip()


def items(markdown: str) -> Iterator[Item]:
    for index, stretch in enumerate(re.split(r"(<table.*?</table>)", markdown, flags=re.DOTALL)):
        yield from [_html_table(stretch)] if index % 2 else _lines_and_pipe_tables(stretch.split("\n"))


def _html_table(source: str) -> Table:
    def cell(element: Any) -> Cell:
        spans = (int(element.get(name, 1)) for name in ("rowspan", "colspan"))
        return Cell(squeezed(" ".join(element.itertext())), *spans)

    return [[cell(element) for element in row.iter("td", "th")] for row in lxml.html.fromstring(source).iter("tr")]


def _lines_and_pipe_tables(lines: list[str]) -> Iterator[Item]:
    at = 0
    while at < len(lines):
        if "|" not in lines[at] or at + 1 == len(lines) or not DELIMITER_ROW.fullmatch(lines[at + 1]):
            yield lines[at]
            at += 1
            continue
        end = next((n for n in range(at + 2, len(lines)) if "|" not in lines[n]), len(lines))
        header, *body = map(_pipe_row, [lines[at], *lines[at + 2 : end]])
        yield [header, *body] if any(cell.text for cell in header) else body
        at = end


def _pipe_row(line: str) -> list[Cell]:
    inner = re.sub(r"^\s*\||\|\s*$", "", re.sub(r"<br ?/?>", " ", line))
    return [Cell(squeezed(text)) for text in re.split(r"(?<!\\)\|", inner)]


def _spelled(content: list[Item]) -> str:
    """Every table is spelled one way, so that the choice of syntax earns nothing."""
    words = []
    for item in content:
        if isinstance(item, str):
            words.append(item)
        else:
            rows = ("<tr> " + "".join(f"<td> {cell.text} </td> " for cell in row) + "</tr>" for row in item)
            words += ["<table>", *rows, "</table>"]
    return squeezed(" ".join(words))


def _table_forest(content: list[Item]) -> Tree:
    def row_tree(row: list[Cell]) -> Tree:
        return Tree("row", children=[Tree((cell.rows, cell.columns), cell.text) for cell in row])

    tables = (item for item in content if not isinstance(item, str))
    return Tree("tables", children=[Tree("table", children=list(map(row_tree, table))) for table in tables])


def _section_tree(content: list[Item]) -> Tree | None:
    sections: list[tuple[str, list[Item]]] = [("", [])]
    for item in content:
        if heading := isinstance(item, str) and HEADING.fullmatch(item):
            sections.append((squeezed(heading[1]), []))
        else:
            sections[-1][1].append(item)
    lead, *bodies = ([Tree("body", text)] if (text := _spelled(body)) else [] for _, body in sections)
    headed = [Tree("heading", title, body) for (title, _), body in zip(sections[1:], bodies, strict=True)]
    return Tree("page", children=lead + headed) if headed else None


def _similarity(one: Tree, other: Tree, *, counts_root: bool) -> float:
    nodes = max(one.nodes, other.nodes) - (not counts_root)
    return max(0.0, 1 - APTED(one, other, TextCosts()).compute_edit_distance() / nodes)


def page_scores(truth: str, reading: str) -> dict[str, float]:
    """Tables and headings are scored only where the truth has some."""
    wanted, found = list(items(truth)), list(items(reading))
    scores = {"order": Indel.normalized_similarity(_spelled(wanted), _spelled(found))}
    if (true_tables := _table_forest(wanted)).children:
        scores["tables"] = _similarity(true_tables, _table_forest(found), counts_root=False)
    if true_sections := _section_tree(wanted):
        sections = _section_tree(found)
        scores["headings"] = _similarity(true_sections, sections, counts_root=True) if sections else 0.0
    return scores


def read_relations(markdown: str) -> Relations:
    found = Relations()
    for table in (item for item in items(markdown) if not isinstance(item, str)):
        grid: dict[tuple[int, int], tuple[object, str]] = {}
        for top, row in enumerate(table):
            left = 0
            for cell in row:
                while (top, left) in grid:
                    left += 1
                _place(grid, range(top, top + cell.rows), range(left, left + cell.columns), cell.text)
        found += _relations(grid)
    return found


def true_relations(structure: Path) -> Relations:
    """From one of the competition's -str.xml files."""
    found = Relations()
    for region in etree.parse(structure).iter("region"):
        grid: dict[tuple[int, int], tuple[object, str]] = {}
        for cell in region.iter("cell"):
            firsts = [int(cell.attrib[f"start-{axis}"]) for axis in ("row", "col")]
            lasts = [int(cell.get(f"end-{axis}", first)) for axis, first in zip(("row", "col"), firsts, strict=True)]
            _place(grid, range(firsts[0], lasts[0] + 1), range(firsts[1], lasts[1] + 1), cell.findtext("content") or "")
        found += _relations(grid)
    return found


def _place(grid: dict[tuple[int, int], tuple[object, str]], rows: range, columns: range, text: str) -> None:
    cell = (object(), re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).lower())
    grid.update({(row, column): cell for row in rows for column in columns})


def _relations(grid: dict[tuple[int, int], tuple[object, str]]) -> Relations:
    """Each filled cell with the next filled one along its rows, and down its columns."""
    pairs = set()
    for axis, direction in enumerate(("right", "below")):
        previous: dict[int, tuple[object, str]] = {}
        for place, cell in sorted(grid.items(), key=lambda entry: entry[0]):
            if cell[1]:
                if previous.get(place[axis], cell) != cell:
                    pairs.add((previous[place[axis]], cell, direction))
                previous[place[axis]] = cell
    return Counter((one[1], other[1], direction) for one, other, direction in pairs)
