"""Takes glyphs out of a drawing's text, and leaves every other glyph where it was."""

from decimal import Decimal
from itertools import groupby

from pikepdf import Array, String

from docrelay_pdf.writing.redaction.content.interpreter import instruction
from docrelay_pdf.writing.redaction.content.model import Drawing, Glyph, Instruction

# By position, what takes the place of an instruction.
Changes = dict[int, list[Instruction]]
RELATIVE_MOVES, FRESH_STARTS = ("Td", "TD"), ("Tm", "BT", "ET")


def without_glyphs(drawing: Drawing, erased: set[Glyph]) -> Changes:
    changes: Changes = {}
    emptied = set()
    for position, parts in drawing.shows.items():
        glyphs = [part for part in parts if isinstance(part, Glyph)]
        if not erased.isdisjoint(glyphs):
            changes[position] = [instruction("TJ", _with_gaps(parts, erased))]
            if erased.issuperset(glyphs):
                emptied.add(position)
    if emptied:
        changes |= _without_idle_moves(drawing, emptied)
    return changes


def _with_gaps(parts: list[Glyph | int | Decimal], erased: set[Glyph]) -> Array:
    """Neighbouring gaps become one, since the widths of single letters would spell the words."""
    items = Array()
    for is_kept, group in groupby(parts, lambda part: isinstance(part, Glyph) and part not in erased):
        same = list(group)
        if is_kept:
            items.append(String(b"".join(part.code for part in same if isinstance(part, Glyph))))
        else:
            gap = sum(part.gap if isinstance(part, Glyph) else float(part) for part in same)
            items.append(Decimal(f"{gap:.4f}"))
    return items


def _without_idle_moves(drawing: Drawing, emptied: set[int]) -> Changes:
    """Some programs place each glyph by a move of its own. Those moves would give its width away too."""
    changes: Changes = {}
    moves: list[int] = []  # since the last glyph that stays
    gaps: list[int] = []
    for position, item in enumerate(drawing.instructions):
        operator = str(item.operator)
        if position in emptied:
            gaps.append(position)
        elif operator in ("TJ", "T*", "q", "Q", "cm"):
            moves, gaps = [], []
        elif operator in (*RELATIVE_MOVES, *FRESH_STARTS):
            if gaps:
                changes |= {gap: [] for gap in gaps}
                changes |= _merged(drawing, moves, position, changes)
            moves, gaps = [position], []
    return changes


def _merged(drawing: Drawing, moves: list[int], following: int, changes: Changes) -> Changes:
    """Joins a move that nothing needs any more to the next one."""
    if not moves:
        return {}
    (move,) = moves
    first = changes[move][-1] if move in changes else drawing.instructions[move]
    second = drawing.instructions[following]
    leading = changes[move][:-1] if move in changes else []
    if str(first.operator) == "TD":
        leading = [instruction("TL", -first.operands[1])]
    if str(second.operator) in FRESH_STARTS:
        return {} if str(first.operator) == "BT" else {move: leading}
    if str(first.operator) not in RELATIVE_MOVES:
        return {}
    total = instruction("Td", *(one + other for one, other in zip(first.operands, second.operands, strict=True)))
    if str(second.operator) == "TD":
        return {move: [], following: [instruction("TL", -second.operands[1]), total]}
    return {move: leading, following: [total]}
