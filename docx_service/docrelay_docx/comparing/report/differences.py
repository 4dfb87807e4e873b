"""Lists the steps as differences: one for each paragraph, row or cell."""

from collections.abc import Iterator, Sequence

from docrelay.v1 import docx_compare_pb2 as pb
from docrelay_docx.comparing.matching import planning
from docrelay_docx.comparing.model import Block
from docrelay_docx.comparing.plan import Plan
from docrelay_docx.comparing.report import wording
from docrelay_docx.comparing.report.wording import Texts
from docrelay_docx.comparing.steps import Addition, Edit, Pair, Passage, Removal, Step, kept_in
from docrelay_docx.comparing.versions import Version
from docrelay_docx.wordml.document import BODY
from docrelay_docx.wordml.elements import W, child
from docrelay_docx.wordml.styles.sheet import shown_name

MARK = "paragraph mark"
NAMES = {W.tr: "table row", W.tc: "table cell"}


def list_differences(plan: Plan, old: Version, revised: Version) -> list[pb.Difference]:
    """Call it before the redline is written into the original.

    Those of formatting alone come last, since saving in another program makes hundreds, which would bury the words.
    """
    lister = _Lister(plan, old, revised)
    found = [difference for story in plan.stories for difference in lister.story(story)]
    # A header that several sections show may have been compared once for each.
    unique = {difference.SerializeToString(): difference for difference in found}
    return sorted([*unique.values(), *_of_styles(plan)], key=lambda item: item.kind == pb.DIFFERENCE_KIND_FORMAT)


def _of_styles(plan: Plan) -> Iterator[pb.Difference]:
    look = plan.old.fingerprints.look
    for old, new in plan.tracked_styles:
        looks = [(look(child(old, tag)), look(child(new, tag))) for tag in (W.pPr, W.rPr)]
        if names := [name for both in looks for name in wording.property_names(*both)]:
            detail = f"{', '.join(dict.fromkeys(names))} of the style {shown_name(old)}"
            yield pb.Difference(kind=pb.DIFFERENCE_KIND_FORMAT, detail=detail)


class _Lister:
    def __init__(self, plan: Plan, old: Version, revised: Version) -> None:
        self._old, self._revised = old, revised
        styles = plan.old.document.styles  # the revised file now names them by the original's ids
        self._old_texts, self._new_texts = Texts(old, styles), Texts(revised, styles)
        self._last_index = 0  # of the original's paragraph that was passed last

    def story(self, story: Pair) -> list[pb.Difference]:
        outer_index, self._last_index = self._last_index, 0
        found = list(self._step(story))
        self._last_index = outer_index
        return found

    def _step(self, step: Step) -> Iterator[pb.Difference]:
        if isinstance(step, Pair):
            yield from self._pair(step)
        elif isinstance(step, Passage):
            yield from self._passage(step)
        elif isinstance(step, Removal) and step.moved_to:
            yield self._move(step.block, step.moved_to.block)
        elif isinstance(step, Removal):
            yield from (self._whole([block], []) for block in _units(step.block))
        elif isinstance(step, Addition) and not step.moved_from:
            yield from (self._whole([], [block]) for block in _units(step.block))

    def _pair(self, pair: Pair) -> Iterator[pb.Difference]:
        if pair.old.is_same(pair.new):
            self._pass([pair.old])
            return
        if pair.old.element.tag == W.tbl and (names := _table_formatting(pair)):
            yield self._formatting(pair, names, position=0)
        for step in pair.steps:
            yield from self._step(step)
        if pair.old.element.tag == W.body and (names := wording.block_formatting((pair.old, pair.new))):
            yield self._formatting(pair, names, position=-1)

    def _formatting(self, pair: Pair, names: list[str], position: int) -> pb.Difference:
        """For a table or the last section, which is placed by its first or last paragraph."""
        old, new = (list(block.paragraphs())[position] for block in (pair.old, pair.new))
        index = self._old.index_of(old.element) or self._last_index
        difference = pb.Difference(kind=pb.DIFFERENCE_KIND_FORMAT, index=index, detail="; ".join(names))
        self._place(difference, None, new)
        return difference

    def _passage(self, passage: Passage) -> Iterator[pb.Difference]:
        difference = self._between(passage.old, passage.new)
        self._add_edits(difference, passage.edits, passage.old[-1], passage.new[-1])
        if difference.marked or difference.detail:
            difference.kind = pb.DIFFERENCE_KIND_REPLACEMENT if difference.marked else pb.DIFFERENCE_KIND_FORMAT
            yield difference
        for kept in kept_in(passage.edits):
            for story in kept.stories:
                if self._is_read(story):
                    yield from self.story(story)

    def _is_read(self, story: Pair) -> bool:
        """A text box's copy for old versions of Word is not."""
        return any(self._old.index_of(block.element) for block in story.old.paragraphs()) or any(
            self._revised.index_of(block.element) for block in story.new.paragraphs()
        )

    def _move(self, old: Block, new: Block) -> pb.Difference:
        difference = self._between([old], [new])
        difference.kind = pb.DIFFERENCE_KIND_MOVE
        if old.is_paragraph:
            self._add_edits(difference, planning.edits_of(old.pieces, new.pieces), old, new)
        else:
            what = "table" if old.element.tag == W.tbl else "content control"
            difference.detail = what if old.is_same(new) else f"{what}, formatted otherwise"
        return difference

    def _add_edits(self, difference: pb.Difference, edits: list[Edit], old: Block, new: Block) -> None:
        if marked := wording.marked(edits, self._old_texts, self._new_texts):
            difference.marked = marked
        details = wording.text_formatting(edits, self._old_texts)
        if (old.section is None) != (new.section is None):
            details.append("a section break " + ("came" if old.section is None else "went"))
        else:
            # A mark's font follows its text's, and is worth naming only where nothing else differs.
            names = wording.block_formatting((old, new))
            details += [name for name in names if not name.startswith(MARK)]
            if not details and not marked:
                details = names
        if details:
            difference.detail = "; ".join(details)

    def _whole(self, old: Sequence[Block], new: Sequence[Block]) -> pb.Difference:
        """For one block that went or came."""
        difference = self._between(old, new)
        difference.kind = pb.DIFFERENCE_KIND_DELETION if old else pb.DIFFERENCE_KIND_INSERTION
        (block,), texts = (old, self._old_texts) if old else (new, self._new_texts)
        described = " | ".join(texts.described(paragraph.pieces) for paragraph in block.paragraphs())
        is_hidden = block.is_paragraph and described != difference.before + difference.after
        if is_hidden or wording.has_more_than_text(block):
            difference.marked = f"[-{described}-]" if old else f"{{+{described}+}}"
        if block.element.tag in NAMES:
            difference.detail = NAMES[str(block.element.tag)]
        elif block.section is not None:
            difference.detail = "with a section break"
        return difference

    def _between(self, old: Sequence[Block], new: Sequence[Block]) -> pb.Difference:
        """With the texts and the places. Either side may be empty."""
        first_old, first_new = (next(side[0].paragraphs()) if side else None for side in (old, new))
        difference = pb.Difference(
            index=(first_old and self._old.index_of(first_old.element)) or self._last_index,
            before="\n".join(map(self._old_texts.of_block, old)),
            after="\n".join(map(self._new_texts.of_block, new)),
        )
        self._place(difference, first_old, first_new)
        self._pass(old)
        return difference

    def _place(self, difference: pb.Difference, old: Block | None, new: Block | None) -> None:
        before = self._old.stored.get(old.element) if old else None
        after = self._revised.stored.get(new.element) if new else None
        if before and (label := self._old.number_of(before.element)):
            difference.label = label
        if after and (label := self._revised.number_of(after.element)):
            difference.revised_label = label
        if after:
            difference.revised_index = after.index
        if (paragraph := before or after) and paragraph.story != BODY:
            difference.story = paragraph.story

    def _pass(self, old: Sequence[Block]) -> None:
        for paragraph in old[-1].paragraphs() if old else ():
            self._last_index = self._old.index_of(paragraph.element) or self._last_index


def _units(block: Block) -> Iterator[Block]:
    """A table is listed by its rows, and a content control by what it holds."""
    if block.is_paragraph or block.element.tag in NAMES:
        yield block
    else:
        for inner in block.children:
            yield from _units(inner)


def _table_formatting(table: Pair) -> list[str]:
    """Its own, its rows' and its cells', since one wider column changes them all."""
    rows = [step for step in table.steps if isinstance(step, Pair)]
    cells = [step for row in rows for step in row.steps if isinstance(step, Pair)]
    return wording.block_formatting(*((pair.old, pair.new) for pair in (table, *rows, *cells)))
