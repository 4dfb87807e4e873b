"""How a widget says that it wants to look: its size, turn, border, font and colour."""

import re
from typing import NamedTuple

from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream

from docrelay_pdf.writing.drawing import new_form, numbers
from docrelay_pdf.writing.objects import decimals, dictionary, edges_of, inherited, text_of
from docrelay_pdf.writing.typesetting.boxes import Align

NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)"
FONT = re.compile(rf"(/[^\s/]+)\s+({NUMBER})\s+Tf")
COLOUR = re.compile(rf"(?:{NUMBER}\s+){{4}}k\b|(?:{NUMBER}\s+){{3}}rg\b|{NUMBER}\s+g\b")
FILL_OPERATORS = {1: b"g", 3: b"rg", 4: b"k"}  # by the number of a colour's parts
TURNS = {90: (0, 1, -1, 0), 180: (-1, 0, 0, -1), 270: (0, -1, 1, 0)}
ARC = 0.5523  # how far, in radii, the handles of a quarter circle reach


class Lettering(NamedTuple):
    font: Object | None
    size: float  # 0 for whatever fits
    colour: bytes  # the operator that sets it
    align: Align


class Widget:
    """Lengths are in the frame in which its text is upright."""

    def __init__(self, pdf: Pdf, annotation: Object) -> None:
        self._pdf = pdf
        self._annotation = annotation
        self._looks = dictionary(annotation, Name.MK)
        self._form = dictionary(pdf.Root, Name.AcroForm)
        turn = self._looks.get(Name.R)
        self._turn = turn % 360 if isinstance(turn, int) else 0
        left, bottom, right, top = edges_of(annotation, Name.Rect)
        self.width, self.height = right - left, top - bottom
        if self._turn in (90, 270):
            self.width, self.height = self.height, self.width
        stated = dictionary(annotation, Name.BS).get(Name.W, 1)
        self.border = float(stated) if self._colour(Name.BC) else 0.0

    def lettering(self) -> Lettering:
        default = text_of(self._setting(Name.DA))
        name, size = (FONT.findall(default) or [("/", "0")])[-1]
        colour = (COLOUR.findall(default) or ["0 g"])[-1]
        align = self._setting(Name.Q)
        return Lettering(self._font(name), abs(float(size)), colour.encode(), Align(align if align in (1, 2) else 0))

    def _setting(self, key: Name) -> object:
        own = inherited(self._annotation, key)
        return self._form.get(key) if own is None else own

    def _font(self, name: str) -> Object | None:
        for owner in (self._annotation, self._form):
            fonts = dict(dictionary(dictionary(owner, Name.DR), Name.Font).items())
            if isinstance(fonts.get(name), Dictionary):
                return fonts[name]
        return None

    def frame(self, *, is_round: bool = False, cells: int = 1) -> bytes:
        """Its background and border."""
        inset = self.border / 2
        outline = b"%s re" % numbers(inset, inset, self.width - self.border, self.height - self.border)
        if is_round:
            outline = circle(self.width / 2, self.height / 2, min(self.width, self.height) / 2 - inset)
        content = b"q\n"
        if background := self._colour(Name.BG):
            content += b"%s %s f\n" % (background, outline)
        if self.border:
            style = dictionary(self._annotation, Name.BS).get(Name.S)
            if style == Name.U:
                outline = b"0 %s m %s l" % (numbers(inset), numbers(self.width, inset))
            for cell in range(1, cells):
                x = self.width * cell / cells
                outline += b" %s m %s l" % (numbers(x, 0), numbers(x, self.height))
            dashes = b"[3] 0 d" if style == Name.D else b""
            content += b"%s %s w %s %s S\n" % (self._colour(Name.BC).upper(), numbers(self.border), dashes, outline)
        return content + b"Q\n"

    def _colour(self, key: Name) -> bytes:
        parts = decimals(self._looks, key)
        return b"%s %s" % (numbers(*parts), FILL_OPERATORS[len(parts)]) if len(parts) in FILL_OPERATORS else b""

    def appearance(self, content: bytes, resources: Object | None = None) -> Stream:
        form = new_form(self._pdf, content, (0, 0, self.width, self.height), resources)
        if self._turn in TURNS:
            form.Matrix = Array([*TURNS[self._turn], 0, 0])
        return form


def circle(x: float, y: float, radius: float) -> bytes:
    path = b"%s m" % numbers(x + radius, y)
    across, up = radius, 0.0
    for _ in range(4):
        first = (x + across - up * ARC, y + up + across * ARC)
        across, up = -up, across
        second = (x + across + up * ARC, y + up - across * ARC)
        path += b" %s c" % numbers(*first, *second, x + across, y + up)
    return path
