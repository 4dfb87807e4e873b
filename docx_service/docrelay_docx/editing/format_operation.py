"""format."""

import re
from dataclasses import dataclass
from functools import partial

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.editing import matching, splices
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.tracker import changing
from docrelay_docx.wordml.content import EQUATIONS
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import (
    Element,
    W,
    child,
    discard,
    duplicate,
    ensure,
    new,
    parent_of,
    put,
    switch,
    value,
)
from docrelay_docx.wordml.revisions import shape
from docrelay_docx.wordml.strict_values import STRICT_SIDES

Span = tuple[int, int]
COLOR = re.compile(r"#?([0-9A-Fa-f]{6})")
# Scripts such as Arabic have switches of their own.
SWITCHES = {"bold": (W.b, W.bCs), "italic": (W.i, W.iCs)}
ALIGNMENTS: dict[object, str] = {
    pb.PARAGRAPH_ALIGNMENT_LEFT: "left",
    pb.PARAGRAPH_ALIGNMENT_CENTER: "center",
    pb.PARAGRAPH_ALIGNMENT_RIGHT: "right",
    pb.PARAGRAPH_ALIGNMENT_JUSTIFY: "both",
}
MIRRORED = {"left": "right", "right": "left"}


@dataclass(frozen=True)
class _Request:
    settings: dict[str, object]  # those that were given, by name
    spans: list[Span]  # empty for the whole paragraph
    style_id: str | None
    color: str | None

    @property
    def formats_text(self) -> bool:
        asked = self.settings.keys() & {"bold", "italic", "underline", "color"}
        return bool(asked or (self.spans and self.style_id))


def format_text(batch: Batch, edit: pb.Format, result: pb.OperationResult) -> None:
    paragraph = batch.document.paragraph(edit.index)
    settings = {field.name: given for field, given in edit.ListFields() if field.name not in ("index", "find")}
    if not settings:
        raise invalid("Give at least one of style, bold, italic, underline, color and alignment.")
    if batch.plans[paragraph].deleted or batch.goes_with_another(paragraph):
        raise invalid(f"Another operation deletes paragraph {edit.index}. Keep one of the two.")
    if paragraph.setting.removed:
        raise DocrelayError(
            Code.UNSUPPORTED_EDIT, f"The deletion of paragraph {edit.index} is pending. Reject it first."
        )
    spans = matching.spans_in(paragraph, edit.find) if edit.HasField("find") else []
    for name, given in settings.items():
        phrase = f"{edit.find!r} in " if spans and name != "alignment" else ""
        batch.claim(f"the {name} setting of {phrase}paragraph {edit.index}", given)
    request = _Request(settings, spans, _style_id(batch, edit), _color(edit))
    batch.prepare(paragraph, partial(_format, batch, request))
    result.count = len(spans) or 1
    result.changes.add(index=edit.index, before=paragraph.text, after=paragraph.text)


def _style_id(batch: Batch, edit: pb.Format) -> str | None:
    styles = batch.document.styles
    if not edit.HasField("style"):
        return None
    if not edit.HasField("find"):
        return styles.resolve(edit.style)
    if not styles.find(edit.style, "character") and (paragraph_style := styles.find(edit.style)):
        if (linked := value(styles.by_id[paragraph_style], W.link)) in styles.by_id:
            return linked
        raise invalid(f"{edit.style!r} is a paragraph style. Leave find out, or name a character style.")
    return styles.resolve(edit.style, "character")


def _color(edit: pb.Format) -> str | None:
    if not edit.HasField("color") or edit.color == "auto":
        return edit.color or None
    if not (digits := COLOR.fullmatch(edit.color)):
        raise invalid(f"color must be six hex digits, such as C00000, or auto; got {edit.color[:20]!r}.")
    return digits[1].upper()


def _format(batch: Batch, request: _Request, paragraph: Paragraph) -> None:
    element = paragraph.element
    with changing(batch.tracker, element, W.pPr) as properties:
        if request.style_id and not request.spans and request.style_id != paragraph.style_id:
            _set(properties, new(W.pStyle, val=request.style_id))
        if side := ALIGNMENTS.get(request.settings.get("alignment")):
            _set(properties, new(W.jc, val=_alignment(paragraph, side)))
    if not request.formats_text:
        return
    content = paragraph.read()
    for start, end in reversed(request.spans or [(0, len(content.text))]):
        for piece in content.pieces_in(start, end):
            if piece.node.tag in EQUATIONS:
                batch.warn("EQUATION_NOT_FORMATTED", "Its equation keeps its own formatting.", paragraph.index)
                continue
            run = parent_of(piece.node)
            if request.spans and _would_change(request, paragraph, run):
                run = splices.own_run(piece, start, end)
            with changing(batch.tracker, run, W.rPr) as properties:
                _format_run(request, paragraph, properties)
    if not request.spans:  # the list number, and what is typed at the end, follow the paragraph mark
        with changing(batch.tracker, element, W.pPr, W.rPr) as properties:
            _format_run(request, paragraph, properties)


def _would_change(request: _Request, paragraph: Paragraph, run: Element) -> bool:
    trial = ensure(duplicate(run), W.rPr)
    before = shape(trial)
    _format_run(request, paragraph, trial)
    return shape(trial) != before


def _alignment(paragraph: Paragraph, side: str) -> str:
    """In a right-to-left paragraph, Word reads left as right."""
    styles = paragraph.document.styles
    own = switch(paragraph.element, W.pPr, W.bidi)
    if switch(styles.inherited(paragraph.style_id, W.pPr, W.bidi)) if own is None else own:
        side = MIRRORED.get(side, side)
    return STRICT_SIDES.get(side, side) if paragraph.document.package.is_strict else side


def _format_run(request: _Request, paragraph: Paragraph, properties: Element) -> None:
    if request.spans and request.style_id:
        _set(properties, new(W.rStyle, val=request.style_id))
    for name, tags in SWITCHES.items():
        wanted = request.settings.get(name)
        is_so_already = wanted and switch(properties, tags[0]) and not switch(properties, W.rtl)
        for tag in () if wanted is None or is_so_already else tags:
            _switch(paragraph, properties, new(tag) if wanted else None, new(tag, val=0))
    wanted = request.settings.get("underline")
    if wanted is not None and not (wanted and value(properties, W.u) not in (None, "none")):
        _switch(paragraph, properties, new(W.u, val="single") if wanted else None, new(W.u, val="none"))
    if request.color:
        _set(properties, new(W.color, val=request.color))


def _switch(paragraph: Paragraph, properties: Element, on: Element | None, off: Element) -> None:
    """Off is said outright only where a style might turn the thing on."""
    styles, tag = paragraph.document.styles, str(off.tag)
    part = paragraph.document.part("styles")
    givers = [
        child(part.root if part else None, W.docDefaults, W.rPrDefault, W.rPr, tag),
        *(styles.inherited(style_id, W.rPr, tag) for style_id in (paragraph.style_id, value(properties, W.rStyle))),
        *(child(table, W.tblPr, W.tblStyle) for table in paragraph.element.iterancestors(W.tbl)),
    ]
    if on is not None or any(giver is not None for giver in givers):
        _set(properties, off if on is None else on)
    else:
        discard(properties, tag)


def _set(properties: Element, item: Element) -> None:
    if (present := child(properties, str(item.tag))) is None or shape(present) != shape(item):
        put(properties, item)
