"""Formats a paragraph's text, or phrases in it."""

from dataclasses import dataclass

from docrelay_docx.building.properties import name_symbol_font, update_property
from docrelay_docx.editing.text import replacements
from docrelay_docx.editing.text.paragraph_warnings import ParagraphWarnings
from docrelay_docx.editing.tracking.tracker import Tracker, changing
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W, child, discard, duplicate, new, parent_of, put, switch, value
from docrelay_docx.wordml.review.revisions import shape
from docrelay_docx.wordml.styles.sheet import Styles
from docrelay_docx.wordml.text.appearance import indispensable_font
from docrelay_docx.wordml.text.content import EQUATIONS
from docrelay_runtime.search.finding import Span
from docrelay_runtime.warning_codes import WarningCode

# They would win over a typeface's name.
THEME_FONTS = ("asciiTheme", "hAnsiTheme", "eastAsiaTheme", "cstheme")


@dataclass(frozen=True)
class TextFormat:
    """None leaves a thing as it is."""

    style: str | None
    bold: bool | None
    italic: bool | None
    underline: bool | None
    color: str | None
    font: str | None
    size: int | None  # in half points
    highlight: str | None


@dataclass(frozen=True)
class _Context:
    """What a paragraph's runs inherit from. It is found once, since finding it passes over all of them."""

    styles: Styles
    style_id: str
    defaults: Element | None  # the document's w:rPr
    in_styled_table: bool


def apply(
    tracker: Tracker | None, wanted: TextFormat, spans: list[Span], warnings: ParagraphWarnings, paragraph: Paragraph
) -> None:
    """With no spans, all of the paragraph."""
    content, context = paragraph.read(), _context_of(paragraph)
    for start, end in reversed(spans or [(0, len(content.text))]):
        for piece in content.pieces_in(start, end):
            if piece.node.tag in EQUATIONS:
                warnings.add(WarningCode.EQUATION_NOT_FORMATTED, "Its equation keeps its own formatting.")
                continue
            run = parent_of(piece.node)
            if spans and _would_change(wanted, context, run):
                run = replacements.own_run(piece, start, end)
            with changing(tracker, run, W.rPr) as properties:
                _format_run(wanted, context, properties)
    if not spans:  # the list number, and what is typed at the end, follow the paragraph mark
        with changing(tracker, paragraph.element, W.pPr, W.rPr) as properties:
            _format_run(wanted, context, properties)


def _context_of(paragraph: Paragraph) -> _Context:
    styles_part = paragraph.document.part("styles")
    table_styles = (child(table, W.tblPr, W.tblStyle) for table in paragraph.element.iterancestors(W.tbl))
    return _Context(
        styles=paragraph.document.styles,
        style_id=paragraph.style_id,
        defaults=child(styles_part.root if styles_part else None, W.docDefaults, W.rPrDefault, W.rPr),
        in_styled_table=any(style is not None for style in table_styles),
    )


def _would_change(wanted: TextFormat, context: _Context, run: Element) -> bool:
    properties = child(run, W.rPr)
    trial = new(W.rPr) if properties is None else duplicate(properties)
    before = shape(trial)
    _format_run(wanted, context, trial)
    return shape(trial) != before


def _format_run(wanted: TextFormat, context: _Context, properties: Element) -> None:
    if wanted.style:
        _set_style(context, properties, wanted.style)
    # Scripts such as Arabic have switches of their own.
    if wanted.bold is not None:
        _switch(context, properties, wanted.bold, W.b, W.bCs)
    if wanted.italic is not None:
        _switch(context, properties, wanted.italic, W.i, W.iCs)
    if wanted.underline is False:
        _turn_off(context, properties, new(W.u, val="none"))
    elif wanted.underline and value(properties, W.u) in (None, "none"):
        _set(properties, new(W.u, val="single"))
    if wanted.color:
        _set(properties, new(W.color, val=wanted.color))
    if wanted.font:
        _set_typeface(context, properties, wanted.font)
    if wanted.size:
        for tag in (W.sz, W.szCs):
            _set(properties, new(tag, val=wanted.size))
    if wanted.highlight == "none":
        discard(properties, W.highlight)
    elif wanted.highlight:
        _set(properties, new(W.highlight, val=wanted.highlight))


def keep_symbol_fonts(tracker: Tracker | None, new_style: str, paragraph: Paragraph) -> None:
    """Before a paragraph leaves the style that gives them, since its letters would turn into others."""
    styles, old_style = paragraph.document.styles, paragraph.style_id
    pieces = (piece for piece in paragraph.read().pieces if piece.node.tag == W.t)
    for run in dict.fromkeys(parent_of(piece.node) for piece in pieces):
        font = indispensable_font(styles, old_style, child(run, W.rPr))
        if font and not indispensable_font(styles, new_style, child(run, W.rPr)):
            with changing(tracker, run, W.rPr) as properties:
                name_symbol_font(properties, font)


def _set_style(context: _Context, properties: Element, style: str) -> None:
    font = indispensable_font(context.styles, context.style_id, properties)
    _set(properties, new(W.rStyle, val=style))
    if font and not indispensable_font(context.styles, context.style_id, properties):
        name_symbol_font(properties, font)


def _set_typeface(context: _Context, properties: Element, font: str) -> None:
    """A symbol font stays, since its letters would turn into others."""
    if not indispensable_font(context.styles, context.style_id, properties):
        names = dict.fromkeys(("ascii", "hAnsi", "eastAsia", "cs"), font)
        update_property(properties, W.rFonts, THEME_FONTS, **names)


def _switch(context: _Context, properties: Element, is_on: bool, usual_tag: str, complex_script_tag: str) -> None:
    if is_on and switch(properties, usual_tag) and not switch(properties, W.rtl):
        return
    for tag in (usual_tag, complex_script_tag):
        if is_on:
            _set(properties, new(tag))
        else:
            _turn_off(context, properties, new(tag, val=0))


def _turn_off(context: _Context, properties: Element, off: Element) -> None:
    """Off is said outright only where a style might turn the thing on."""
    styles, tag = context.styles, str(off.tag)
    sources = [
        child(context.defaults, tag),
        styles.inherited(context.style_id, W.rPr, tag),
        styles.inherited(value(properties, W.rStyle), W.rPr, tag),
    ]
    if context.in_styled_table or any(source is not None for source in sources):
        _set(properties, off)
    else:
        discard(properties, tag)


def _set(properties: Element, item: Element) -> None:
    if (present := child(properties, str(item.tag))) is None or shape(present) != shape(item):
        put(properties, item)
