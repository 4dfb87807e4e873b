"""Replaces a stretch of a paragraph's text, touching only the runs that hold it."""

from collections.abc import Iterable
from dataclasses import dataclass

from docrelay_docx.building import runs
from docrelay_docx.building.scripts import Script, has_right_to_left
from docrelay_docx.editing.text import appearances, existing_runs, looks
from docrelay_docx.editing.text.paragraph_warnings import ParagraphWarnings
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.elements import (
    Element,
    W,
    child,
    detach,
    discard,
    insert_after,
    new,
    parent_of,
    switch,
    unwrap,
)
from docrelay_docx.wordml.objects import DRAWINGS
from docrelay_docx.wordml.text.content import EQUATIONS, Content, Piece, Zone, ZoneKind
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import shortened

ZONE_REMOVED = {
    ZoneKind.FIELD: WarningCode.FIELD_REMOVED,
    ZoneKind.LINK: WarningCode.LINK_REMOVED,
    ZoneKind.CONTROL: WarningCode.CONTROL_REMOVED,
    ZoneKind.EQUATION: WarningCode.EQUATION_REMOVED,
}
# How much of a document's text a message quotes.


@dataclass(frozen=True)
class Replacement:
    """text[start:end] becomes `text`.

    `match` is the phrase that the change was asked for: a field or link that holds all of it takes the new text
    in, and stays. None is a rewrite of the paragraph, where a field or link that the replacement covers goes.

    Text that `fills_blank` loses the blank's highlight, and takes the place of the field whose code is `field_code`.
    """

    start: int
    end: int
    text: str
    match: tuple[int, int] | None = None
    fills_blank: bool = False
    field_code: str = ""

    @property
    def is_insertion(self) -> bool:
        return self.start == self.end


def replaced(text: str, replacements: Iterable[Replacement]) -> str:
    parts, done = [], 0
    for replacement in reversed(in_safe_order(replacements)):
        parts += [text[done : replacement.start], replacement.text]
        done = replacement.end
    return "".join(parts) + text[done:]


def in_safe_order(replacements: Iterable[Replacement]) -> list[Replacement]:
    """From the right, so that none moves the offsets of those still to come."""
    return sorted(
        replacements,
        key=lambda replacement: (replacement.start, replacement.end, replacement.match or ()),
        reverse=True,
    )


def apply(paragraph: Element, content: Content, replacement: Replacement, warnings: ParagraphWarnings) -> None:
    """`content` must describe the paragraph as it is now."""
    covered = content.pieces_in(replacement.start, replacement.end)
    going = zones_that_go(content, replacement)
    host = host_piece(content, replacement, going)
    warn_of_losses(content, replacement, covered, going, warnings)
    if host is None:
        add_runs(paragraph, content, replacement, new_runs(paragraph, content, replacement, host))
    elif not _fits_in(host, content, replacement):
        put_beside(host, min(replacement.end, host.end), new_runs(paragraph, content, replacement, host))
        host = None
    for piece in covered or filter(None, [host]):
        _cut(piece, replacement, replacement.text if piece is host else "")
    for zone in going:
        _remove(zone)


def new_runs(paragraph: Element, content: Content, replacement: Replacement, host: Piece | None) -> list[Element]:
    """The new text as runs of its own."""
    if not replacement.text:
        return []
    covered = content.pieces_in(replacement.start, replacement.end)
    if host is None and replacement.field_code and covered:
        model: Piece | None = covered[0]
    else:
        model = host
    font = looks.font_of(parent_of(model.node)) if model else looks.font_at(paragraph, content, replacement.start)
    if replacement.fills_blank:
        for marker in appearances.markers_in(font):
            font.remove(marker)
    if host and _fits_in(host, content, replacement):
        return [runs.new_run(replacement.text, font)]
    script = _script(content, replacement, bool(switch(font, W.rtl)))
    parts = appearances.stretches(replacement.text, font, model, covered)
    return [run for text, own_font in parts for run in runs.text_runs(text, own_font, script)]


def _fits_in(host: Piece, content: Content, replacement: Replacement) -> bool:
    """Whether all of the new text looks and reads the way that the host's run does."""
    if replacement.text and appearances.is_at_stake(host, content.pieces_in(replacement.start, replacement.end)):
        return False
    if replacement.text and replacement.fills_blank and appearances.markers_in(child(parent_of(host.node), W.rPr)):
        return False
    right_to_left = bool(switch(parent_of(host.node), W.rPr, W.rtl))
    if not right_to_left and has_right_to_left(host.text):
        return True  # this file marks no direction, and a marked word would be set in another font
    stretches = _script(content, replacement, right_to_left).stretches(replacement.text)
    return all(direction == right_to_left for _, direction in stretches)


def _script(content: Content, replacement: Replacement, amid_right_to_left: bool) -> Script:
    """The punctuation at its edges runs with the text around it, or with the new text if there is no other."""
    if (replacement.start, replacement.end) == (0, len(content.text)):
        return Script(Script.of(replacement.text, amid_right_to_left).right_to_left)
    return Script(amid_right_to_left)


def zones_that_go(content: Content, replacement: Replacement) -> list[Zone]:
    return [zone for zone in content.zones if _goes(zone, replacement)]


def _goes(zone: Zone, replacement: Replacement) -> bool:
    if replacement.field_code and zone.code == replacement.field_code:
        return (zone.start, zone.end) == (replacement.start, replacement.end)
    is_covered = replacement.start <= zone.start < zone.end <= replacement.end
    if zone.kind is ZoneKind.CONTROL or not zone.whole or not is_covered:
        return False
    is_exact = (zone.start, zone.end) == (replacement.start, replacement.end)
    takes_new_text = is_exact and replacement.text and replacement.match and zone.kind is not ZoneKind.EQUATION
    return not takes_new_text


def host_piece(content: Content, replacement: Replacement, going: list[Zone]) -> Piece | None:
    """The piece whose run takes the new text. None if the text needs a run of its own."""
    if replacement.is_insertion and not replacement.field_code:
        return _host_of_insertion(content, replacement)
    for piece in content.pieces_in(replacement.start, replacement.end):
        if not piece.is_computed and not any(zone in going for zone in piece.zones):
            return piece
    return None


def _host_of_insertion(content: Content, replacement: Replacement) -> Piece | None:
    at = replacement.start
    low, high = replacement.match or (0, len(content.text))

    def takes_it_in(zone: Zone) -> bool:
        if zone.start < at < zone.end or not zone.whole:
            return True
        holds_match = zone.start <= low and high <= zone.end
        return holds_match and (replacement.match is not None or zone.kind is ZoneKind.CONTROL)

    for piece in content.pieces_in(max(low, at - 1), min(high, at + 1)):
        if not piece.is_computed and all(map(takes_it_in, piece.zones)):
            return piece
    return None


def add_runs(paragraph: Element, content: Content, replacement: Replacement, added: list[Element]) -> None:
    """Puts runs at the replacement's start, outside any field, link or equation that starts or ends there."""
    if not added:
        return
    following = next((piece for piece in content.pieces if piece.start == replacement.start), None)
    preceding = next((piece for piece in content.pieces if piece.end == replacement.start), None)
    if preceding and (replacement.is_insertion or not following):
        insert_after(_end_of(preceding), added)
    elif following:
        existing_runs.insert_before(_start_of(following, enter_controls=not replacement.is_insertion), added)
    else:
        paragraph.extend(added)


def _end_of(piece: Piece) -> Element:
    """The element that ends with the piece, or with the outermost zone that ends there."""
    node = piece.node
    for zone in piece.zones:
        if zone.end == piece.end and zone.whole:
            node = zone.nodes[-1] if zone.element is None else zone.element
            break
    return existing_runs.split_after(node) if parent_of(node).tag == W.r else node


def _start_of(piece: Piece, enter_controls: bool) -> Element:
    """The element that starts with the piece, or with the outermost zone that starts there."""
    node = piece.node
    for zone in piece.zones:
        is_entered = enter_controls and zone.kind is ZoneKind.CONTROL
        if zone.start == piece.start and zone.whole and not is_entered:
            node = zone.nodes[0] if zone.element is None else zone.element
            break
    return existing_runs.split_before(node) if parent_of(node).tag == W.r else node


def own_run(piece: Piece, start: int, end: int) -> Element:
    """Splits the piece's run so that what lies in text[start:end] has one of its own. Earlier text keeps its node."""
    node = piece.node
    if node.tag == W.t:
        _split_text(node, end - piece.start)
        node = _split_text(node, start - piece.start)
    return existing_runs.isolate(node)


def put_beside(piece: Piece, at: int, added: list[Element]) -> None:
    """Puts runs at an offset in the piece or at its edge, inside whatever holds the piece."""
    if at <= piece.start:
        existing_runs.insert_before(existing_runs.split_before(piece.node), added)
        return
    if piece.node.tag == W.t:
        _split_text(piece.node, at - piece.start)
    insert_after(existing_runs.split_after(piece.node), added)


def _split_text(node: Element, at: int) -> Element:
    """Returns the w:t that starts at the offset, or the node itself if the offset is not inside it."""
    text = node.text or ""
    if not 0 < at < len(text):
        return node
    rest = new(W.t)
    node.addnext(rest)
    runs.set_text(node, text[:at])
    runs.set_text(rest, text[at:])
    return rest


def _cut(piece: Piece, replacement: Replacement, text: str) -> None:
    node, keep_to, keep_from = piece.node, max(0, replacement.start - piece.start), replacement.end - piece.start
    if piece.is_computed:
        return  # it goes with its zone
    if node.tag != W.t:
        if keep_to:
            insert_after(node, runs.text_nodes(text))
            return
        existing_runs.insert_before(node, runs.text_nodes(text))
        if keep_from > 0:
            structure.remove_from_run(node)
        return
    before, after = (node.text or "")[:keep_to], (node.text or "")[keep_from:]
    if runs.SPECIAL.search(text):
        insert_after(node, runs.text_nodes(text + after.replace("\n", " ").replace("\r", " ")))
        text = after = ""
    if before + text + after:
        runs.set_text(node, before + text + after)
    else:
        structure.remove_from_run(node)


def _remove(zone: Zone) -> None:
    if zone.element is None:
        for node in zone.nodes:
            structure.remove_from_run(node)
    elif zone.element.tag in EQUATIONS:
        detach(zone.element)
    elif zone.element.getparent() is not None and next(zone.element.iter(*DRAWINGS), None) is None:
        discard(zone.element, W.fldData)
        unwrap(zone.element)


def describe(zone: Zone, content: Content) -> str:
    code = f" ({shortened(' '.join(zone.code.split()))})" if zone.code else ""
    return f"the {zone.kind.value} {shortened(content.text[zone.start : zone.end])!r}{code}"


def is_page_break(piece: Piece) -> bool:
    return piece.node.tag == W.br and piece.node.get(W.type) in ("page", "column")


def _changes_inside(zone: Zone, replacement: Replacement) -> bool:
    asked_inside = (
        replacement.match is not None and zone.start <= replacement.match[0] and replacement.match[1] <= zone.end
    )
    return asked_inside or (zone.start < replacement.end and replacement.start < zone.end)


def warn_of_losses(
    content: Content, replacement: Replacement, covered: list[Piece], going: list[Zone], warnings: ParagraphWarnings
) -> None:
    for zone in content.zones:
        if zone in going and replacement.fills_blank and zone.kind is ZoneKind.FIELD:
            continue
        if zone in going:
            warnings.add(ZONE_REMOVED[zone.kind], f"Removed with its text: {describe(zone, content)}.")
        elif zone.kind is ZoneKind.FIELD and "FORMTEXT" not in zone.code and _changes_inside(zone, replacement):
            message = f"Changed the text of {describe(zone, content)}. Word will undo that when it updates fields."
            warnings.add(WarningCode.FIELD_RESULT_EDITED, message)
    if replacement.text and appearances.stays_struck(covered):
        message = f"{shortened(replacement.text)!r} lies within struck-out text, and is struck out too."
        warnings.add(WarningCode.NEW_TEXT_STRUCK, message)
    if any(map(is_page_break, covered)):
        warnings.add(WarningCode.BREAK_REMOVED, "A page or column break was removed with the text.")
