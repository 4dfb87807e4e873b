"""Finds the paragraphs that went from one place and came to another."""

from collections import Counter, defaultdict, deque

from docrelay_docx.comparing.matching import words
from docrelay_docx.comparing.matching.alignment import sharing_a_phrase
from docrelay_docx.comparing.matching.sequences import common_length
from docrelay_docx.comparing.model import OBJECT, Block, with_inner
from docrelay_docx.comparing.steps import Addition, Pair, Removal, flattened
from docrelay_docx.wordml.elements import W

CONTAINERS = W.all("tbl sdt")
# A shorter line that stands more than once, such as "Name:", may go here and come there by chance.
LEAST_TELLING_WORDS = 5
# A paragraph that was reworded too has moved if it is this long, and keeps this share of its words.
LEAST_REWORDED_WORDS = 8
LEAST_KEPT_SHARE = 0.75


def movable_texts(old: Block, new: Block) -> set[str]:
    before, after = (Counter(block.text for block in story.paragraphs() if _can_move(block)) for story in (old, new))
    shared = before.keys() & after.keys()
    return {text for text in shared if before[text] == after[text] == 1 or len(text.split()) >= LEAST_TELLING_WORDS}


def link(story: Pair, movable: set[str]) -> None:
    """Ties each such removal to its addition."""
    whole = [step for step in flattened(story) if isinstance(step, Removal | Addition)]
    _link_containers([step for step in whole if step.block.element.tag in CONTAINERS])
    steps = [step for step in whole if _can_move(step.block)]
    removals = [step for step in steps if isinstance(step, Removal)]
    additions = [step for step in steps if isinstance(step, Addition)]
    by_text: dict[str, deque[Removal]] = defaultdict(deque)
    for removal in removals:
        by_text[removal.block.text].append(removal)
    for addition in additions:
        if addition.block.text in movable and by_text[addition.block.text]:
            _tie(by_text[addition.block.text].popleft(), addition)
    _link_reworded(
        [step for step in removals if not step.moved_to], [step for step in additions if not step.moved_from]
    )


def _link_containers(steps: list[Removal | Addition]) -> None:
    """A table or a content control has moved if all its content is the same."""
    by_key: dict[int, deque[Removal]] = defaultdict(deque)
    for step in steps:
        if isinstance(step, Removal) and step.block.words and not any(map(_is_fixed, step.block.paragraphs())):
            by_key[step.block.key].append(step)
    for step in steps:
        if isinstance(step, Addition) and by_key[step.block.key]:
            _tie(by_key[step.block.key].popleft(), step)


def _link_reworded(removals: list[Removal], additions: list[Addition]) -> None:
    old, new = [step.block for step in removals], [step.block for step in additions]
    rated = sorted((-_kept_share(old[i], new[j]), i, j) for i, j in sharing_a_phrase(old, new))
    for share, i, j in rated:
        if -share >= LEAST_KEPT_SHARE and not removals[i].moved_to and not additions[j].moved_from:
            _tie(removals[i], additions[j])


def _tie(removal: Removal, addition: Addition) -> None:
    removal.moved_to, addition.moved_from = addition, removal
    if removal.block.text != addition.block.text:
        addition.edits = words.edits(removal.block.pieces, addition.block.pieces)


def _kept_share(old: Block, new: Block) -> float:
    longer = max(len(old.words), len(new.words))
    return common_length(old.words, new.words) / longer if longer >= LEAST_REWORDED_WORDS else 0


def _can_move(block: Block) -> bool:
    return block.is_paragraph and bool(block.text.replace(OBJECT, "").strip()) and not _is_fixed(block)


def _is_fixed(paragraph: Block) -> bool:
    """A section break cannot move, nor can one end of a field."""
    pieces = [] if paragraph.is_self_contained else with_inner(paragraph.pieces)
    has_loose_mark = any(piece.is_loose_mark for piece in pieces)
    return has_loose_mark or paragraph.section is not None
