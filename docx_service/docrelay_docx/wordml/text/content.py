"""What one paragraph shows, and which node each character comes from."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from docrelay_docx.wordml.elements import MC, Element, M, W, child, number, switch
from docrelay_docx.wordml.styles.sheet import Styles
from docrelay_docx.wordml.text import equations
from docrelay_docx.wordml.text.appearance import PLAIN, Appearance, unusual_runs
from docrelay_docx.wordml.text.symbols import symbol

CHARACTERS = {W.tab: "\t", W.ptab: "\t", W.br: "\n", W.cr: "\n", W.noBreakHyphen: "\u2011"}
REMOVED = W.all("del moveFrom")
EQUATIONS = M.all("oMath oMathPara")
OBJECTS = W.all("drawing pict object footnoteReference endnoteReference commentReference") | {MC.AlternateContent}
# Not content, or read as paragraphs of their own.
SKIPPED = W.all("pPr sdtPr sdtEndPr smartTagPr customXmlPr p tbl rt rubyPr") | REMOVED
RUN, TEXT, RUN_PROPERTIES, FIELD_MARK = W.r, W.t, W.rPr, W.fldChar


class ZoneKind(Enum):
    FIELD = "field"
    LINK = "link"
    CONTROL = "control"
    EQUATION = "equation"


@dataclass(eq=False, slots=True)
class Zone:
    """A stretch of a paragraph's text that is more than text."""

    kind: ZoneKind
    start: int
    end: int = 0
    element: Element | None = None  # None for a field that is made of w:fldChar marks
    nodes: list[Element] = field(default_factory=list)  # such a field's marks and code, in order
    code: str = ""
    whole: bool = True  # False for a field that starts or ends in another paragraph
    in_code: bool = False


class Piece(NamedTuple):
    start: int
    text: str
    node: Element  # a w:t, an element that stands for one character, or an equation
    zones: tuple[Zone, ...]
    appearance: Appearance

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_computed(self) -> bool:
        """Whether the text is our rendering of an equation or a form field, and so cannot be edited as text."""
        return self.node.tag in EQUATIONS or self.node.tag == FIELD_MARK


class Content:
    """The text with tracked changes accepted. It describes the tree as it was when read.

    `open_fields` has an item for each field that began in an earlier paragraph: True while still in its code.
    Without `styles`, only a run's own formatting counts.
    """

    __slots__ = ("_fields", "_length", "_open", "hidden", "objects", "pieces", "text", "unusual_runs", "zones")

    def __init__(
        self,
        paragraph: Element | None,
        open_fields: Sequence[bool] = (),
        styles: Styles | None = None,
    ) -> None:
        self.pieces: list[Piece] = []
        self.objects: list[Element] = []
        self.hidden = ""
        self.unusual_runs = {} if paragraph is None else unusual_runs(paragraph, styles)
        self._length = 0
        self._fields = [Zone(ZoneKind.FIELD, 0, whole=False, in_code=in_code) for in_code in open_fields]
        self._open = tuple(self._fields)
        self.zones = list(self._fields)
        if paragraph is not None:
            self._read(paragraph)
        for zone in self._fields:
            zone.end, zone.whole = self._length, False
        self.text = "".join([piece.text for piece in self.pieces])

    def pieces_in(self, start: int, end: int) -> list[Piece]:
        first = bisect_right(self.pieces, start, key=lambda piece: piece.end)
        return self.pieces[first : bisect_left(self.pieces, end, key=lambda piece: piece.start)]

    def _read(self, container: Element) -> None:
        for element in container:
            tag = element.tag
            if tag == RUN:
                self._read_run(element, self.unusual_runs.get(element, PLAIN))
            elif tag in SKIPPED:
                continue
            elif tag in EQUATIONS:
                zone = self._begin(ZoneKind.EQUATION, element)
                self._add(equations.linear(element), element)
                self._end(zone)
            elif tag in ZONE_KINDS:
                zone = self._begin(ZONE_KINDS[tag], element)
                self._add_code(zone, element.get(W.instr, ""))
                self._read(element)
                self._end(zone)
            elif tag == MC.AlternateContent:
                if (branch := shown_branch(element)) is not None:
                    self._read(branch)
            elif len(element):
                self._read(element)

    def _read_run(self, run: Element, appearance: Appearance) -> None:
        for node in run:
            tag = node.tag
            if tag == RUN_PROPERTIES:
                continue
            if tag == FIELD_MARK:
                self._read_field_mark(node)
            elif self._fields and any(zone.in_code for zone in self._fields):
                self._read_code(node)
            elif tag != TEXT:
                self._read_other_than_text(node, appearance)
            elif text := node.text:
                shown = text.replace("\n", " ").replace("\r", " ")  # as Word shows a line end inside w:t
                self._add(shown, node, appearance)

    def _read_code(self, node: Element) -> None:
        in_code = [zone for zone in self._fields if zone.in_code]
        for zone in in_code:
            zone.nodes.append(node)
        if node.tag == W.instrText:
            self._add_code(in_code[-1], node.text or "")

    def _read_other_than_text(self, node: Element, appearance: Appearance) -> None:
        tag = node.tag
        if character := _character(node):
            self._add(character, node, appearance)
        elif tag == W.ruby:
            self._read(node)
        elif tag == MC.AlternateContent and (fallback := _plain_fallback(node)) is not None:
            self._add("".join(item.text or "" for item in fallback.iterchildren(TEXT)), node, appearance)
        elif tag in OBJECTS:
            self.objects.append(node)

    def _read_field_mark(self, mark: Element) -> None:
        kind = mark.get(W.fldCharType)
        if kind == "begin":
            self._fields.append(self._begin(ZoneKind.FIELD))
            if not any(zone.in_code for zone in self._fields):
                self._add(_check_box(mark), mark)
            self._fields[-1].in_code = True
        for zone in self._fields:
            if zone.in_code or zone is self._fields[-1]:
                zone.nodes.append(mark)
        if self._fields and kind == "separate":
            self._fields[-1].in_code = False
        elif self._fields and kind == "end":
            self._end(self._fields.pop())

    def _add(self, text: str, node: Element, appearance: Appearance = PLAIN) -> None:
        if appearance is not PLAIN:
            text = appearance.read(text, in_own_font=node.tag != TEXT)
        if appearance.hidden:
            self.hidden += text
        elif text:
            self.pieces.append(Piece(self._length, text, node, self._open, appearance))
            self._length += len(text)

    @staticmethod
    def _add_code(zone: Zone, code: str) -> None:
        zone.code += code
        if zone.code.lstrip().upper().startswith("HYPERLINK"):
            zone.kind = ZoneKind.LINK

    def _begin(self, kind: ZoneKind, element: Element | None = None) -> Zone:
        zone = Zone(kind, self._length, element=element)
        self.zones.append(zone)
        self._open += (zone,)
        return zone

    def _end(self, zone: Zone) -> None:
        zone.end = self._length
        self._open = tuple(other for other in self._open if other is not zone)


ZONE_KINDS: dict[object, ZoneKind] = {W.hyperlink: ZoneKind.LINK, W.fldSimple: ZoneKind.FIELD, W.sdt: ZoneKind.CONTROL}


def shown_branch(alternatives: Element) -> Element | None:
    """The branch of an mc:AlternateContent to read: the first, unless only a later one has text."""
    branches = list(alternatives.iterchildren(MC.Choice, MC.Fallback))
    with_text = (branch for branch in branches if next(branch.iter(W.p, TEXT, M.t), None) is not None)
    return next(with_text, branches[0] if branches else None)


def _plain_fallback(alternatives: Element) -> Element | None:
    """Word stores an emoji as a symbol of its own, with the plain character as the fallback."""
    fallback = child(alternatives, MC.Fallback)
    return fallback if child(fallback, TEXT) is not None else None


def _character(node: Element) -> str | None:
    if node.tag != W.sym:
        return CHARACTERS.get(str(node.tag))
    try:
        return symbol(node.get(W.font, ""), int(node.get(W.char, ""), 16))
    except ValueError:
        return "\ufffd"


def _check_box(mark: Element) -> str:
    """Word draws an old-style check box from the field's data, not from a result."""
    if (box := child(mark, W.ffData, W.checkBox)) is None:
        return ""
    checked = switch(box, W.checked)
    if checked is None:
        checked = switch(box, W.default)
    return "☒" if checked else "☐"


def drop_down_choice(options: Element) -> str:
    """The entry that an old-style drop-down (w:ddList) shows. It is data of the field, not text of the paragraph."""
    chosen = number(options, W.result)
    if chosen is None:
        chosen = number(options, W.default) or 0
    entries = [entry.get(W.val, "") for entry in options.iterchildren(W.listEntry)]
    return entries[chosen] if 0 <= chosen < len(entries) else ""
