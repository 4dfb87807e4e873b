"""A value that a rule proposes, and the choice between proposals."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from docrelay_pdf.fields.page import Span
from docrelay_pdf.fields.vocabulary import key_of

# Scores run from about 3, for a value beside a label that can mean nothing else, down to 1 for a hint.
LEAST_SCORE = 1.0
# Two different values closer than this are a toss-up, and neither is given.
LEAST_LEAD = 0.05
# What it adds that another rule, or the same label elsewhere, gives the same value.
AGREEMENT = 0.2


@dataclass
class Candidate:
    """`value` is a Decimal, a date, text or a list of texts. There are no spans when only embedded XML has it."""

    value: Any
    spans: list[Span]
    rule: str
    score: float
    label: Span | None = None
    confirmed_by: list[str] = field(default_factory=list)
    doubts: dict[str, str] = field(default_factory=dict)  # warning code, message

    @property
    def raw(self) -> str:
        return " ".join(span.text for span in self.spans) if self.spans else str(self.value)

    @property
    def identity(self) -> Any:
        return (
            key_of(self.value)
            if isinstance(self.value, str)
            else str(self.value)
            if isinstance(self.value, list)
            else self.value
        )

    def confirm(self, evidence: str, weight: float) -> None:
        if evidence not in self.confirmed_by:
            self.confirmed_by.append(evidence)
            self.score += weight

    def cited(self) -> str:
        return f'"{self.raw[:60]}"' + (f" (page {self.spans[0].phrase.page.number})" if self.spans else "")


@dataclass(frozen=True)
class Missing:
    reason: str


def ranked(candidates: Iterable[Candidate]) -> list[tuple[float, Candidate]]:
    """Each distinct value once, the best first."""
    groups: dict[Any, list[Candidate]] = {}
    for candidate in sorted(candidates, key=lambda candidate: -candidate.score):
        groups.setdefault(candidate.identity, []).append(candidate)
    totals = []
    for best, *others in groups.values():
        agrees = any(other.score >= LEAST_SCORE and other.spans != best.spans for other in others)
        totals.append((best.score + AGREEMENT * agrees, best))
    return sorted(totals, key=lambda pair: -pair[0])


def choose(candidates: Iterable[Candidate], otherwise: str) -> Candidate | Missing:
    ranking = ranked(candidates)
    if not ranking:
        return Missing(otherwise)
    (score, best), rivals = ranking[0], ranking[1:]
    if score < LEAST_SCORE:
        return Missing(f"{otherwise} The nearest thing, {best.cited()}, has too little evidence.")
    if tied := [rival for rival_score, rival in rivals if score - rival_score < LEAST_LEAD]:
        return Missing(f"Equally likely: {', '.join(candidate.cited() for candidate in [best, *tied[:3]])}.")
    return best
