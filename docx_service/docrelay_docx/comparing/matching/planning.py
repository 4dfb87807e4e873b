"""Plans the steps from one version of a story to another."""

from docrelay_docx.building.widths import grid
from docrelay_docx.comparing.matching import moves, words
from docrelay_docx.comparing.matching.alignment import Group, align
from docrelay_docx.comparing.model import PARAGRAPH_BREAK, Block, Piece
from docrelay_docx.comparing.steps import Addition, Edit, Kept, Pair, Passage, Removal, Replaced, Step
from docrelay_docx.wordml.elements import W


def plan(old: Block, new: Block) -> Pair:
    """For a body, header, note or text box."""
    if old.is_same(new):
        return Pair(old, new)
    movable = moves.movable_texts(old, new)
    pair = _pair(old, new, movable)
    moves.link(pair, movable)
    return pair


def _pair(old: Block, new: Block, movable: set[str]) -> Pair:
    if old.is_same(new):
        return Pair(old, new)
    if old.element.tag == W.tr and len(old.children) == len(new.children):
        return Pair(old, new, [_pair(*cells, movable) for cells in zip(old.children, new.children, strict=True)])
    groups = align(old.children, new.children, movable)
    if not _ends_trackably(groups):
        last = Group(old.children[-1:], new.children[-1:])
        groups = [*align(old.children[:-1], new.children[:-1], movable), last]
    return Pair(old, new, [_step(part, movable) for group in groups for part in _trackable(group)])


def _trackable(group: Group) -> list[Group]:
    """A cell that goes takes its column along. So a row that ends short of its table is replaced whole."""
    rows = [block for block in (*group.old, *group.new) if block.is_row]
    if len({len(row.children) for row in rows}) > 1 and not all(grid.is_filled_by(row.element) for row in rows):
        return [Group(group.old, []), Group([], group.new)]
    return [group]


def _ends_trackably(groups: list[Group]) -> bool:
    """A story's last paragraph mark can neither come nor go.

    The mark before does so in its place, which only works where nothing but plain paragraphs came, or only went.
    """
    old, new = [block for group in groups for block in group.old], [block for group in groups for block in group.new]
    if not (old and new and old[-1].is_paragraph and new[-1].is_paragraph):
        return True
    last_pair = max((n for n, group in enumerate(groups) if group.old and group.new), default=None)
    if last_pair is None:
        return False
    rest = groups[last_pair + 1 :]
    blocks = (block for group in groups[last_pair:] for block in (*group.old, *group.new))
    is_plain = all(block.is_paragraph and block.section is None for block in blocks)
    return not rest or (is_plain and len({bool(group.old) for group in rest}) == 1)


def _step(group: Group, movable: set[str]) -> Step:
    if not group.new:
        return Removal(group.old[0])
    if not group.old:
        return Addition(group.new[0])
    old, new = group.old[-1], group.new[-1]
    if not old.is_paragraph or (len(group.old) == len(group.new) and old.is_same(new)):
        return _pair(old, new, movable)
    edits = edits_of(_joined(group.old), _joined(group.new))
    if (old.section is None) == (new.section is None):
        edits.append(Kept(_mark(old), _mark(new)))
    else:  # a section break comes or goes only with its mark
        edits += [Replaced([], [_mark(new)]), Replaced([_mark(old)], [])]
    return Passage(group.old, group.new, edits)


def _joined(paragraphs: list[Block]) -> list[Piece]:
    """Their pieces, with the marks between them."""
    return [piece for paragraph in paragraphs for piece in (*paragraph.pieces, _mark(paragraph))][:-1]


def _mark(paragraph: Block) -> Piece:
    return Piece(paragraph.element, "\n", name=PARAGRAPH_BREAK, kin=(W.p,), key=hash(W.p))


def edits_of(old: list[Piece], new: list[Piece]) -> list[Edit]:
    edits = words.edits(old, new)
    for edit in edits:
        if isinstance(edit, Kept) and (edit.old.key, edit.old.exact) != (edit.new.key, edit.new.exact):
            edit.inner = edits_of(edit.old.inner or [], edit.new.inner or [])
            edit.stories = [plan(*both) for both in zip(edit.old.stories, edit.new.stories, strict=True)]
    return edits
