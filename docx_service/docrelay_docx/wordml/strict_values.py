"""Adapts new content to a Strict file."""

from docrelay_docx.wordml.elements import Element, W

STRICT_SIDES = {"left": "start", "right": "end"}


def name_sides_strictly(root: Element) -> None:
    """Strict files say start and end for left and right."""
    for element in root.iter(W.ind, W.jc, W.lvlJc, W.tab, W.left, W.right):
        for side, strict_side in STRICT_SIDES.items():
            if element.get(W.val) == side:
                element.set(W.val, strict_side)
            if element.tag == W.ind and (size := element.attrib.pop(getattr(W, side), None)):
                element.set(getattr(W, strict_side), size)
            parent = element.getparent()
            if element.tag == getattr(W, side) and parent is not None and parent.tag not in (W.pBdr, W.pgBorders):
                element.tag = getattr(W, strict_side)
