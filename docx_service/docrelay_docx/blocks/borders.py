"""The lines around paragraphs, tables and cells, the room inside cells, and tab stops."""

import re
from collections.abc import Iterable

from docrelay.v1.docx_blocks_pb2 import Border, Padding, TabStop
from docrelay_docx.blocks import values
from docrelay_docx.building.properties import Attributes, put_sides, tab_stop
from docrelay_docx.wordml.dialects import USUAL_SIDES
from docrelay_docx.wordml.elements import Element, W, local_name
from docrelay_docx.wordml.measures import measure, twips

OUTER = ("top", "left", "bottom", "right")
SIDES = {
    W.pBdr: (*OUTER, "between", "bar"),
    W.tblBorders: (*OUTER, "insideH", "insideV"),
    W.tcBorders: (*OUTER, "insideH", "insideV", "tl2br", "tr2bl"),
}
LINE_STYLES = re.findall(
    r"\w+",
    """single nil thick double dotted dashed dotDash dotDotDash triple thinThickSmallGap thickThinSmallGap
    thinThickThinSmallGap thinThickMediumGap thickThinMediumGap thinThickThinMediumGap thinThickLargeGap
    thickThinLargeGap thinThickThinLargeGap wave doubleWave dashSmallGap dashDotStroked threeDEmboss threeDEngrave
    outset inset""",
)
EIGHTHS = 8  # a line's width is stored in eighths of a point
THINNEST_PT, USUAL_PT, THICKEST_PT = 0.25, 0.5, 12
WIDEST_GAP_PT = 31
TAB_KINDS = ("left", "center", "right", "decimal", "bar")
LEADERS = ("dot", "hyphen", "underscore", "heavy", "middleDot")


def read(holder: Element) -> list[Border] | None:
    found = []
    for line in holder.iterchildren("*"):
        side, style = USUAL_SIDES.get(local_name(line), local_name(line)), line.get(W.val, "")
        if side in SIDES[str(holder.tag)] and style in ("nil", "none"):
            found.append(Border(side=side, style="nil"))
        elif side in SIDES[str(holder.tag)]:
            border = Border(
                side=side,
                style=style if style in LINE_STYLES[1:] else "",
                width_pt=max(THINNEST_PT, min(THICKEST_PT, (measure(line.get(W.sz), EIGHTHS) or 0) / EIGHTHS)),
                color=values.stored_colour(line.get(W.color)),
                space_pt=max(0, min(WIDEST_GAP_PT, measure(line.get(W.space), 1) or 0)),
            )
            found.append(border)
    return found or None


def write(properties: Element, tag: str, given: Iterable[Border] | None) -> None:
    lines = {}
    for position, border in enumerate(given or ()):
        with values.at(f".borders[{position}]"):
            lines[values.one_of(border.side, SIDES[tag], "side")] = _line(border)
    put_sides(properties, tag, {side: lines[side] for side in SIDES[tag] if side in lines})


def _line(border: Border) -> Attributes:
    if (style := values.one_of(border.style or "single", LINE_STYLES, "style")) == "nil":
        return {"val": style}
    width = border.width_pt if border.HasField("width_pt") else USUAL_PT
    return {
        "val": style,
        "sz": round(values.in_range(width, THINNEST_PT, THICKEST_PT, "width_pt") * EIGHTHS),
        "space": values.in_range(border.space_pt, 0, WIDEST_GAP_PT, "space_pt"),
        "color": values.colour(border.color, "color") if border.HasField("color") else "auto",
    }


def read_padding(holder: Element) -> Padding | None:
    sizes = {USUAL_SIDES.get(local_name(side), local_name(side)): twips(side, "w") for side in holder.iterchildren("*")}
    found = {f"{side}_cm": values.to_cm(max(0, size)) for side in OUTER if (size := sizes.get(side)) is not None}
    return Padding(**found) if found else None


def write_padding(properties: Element, tag: str, padding: Padding) -> None:
    given = {field.name: size for field, size in padding.ListFields()}
    margins = {}
    for side in OUTER:
        if (key := f"{side}_cm") in given:
            margins[side] = {"w": values.to_twips(given[key], f"padding.{key}", 0), "type": "dxa"}
    put_sides(properties, tag, margins)


def read_tab(stop: Element) -> TabStop:
    kind, leader = USUAL_SIDES.get(stop.get(W.val, ""), stop.get(W.val)), stop.get(W.leader)
    return TabStop(
        position_cm=values.to_cm(twips(stop, "pos") or 0),
        alignment=kind if kind in TAB_KINDS[1:] else "",
        leader=leader if leader in LEADERS else "",
    )


def new_tab(stop: TabStop, width: int) -> Element:
    """Text at a right-aligned stop beyond the margin would be cut off, so that one moves in."""
    leader = values.one_of(stop.leader, LEADERS, "leader") if stop.leader else ""
    kind = values.one_of(stop.alignment or "left", TAB_KINDS, "alignment")
    position = values.to_twips(stop.position_cm, "position_cm")
    return tab_stop(kind, min(position, width) if kind == "right" else position, leader)
