"""Removes the direct formatting that would hide the template, and keeps what carries meaning."""

import re
from collections import Counter

from docrelay_docx.building.properties import name_symbol_font
from docrelay_docx.restyling.roles.usage import Role
from docrelay_docx.wordml.elements import OFF, Element, M, W, child, discard, ensure, new, parent_of, put, switch, value
from docrelay_docx.wordml.fonts import FIXED_PITCH
from docrelay_docx.wordml.measures import twips
from docrelay_docx.wordml.styles.sheet import Styles
from docrelay_docx.wordml.text.appearance import indispensable_font
from docrelay_docx.wordml.text.symbols import PRIVATE_CHARACTER, is_part_of_text

FONTS, SIZES, COLOURS, SPACING = "fonts", "sizes", "colours", "spacing"
LOOK = {W.rFonts: FONTS, W.sz: SIZES, W.szCs: SIZES, W.color: COLOURS}
EMPHASIS = (W.b, W.bCs, W.i, W.iCs)
SWITCHES = (*EMPHASIS, W.caps, W.smallCaps)
SIGN_OF_CODE = re.compile(r"[_(){}\[\]<>=/\\$#@*|]|\w\.\w|[a-z][A-Z]|\s-+\w")
NO_FILL = (None, "auto", "FFFFFF", "ffffff")
NEAR_WHITE = 0xD0  # the least value of each of red, green and blue
DARK = 0x80  # a brightness
BRIGHTNESS_WEIGHTS = (0.3, 0.59, 0.11)  # of red, green and blue
# A gap of more than half an inch places the text on the page, as on a cover or above a signature.
WIDEST_ORDINARY_GAP_TWIPS = 720
NO_SPACING = new(W.spacing, before=0, after=0, line=240)


def strip_look(
    properties: Element, keep_size: bool = False, keep_colour: bool = False, keep_fixed_pitch: bool = False
) -> set[str]:
    """Removes the font, size and colour from a w:rPr, and returns which of them it had."""
    removed = set()
    earlier = child(properties, W.rPrChange, W.rPr)
    for item in list(properties.iterchildren(*LOOK)):
        kind = LOOK[str(item.tag)]
        if (kind == SIZES and keep_size) or (kind == COLOURS and keep_colour) or _must_stay(item):
            continue
        if keep_fixed_pitch and FIXED_PITCH.search(item.get(W.ascii, "")):
            continue
        if earlier is not None:
            # A difference between the two is the pending change itself.
            before = child(earlier, str(item.tag))
            if before is None or dict(before.attrib) != dict(item.attrib):
                continue
            earlier.remove(before)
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
    if not fonts or any(map(is_part_of_text, fonts)) or holder is None:
        return True
    if str(holder.tag).startswith(f"{{{M.URI}}}") or next(holder.iterancestors(M.oMath), None) is not None:
        return True
    return holder.tag == W.r and any(PRIVATE_CHARACTER.search(text.text or "") for text in holder.iterchildren(W.t))


def _channels(colour: str | None) -> bytes | None:
    return bytes.fromhex(colour) if colour and re.fullmatch(r"[0-9A-Fa-f]{6}", colour) else None


def is_dark(colour: str | None) -> bool:
    channels = _channels(colour)
    if channels is None:
        return False
    return sum(weight * channel for weight, channel in zip(BRIGHTNESS_WEIGHTS, channels, strict=True)) < DARK


def _is_near_white(colour: str | None) -> bool:
    return (channels := _channels(colour)) is not None and min(channels) >= NEAR_WHITE


def _has_dark_fill(*holders: Element | None) -> bool:
    fills = (child(holder, W.shd) for holder in holders)
    return any(
        fill is not None and is_dark(fill.get(W.color if fill.get(W.val) == "solid" else W.fill)) for fill in fills
    )


class Cleaner:
    """`removed` counts the paragraphs that lost each kind of formatting."""

    def __init__(self, draft: Styles, template: Styles, page_was_dark: bool, keep_fixed_pitch: bool) -> None:
        self._keep_fixed_pitch = keep_fixed_pitch
        self._draft = draft
        self._template = template
        self._has_symbol_styles = any(indispensable_font(draft, style_id, None) for style_id in draft.by_id)
        self._page_was_dark = page_was_dark
        self._inherited: dict[tuple[Styles, str | None, str, str], Element | None] = {}
        self.removed: Counter[str] = Counter()

    def clean(self, paragraph: Element, old: str, new_style: str | None, role: Role | None, in_list: bool) -> None:
        """`old` is the paragraph's style in the draft, and `new_style` the one in the template that it now has."""
        own = child(paragraph, W.pPr)
        holder = next(paragraph.iterancestors(W.tc, W.txbxContent), None)
        # A box or a frame has a fixed size, and would cut off text that grew.
        boxed = next(paragraph.iterancestors(W.txbxContent), None) is not None or child(own, W.framePr) is not None
        on_dark = _has_dark_fill(own, child(holder, W.tcPr))
        runs = _own(paragraph, W.r)
        self._keep_switch(W.rPr, W.vanish, old, new_style, paragraph, runs)
        self._keep_switch(W.pPr, W.bidi, old, new_style, paragraph, runs)
        if self._has_symbol_styles:
            self._keep_symbol_fonts(runs, old)
        if on_dark:
            self._keep_white(runs, old)
        if role is Role.HEADING:
            _drop_overall_emphasis(runs, child(own, W.rPr))
        keep_size = boxed or role in (Role.CODE, Role.COVER_LINE)  # code that grew would wrap
        keep_pitch = self._keep_fixed_pitch and not _pitch_is_only_a_look(runs, role)
        removed = self._clean_runs(paragraph, old, keep_size, keep_pitch, on_dark, in_cell_or_box=holder is not None)
        if child(own, W.pPrChange) is None:
            if own is not None and holder is None and not boxed:
                removed |= self._clean_paragraph_properties(own, old, in_list)
            elif holder is not None and holder.tag == W.txbxContent:
                self._pin_spacing(paragraph, old)
        self.removed.update(removed)

    def _clean_runs(
        self, paragraph: Element, old: str, keep_size: bool, keep_pitch: bool, on_dark: bool, in_cell_or_box: bool
    ) -> set[str]:
        removed = set()
        for properties in _own(paragraph, W.rPr):
            owner = parent_of(properties)
            if owner.tag == W.rPrChange:
                continue
            # White text is either on something dark or meant not to be seen.
            white = _is_near_white(value(properties, W.color)) and not self._page_was_dark
            keep_colour = on_dark or white or _has_dark_fill(properties)
            removed |= strip_look(properties, keep_size, keep_colour, keep_pitch)
            if not in_cell_or_box:  # in a table, "off" may be undoing the table's style
                self._drop_idle_switches(properties, old)
            if not len(properties) and owner.tag in (W.r, W.pPr):
                owner.remove(properties)
        return removed

    def _pin_spacing(self, paragraph: Element, old: str) -> None:
        """Wider gaps would push a box's last lines out of it."""
        spacing = ensure(paragraph, W.pPr, W.spacing)
        inherited = (child(style, W.pPr, W.spacing) for style in self._draft.chain(old))
        default = child(self._draft.defaults(W.pPr), W.spacing)
        sources = [item for item in (*inherited, default, NO_SPACING) if item is not None]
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

    def _keep_switch(
        self, holder: str, tag: str, old: str, new_style: str | None, paragraph: Element, runs: list[Element]
    ) -> None:
        """What the old style did for the text, rather than for its look, moves onto the text."""
        was_on = bool(switch(self._from_style(self._draft, old, holder, tag)))
        if was_on == bool(switch(self._from_style(self._template, new_style, holder, tag))):
            return
        owners = [paragraph] if holder == W.pPr else [*runs, ensure(paragraph, W.pPr)]
        for owner in owners:
            if child(owner, holder, tag) is None:
                put(ensure(owner, holder), new(tag) if was_on else new(tag, val=0))

    def _keep_symbol_fonts(self, runs: list[Element], old: str) -> None:
        """Without its old style's font, a Greek letter would turn into a Latin one."""
        for run in runs:
            if indispensable_font(self._draft, old, child(run, W.rPr)):
                self._name_symbol_font(ensure(run, W.rPr), old)
            if (before_change := child(run, W.rPr, W.rPrChange, W.rPr)) is not None:
                self._name_symbol_font(before_change, old)

    def _name_symbol_font(self, properties: Element, old: str) -> None:
        font, own = indispensable_font(self._draft, old, properties), child(properties, W.rFonts)
        if font and (own is None or own.get(W.ascii) != font):
            name_symbol_font(properties, font)

    def _keep_white(self, runs: list[Element], old: str) -> None:
        """Text on a dark fill stays readable without its old style."""
        colour = value(self._from_style(self._draft, old, W.rPr, W.color))
        if not _is_near_white(colour):
            return
        for run in runs:
            if child(run, W.rPr, W.color) is None:
                put(ensure(run, W.rPr), new(W.color, val=colour))

    def _drop_idle_switches(self, properties: Element, old: str) -> None:
        """Some editors write "not bold" on every run. It did nothing in the draft, and would undo a bold style."""
        if child(properties, W.rStyle) is None and child(properties, W.rPrChange) is None:
            for item in list(properties.iterchildren(*SWITCHES, W.shd)):
                if self._is_idle(item, old):
                    properties.remove(item)

    def _is_idle(self, item: Element, old: str) -> bool:
        if item.tag == W.shd:
            return item.get(W.fill) in NO_FILL and item.get(W.val) in ("clear", "nil")
        return item.get(W.val) in OFF and not switch(self._from_style(self._draft, old, W.rPr, str(item.tag)))

    def _clean_paragraph_properties(self, own: Element, old: str, in_list: bool) -> set[str]:
        removed = set()
        if _drop_ordinary_spacing(own):
            removed.add(SPACING)
        if value(own, W.jc) in ("left", "start") and self._from_style(self._draft, old, W.pPr, W.jc) is None:
            discard(own, W.jc)
        indent = child(own, W.ind)
        is_flush = indent is not None and set(indent.values()) <= {"0"}
        if is_flush and not in_list and self._from_style(self._draft, old, W.pPr, W.ind) is None:
            discard(own, W.ind)
        return removed


def _drop_ordinary_spacing(properties: Element) -> bool:
    """Says whether there was any."""
    spacing = child(properties, W.spacing)
    if spacing is None:
        return False
    gaps = {side: twips(spacing, side) or 0 for side in ("before", "after")}
    wide_gaps = {side: gap for side, gap in gaps.items() if gap > WIDEST_ORDINARY_GAP_TWIPS}
    if len(wide_gaps) == len(spacing.attrib):
        return False
    discard(properties, W.spacing)
    if wide_gaps:
        put(properties, new(W.spacing, **wide_gaps))
    return True


def _own(paragraph: Element, tag: str) -> list[Element]:
    """Without those of the paragraphs in its text boxes."""
    found = list(paragraph.iter(tag))
    if next(paragraph.iterdescendants(W.p), None) is None:
        return found
    return [item for item in found if next(item.iterancestors(W.p)) is paragraph]


def _pitch_is_only_a_look(runs: list[Element], role: Role | None) -> bool:
    """On the whole of a heading or a plain sentence, a fixed pitch marks no code."""
    written = [run for run in runs if (run.findtext(W.t) or "").strip()]
    fonts = (child(run, W.rPr, W.rFonts) for run in written)
    if role is Role.CODE or not all(font is not None and FIXED_PITCH.search(font.get(W.ascii, "")) for font in fonts):
        return False
    text = "".join(run.findtext(W.t, "") for run in runs).strip()
    is_sentence = text[:1].isupper() and text.endswith(".")
    return (role is Role.HEADING or is_sentence) and not SIGN_OF_CODE.search(text)


def _drop_overall_emphasis(runs: list[Element], mark: Element | None) -> None:
    """Bold, or "not bold", on the whole of a heading is the draft's look. On one word of it, it is emphasis."""
    written = [child(run, W.rPr) for run in runs if (run.findtext(W.t) or "").strip()]
    if written and all(child(properties, W.rPrChange) is None for properties in written):
        for tags in ((W.b, W.bCs), (W.i, W.iCs)):
            if {switch(properties, tags[0]) for properties in written} in ({True}, {False}):
                for properties in (*written, mark):
                    discard(properties, *tags)


def let_rows_grow(root: Element) -> None:
    """A row of exact height would cut off text that the template makes larger."""
    for height in root.iter(W.trHeight):
        if height.get(W.hRule) == "exact" and any(text.text for text in parent_of(parent_of(height)).iter(W.t)):
            height.set(W.hRule, "atLeast")
