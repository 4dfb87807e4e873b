"""Tracks the edits inside paragraphs."""

from collections.abc import Callable, Iterable
from itertools import groupby

from docrelay_docx.building import runs
from docrelay_docx.building.paragraphs import new_paragraph
from docrelay_docx.comparing.model import PARAGRAPH_BREAK, Block, Piece
from docrelay_docx.comparing.reader import TRANSPARENT
from docrelay_docx.comparing.redline.copier import Copier
from docrelay_docx.comparing.redline.formatting import Formatter
from docrelay_docx.comparing.steps import Edit, Kept, Pair, Passage, Replaced
from docrelay_docx.editing.text import existing_runs
from docrelay_docx.editing.tracking.tracker import Tracker, spell_out
from docrelay_docx.wordml.elements import Element, W, child, discard, insert_after, new, parent_of, unwrap
from docrelay_docx.wordml.text.content import EQUATIONS


class _Cutter:
    """Gives stretches of text runs of their own. Ask for those of one w:t from left to right."""

    def __init__(self) -> None:
        self._rests: dict[Element, tuple[Element, int]] = {}  # what is left of each w:t, and where that starts

    def run_of(self, piece: Piece) -> Element:
        self._cut(piece.node, piece.start)
        return existing_runs.isolate(self._cut(piece.node, piece.start + len(piece.text)))

    def run_ending_with(self, piece: Piece) -> Element:
        return existing_runs.split_after(self._cut(piece.node, piece.start + len(piece.text)))

    def _cut(self, original: Element, offset: int) -> Element:
        """Returns the w:t that ends at the offset."""
        node, start = self._rests.get(original, (original, 0))
        text = node.text or ""
        if start < offset < start + len(text):
            node.addnext(rest := new(W.t))
            runs.set_text(rest, text[offset - start :])
            runs.set_text(node, text[: offset - start])
            self._rests[original] = rest, offset
        return node


class PassageWriter:
    """Goes through one passage from left to right. `write_story` is for the notes and text boxes that stay."""

    def __init__(
        self, tracker: Tracker, copier: Copier, formatter: Formatter, write_story: Callable[[Pair], None]
    ) -> None:
        self._tracker = tracker
        self._copier = copier
        self._formatter = formatter
        self._write_story = write_story
        self._cutter = _Cutter()
        self._paragraphs: list[Element] = []  # the one that is being written, and those after it
        # Where new text would go: after this text or this element, or with None at the start of the holder.
        self._last: Piece | Element | None = None

    def write(self, passage: Passage) -> None:
        self._paragraphs = [block.element for block in passage.old]
        if len(passage.new) > 1:
            _unwrap_tags(self._paragraphs[0])
        self._edits(passage.edits, None)

    def delete_words(self, edits: Iterable[Edit]) -> None:
        """For a paragraph that moves away."""
        for edit in edits:
            for piece in edit.old if isinstance(edit, Replaced) else ():
                self._delete(piece)

    def copy_with_new_words(self, paragraph: Block, edits: Iterable[Edit], place: Element) -> Element:
        """For a paragraph that has moved here."""
        copy = self._empty_copy(paragraph.element, place)
        for edit in edits:
            if isinstance(edit, Kept):
                copy.extend(self._copier.pieces([edit.new], place))
            else:
                copy.extend(self._inserted(edit.new, place))
        return copy

    def _edits(self, edits: Iterable[Edit], holder: Element | None) -> None:
        """`holder` is the link or control that they lie in, if any."""
        for edit in edits:
            if isinstance(edit, Kept):
                self._keep(edit, holder)
                continue
            for piece in edit.old:
                self._delete(piece)
            for is_break, pieces in groupby(edit.new, lambda piece: piece.name == PARAGRAPH_BREAK):
                if is_break:
                    for piece in pieces:
                        self._split_paragraph(piece.node)
                else:
                    self._put(self._inserted(list(pieces), self._paragraphs[0]), holder)

    def _keep(self, kept: Kept, holder: Element | None) -> None:
        old, revised = kept.old, kept.new
        if old.name == PARAGRAPH_BREAK:
            self._formatter.block(old.node, revised.node)
            self._leave_paragraph()
            return
        self._last = old
        if old.look != revised.look:
            self._last = existing_runs.isolate(old.node) if old.name else self._cutter.run_of(old)
            self._formatter.run(self._last, parent_of(revised.node))
        for story in kept.stories:
            self._write_story(story)
        if kept.inner and old.end is not None:
            self._last = _outermost(old.code[-1] if old.code else old.node)
            self._edits(kept.inner, holder)
            self._last = old
        elif kept.inner:
            self._last = None
            self._edits(kept.inner, _content_of(old.node))
            self._last = old

    def _delete(self, piece: Piece) -> None:
        if piece.name == PARAGRAPH_BREAK:
            self._tracker.mark_paragraph(piece.node, W.del_)
            self._leave_paragraph()
        elif not piece.name:
            self._delete_run(self._cutter.run_of(piece))
        elif piece.node.tag == W.fldSimple:
            *start, end = spell_out(piece.node)
            for run in start:
                self._delete_run(run)
            for inner in piece.inner or ():
                self._delete(inner)
            self._delete_run(end)
        elif piece.end is not None:
            for node in (piece.node, *piece.code):
                self._delete_node(node)
            for inner in piece.inner or ():
                self._delete(inner)
            self._delete_node(piece.end)
        else:
            for node in (piece.node, *piece.code):
                self._delete_node(node)

    def _delete_node(self, node: Element) -> None:
        if parent_of(node).tag == W.r:
            self._delete_run(existing_runs.isolate(node))
            self._tracker.mark_content(node, W.del_)  # what a text box holds
        elif node.tag in EQUATIONS:
            self._delete_run(node)
        elif node.tag == W.fldSimple:  # in another field's code
            self._delete(Piece(node, "", name="field"))
        else:
            self._tracker.mark_whole(node, W.del_)
            self._last = node.getnext() if node.tag == W.sdt else node  # past the mark that closes a control

    def _delete_run(self, run: Element) -> None:
        self._tracker.delete_run(run)
        self._last = parent_of(run)

    def _inserted(self, pieces: list[Piece], place: Element) -> list[Element]:
        holder = self._copier.pieces(pieces, place)
        self._tracker.mark_content(holder, W.ins)
        return list(holder)

    def _put(self, items: list[Element], holder: Element | None) -> None:
        if (anchor := self._anchor()) is not None:
            insert_after(anchor, items)
        else:
            existing_runs.prepend(self._paragraphs[0] if holder is None else holder, items)
        if items:
            self._last = items[-1]

    def _anchor(self) -> Element | None:
        last = self._last
        if isinstance(last, Piece) and not last.name:
            self._last = self._cutter.run_ending_with(last)
        elif isinstance(last, Piece):
            self._last = _outermost(last.end if last.end is not None else (last.node, *last.code)[-1])
        assert not isinstance(self._last, Piece)
        return self._last

    def _split_paragraph(self, revised: Element) -> None:
        """What has been passed gets a new mark, and the rest keeps the old one."""
        paragraph = self._paragraphs[0]
        first_half = self._empty_copy(revised, paragraph)
        if (anchor := self._anchor()) is not None:
            anchor = next(item for item in (anchor, *anchor.iterancestors()) if item.getparent() is paragraph)
            passed = [anchor, *anchor.itersiblings(preceding=True)]
            first_half.extend(item for item in reversed(passed) if item.tag != W.pPr)
        paragraph.addprevious(first_half)
        self._tracker.mark_paragraph(first_half, W.ins)
        self._last = None

    def _empty_copy(self, paragraph: Element, place: Element) -> Element:
        properties = child(paragraph, W.pPr)
        return new_paragraph(None if properties is None else self._copier.element(properties, place))

    def _leave_paragraph(self) -> None:
        del self._paragraphs[0]
        self._last = None


def _outermost(node: Element) -> Element:
    """A run that ends with the node, or the node itself if it lies among runs."""
    return existing_runs.split_after(node) if parent_of(node).tag == W.r else node


def _content_of(holder: Element) -> Element:
    if holder.tag != W.sdt:
        return holder
    if (content := child(holder, W.sdtContent)) is None:
        holder.append(content := new(W.sdtContent))
    return content


def _unwrap_tags(paragraph: Element) -> None:
    """Smart tags, which Word itself now drops, cannot hold a paragraph break."""
    while (tag := next(paragraph.iterchildren(*TRANSPARENT), None)) is not None:
        discard(tag, W.smartTagPr, W.customXmlPr)
        unwrap(tag)
