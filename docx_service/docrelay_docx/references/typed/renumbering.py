"""Follows each typed reference to its clause, from one state of a document to a later one."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from docrelay_docx.references.typed.citations import Citations, NumberedClause
from docrelay_docx.references.typed.mentions import Mention, Parts, in_notation
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element
from docrelay_docx.wordml.lists.clauses import number_key

# A paragraph that was reworded is known by this many characters at its start or its end.
KNOWN_BY_CHARS = 40
DELETED = "cites a clause that was deleted, or that lost its number"
UNCLEAR = "may mean one of several clauses of that number, of which not all were renumbered alike"
ELSEWHERE = "seems to cite another document"


class Outcome(NamedTuple):
    """What became of the clause that a mention cites: it has a `new` number, or else there is a `problem`."""

    paragraph: Paragraph
    mention: Mention
    new: Parts = ()
    problem: str = ""


def counterparts(before: Citations, after: Citations, pairs: Mapping[Element, Element]) -> dict[Element, Element]:
    """For each later paragraph that has one, its earlier self: the same element, that in `pairs`, or by its text."""
    found = {element: element for element in after.texts if element in before.texts}
    # A tracked move leaves its paragraph behind, with its text but without its number.
    found = {new: old for new, old in found.items() if old not in before.clauses or new in after.clauses}
    found |= {new: old for new, old in pairs.items() if new in after.texts and old in before.texts}
    keys: tuple[Callable[[str], str], ...] = (
        str,
        lambda text: text[:KNOWN_BY_CHARS],
        lambda text: text[-KNOWN_BY_CHARS:],
    )
    for key in keys:
        taken = set(found.values())
        waiting: dict[str, deque[Element]] = defaultdict(deque)
        for old, text in before.texts.items():
            if text and old not in taken:
                waiting[key(text)].append(old)
        for new, text in after.texts.items():
            if new not in found and new not in before.texts and waiting.get(key(text)):
                found[new] = waiting[key(text)].popleft()
    return found | {element: element for element in after.texts if element in before.texts and element not in found}


class Renumbering:
    """`earlier` is from `counterparts`. `given` are numbers that changed even before that, from old to new."""

    def __init__(
        self, before: Citations, after: Citations, earlier: Mapping[Element, Element], given: Mapping[Parts, Parts]
    ) -> None:
        self._before, self._after, self._earlier, self._given = before, after, earlier, given
        self._numbers = {old: after.clauses[new].parts for new, old in earlier.items() if new in after.clauses}

    def outcomes(self) -> Iterator[Outcome]:
        """Only for mentions that are no longer right. One that was written or changed meanwhile is taken as meant."""
        old_mentions = {paragraph.element: mentions for paragraph, mentions in self._before.mentions.items()}
        for paragraph, mentions in self._after.mentions.items():
            if (old := self._earlier.get(paragraph.element)) is None:
                continue
            for mention in _unchanged(old_mentions.get(old, []), mentions):
                outcome = self._follow(paragraph, mention, old)
                if outcome.new == mention.parts:
                    continue
                yield (
                    Outcome(paragraph, mention, problem=ELSEWHERE)
                    if self._before.cites_another_document(mention)
                    else outcome
                )

    def _follow(self, paragraph: Paragraph, mention: Mention, standing_in: Element) -> Outcome:
        parts = mention.parts
        if known := _longest_start(parts, self._given):
            parts = self._given[known] + parts[len(known) :]
        cited = self._cited(parts, mention.division)
        if not cited:
            return Outcome(paragraph, mention, parts)
        candidates = self._likeliest(cited, mention, standing_in)
        numbers = {self._numbers.get(clause.element) for clause in candidates}
        if len(numbers) > 1:
            return Outcome(paragraph, mention, problem=UNCLEAR)
        if (number := numbers.pop()) is None:
            return Outcome(paragraph, mention, problem=DELETED)
        old = candidates[0].parts
        return Outcome(paragraph, mention, in_notation(parts, old, number) + parts[len(old) :])

    def _cited(self, parts: Parts, division: str) -> list[NumberedClause]:
        """Those numbered just so. One written another way, as II for 2, counts if there is none or it has the word."""
        exact = _holding(parts, self._before.by_number)
        if division and any(clause.division == division for clause in exact):
            return exact
        alike = _holding(number_key(".".join(parts)), self._before.by_key)
        named = [clause for clause in alike if division and clause.division == division]
        return named or exact or alike

    def _likeliest(self, clauses: list[NumberedClause], mention: Mention, standing_in: Element) -> list[NumberedClause]:
        """Of the clauses that have one number: that with the title given, or the main text's and this part's."""
        before, title = self._before, mention.title.casefold()
        titled = [clause for clause in clauses if before.texts[clause.element].casefold().lstrip().startswith(title)]
        if title and titled:
            clauses = titled
        near = (before.main_series, before.series_at.get(standing_in))
        return [clause for clause in clauses if clause.series in near] or clauses


def _holding(parts: Parts, clauses: Mapping[Parts, list[NumberedClause]]) -> list[NumberedClause]:
    """The clauses that have this number, or may have it in their text, where only items lie."""
    known = _longest_start(parts, clauses)
    rest = parts[len(known) :]
    return clauses[known] if known and not (rest and rest[0].isdigit()) else []


def _longest_start(parts: Parts, known: Mapping[Parts, object]) -> Parts:
    return next((parts[:size] for size in range(len(parts), 0, -1) if parts[:size] in known), ())


def _unchanged(old: Sequence[Mention], new: Sequence[Mention]) -> list[Mention]:
    if len(old) == len(new):  # by position, or 3 and 4 mended to 4 and 5 would seem to have kept its 4
        return [mention for earlier, mention in zip(old, new, strict=True) if earlier.parts == mention.parts]
    matcher = SequenceMatcher(None, [item.parts for item in old], [item.parts for item in new], autojunk=False)
    return [mention for block in matcher.get_matching_blocks() for mention in new[block.b : block.b + block.size]]
