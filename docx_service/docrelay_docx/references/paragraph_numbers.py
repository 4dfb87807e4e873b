"""A paragraph's number as a REF field cites it: alone (\\n), in full (\\w), or from where the field stands (\\r).

Word nests only the items of one list here, so this differs from how people cite a clause (`wordml.lists.clauses`).
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from docrelay_docx.wordml.elements import Element
from docrelay_docx.wordml.lists.numbering import PLACEHOLDER, Label

WORDS = re.compile(r"[^\W\d_]+")


class _Step(NamedTuple):
    paragraph: Element
    label: Label


class ParagraphNumbers:
    def __init__(self, labels: Mapping[Element, Label]) -> None:
        self._paths: dict[Element, list[_Step]] = {}
        latest: dict[Element, list[_Step]] = {}
        for paragraph, label in labels.items():
            definition, depth = label.position
            outer = [step for step in latest.get(definition.abstract, []) if step.label.position.depth < depth]
            self._paths[paragraph] = latest[definition.abstract] = [*outer, _Step(paragraph, label)]

    def cited(self, target: Element, form: str, standing_in: Element, bare: bool = False) -> str | None:
        """`form` is n, r or w. `bare` leaves out words such as "Section". None if the paragraph has no number."""
        if not (path := self._paths.get(target)):
            return None
        context = [step.paragraph for step in self._paths.get(standing_in, [])] if form == "r" else []
        cited = ""
        lowest_shown = len(path) + path[-1].label.position.depth
        for step in reversed(path):
            depth = step.label.position.depth
            if cited and (form == "n" or step.paragraph in context):
                break
            if depth >= lowest_shown:
                continue  # a label such as 3.2 has shown it
            own = _without_words(step.label) if bare else step.label.text
            cited = (own.rstrip(".") if cited.startswith("(") else own) + cited
            shown = [int(level) - 1 for level in PLACEHOLDER.findall(step.label.position.level.text)]
            lowest_shown = min([depth, *shown])
        return cited.rstrip(".")


def _without_words(label: Label) -> str:
    text = label.text
    for word in WORDS.findall(label.position.level.text):
        text = text.replace(word, "", 1)
    return text.strip()
