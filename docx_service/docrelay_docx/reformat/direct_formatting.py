"""Removes the direct formatting that would hide the template, and keeps what carries meaning."""

import re
from collections import Counter

from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import OFF, Element, M, W, child, discard, ensure, new, parent_of, put, switch, value
from docrelay_docx.wordml.measures import twips
from docrelay_docx.wordml.styles import Styles

FONTS, SIZES, COLOURS, SPACING = "fonts", "sizes", "colours", "spacing"
LOOK = {W.rFonts: FONTS, W.sz: SIZES, W.szCs: SIZES, W.color: COLOURS}
EMPHASIS = (W.b, W.bCs, W.i, W.iCs)
SWITCHES = (*EMPHASIS, W.caps, W.smallCaps)
# In these fonts a character code means another picture, so the font is part of the text.
SYMBOL_FONT = re.compile(r"^symbol$|dings|dingbat|^mt extra$|^marlett$|barcode|code ?(39|128)|awesome|icons", re.I)
PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
NO_FILL = (None, "auto", "FFFFFF", "ffffff")
NEAR_WHITE, DARK = 0xD0, 0x80
# A gap of more than half an inch places the text on the page, as on a cover or above a signature.
LAYOUT_GAP_TWIPS = 720
NO_SPACING = new(W.spacing, before=0, after=0, line=240)


def strip_look(properties: Element, keep_size: bool = False, keep_colour: bool = False) -> set[str]:
    """Removes the font, size and colour from a w:rPr, and returns which of them it had."""
    removed, earlier = set(), child(properties, W.rPrChange, W.rPr)
    for item in list(properties.iterchildren(*LOOK)):
        kind = LOOK[str(item.tag)]
        if (kind == SIZES and keep_size) or (kind == COLOURS and keep_colour) or _must_stay(item):
            continue
        if earlier is not None:
            # A difference between the two is the pending change itself.
            if (twin := child(earlier, str(item.tag))) is None or dict(twin.attrib) != dict(item.attrib):
                continue
            earlier.remove(twin)
        if hint := item.get(W.hint):  # says which script a quote mark belongs to
            item.attrib.clear()
            item.set(W.hint, hint)
        else:
            properties.remove(item)
        removed.add(kind)
    return removed


def _must_stay(item: Element) -> bool:
    if item.tag != W.rFonts:
        return False
    fonts = [text for name, text in item.items() if name != W.hint]
    holder = parent_of(item).getparent()
    if not fonts or any(map(SYMBOL_FONT.search, fonts)) or holder is None:
        return True
    if str(holder.tag).startswith(f"{{{M.URI}}}") or next(holder.iterancestors(M.oMath), None) is not None:
        return True
    return holder.tag == W.r and any(PRIVATE_USE.search(text.text or "") for text in holder.iterchildren(W.t))


def _channels(colour: str | None) -> bytes | None:
    return bytes.fromhex(colour) if colour and re.fullmatch(r"[0-9A-Fa-f]{6}", colour) else None


def is_dark(colour: str | None) -> bool:
    channels = _channels(colour)
    return channels is not None and 0.3 * channels[0] + 0.59 * channels[1] + 0.11 * channels[2] < DARK


def _is_near_white(colour: str | None) -> bool:
    return (channels := _channels(colour)) is not None and min(channels) >= NEAR_WHITE


def _has_dark_fill(*holders: Element | None) -> bool:
    fills = (child(holder, W.shd) for holder in holders)
    return any(
        fill is not None and is_dark(fill.get(W.color if fill.get(W.val) == "solid" else W.fill)) for fill in fills
    )


class Cleaner:
    """`removed` counts the paragraphs that lost each kind of formatting."""

    def __init__(self, draft: Document, template: Styles, page_was_dark: bool) -> None:
        self._draft, self._template, self._page_was_dark = draft.styles, template, page_was_dark
        styles = draft.part("styles")
        self._default_spacing = child(styles.root if styles else None, W.docDefaults, W.pPrDefault, W.pPr, W.spacing)
        self._inherited: dict[tuple[Styles, str | None, str, str], Element | None] = {}
        self.removed: Counter[str] = Counter()

    def clean(self, paragraph: Element, old: str, new_style: str | None, is_heading: bool, in_list: bool) -> None:
        """`old` is the paragraph's style in the draft, and `new_style` the one in the template that it now has."""
        own = child(paragraph, W.pPr)
        holder = next(paragraph.iterancestors(W.tc, W.txbxContent), None)
        # A box or a frame has a fixed size, and would cut off text that grew.
        boxed = next(paragraph.iterancestors(W.txbxContent), None) is not None or child(own, W.framePr) is not None
        on_dark = _has_dark_fill(own, child(holder, W.tcPr))
        runs = _own(paragraph, W.r)
        self._keep_meaning(paragraph, runs, old, new_style, on_dark)
        if is_heading:
            _drop_overall_emphasis(runs, child(own, W.rPr))
        removed = set()
        for properties in _own(paragraph, W.rPr):
            if parent_of(properties).tag == W.rPrChange:
                continue
            # White text is either on something dark or meant not to be seen.
            white = _is_near_white(value(properties, W.color)) and not self._page_was_dark
            removed |= strip_look(properties, boxed, on_dark or white or _has_dark_fill(properties))
            if holder is None:  # in a table, "off" may be undoing the table's style
                self._drop_idle_switches(properties, old)
            if not len(properties) and parent_of(properties).tag in (W.r, W.pPr):
                parent_of(properties).remove(properties)
        if own is not None and holder is None and not boxed and child(own, W.pPrChange) is None:
            removed |= self._clean_layout(own, old, in_list)
        if holder is not None and holder.tag == W.txbxContent and child(own, W.pPrChange) is None:
            self._pin_spacing(paragraph, old)
        self.removed.update(removed)

    def _pin_spacing(self, paragraph: Element, old: str) -> None:
        """Wider gaps would push a box's last lines out of it."""
        spacing = ensure(paragraph, W.pPr, W.spacing)
        inherited = (child(style, W.pPr, W.spacing) for style in self._draft.chain(old))
        sources = [item for item in (*inherited, self._default_spacing, NO_SPACING) if item is not None]
        for name in (W.before, W.after, W.line):
            if name not in spacing.attrib:
                source = next(item for item in sources if name in item.attrib)
                spacing.set(name, source.get(name, ""))
                if name == W.line:
                    spacing.set(W.lineRule, source.get(W.lineRule, "auto"))

    def _from_style(self, styles: Styles, style_id: str | None, holder: str, tag: str) -> Element | None:
        if (key := (styles, style_id, holder, tag)) not in self._inherited:
            self._inherited[key] = styles.inherited(style_id, holder, tag)
        return self._inherited[key]

    def _keep_meaning(
        self, paragraph: Element, runs: list[Element], old: str, new_style: str | None, on_dark: bool
    ) -> None:
        """What the old style did for the text, rather than for its look, moves onto the text."""
        for holder, tag in ((W.rPr, W.vanish), (W.pPr, W.bidi)):
            was = bool(switch(self._from_style(self._draft, old, holder, tag)))
            if was != bool(switch(self._from_style(self._template, new_style, holder, tag))):
                owners = [paragraph] if holder == W.pPr else [*runs, ensure(paragraph, W.pPr)]
                for owner in owners:
                    if child(owner, holder, tag) is None:
                        put(ensure(owner, holder), new(tag) if was else new(tag, val=0))
        colour = self._from_style(self._draft, old, W.rPr, W.color) if on_dark else None
        for run in runs if _is_near_white(value(colour)) else ():
            if child(run, W.rPr, W.color) is None:
                put(ensure(run, W.rPr), new(W.color, val=value(colour)))

    def _drop_idle_switches(self, properties: Element, old: str) -> None:
        """Some editors write "not bold" on every run. It did nothing in the draft, and would undo a bold style."""
        if child(properties, W.rStyle) is None and child(properties, W.rPrChange) is None:
            for item in list(properties.iterchildren(*SWITCHES, W.shd)):
                if item.tag == W.shd:
                    idle = item.get(W.fill) in NO_FILL and item.get(W.val) in ("clear", "nil")
                else:
                    idle = item.get(W.val) in OFF and not switch(
                        self._from_style(self._draft, old, W.rPr, str(item.tag))
                    )
                if idle:
                    properties.remove(item)

    def _clean_layout(self, own: Element, old: str, in_list: bool) -> set[str]:
        removed = set()
        if (spacing := child(own, W.spacing)) is not None:
            gaps = {side: gap for side in ("before", "after") if (gap := twips(spacing, side) or 0) > LAYOUT_GAP_TWIPS}
            if len(gaps) < len(spacing.attrib):
                removed.add(SPACING)
                discard(own, W.spacing)
                if gaps:
                    put(own, new(W.spacing, **gaps))
        if value(own, W.jc) in ("left", "start") and self._from_style(self._draft, old, W.pPr, W.jc) is None:
            discard(own, W.jc)
        indent = child(own, W.ind)
        is_flush = indent is not None and set(indent.values()) <= {"0"}
        if is_flush and not in_list and self._from_style(self._draft, old, W.pPr, W.ind) is None:
            discard(own, W.ind)
        return removed


def _own(paragraph: Element, tag: str) -> list[Element]:
    """Without those of the paragraphs in its text boxes."""
    found = list(paragraph.iter(tag))
    if next(paragraph.iterdescendants(W.p), None) is None:
        return found
    return [item for item in found if next(item.iterancestors(W.p)) is paragraph]


def _drop_overall_emphasis(runs: list[Element], mark: Element | None) -> None:
    """Bold on the whole of a heading is the draft's look. On one word of it, it is emphasis."""
    written = [child(run, W.rPr) for run in runs if child(run, W.t) is not None]
    if written and all(child(properties, W.rPrChange) is None for properties in written):
        for tags in ((W.b, W.bCs), (W.i, W.iCs)):
            if all(switch(properties, tags[0]) for properties in written):
                for properties in (*written, mark):
                    discard(properties, *tags)


def let_rows_grow(root: Element) -> None:
    """A row of exact height would cut off text that the template makes larger."""
    for height in root.iter(W.trHeight):
        if height.get(W.hRule) == "exact" and any(text.text for text in parent_of(parent_of(height)).iter(W.t)):
            height.set(W.hRule, "atLeast")
