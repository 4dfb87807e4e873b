"""Draws a field's value, since most viewers show only a stored drawing."""

import re
from enum import IntEnum

from pikepdf import Dictionary, Name, Object, Pdf, Stream

from docrelay_pdf.writing.drawing import numbers
from docrelay_pdf.writing.forms.fields import Field, Flag, Kind
from docrelay_pdf.writing.forms.values import state_of
from docrelay_pdf.writing.forms.widgets import Lettering, Widget, circle
from docrelay_pdf.writing.objects import dictionary
from docrelay_pdf.writing.typesetting import boxes
from docrelay_pdf.writing.typesetting.boxes import Laid, Room
from docrelay_pdf.writing.typesetting.showing import TextContent
from docrelay_pdf.writing.typesetting.typesetter import Typesetter

USUAL_SIZE, PADDING = 12.0, 2.0  # in points
CHOSEN_ROW = b"0.6 0.76 0.85 rg"
# In the side of the widget's square, from its centre.
TICK = ((-0.28, 0), (-0.08, -0.24), (0.3, 0.26))
TICK_WIDTH, DOT_RADIUS = 0.12, 0.22
MARKS_THE_PAGE = re.compile(rb"(?:T[jJ]|Do|(?<![\w/])[fFSsBb]\*?)(?!\w)")
USED_FONT = re.compile(rb"(/[\w.+-]+)\s+\S+\s+Tf")


class Fit(IntEnum):
    FITS = 0
    MADE_SMALLER = 1
    CUT_OFF = 2


def draw(pdf: Pdf, typesetter: Typesetter, field: Field) -> Fit:
    """A button keeps the drawings that it has, if they show anything."""
    fit = Fit.FITS
    for annotation in field.widgets:
        if field.kind in (Kind.CHECKBOX, Kind.RADIO):
            _draw_button(pdf, field, annotation)
        elif field.kind in (Kind.TEXT, Kind.CHOICE):
            fit = max(fit, _draw_text(pdf, typesetter, field, annotation))
    return fit


def shows_something(appearance: Object | None) -> bool:
    if not isinstance(appearance, Stream):
        return False
    content = appearance.read_bytes()
    fonts = dictionary(dictionary(appearance, Name.Resources), Name.Font)
    has_its_fonts = all(name.decode() in fonts for name in USED_FONT.findall(content))
    return has_its_fonts and bool(MARKS_THE_PAGE.search(content))


def _draw_button(pdf: Pdf, field: Field, annotation: Object) -> None:
    state = state_of(field, annotation)
    if Name.AS not in annotation:
        annotation.AS = state if field.node.get(Name.V) == state else Name.Off
    if shows_something(dictionary(dictionary(annotation, Name.AP), Name.N).get(state)):
        return
    widget = Widget(pdf, annotation)
    frame = widget.frame(is_round=field.kind is Kind.RADIO)
    x, y, side = widget.width / 2, widget.height / 2, min(widget.width, widget.height)
    if field.kind is Kind.RADIO:
        mark = b"%s f" % circle(x, y, DOT_RADIUS * side)
    else:
        points = [numbers(x + across * side, y + up * side) for across, up in TICK]
        mark = b"%s w %s m %s l %s l S" % (numbers(TICK_WIDTH * side), *points)
    colour = widget.lettering().colour
    states = Dictionary(Off=widget.appearance(frame))
    states[state] = widget.appearance(b"%s%s %s %s" % (frame, colour, colour.upper(), mark))
    annotation.AP = Dictionary(N=states)


def _draw_text(pdf: Pdf, typesetter: Typesetter, field: Field, annotation: Object) -> Fit:
    widget = Widget(pdf, annotation)
    if min(widget.width, widget.height) <= 2 * widget.border:  # such a field only carries its value
        return Fit.FITS
    lettering = widget.lettering()
    size = min(lettering.size or USUAL_SIZE, (widget.height - 2 * widget.border) / (boxes.ASCENT + boxes.DESCENT))
    backdrop = b""
    if field.kind is Kind.CHOICE and not field.has(Flag.COMBO):
        laid, backdrop = _list_box(typesetter, field, widget, lettering, size)
    else:
        laid = _value(typesetter, field, widget, lettering, size)
    frame = widget.frame(cells=field.most_letters if _is_comb(field) else 1)
    content = b"%s/Tx BMC q\n%s%s\n%s\nQ EMC" % (frame, backdrop, lettering.colour, laid.content.operators())
    annotation.AP = Dictionary(N=widget.appearance(content, laid.content.resources()))
    if not laid.fits:
        return Fit.CUT_OFF
    return Fit.MADE_SMALLER if lettering.size and laid.size < size else Fit.FITS


def _is_comb(field: Field) -> bool:
    return field.kind is Kind.TEXT and field.has(Flag.COMB) and field.most_letters > 0


def _value(typesetter: Typesetter, field: Field, widget: Widget, lettering: Lettering, size: float) -> Laid:
    shown = {option.stored: option.shown for option in reversed(field.options)}
    text = boxes.drawable(", ".join(shown.get(value, value) for value in field.values))
    if not text:
        return Laid(TextContent(), size, True)
    if field.kind is Kind.TEXT and field.has(Flag.PASSWORD):
        text = "*" * len(text)
    setting = typesetter.setting(text, lettering.font)
    whole = Room(0, 0, widget.width, widget.height)
    inset = min(widget.border + PADDING, widget.width / 4)
    room = Room(inset, widget.border, widget.width - 2 * inset, widget.height - 2 * widget.border)
    has_room_for_lines = room.height >= 2 * boxes.LINE_HEIGHT * boxes.SMALLEST_SIZE
    one_line = text.replace("\n", " ")
    if field.kind is Kind.TEXT and field.has(Flag.MULTILINE) and has_room_for_lines:
        return boxes.wrapped(setting, text, room, size, lettering.align)
    if _is_comb(field) and len(text) <= field.most_letters:
        return boxes.in_cells(setting, one_line, whole, size, lettering.align, field.most_letters)
    return boxes.on_one_line(setting, one_line, room, size, lettering.align)


def _list_box(
    typesetter: Typesetter, field: Field, widget: Widget, lettering: Lettering, size: float
) -> tuple[Laid, bytes]:
    """Its rows, scrolled to the first chosen one, and the shading of the chosen ones."""
    options = field.options
    values = field.values
    chosen = [position for position, option in enumerate(options) if option.stored in values]
    row_height = size * boxes.LINE_HEIGHT
    rows = max(int((widget.height - 2 * widget.border) / row_height), 1)
    first = min(chosen[0], max(len(options) - rows, 0)) if chosen and chosen[-1] >= rows else 0
    if first or Name.TI in field.node:
        field.node.TI = first
    content = TextContent()
    shading = b""
    for row, option in enumerate(options[first : first + rows]):
        bottom = widget.height - widget.border - row_height * (row + 1)
        if first + row in chosen:
            edges = numbers(widget.border, bottom, widget.width - 2 * widget.border, row_height)
            shading += b"%s %s re f\n" % (CHOSEN_ROW, edges)
        text = boxes.drawable(option.shown).replace("\n", " ")
        line = typesetter.setting(text, lettering.font).line(text)
        content.show(line, size, widget.border + PADDING, bottom + boxes.DESCENT * size)
    return Laid(content, size, not chosen or chosen[-1] < first + rows), shading
