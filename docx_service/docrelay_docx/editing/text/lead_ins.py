"""The words that open a clause and are set apart from the rest: a run-in title, or a defined term in quotes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from docrelay_docx.editing.text import looks, replacements
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W, child, discard, duplicate, ensure, parent_of, place
from docrelay_docx.wordml.text.content import Content
from docrelay_runtime.search.finding import Span

# Up to its full stop, colon or line break. A short word before a full stop, as in "No." or "U.S.", is an abbreviation.
RUN_IN_TITLE = re.compile(r".{2,80}?(?:(?<=[^\s.]{3})[.:](?=\s+[^\sa-z])|[。：]|(?=\n))")
DEFINED_TERM = re.compile(r"[“\"‘][^“”\"‘]{1,80}?[”\"’](?=\s)")
# A title of more words than this has capitals, or else it is a short sentence.
MOST_WORDS_IN_LOWER_CASE_TITLE = 3
LONGEST_MINOR_WORD = 4
EMPHASIS = W.all("rStyle b bCs i iCs caps smallCaps color u")


class LeadIn(NamedTuple):
    is_title: bool
    stretches: list[Span]  # its words, and each sign around them, since an underline often stops before a full stop


def lead_in(text: str) -> LeadIn | None:
    if term := DEFINED_TERM.match(text):
        end = term.end()
        return LeadIn(False, [(0, 1), (1, end - 1), (end - 1, end)])
    title = RUN_IN_TITLE.match(text)
    if title and title[0].endswith((".", ":")) and _is_worded_as_a_title(title[0][:-1].split()):
        end = title.end()
        return LeadIn(True, [(0, end - 1), (end - 1, end)])
    return None


def _is_worded_as_a_title(words: list[str]) -> bool:
    has_capitals = all(len(word) <= LONGEST_MINOR_WORD or not word[0].islower() for word in words)
    return bool(words) and words[0][0].isupper() and (has_capitals or len(words) <= MOST_WORDS_IN_LOWER_CASE_TITLE)


def set_apart(paragraph: Element, own: LeadIn, siblings: Iterable[Paragraph]) -> None:
    """Gives a new paragraph's lead-in the emphasis of the first sibling's that is of its kind."""
    for sibling in siblings:
        model = lead_in(sibling.text)
        if model is None or model.is_title != own.is_title:
            continue
        for span, model_span in zip(own.stretches, model.stretches, strict=True):
            for piece in sibling.content.pieces_in(*model_span)[:1]:
                _emphasise(paragraph, span, looks.font_of(parent_of(piece.node)))
        return


def _emphasise(paragraph: Element, span: Span, font: Element) -> None:
    for piece in Content(paragraph).pieces_in(*span):
        run = replacements.own_run(piece, *span)
        discard(child(run, W.rPr), *EMPHASIS)
        for setting in font.iterchildren(*EMPHASIS):
            place(ensure(run, W.rPr), duplicate(setting))
