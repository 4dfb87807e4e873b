"""format."""

import re
from dataclasses import asdict
from functools import partial
from typing import Any

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.building.paragraphs import new_paragraph
from docrelay_docx.building.properties import put_property
from docrelay_docx.building.runs import writable
from docrelay_docx.building.styles.adding import ensure_style
from docrelay_docx.editing import matching
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.paragraphs import list_levels, paragraph_format, ranges, text_format
from docrelay_docx.editing.paragraphs.list_levels import Item
from docrelay_docx.editing.paragraphs.paragraph_format import ParagraphFormat
from docrelay_docx.editing.paragraphs.text_format import TextFormat
from docrelay_docx.editing.text import looks
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import W, value
from docrelay_docx.wordml.lists.definitions import LEVELS, ListDefinitions, ListPosition
from docrelay_docx.wordml.measures import TWIPS_PER_POINT
from docrelay_runtime.search.finding import Span
from docrelay_runtime.warnings import shortened

COLOR = re.compile(r"#?([0-9A-Fa-f]{6})")
ALIGNMENTS: dict[object, str] = {
    pb.PARAGRAPH_ALIGNMENT_LEFT: "left",
    pb.PARAGRAPH_ALIGNMENT_CENTER: "center",
    pb.PARAGRAPH_ALIGNMENT_RIGHT: "right",
    pb.PARAGRAPH_ALIGNMENT_JUSTIFY: "both",
}
# Word's own limits, and the only highlights that it has.
MOST_SIZE_POINTS = 1638
MOST_SPACE_POINTS = 1584
MOST_FONT_CHARS = 31
HIGHLIGHTS = (
    *("yellow", "green", "cyan", "magenta", "blue", "red", "black", "white", "lightGray", "darkGray"),
    *("darkYellow", "darkGreen", "darkCyan", "darkMagenta", "darkBlue", "darkRed", "none"),
)


def format_text(batch: Batch, edit: pb.Format, result: pb.OperationResult) -> None:
    chosen = _chosen(batch, edit)
    style_id = _style_id(batch, edit)
    of_text = _text_format(edit, style_id if edit.HasField("find") else None)
    of_paragraph = _paragraph_format(edit, None if edit.HasField("find") else style_id)
    text_settings, paragraph_settings = _settings(of_text), _settings(of_paragraph)
    if edit.HasField("list_level"):
        paragraph_settings["list_level"] = edit.list_level
    if not (text_settings or paragraph_settings or edit.restart):
        raise invalid("Give at least one setting, such as style, bold, size_pt or list_level.")
    items = _list_items(batch, edit, list(chosen), of_paragraph.style)
    for paragraph, spans in chosen.items():
        subject = f"paragraph {paragraph.index}"
        _claim(batch, subject, paragraph_settings)
        _claim(batch, f"{edit.find!r} in {subject}" if spans else subject, text_settings)
        if of_paragraph.style:
            batch.prepare(paragraph, partial(text_format.keep_symbol_fonts, batch.tracker, of_paragraph.style))
        batch.prepare(paragraph, partial(paragraph_format.apply, batch.tracker, of_paragraph, items.get(paragraph)))
        if text_settings:
            warnings = batch.warnings_about(paragraph.index)
            batch.prepare(paragraph, partial(text_format.apply, batch.tracker, of_text, spans, warnings))
        result.count += len(spans) or 1
        result.changes.add(index=paragraph.index, before=paragraph.text, after=paragraph.text)


def _chosen(batch: Batch, edit: pb.Format) -> dict[Paragraph, list[Span]]:
    """Each with the matches of `find` in it, or none for all of it. A range passes by what is being deleted."""
    asked = ranges.paragraphs_between(batch.document, edit.index, _given(edit, "through"))
    kept = [paragraph for paragraph in asked if not batch.is_deleted(paragraph)]
    if not kept:
        raise invalid(f"Another operation deletes paragraph {edit.index}. Keep one of the two.")
    kept = [paragraph for paragraph in kept if not paragraph.surroundings.removed]
    if not kept:
        message = f"The deletion of paragraph {edit.index} is pending. Reject it first."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message)
    if not edit.HasField("find"):
        return {paragraph: [] for paragraph in kept}
    matched = [paragraph for paragraph in kept if not edit.find or matching.occurrences(edit.find, paragraph.text)]
    if not matched:
        raise matching.not_found(edit.find, kept)
    return {paragraph: matching.spans_in(paragraph, edit.find) for paragraph in matched}


def _given(edit: pb.Format, name: Any) -> Any:
    return getattr(edit, name) if edit.HasField(name) else None


def _settings(wanted: TextFormat | ParagraphFormat) -> dict[str, object]:
    return {name: setting for name, setting in asdict(wanted).items() if setting is not None}


def _claim(batch: Batch, subject: str, settings: dict[str, object]) -> None:
    """Refuses two operations that set one thing differently."""
    for name, setting in settings.items():
        batch.claim(f"the {name} setting of {subject}", setting)


def _text_format(edit: pb.Format, style_id: str | None) -> TextFormat:
    return TextFormat(
        style=style_id,
        bold=_given(edit, "bold"),
        italic=_given(edit, "italic"),
        underline=_given(edit, "underline"),
        color=_color(edit),
        font=_font(edit),
        size=_half_points(edit),
        highlight=_highlight(edit),
    )


def _paragraph_format(edit: pb.Format, style_id: str | None) -> ParagraphFormat:
    return ParagraphFormat(
        style=style_id,
        alignment=ALIGNMENTS.get(edit.alignment),
        space_before=_space(edit, "space_before_pt"),
        space_after=_space(edit, "space_after_pt"),
        keep_with_next=_given(edit, "keep_with_next"),
    )


def _style_id(batch: Batch, edit: pb.Format) -> str | None:
    styles = batch.document.styles
    if not edit.HasField("style"):
        return None
    if not edit.HasField("find"):
        return ensure_style(batch.document, edit.style)
    if not styles.find(edit.style, "character") and (paragraph_style := styles.find(edit.style)):
        if (linked := value(styles.by_id[paragraph_style], W.link)) in styles.by_id:
            return linked
        raise invalid(f"{edit.style!r} is a paragraph style. Leave find out, or name a character style.")
    return ensure_style(batch.document, edit.style, "character")


def _color(edit: pb.Format) -> str | None:
    if not edit.HasField("color") or edit.color == "auto":
        return edit.color or None
    if not (digits := COLOR.fullmatch(edit.color)):
        raise invalid(f"color must be six hex digits, such as C00000, or auto; got {shortened(edit.color)!r}.")
    return digits[1].upper()


def _font(edit: pb.Format) -> str | None:
    if not edit.HasField("font"):
        return None
    font = " ".join(writable(edit.font, "font").split())
    if not 0 < len(font) <= MOST_FONT_CHARS:
        raise invalid(f"font must be a typeface's name, of 1 to {MOST_FONT_CHARS} characters.")
    return font


def _half_points(edit: pb.Format) -> int | None:
    if not edit.HasField("size_pt"):
        return None
    if not (1 <= edit.size_pt <= MOST_SIZE_POINTS and (edit.size_pt * 2).is_integer()):
        raise invalid(f"size_pt must be from 1 to {MOST_SIZE_POINTS}, in steps of a half; got {edit.size_pt:g}.")
    return int(edit.size_pt * 2)


def _highlight(edit: pb.Format) -> str | None:
    if not edit.HasField("highlight"):
        return None
    spelled = re.sub("[ _-]", "", edit.highlight).lower().replace("grey", "gray")
    for name in HIGHLIGHTS:
        if name.lower() == spelled:
            return name
    raise invalid(f"highlight must be one of {', '.join(HIGHLIGHTS)}.")


def _space(edit: pb.Format, name: str) -> int | None:
    if (points := _given(edit, name)) is None:
        return None
    if not 0 <= points <= MOST_SPACE_POINTS:
        raise invalid(f"{name} must be from 0 to {MOST_SPACE_POINTS}; got {points:g}.")
    return round(float(points) * TWIPS_PER_POINT)


def _list_items(batch: Batch, edit: pb.Format, chosen: list[Paragraph], style_id: str | None) -> dict[Paragraph, Item]:
    """What list_level makes of each list item among them, and restart of the first."""
    if not (edit.HasField("list_level") or edit.restart):
        return {}
    if edit.HasField("list_level") and not 1 <= edit.list_level <= LEVELS:
        raise invalid(f"list_level must be from 1 to {LEVELS}; got {edit.list_level}.")
    positions = _list_positions(batch, chosen, style_id)
    items = {}
    for paragraph, position in positions.items():
        if edit.HasField("list_level") and list_levels.level_of(paragraph, position, style_id) != edit.list_level:
            items[paragraph] = list_levels.at_depth(paragraph, position, edit.list_level - 1, style_id)
    if edit.restart:
        first, position = next(iter(positions.items()))
        item = items.get(first) or Item(style_id or first.style_id, position, None)
        if item.position.is_bullet:
            raise invalid(f"Paragraph {first.index} has a bullet, and no number to restart.")
        items[first] = list_levels.restarted(batch.document, item)
        for later in list_levels.left_to_restart(first, item.position):
            batch.prepare(later, partial(list_levels.change_list, batch.tracker, item.position.list, items[first]))
    return items


def _list_positions(batch: Batch, chosen: list[Paragraph], style_id: str | None) -> dict[Paragraph, ListPosition]:
    """Of those that are list items once they have the style."""
    lists = ListDefinitions(batch.document)
    positions = {}
    for paragraph in chosen:
        trial = new_paragraph(looks.continued_properties(paragraph.element))
        if style_id:
            put_property(trial, W.pStyle, val=style_id)
        if position := lists.of_paragraph(trial):
            positions[paragraph] = position
    if not positions:
        message = f"Paragraph {chosen[0].index} is in no list; a number that was typed is only text."
        raise invalid(f"{message} Give it a style such as List Number, or a heading another heading style.")
    return positions
