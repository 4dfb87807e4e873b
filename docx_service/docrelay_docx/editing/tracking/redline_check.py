"""Proves a redline before it is written: rejected it is the original, and accepted it is the untracked edit."""

import secrets
from collections.abc import Callable, Sequence
from copy import deepcopy

from lxml import etree

from docrelay.errors import Code, DocrelayError
from docrelay_docx.building.notes import put_in_order
from docrelay_docx.editing.tracking.note_keys import uncited_notes
from docrelay_docx.editing.tracking.resolution import LIVE_TEXT, Resolution
from docrelay_docx.editing.tracking.tracker import Tracker
from docrelay_docx.wordml.elements import Element, M, W, child, detach, local_name
from docrelay_docx.wordml.review.revisions import MARKS, RANGE_MARKS, WRAPPERS, author_of, marks_in
from docrelay_docx.wordml.structure import has_content
from docrelay_docx.wordml.text.content import Content
from docrelay_docx.wordml.text.joins import BLOCKS

View = Callable[[Element], list[object]]
# Comments are added beside the tracked changes, and stay whichever way those go.
IGNORED = RANGE_MARKS | W.all("proofErr lastRenderedPageBreak commentReference")
BLOCK_HOLDERS = W.all("document body tbl tr tc hdr ftr footnotes footnote endnotes endnote")


def copies(roots: Sequence[Element]) -> list[Element]:
    return [deepcopy(root) for root in roots]


def require_reversible(original: Sequence[Element], redlined: Sequence[Element], tracker: Tracker) -> None:
    """Uses up both. The author's earlier changes are rejected too, since new ones may have merged with them."""
    for roots in (original, redlined):
        marks = (mark for root in roots for mark in marks_in(root))
        own = (mark for mark in marks if tracker.is_own(mark) or (mark.tag, author_of(mark)) in tracker.taken_over)
        Resolution(roots).resolve(dict.fromkeys(own, False))
    _drop_closing_paragraph(original[0], redlined[0])
    _require_alike(original, redlined, _everything, "rejecting them would not restore the original")


def _drop_closing_paragraph(original: Element, rejected: Element) -> None:
    """Some programs end the body with a table. Word shows an empty paragraph after it, so one may be left there."""
    was_last, is_last = (_last_block(root) for root in (original, rejected))
    if was_last is None or is_last is None:
        return
    if was_last.tag == W.tbl and is_last.tag == W.p and not has_content(is_last):
        detach(is_last)


def _last_block(root: Element) -> Element | None:
    body = child(root, W.body)
    return None if body is None else next(body.iterchildren(*BLOCKS, reversed=True), None)


def require_faithful(untracked: Sequence[Element], redlined: Sequence[Element]) -> None:
    """Uses up both."""
    for roots in (untracked, redlined):
        Resolution(roots).resolve({mark: True for root in roots for mark in marks_in(root)})
    _require_alike(untracked, redlined, _texts, "accepting them would not give what was asked")


def _require_alike(expected: Sequence[Element], found: Sequence[Element], view: View, problem: str) -> None:
    for roots in (expected, found):
        for note in uncited_notes(roots):  # a new note is in its part before its reference is in the text
            detach(note)
        put_in_order(roots)
    if len(expected) != len(found) or not all(_alike(*pair, view) for pair in zip(expected, found, strict=True)):
        raise DocrelayError(
            Code.UNSUPPORTED_EDIT,
            f"These changes cannot be tracked here: {problem}. Nothing was written. Accept or reject the changes that "
            "are pending in these paragraphs first, or send the operations one at a time.",
        )


def _alike(one: Element, other: Element, view: View) -> bool:
    """Most blocks are the same byte for byte, and need no closer look."""
    if one.tag == other.tag and one.tag in BLOCK_HOLDERS and len(one) == len(other):
        rows = zip(one, other, _spelled_children(one), _spelled_children(other), strict=True)
        if all(mine == theirs or _alike(first, second, view) for first, second, mine, theirs in rows):
            return True
    return view(one) == view(other)


def _spelled_children(holder: Element) -> list[bytes]:
    """Spelled in one go, since lxml would repeat every namespace declaration for each child."""
    divider = secrets.token_hex(8)
    for item in holder:
        item.tail = divider
    spelled = etree.tostring(holder, encoding="utf-8", with_tail=False)
    for item in holder:
        item.tail = None
    return spelled.split(divider.encode())[:-1]


def _texts(element: Element) -> list[object]:
    texts = (Content(paragraph).text for paragraph in element.iter(W.p))
    return [text for text in texts if text]


def _everything(element: Element) -> list[object]:
    """The same for trees that differ only in how their text is cut into runs."""
    found: list[object] = []
    _flatten(element, (), found)
    return found


def _flatten(element: Element, context: tuple[object, ...], found: list[object]) -> None:
    """`context` is the formatting and the tracked changes that apply here."""
    tag = LIVE_TEXT.get(str(element.tag), element.tag)
    if tag in IGNORED or not isinstance(tag, str):
        return
    if tag == W.r or (tag in WRAPPERS and len(element)):
        properties = child(element, W.rPr) if tag == W.r else None
        own: list[object] = []
        if tag != W.r:
            own = [tag, element.get(W.author)]
        elif properties is not None:
            own = _everything(properties)
        for item in element:
            if item is not properties:
                _flatten(item, (*context, *own), found)
    elif tag == W.t:
        found += ((context, character) for character in element.text or "")
    elif tag == W.instrText:
        found += element.text or ""
    elif tag == W.fldChar:
        found.append(element.get(W.fldCharType))
    elif tag == W.fldSimple:
        found += ["begin", *element.get(W.instr, ""), "separate"]
        for item in element.iterchildren("*"):
            if item.tag != W.fldData:
                _flatten(item, context, found)
        found.append("end")
    else:
        _flatten_other(element, context, found)


def _flatten_other(element: Element, context: tuple[object, ...], found: list[object]) -> None:
    is_properties = local_name(element) in ("pPr", "rPr", "trPr", "tcPr")
    attributes = [] if is_properties or element.tag == W.p or element.tag in MARKS else sorted(element.items())
    start = len(found)
    found.append(
        (context, element.tag, attributes, element.get(W.author), element.text if element.tag == M.t else None)
    )
    for item in sorted(element, key=lambda item: is_properties and item.tag in MARKS):
        _flatten(item, context, found)
    if len(found) == start + 1 and is_properties:
        found.pop()
    else:
        found.append(None)
