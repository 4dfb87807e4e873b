"""Follows a content stream, and notes where each glyph, picture and path lands."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from functools import cache
from typing import Any

from pikepdf import Array, ContentStreamInstruction, Dictionary, Matrix, Name, Object, Operator, Rectangle, Stream
from pikepdf import parse_content_stream as parse

from docrelay_pdf.engines.miner.font_codes import FontCodes
from docrelay_pdf.writing.fonts import font_codes
from docrelay_pdf.writing.objects import DEEPEST_TREE, Id, dictionary, matrix_of
from docrelay_pdf.writing.redaction.content.glyphs import TextState, shown
from docrelay_pdf.writing.redaction.content.model import Drawing, Glyph, Instruction, Nested, Picture

# A pattern whose cells lie this many points apart is a way to draw one thing. Any other is a texture.
LEAST_STEP_OF_A_SINGLE_CELL = 72
TEXT_SETTINGS = {"Tc": "letter_spacing", "Tw": "word_spacing", "TL": "leading", "Ts": "rise", "Tr": "mode"}


class Interpreter:
    """Keeps the fonts that it has read, so one serves a whole file."""

    def __init__(self) -> None:
        self._fonts: dict[object, FontCodes] = {}

    def read(self, owner: Object, resources: Object) -> tuple[Drawing, list[Glyph]]:
        """A page or a stream, and all its glyphs in the order of drawing."""
        glyphs: list[Glyph] = []
        drawing = Drawing(owner, resources, _instructions(owner))
        _Run(self, drawing, glyphs, Matrix(), TextState(_stand_in_font()), ()).follow()
        return drawing, glyphs

    def font(self, font: Object | None) -> FontCodes:
        if not isinstance(font, Dictionary):
            return _stand_in_font()
        key = font.objgen if font.is_indirect else font.unparse()
        if key not in self._fonts:
            self._fonts[key] = font_codes(font) or _stand_in_font()
        return self._fonts[key]


@cache
def _stand_in_font() -> FontCodes:
    """What viewers use for a font that is missing or damaged."""
    return FontCodes({"Subtype": "Type1", "BaseFont": "Helvetica"})


def instruction(operator: str, *operands: Any) -> ContentStreamInstruction:
    return ContentStreamInstruction(list(operands), Operator(operator))


def _instructions(owner: Object) -> list[Instruction]:
    return [plain for item in parse(owner) for plain in _spelt_out(item)]


def _spelt_out(item: Instruction) -> Iterator[Instruction]:
    """Text is then shown only by TJ, and each move of the line is an instruction of its own."""
    operator = str(item.operator)
    if operator not in ("Tj", "'", '"') or not len(item.operands):
        yield item
        return
    *spacings, string = item.operands
    if operator == '"':
        yield from map(instruction, ("Tw", "Tc"), spacings)
    if operator != "Tj":
        yield instruction("T*")
    yield instruction("TJ", Array([string]))


class _Run:
    """One drawing, from its first instruction to its last."""

    def __init__(
        self,
        interpreter: Interpreter,
        drawing: Drawing,
        glyphs: list[Glyph],
        matrix: Matrix,
        text: TextState,
        ancestors: tuple[Id, ...],
    ) -> None:
        self._interpreter = interpreter
        self._drawing = drawing
        self._glyphs = glyphs
        self._first_matrix = self._matrix = matrix
        self._text = copy(text)
        self._ancestors = (*ancestors, drawing.owner.objgen)
        self._saved: list[tuple[Matrix, TextState]] = []
        self._line_matrix = self._text_matrix = Matrix()
        self._position = 0

    def follow(self) -> None:
        for position, item in enumerate(self._drawing.instructions):
            self._position = position
            operator = str(item.operator)
            with suppress(TypeError, ValueError):  # viewers skip an instruction with the wrong operands
                if operator in TEXT_SETTINGS:
                    setattr(self._text, TEXT_SETTINGS[operator], float(*item.operands))
                elif operator in HANDLERS:
                    HANDLERS[operator](self, *item.operands)

    def save(self) -> None:
        self._saved.append((self._matrix, copy(self._text)))

    def restore(self) -> None:
        if self._saved:
            self._matrix, self._text = self._saved.pop()

    def transform(self, *entries: float) -> None:
        self._matrix = Matrix(*map(float, entries)) @ self._matrix

    def set_line(self, *entries: float) -> None:
        self._line_matrix = self._text_matrix = Matrix(*map(float, entries))

    def move_line(self, x: float, y: float) -> None:
        self._line_matrix = self._text_matrix = Matrix(1, 0, 0, 1, float(x), float(y)) @ self._line_matrix

    def move_line_and_lead(self, x: float, y: float) -> None:
        self._text.leading = -float(y)
        self.move_line(x, y)

    def next_line(self) -> None:
        self.move_line(0, -self._text.leading)

    def set_stretch(self, percent: float) -> None:
        self._text.stretch = float(percent) / 100

    def set_font(self, name: Name, size: float) -> None:
        self._text.font = self._interpreter.font(self._resource(Name.Font, name))
        self._text.size = float(size)

    def show(self, items: Object) -> None:
        parts, move = shown(items, self._text, self._text_matrix @ self._matrix)
        self._drawing.shows[self._position] = parts
        self._glyphs += [part for part in parts if isinstance(part, Glyph)]
        self._text_matrix = move @ self._text_matrix

    def start_subpath(self, *_: float) -> None:
        self._drawing.subpaths[self._position] = self._matrix

    def draw_inline_picture(self, *_: object) -> None:
        self._drawing.pictures.append(Picture(self._position, None, self._matrix))

    def draw_object(self, name: Name) -> None:
        item = self._resource(Name.XObject, name)
        if isinstance(item, Stream) and item.get(Name.Subtype) == Name.Image:
            self._drawing.pictures.append(Picture(self._position, item, self._matrix))
        elif isinstance(item, Stream):
            self._enter(Name.XObject, item, item, self._matrix)

    def set_colour(self, *operands: object) -> None:
        pattern = self._resource(Name.Pattern, operands[-1]) if operands else None
        if isinstance(pattern, Stream):
            cell = Rectangle(0, 0, abs(float(pattern.get(Name.XStep, 0))), abs(float(pattern.get(Name.YStep, 0))))
            step = (matrix_of(pattern) @ self._first_matrix).transform(cell)
            if max(step.width, step.height) >= LEAST_STEP_OF_A_SINGLE_CELL:
                self._enter(Name.Pattern, pattern, pattern, self._first_matrix)

    def set_parameters(self, name: Name) -> None:
        parameters = self._resource(Name.ExtGState, name)
        if not isinstance(parameters, Dictionary):
            return
        if isinstance(parameters.get(Name.Font), Array):
            font, size = parameters.Font
            self._text.font = self._interpreter.font(font)
            self._text.size = float(size)
        if isinstance(mask := dictionary(parameters, Name.SMask).get(Name.G), Stream):
            self._enter(Name.ExtGState, parameters, mask, self._matrix)

    def _resource(self, kind: Name, name: object) -> Object | None:
        return dictionary(self._drawing.resources, kind).get(name) if isinstance(name, Name) else None

    def _enter(self, kind: Name, resource: Object, stream: Object, matrix: Matrix) -> None:
        if stream.objgen in self._ancestors or len(self._ancestors) > DEEPEST_TREE:
            return
        resources = dictionary(stream, Name.Resources) if Name.Resources in stream else self._drawing.resources
        inner = Drawing(stream, resources, _instructions(stream))
        self._drawing.nested.append(Nested(self._position, kind, resource, inner))
        _Run(self._interpreter, inner, self._glyphs, matrix_of(stream) @ matrix, self._text, self._ancestors).follow()


HANDLERS: dict[str, Callable[..., None]] = {
    "q": _Run.save,
    "Q": _Run.restore,
    "cm": _Run.transform,
    "BT": _Run.set_line,
    "Tm": _Run.set_line,
    "Td": _Run.move_line,
    "TD": _Run.move_line_and_lead,
    "T*": _Run.next_line,
    "Tz": _Run.set_stretch,
    "Tf": _Run.set_font,
    "TJ": _Run.show,
    "m": _Run.start_subpath,
    "re": _Run.start_subpath,
    "INLINE IMAGE": _Run.draw_inline_picture,
    "Do": _Run.draw_object,
    "scn": _Run.set_colour,
    "SCN": _Run.set_colour,
    "gs": _Run.set_parameters,
}
