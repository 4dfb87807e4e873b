"""Replaces a stretch of a paragraph's text, touching only the runs that hold it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from docrelay_docx.wordml import runs
from docrelay_docx.wordml.content import EQUATIONS, Content, Piece, Zone, ZoneKind
from docrelay_docx.wordml.elements import Element, W, child, detach, discard, insert_after, new, parent_of, unwrap
from docrelay_docx.wordml.objects import DRAWINGS

Warn = Callable[[str, str], None]


@dataclass(frozen=True)
class Splice:
    """text[start:end] becomes `text`.

    `match` is the phrase that the change was asked for: a field or link that holds all of it takes the new text
    in, and stays. None is a rewrite of the paragraph, where a field or link that the splice covers goes.
    """

    start: int
    end: int
    text: str
    match: tuple[int, int] | None = None


def spliced(text: str, splices: Iterable[Splice]) -> str:
    parts, done = [], 0
    for splice in reversed(in_safe_order(splices)):
        parts += [text[done : splice.start], splice.text]
        done = splice.end
    return "".join(parts) + text[done:]


def in_safe_order(splices: Iterable[Splice]) -> list[Splice]:
    """From the right, so that none moves the offsets of those still to come."""
    return sorted(splices, key=lambda splice: (splice.start, splice.end, splice.match or ()), reverse=True)


def apply(paragraph: Element, content: Content, splice: Splice, warn: Warn) -> None:
    """`content` must describe the paragraph as it is now."""
    covered = content.pieces_in(splice.start, splice.end)
    going = zones_that_go(content, splice)
    host = host_piece(content, splice, going)
    warn_of_losses(content, splice, covered, going, warn)
    if splice.text and host is None:
        add_run(paragraph, content, splice, runs.new_run(splice.text, formatting_beside(paragraph, content, splice)))
    for piece in covered or filter(None, [host]):
        _cut(piece, splice, splice.text if piece is host else "")
    for zone in going:
        _remove(zone)


def zones_that_go(content: Content, splice: Splice) -> list[Zone]:
    def goes(zone: Zone) -> bool:
        if zone.kind is ZoneKind.CONTROL or not zone.whole or not splice.start <= zone.start < zone.end <= splice.end:
            return False
        exactly = (zone.start, zone.end) == (splice.start, splice.end)
        return not (exactly and splice.text and splice.match and zone.kind is not ZoneKind.EQUATION)

    return [zone for zone in content.zones if goes(zone)]


def host_piece(content: Content, splice: Splice, going: list[Zone]) -> Piece | None:
    """The piece whose run takes the new text. None if the text needs a run of its own."""
    if splice.start < splice.end:
        pieces = content.pieces_in(splice.start, splice.end)
        return next((p for p in pieces if not p.is_computed and not any(zone in going for zone in p.zones)), None)
    at = splice.start
    low, high = splice.match or (0, len(content.text))

    def holds(zone: Zone) -> bool:
        holds_match = zone.start <= low and high <= zone.end and (splice.match or zone.kind is ZoneKind.CONTROL)
        return bool(holds_match or zone.start < at < zone.end or not zone.whole)

    beside = content.pieces_in(max(low, at - 1), min(high, at + 1))
    return next((piece for piece in beside if not piece.is_computed and all(map(holds, piece.zones))), None)


def formatting_beside(paragraph: Element, content: Content, splice: Splice) -> Element | None:
    """For text with no host: the nearest ordinary text's formatting, or else the paragraph's own."""
    nearest = sorted(content.pieces, key=lambda piece: (bool(piece.zones), abs(piece.start - splice.start)))
    if piece := next((piece for piece in nearest if not piece.is_computed), None):
        properties = runs.formatting_of(piece.node.getparent())
        if piece.zones:  # it must not look like the link that it lies beside
            discard(properties, W.rStyle, W.u, W.color)
        return properties
    empty_runs = (run for run in paragraph.iterchildren(W.r) if all(node.tag in (W.rPr, W.t) for node in run))
    return runs.formatting_of(next(empty_runs, child(paragraph, W.pPr)))


def add_run(paragraph: Element, content: Content, splice: Splice, run: Element) -> None:
    """Puts a run at the splice's start, outside any field, link or equation that starts or ends there."""
    at = splice.start
    following = next((piece for piece in content.pieces if piece.start == at), None)
    preceding = next((piece for piece in content.pieces if piece.end == at), None)
    if preceding and (splice.end == at or not following):
        zone = next((zone for zone in preceding.zones if zone.end == at and zone.whole), None)
        node = preceding.node if zone is None else zone.nodes[-1] if zone.element is None else zone.element
        (runs.split_after(node) if parent_of(node).tag == W.r else node).addnext(run)
    elif following:
        kinds = set(ZoneKind) - ({ZoneKind.CONTROL} if splice.end > at else set())
        zone = next((zone for zone in following.zones if zone.start == at and zone.whole and zone.kind in kinds), None)
        node = following.node if zone is None else zone.nodes[0] if zone.element is None else zone.element
        (runs.split_before(node) if parent_of(node).tag == W.r else node).addprevious(run)
    else:
        paragraph.append(run)


def own_run(piece: Piece, start: int, end: int) -> Element:
    """Splits the piece's run so that what lies in text[start:end] has one of its own. Earlier text keeps its node."""
    node = piece.node
    if node.tag == W.t:
        _split_text(node, end - piece.start)
        node = _split_text(node, start - piece.start)
    return runs.isolate(node)


def put_beside(piece: Piece, at: int, run: Element) -> None:
    """Puts a run at an offset in the piece or at its edge, inside whatever holds the piece."""
    if at <= piece.start:
        runs.split_before(piece.node).addprevious(run)
        return
    if piece.node.tag == W.t:
        _split_text(piece.node, at - piece.start)
    runs.split_after(piece.node).addnext(run)


def _split_text(node: Element, at: int) -> Element:
    """Returns the w:t that starts at the offset, or the node itself if the offset is not inside it."""
    text = node.text or ""
    if not 0 < at < len(text):
        return node
    node.addnext(rest := new(W.t))
    runs.set_text(node, text[:at])
    runs.set_text(rest, text[at:])
    return rest


def _cut(piece: Piece, splice: Splice, text: str) -> None:
    node, keep_to, keep_from = piece.node, max(0, splice.start - piece.start), splice.end - piece.start
    if piece.is_computed:
        return  # it goes with its zone
    if node.tag != W.t:
        if keep_to:
            insert_after(node, runs.text_nodes(text))
            return
        for added in runs.text_nodes(text):
            node.addprevious(added)
        if keep_from > 0:
            runs.remove_from_run(node)
        return
    before, after = (node.text or "")[:keep_to], (node.text or "")[keep_from:]
    if runs.SPECIAL.search(text):
        insert_after(node, runs.text_nodes(text + after.replace("\n", " ").replace("\r", " ")))
        text = after = ""
    if before + text + after:
        runs.set_text(node, before + text + after)
    else:
        runs.remove_from_run(node)


def _remove(zone: Zone) -> None:
    if zone.element is None:
        for node in zone.nodes:
            runs.remove_from_run(node)
    elif zone.element.tag in EQUATIONS:
        detach(zone.element)
    elif zone.element.getparent() is not None and next(zone.element.iter(*DRAWINGS), None) is None:
        discard(zone.element, W.fldData)
        unwrap(zone.element)


def describe(zone: Zone, content: Content) -> str:
    code = f" ({' '.join(zone.code.split())[:60]})" if zone.code else ""
    return f"the {zone.kind.value} {content.text[zone.start : zone.end][:60]!r}{code}"


def is_page_break(piece: Piece) -> bool:
    return piece.node.tag == W.br and piece.node.get(W.type) in ("page", "column")


def _changes_inside(zone: Zone, splice: Splice) -> bool:
    asked_inside = splice.match is not None and zone.start <= splice.match[0] and splice.match[1] <= zone.end
    return asked_inside or (zone.start < splice.end and splice.start < zone.end)


def warn_of_losses(content: Content, splice: Splice, covered: list[Piece], going: list[Zone], warn: Warn) -> None:
    for zone in content.zones:
        if zone in going:
            warn(f"{zone.kind.name}_REMOVED", f"Removed with its text: {describe(zone, content)}.")
        elif zone.kind is ZoneKind.FIELD and "FORMTEXT" not in zone.code and _changes_inside(zone, splice):
            message = f"Changed the text of {describe(zone, content)}. Word will undo that when it updates fields."
            warn("FIELD_RESULT_EDITED", message)
    if any(map(is_page_break, covered)):
        warn("BREAK_REMOVED", "A page or column break was removed with the text.")
