"""Proves a redline from its saved bytes: rejected it is the original, and accepted it is the revised file."""

from collections.abc import Hashable
from typing import NamedTuple

from docrelay.errors import Code, DocrelayError
from docrelay_docx.comparing.matching.headers import shown_parts
from docrelay_docx.comparing.model import Block
from docrelay_docx.comparing.plan import Plan
from docrelay_docx.comparing.reader import Reader
from docrelay_docx.comparing.versions import decide_all
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child
from docrelay_docx.wordml.sections.sections import has_content
from docrelay_runtime.warnings import shortened


class _Outcome(NamedTuple):
    """All that is compared of one file."""

    body: Block
    running_parts: list[dict[Hashable, int]]  # for each section
    styles: list[Hashable]


class Proof:
    """Make it before the redline is written into the original."""

    def __init__(self, plan: Plan) -> None:
        pairs = plan.tracked_styles
        self._known = plan.old.known
        self._style_ids = [pair.old.get(W.styleId, "") for pair in pairs]
        self._original = _outcome(plan.old, [pair.old for pair in pairs])
        self._revised = _outcome(plan.new, [pair.new for pair in pairs])

    def require(self, redline: bytes) -> Document:
        """Returns the redline as it is once accepted."""
        self._require(redline, False, self._original, "rejecting the changes would not restore the original")
        return self._require(redline, True, self._revised, "accepting the changes would not give the revised file")

    def _require(self, redline: bytes, accept: bool, expected: _Outcome, problem: str) -> Document:
        document = Document(Package(redline, editable=False))
        decide_all(document, accept)
        found = _outcome(
            Reader(document, document, self._known), [document.styles.by_id[key] for key in self._style_ids]
        )
        if found.body.exact != expected.body.exact:
            where = f"near {shortened(_first_difference(expected.body, found.body))!r}"
        elif found.running_parts != expected.running_parts:
            where = "in a header or footer"
        elif found.styles != expected.styles:
            where = "in a style"
        else:
            return document
        raise DocrelayError(
            Code.UNSUPPORTED_EDIT,
            f"These differences cannot be tracked: {problem}, {where}. Nothing was written. "
            "Leave out output_path to list them.",
        )


def _outcome(reader: Reader, styles: list[Element]) -> _Outcome:
    running_parts: list[dict[Hashable, int]] = []
    for parts in shown_parts(reader.document).values():
        stories = {slot: reader.running_part(reader.document.package.xml(name)) for slot, name in parts.items()}
        running_parts.append({slot: story.exact for slot, story in stories.items() if has_content(story.element)})
    looks: list[Hashable] = [reader.fingerprints.look(child(style, tag)) for style in styles for tag in (W.pPr, W.rPr)]
    return _Outcome(reader.body(), running_parts, looks)


def _first_difference(expected: Block, found: Block) -> str:
    for one, other in zip(expected.children, found.children, strict=False):
        if one.exact != other.exact:
            return _first_difference(one, other)
    return next((block.text for block in expected.paragraphs() if block.text), "")
