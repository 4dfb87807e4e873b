"""Gives each highlight or other marking the words that show under it."""

from docrelay_pdf.engines.model import Annotations, Characters
from docrelay_pdf.engines.page import PdfPage
from docrelay_pdf.engines.strings import FILLER, LINE_END_HYPHEN, well_formed
from docrelay_pdf.geometry import Edges
from docrelay_pdf.page.showing.visibility import blanked, hidden_spans

# Of the letter or of the marking, whichever is smaller. A marking often reaches into the lines beside it.
LEAST_OVERLAP = 0.5


def quoted_annotations(page: PdfPage, characters: Characters) -> Annotations:
    """A marking with no comment and no words under it is left out."""
    found = page.annotations()
    if not any(comment.marked for comment in found.comments):
        return found
    text = blanked(characters.text, hidden_spans(page, characters))
    positions = [position for position, character in enumerate(text) if not character.isspace()]
    letters = dict(zip(positions, page.character_edges(characters, positions), strict=True))
    comments = []
    for comment in found.comments:
        words = [word for box in comment.marked for word in _words_under(box, text, letters)]
        if comment.text or words:
            comments.append(comment._replace(quote=" ".join(words)))
    found.comments = comments
    return found


def _words_under(box: Edges, text: str, letters: dict[int, Edges]) -> list[str]:
    left, bottom, right, top = box
    pieces = []
    previous = -1
    for position, (x0, y0, x1, y1) in letters.items():
        if y0 <= top and y1 >= bottom and _overlap(y0, y1, bottom, top) and _overlap(x0, x1, left, right):
            pieces.append(text[position] if position == previous + 1 else " " + text[position])
            previous = position
    return well_formed("".join(pieces)).replace(FILLER, "").replace(LINE_END_HYPHEN, "-").split()


def _overlap(start: float, end: float, other_start: float, other_end: float) -> bool:
    shared = min(end, other_end) - max(start, other_start)
    return shared >= LEAST_OVERLAP * min(end - start, other_end - other_start)
