"""A document's clauses and its typed references, as they were at one moment."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable
from typing import NamedTuple

from docrelay_docx.references.results import Results
from docrelay_docx.references.typed.mentions import CAPTION_WORDS, OPENING, Mention, Parts, mentions_in, parts_of
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W
from docrelay_docx.wordml.lists.clauses import DIVISIONS, TYPED, clauses, division_of, number_key

# These two rule paragraphs out by their stored text, since reading one properly takes ten times as long.
MAY_MENTION = re.compile(OPENING.pattern + r"[\dA-Z]", re.IGNORECASE)
MAY_BE_NUMBERED = re.compile(rf"\s*(?:[\d(第]|{DIVISIONS})")


class NumberedClause(NamedTuple):
    element: Element
    parts: Parts
    series: Hashable  # the same for clauses that are counted together, as those of one schedule are
    division: str = ""


class Citations:
    """`contents` are the paragraphs of tables of contents, which are neither clauses nor references."""

    def __init__(self, results: Results, contents: Collection[Paragraph]) -> None:
        paragraphs = [paragraph for paragraph in results.document.paragraphs if paragraph not in contents]
        self.texts = {paragraph.element: _stored_text(paragraph) for paragraph in paragraphs}
        self.mentions: dict[Paragraph, list[Mention]] = {}
        for paragraph in paragraphs:
            if MAY_MENTION.search(self.texts[paragraph.element]) and (found := mentions_in(paragraph)):
                self.mentions[paragraph] = found
        self.clauses: dict[Element, NumberedClause] = {}
        self.by_number: dict[Parts, list[NumberedClause]] = defaultdict(list)
        self.by_key: dict[Parts, list[NumberedClause]] = defaultdict(list)  # however the number is written
        self.series_at: dict[Element, Hashable] = {}  # that of the last clause, for each paragraph of the body
        self._own_names: dict[str, bool] = {}
        if self.mentions:
            self._find_clauses(results, paragraphs)
        sizes = Counter(clause.series for clause in self.clauses.values())
        self.main_series = max(sizes, key=sizes.__getitem__, default=None)
        if self.mentions:
            self._find_captions(results)

    def cites_another_document(self, mention: Mention) -> bool:
        """A name is this document's own if it says "this Agreement", or has a heading of that name."""
        name = mention.source
        if not name:
            return name is not None
        if name not in self._own_names:
            words = re.escape(name)
            own = re.compile(rf"\bth(?:is|ese)\s+[“\"]?{words}\b|^\s*{words}\s*$", re.IGNORECASE)
            self._own_names[name] = any(map(own.search, self.texts.values()))
        return not self._own_names[name]

    def _find_clauses(self, results: Results, paragraphs: list[Paragraph]) -> None:
        texts = [text_if_numbered(paragraph) for paragraph in paragraphs]
        found = clauses(paragraphs, texts, results.labels)
        top_numbers: dict[object, set[Parts]] = defaultdict(set)
        restarts: Counter[object] = Counter()
        series: Hashable = None
        for paragraph, text in zip(paragraphs, texts, strict=True):
            element = paragraph.element
            if clause := found.get(paragraph.index):
                label, parts = results.labels.get(element), parts_of(clause.number)
                if not label and (typed := TYPED.match(text)):
                    self.texts[element] = text[typed.end() :]  # by which it is known once its number has changed
                if clause.depth == 0:
                    family = label.position.list.abstract if label else None
                    if parts in top_numbers[family]:
                        restarts[family] += 1
                        top_numbers[family].clear()
                    top_numbers[family].add(parts)
                    series = (family, restarts[family])
                self.clauses[element] = NumberedClause(element, parts, series, division_of(clause.number))
                self.by_number[parts].append(self.clauses[element])
                key = number_key(clause.number, may_be_roman=not self._is_lettered(parts))
                if len(key) == len(parts):  # 2A is not 2(a)
                    self.by_key[key].append(self.clauses[element])
            if not paragraph.story:
                self.series_at[element] = series

    def _is_lettered(self, parts: Parts) -> bool:
        """I is a letter after H, and i is an item's sign, which nobody cites as 1."""
        first = parts[0] if parts else ""
        return first.islower() or (len(first) == 1 and (chr(ord(first) - 1),) in self.by_number)

    def _find_captions(self, results: Results) -> None:
        """Each is cited like a clause, by the number that it should show."""
        for field in results.references():
            if field.code.kind == "SEQ" and field.code.target in CAPTION_WORDS:
                element = field.paragraph.element
                parts = parts_of(results.text(field.paragraph, 0, field.zone.end))
                if parts[:1] == (field.code.target,):
                    self.clauses[element] = NumberedClause(element, parts, field.code.target)
                    self.by_number[parts].append(self.clauses[element])


def text_if_numbered(paragraph: Paragraph) -> str:
    """Empty unless it may start with a typed number."""
    return paragraph.text if MAY_BE_NUMBERED.match(_stored_text(paragraph)) else ""


def _stored_text(paragraph: Paragraph) -> str:
    return "".join([node.text or "" for node in paragraph.element.iter(W.t)])
