"""Each formatting key of blocks and styles, with how it is read from and written to WordprocessingML.

A message has whichever of these keys it has fields for. Writing None removes the property.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from docrelay.errors import invalid
from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_docx.blocks import borders, values
from docrelay_docx.blocks.losses import Losses
from docrelay_docx.building.properties import put_property, update_property
from docrelay_docx.building.runs import writable
from docrelay_docx.wordml.alignment import mirrored
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import (
    Element,
    W,
    child,
    discard,
    ensure,
    local_name,
    number,
    switch,
    value,
)
from docrelay_docx.wordml.measures import TWIPS_PER_POINT, measure, twips
from docrelay_docx.wordml.styles.sheet import BODY_TEXT_OUTLINE
from docrelay_runtime.warning_codes import WarningCode

ThemeFonts = Mapping[str, str]
SINGLE_LINE = 240  # twips
# Word's limits.
MOST_POINTS = 1584
MOST_LINES = 132
LEAST_LINE_HEIGHT = 0.06
LARGEST_FONT_PT = 1638
LONGEST_FONT_NAME = 31
ALIGNMENTS = {
    pb.BLOCK_ALIGNMENT_LEFT: ("left", "start"),
    pb.BLOCK_ALIGNMENT_CENTER: ("center",),
    pb.BLOCK_ALIGNMENT_RIGHT: ("right", "end"),
    pb.BLOCK_ALIGNMENT_JUSTIFY: ("both", "lowKashida", "mediumKashida", "highKashida"),
    pb.BLOCK_ALIGNMENT_DISTRIBUTE: ("distribute", "thaiDistribute"),
}
HIGHLIGHTS = re.findall(
    r"\w+",
    "yellow green cyan magenta blue red black white darkBlue darkCyan darkGreen darkMagenta darkRed darkYellow "
    "darkGray lightGray none",
)
LINE_RULES = {"line_spacing": "auto", "line_spacing_exact_pt": "exact", "line_spacing_min_pt": "atLeast"}
# Properties that a reader never sees, or that are carried in another way.
UNSEEN = W.all(
    """pStyle rStyle tblStyle numPr sectPr rPr tabs lang noProof webHidden kern snapToGrid widowControl cnfStyle divId
    autoSpaceDE autoSpaceDN adjustRightInd suppressAutoHyphens suppressLineNumbers kinsoku wordWrap overflowPunct
    topLinePunct textAlignment bCs iCs szCs cs oMath ins del moveFrom moveTo pPrChange rPrChange tblPrChange tcPrChange
    trPrChange cellIns cellDel tblW tcW tblLook tblLayout tblOverlap gridSpan vMerge hMerge hideMark noWrap tblHeader
    gridBefore gridAfter wBefore wAfter trHeight cantSplit jc mirrorIndents suppressOverlap"""
)
PLAIN_NAMES = {
    "framePr": "frames and drop caps",
    "tblpPr": "floating tables' positions",
    "tblCellSpacing": "gaps between cells",
    "textDirection": "text direction",
    "spacing": "letter spacing",
    "position": "raised or lowered text",
    "w": "character scaling",
    "bdr": "borders around text",
    "dstrike": "double strikethrough",
    "tblCaption": "tables' alt text",
    "tblDescription": "tables' alt text",
    "vanish": "hidden text",
    "bidi": "right-to-left paragraphs",
    "vertAlign": "raised or lowered text",
    "shd": "shading",
    **dict.fromkeys(("textFill", "textOutline", "shadow", "reflection", "glow", "emboss", "imprint"), "text effects"),
    "u": "kinds of underline",
}


class Property(NamedTuple):
    tag: str
    read: Callable[[Element, ThemeFonts], Any]  # from the element of that tag
    write: Callable[[Element, Any, str], None]  # to the w:rPr or the like; the last argument names the key, for errors


def _simple(tag: str, read: Callable[[str], Any], spell: Callable[[Any, str], object], *counterparts: str) -> Property:
    """A property that is one w:val. `counterparts` say the same of complex scripts."""

    def write(holder: Element, given: Any, name: str) -> None:
        for each in (tag, *counterparts):
            if given is None:
                discard(holder, each)
            elif (spelling := spell(given, name)) is None:
                put_property(holder, each)
            else:
                put_property(holder, each, val=spelling)

    return Property(tag, lambda element, _: read(element.get(W.val, "")), write)


def _switch(tag: str, *counterparts: str) -> Property:
    return _simple(tag, str, lambda on, _: None if on else 0, *counterparts)._replace(
        read=lambda element, _: switch(element)
    )


def _word(tag: str, allowed: list[str]) -> Property:
    return _simple(tag, lambda word: word if word in allowed else None, lambda w, name: values.one_of(w, allowed, name))


def _set_attributes(holder: Element, tag: str, replaced: Iterable[str], **attributes: object) -> None:
    element = update_property(holder, tag, replaced, **attributes)
    if not element.attrib:
        holder.remove(element)


def _font(*scripts: str) -> Property:
    themed = {script: "cstheme" if script == "cs" else f"{script}Theme" for script in scripts}

    def read(element: Element, theme: ThemeFonts) -> str | None:
        names = (theme.get(element.get(getattr(W, themed[s]), "")) or element.get(getattr(W, s)) for s in scripts)
        return next((name[:LONGEST_FONT_NAME] for name in names if name and name.strip()), None)

    def write(holder: Element, font: str | None, name: str) -> None:
        if font is not None and not (font.strip() and len(writable(font, name)) <= LONGEST_FONT_NAME):
            raise invalid(f"{name} must be a font's name of 1 to {LONGEST_FONT_NAME} characters, or null.")
        _set_attributes(holder, W.rFonts, [*themed, *themed.values()], **dict.fromkeys(scripts if font else (), font))

    return Property(W.rFonts, read, write)


def _script(kind: str) -> Property:
    def write(holder: Element, on: bool | None, _: str) -> None:
        if on or (on is not None and child(holder, W.vertAlign) is None):
            put_property(holder, W.vertAlign, val=kind if on else "baseline")

    return Property(W.vertAlign, lambda element, _: element.get(W.val) == kind or None, write)


def _gap(side: str) -> Property:
    def read(element: Element, _: ThemeFonts) -> float | None:
        return None if (gap := twips(element, side)) is None else max(0, min(MOST_POINTS, gap / TWIPS_PER_POINT))

    def write(holder: Element, points: float | None, name: str) -> None:
        sizes = {} if points is None else {side: round(values.in_range(points, 0, MOST_POINTS, name) * TWIPS_PER_POINT)}
        _set_attributes(holder, W.spacing, (side, f"{side}Lines", f"{side}Autospacing"), **sizes)

    return Property(W.spacing, read, write)


def _line(rule: str) -> Property:
    unit, most = (SINGLE_LINE, MOST_LINES) if rule == "auto" else (TWIPS_PER_POINT, MOST_POINTS)

    def read(element: Element, _: ThemeFonts) -> float | None:
        height = twips(element, "line") if element.get(W.lineRule, "auto") == rule else None
        return max(LEAST_LINE_HEIGHT, min(most, round(height / unit, 3))) if height and height > 0 else None

    def write(holder: Element, height: float | None, name: str) -> None:
        if height is not None:
            line = round(values.in_range(height, LEAST_LINE_HEIGHT, most, name) * unit)
            _set_attributes(holder, W.spacing, (), line=line, lineRule=rule)
        elif (old := child(holder, W.spacing)) is not None and rule in ("auto", old.get(W.lineRule)):
            _set_attributes(holder, W.spacing, ("line", "lineRule"))

    return Property(W.spacing, read, write)


def _indent(*sides: str) -> Property:
    def write(holder: Element, cm: float | None, name: str) -> None:
        sizes = {} if cm is None else {sides[0]: values.to_twips(cm, name)}
        _set_attributes(holder, W.ind, [*sides, *(f"{side}Chars" for side in sides)], **sizes)

    def read(element: Element, _: ThemeFonts) -> float | None:
        size = twips(element, *sides)
        return None if size is None else values.to_cm(size)

    return Property(W.ind, read, write)


def _read_first_line(element: Element, _: ThemeFonts) -> float | None:
    hanging, first = twips(element, "hanging"), twips(element, "firstLine")
    if hanging is None and first is None:
        return None
    return values.to_cm(-hanging if hanging else first or 0)


def _write_first_line(holder: Element, cm: float | None, name: str) -> None:
    sizes = {} if cm is None else {"hanging" if cm < 0 else "firstLine": abs(values.to_twips(cm, name))}
    _set_attributes(holder, W.ind, ("hanging", "firstLine", "hangingChars", "firstLineChars"), **sizes)


def _read_size(text: str) -> float | None:
    return max(1, min(LARGEST_FONT_PT, half_points / 2)) if (half_points := measure(text, per_point=2)) else None


def _spell_size(points: float, name: str) -> int:
    return round(2 * values.in_range(points, 1, LARGEST_FONT_PT, name))


def _write_shading(holder: Element, fill: str | None, name: str) -> None:
    discard(holder, W.shd)
    if fill is not None:
        put_property(holder, W.shd, val="clear", color="auto", fill=values.colour(fill, name))


def _read_level(element: Element, _: ThemeFonts) -> int | None:
    """0 is body text."""
    if (outline := number(element)) is None:
        return None
    return outline + 1 if 0 <= outline < BODY_TEXT_OUTLINE else 0


def _spell_level(level: int, name: str) -> int:
    values.in_range(level, 0, BODY_TEXT_OUTLINE, name)
    return level - 1 if level else BODY_TEXT_OUTLINE


def _write_table_indent(holder: Element, cm: float | None, name: str) -> None:
    put_property(holder, W.tblInd, w=values.to_twips(cm or 0, name), type="dxa")


def _alignment(*allowed: int) -> Property:
    spellings = {key: words for key, words in ALIGNMENTS.items() if key in allowed}

    def spell(given: Any, name: str) -> str:
        if given not in spellings:
            raise invalid(f"{name} must be left, center or right here.")
        return spellings[given][0]

    return _simple(W.jc, lambda word: next((key for key, words in spellings.items() if word in words), None), spell)


def mirror_side(block: pb.ParagraphBlock | pb.TableBlock) -> None:
    """Turns the alignment that a right-to-left block was stored with into the side that Word shows it on."""
    if block.right_to_left and block.HasField("alignment"):
        shown = mirrored(ALIGNMENTS[block.alignment][0])
        block.alignment = next(key for key, words in ALIGNMENTS.items() if shown in words)


def _borders(tag: str) -> Property:
    return Property(
        tag, lambda element, _: borders.read(element), lambda holder, given, _: borders.write(holder, tag, given)
    )


def _padding(tag: str) -> Property:
    return Property(
        tag,
        lambda item, _: borders.read_padding(item),
        lambda holder, given, _: borders.write_padding(holder, tag, given),
    )


SHADING = Property(
    W.shd, lambda item, _: values.stored_colour(item.get(W.color if value(item) == "solid" else W.fill)), _write_shading
)
RUN = {
    "font_name": _font("ascii", "hAnsi"),
    "font_name_east_asia": _font("eastAsia"),
    "font_name_complex": _font("cs"),
    "font_size_pt": _simple(W.sz, _read_size, _spell_size, W.szCs),
    "font_color": _simple(W.color, values.stored_colour, values.colour),
    "bold": _switch(W.b, W.bCs),
    "italic": _switch(W.i, W.iCs),
    "underline": _simple(W.u, lambda kind: kind != "none" if kind else None, lambda on, _: "single" if on else "none"),
    "strike": _switch(W.strike),
    "all_caps": _switch(W.caps),
    "small_caps": _switch(W.smallCaps),
    "hidden": _switch(W.vanish),
    "superscript": _script("superscript"),
    "subscript": _script("subscript"),
    "highlight": _word(W.highlight, HIGHLIGHTS),
    "shading": SHADING,
    "right_to_left": _switch(W.rtl),
}
PARAGRAPH = {
    "alignment": _alignment(*ALIGNMENTS),
    **{name: _line(rule) for name, rule in LINE_RULES.items()},
    "space_before_pt": _gap("before"),
    "space_after_pt": _gap("after"),
    "left_indent_cm": _indent("left", "start"),
    "right_indent_cm": _indent("right", "end"),
    "first_line_indent_cm": Property(W.ind, _read_first_line, _write_first_line),
    "heading_level": _simple(W.outlineLvl, str, _spell_level)._replace(read=_read_level),
    "keep_with_next": _switch(W.keepNext),
    "keep_together": _switch(W.keepLines),
    "page_break_before": _switch(W.pageBreakBefore),
    "contextual_spacing": _switch(W.contextualSpacing),
    "right_to_left": _switch(W.bidi),
    "shading": SHADING,
    "borders": _borders(W.pBdr),
}
TABLE = {
    "alignment": _alignment(pb.BLOCK_ALIGNMENT_LEFT, pb.BLOCK_ALIGNMENT_CENTER, pb.BLOCK_ALIGNMENT_RIGHT),
    "left_indent_cm": Property(
        W.tblInd, lambda item, _: values.to_cm(twips(item, "w") or 0) or None, _write_table_indent
    ),
    "right_to_left": _switch(W.bidiVisual),
    "shading": SHADING,
    "borders": _borders(W.tblBorders),
    "padding": _padding(W.tblCellMar),
}
CELL = {
    "shading": SHADING,
    "borders": _borders(W.tcBorders),
    "padding": _padding(W.tcMar),
    "vertical_alignment": _word(W.vAlign, ["top", "center", "bottom"]),
}
BY_HOLDER = {W.rPr: RUN, W.pPr: PARAGRAPH, W.tblPr: TABLE, W.tcPr: CELL, W.trPr: {}}


@cache
def keys_of(descriptor: Any, holder: str) -> dict[str, Property]:
    """The keys of a message that are stored in a w:rPr, a w:pPr, a w:tblPr or a w:tcPr."""
    keys = {name: item for name, item in BY_HOLDER[holder].items() if name in descriptor.fields_by_name}
    if holder == W.rPr and descriptor is pb.ParagraphStyle.DESCRIPTOR:
        del keys["shading"]  # the paragraph's
    return keys


@cache
def _by_tag(descriptor: Any, holder: str) -> dict[object, list[tuple[str, Property]]]:
    found: dict[object, list[tuple[str, Property]]] = {}
    for name, item in keys_of(descriptor, holder).items():
        found.setdefault(item.tag, []).append((name, item))
    return found


def read(holder: Element | None, descriptor: Any, theme: ThemeFonts, losses: Losses | None = None) -> dict[str, Any]:
    """The values that a w:rPr or the like sets, for a kind of message. What it has no key for goes to `losses`."""
    found: dict[str, Any] = {}
    if holder is None:
        return found
    known = _by_tag(descriptor, str(holder.tag))
    for element in holder.iterchildren("*"):
        for name, item in known.get(element.tag, ()):
            if (given := item.read(element, theme)) is not None:
                found[name] = given
        if losses is not None and (element.tag == W.u or element.tag not in known) and _is_seen(element):
            name = local_name(element)
            losses.add((WarningCode.FORMATTING_NOT_CARRIED, PLAIN_NAMES.get(name, f"w:{name}")))
    return found


def _is_seen(element: Element) -> bool:
    if element.tag in UNSEEN or local_name(element) in ("ligatures", "cntxtAlts", "numForm", "numSpacing"):
        return False
    neutral = ("single", "none", None) if element.tag == W.u else ("0", "false", "off", "none", "100", "lrTb")
    return element.get(W.val) not in neutral


def given(message: Any) -> dict[str, Any]:
    """The fields that are set."""
    return {field.name: list(content) if field.is_repeated else content for field, content in message.ListFields()}


def write(owner: Element, holder: str, descriptor: Any, settings: Mapping[str, Any]) -> None:
    """Writes those of the settings that belong in the owner's `holder`, such as a w:p's w:pPr."""
    keys = keys_of(descriptor, holder)
    if names := [name for name in keys if name in settings]:
        if sum(settings.get(name) is not None for name in LINE_RULES) > 1:
            raise invalid(f"Give only one of {', '.join(LINE_RULES)}.")
        if settings.get("superscript") and settings.get("subscript"):
            raise invalid("superscript and subscript cannot both be true.")
        element = ensure(owner, holder) if owner.tag != holder else owner
        for name in names:
            keys[name].write(element, settings[name], name)
        if not len(element) and element is not owner:
            owner.remove(element)


def theme_fonts(document: Document) -> dict[str, str]:
    """The font that each of w:asciiTheme's values stands for."""
    fonts: dict[str, str] = {}
    for name, family in product(document.package.related(document.main.name, "theme"), ("major", "minor")):
        for tag, scripts in (("latin", ("Ascii", "HAnsi")), ("ea", ("EastAsia",)), ("cs", ("Bidi",))):
            font = document.package.xml(name).root.find(f".//{{*}}{family}Font/{{*}}{tag}")
            if font is not None and font.get("typeface"):
                fonts |= {family + script: font.get("typeface", "") for script in scripts}
    return fonts
