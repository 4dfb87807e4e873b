"""Every tool's "left" and "right" are sides of the page. A file's are not, where the text runs from the right."""

OPPOSITE_SIDES = {"left": "right", "right": "left", "start": "end", "end": "start"}


def mirrored(alignment: str) -> str:
    """Word shows a right-to-left paragraph or table that is stored as "left" on the right."""
    return OPPOSITE_SIDES.get(alignment, alignment)
