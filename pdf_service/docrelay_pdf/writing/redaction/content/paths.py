"""Takes out the parts of paths that lie under a box: letters drawn as outlines, a signature, a bar code."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from pikepdf import Matrix

from docrelay_pdf.geometry import Edges
from docrelay_pdf.writing.redaction.content.interpreter import instruction
from docrelay_pdf.writing.redaction.content.model import Drawing, Instruction, Point, centre, holds_all, is_flat
from docrelay_pdf.writing.redaction.content.text import Changes

SEGMENTS = ("l", "c", "v", "y")


def without_covered_paths(drawing: Drawing, boxes: list[Edges]) -> Changes:
    changes: Changes = {}
    if not boxes:
        return changes
    for start, matrix in drawing.subpaths.items():
        positions = list(_subpath(drawing.instructions, start))
        points = [_points(drawing.instructions[position], matrix) for position in positions]
        if not all(points) or is_flat(matrix):
            continue
        corners = [point for step in points for point in step]
        if cover := next((box for box in boxes if holds_all(box, corners)), None):
            changes |= {position: [] for position in positions}
            # What paints or clips next still needs a path.
            changes[start] = [instruction("m", *matrix.inverse().transform(centre(cover)))]
        else:
            changes |= _straightened(drawing, positions, points, boxes)
    return changes


def _subpath(instructions: list[Instruction], start: int) -> Iterator[int]:
    yield start
    position = start + 1
    while position < len(instructions) and str(instructions[position].operator) in SEGMENTS:
        yield position
        position += 1


def _points(item: Instruction, matrix: Matrix) -> list[Point]:
    """With the control points, which a curve stays among."""
    numbers = [float(operand) for operand in item.operands if isinstance(operand, int | Decimal)]
    points = list(zip(numbers[::2], numbers[1::2], strict=False))
    if str(item.operator) == "re" and len(points) > 1:
        (x, y), (width, height) = points[:2]
        points = [(x + width, y), (x + width, y + height), (x, y + height), (x, y)]
    return [matrix.transform(point) for point in points]


def _straightened(drawing: Drawing, positions: list[int], points: list[list[Point]], boxes: list[Edges]) -> Changes:
    """Each run of segments within one box becomes one straight line, which changes nothing outside the box."""

    def box_of(step: int) -> Edges | None:
        return next((box for box in boxes if holds_all(box, [points[step - 1][-1], *points[step]])), None)

    changes: Changes = {}
    for box, steps in groupby(range(1, len(positions)), box_of):
        covered = [positions[step] for step in steps]
        if box and len(covered) > 1:
            changes |= {position: [] for position in covered}
            changes[covered[-1]] = [instruction("l", *list(drawing.instructions[covered[-1]].operands)[-2:])]
    return changes
