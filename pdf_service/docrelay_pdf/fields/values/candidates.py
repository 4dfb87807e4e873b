"""A value that a rule proposes, and the choice between proposals.

Scores run from about 3, for a value beside a label that can mean nothing else, down to 1 for a hint. Each rule names
its scores at the top of its module, with the weights that are added to them. A negative weight counts against.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from docrelay_pdf.fields.phrases import Span, joined
from docrelay_pdf.fields.vocabulary import key_of
from docrelay_runtime.warning_codes import WarningCode

LEAST_SCORE = 1.0
# Under this score, or with less than this lead, a value is given as doubtful.
SURE_SCORE = 1.75
CLEAR_LEAD = 0.3
# Two different values closer than this are a toss-up, and neither is given.
LEAST_LEAD = 0.05
# What it adds that another rule, or the same label elsewhere, gives the same value.
AGREEMENT = 0.2
MOST_CITED = 60  # characters
MOST_RIVALS_CITED = 3

Doubts = dict[WarningCode, str]  # each with its message


@dataclass
class Candidate:
    """`value` is a Decimal, a date, text or a list of texts. There are no spans when only embedded XML has it."""

    value: Any
    spans: list[Span]
    rule: str = ""
    score: float = 0
    label: Span | None = None
    confirmed_by: list[str] = field(default_factory=list)
    doubts: Doubts = field(default_factory=dict)
    weakness: str = ""  # why its evidence is thin, where nothing is amiss that a warning names

    @property
    def raw(self) -> str:
        return joined(self.spans) if self.spans else str(self.value)

    @property
    def identity(self) -> Any:
        """The same for two candidates that give the same value."""
        if isinstance(self.value, str):
            return key_of(self.value)
        if isinstance(self.value, list):
            return str(self.value)
        return self.value

    @property
    def page_number(self) -> int | None:
        return self.spans[0].phrase.page.number if self.spans else None

    def confirm(self, evidence: str, weight: float = 0) -> None:
        if evidence not in self.confirmed_by:
            self.confirmed_by.append(evidence)
            self.score += weight

    def cited(self) -> str:
        quoted = f'"{self.raw[:MOST_CITED]}"'
        return f"{quoted} (page {self.page_number})" if self.spans else quoted


@dataclass(frozen=True)
class Missing:
    reason: str


def text_candidate(span: Span, rule: str = "", score: float = 0) -> Candidate:
    return Candidate(span.text, [span], rule, score)


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.score)


def ranked(candidates: Iterable[Candidate]) -> list[tuple[float, Candidate]]:
    """Each distinct value once, the best first."""
    groups: dict[Any, list[Candidate]] = {}
    for candidate in best_first(candidates):
        groups.setdefault(candidate.identity, []).append(candidate)
    totals = []
    for best, *others in groups.values():
        agrees = any(other.score >= LEAST_SCORE and other.spans != best.spans for other in others)
        totals.append((best.score + AGREEMENT * agrees, best))
    return sorted(totals, key=lambda pair: -pair[0])


def choose(candidates: Iterable[Candidate], otherwise: str = "") -> Candidate | Missing:
    """The best, if it has enough evidence and no equal rival. `otherwise` is the reason to give when there is none."""
    ranking = ranked(candidates)
    if not ranking:
        return Missing(otherwise)
    score, best = ranking[0]
    if score < LEAST_SCORE:
        return Missing(f"{otherwise} The nearest thing, {best.cited()}, has too little evidence.")
    tied = [rival for rival_score, rival in ranking[1:] if score - rival_score < LEAST_LEAD]
    if tied:
        cited = ", ".join(candidate.cited() for candidate in [best, *tied[:MOST_RIVALS_CITED]])
        return Missing(f"Equally likely: {cited}.")
    return replace(best, weakness=best.weakness or _weakness(ranking))


def _weakness(ranking: list[tuple[float, Candidate]]) -> str:
    (score, best), *others = ranking
    for rival_score, rival in others[:1]:
        if score - rival_score < CLEAR_LEAD and rival_score >= LEAST_SCORE:
            return f"{rival.cited()} is nearly as likely."
    return "No clear label names it, and nothing confirms it." if score < SURE_SCORE and not best.confirmed_by else ""
