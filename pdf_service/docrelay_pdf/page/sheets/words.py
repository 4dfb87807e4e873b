"""Makes words of runs."""

import re
import unicodedata

from docrelay_pdf.engines.model import Run
from docrelay_pdf.engines.strings import well_formed
from docrelay_pdf.geometry import Box, View, union, x_overlap, y_overlap
from docrelay_pdf.page.model import ASCENT, Word

PRESENTATION_FORMS = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")
# In font sizes: how far the next word of a label may be from it, and how far over it.
WIDEST_LABEL_GAP, MOST_LABEL_OVERLAP, MOST_SLANTED_OVERLAP = 1, 0.3, 1.5


def upright_word(run: Run, view: View, vertical: bool = False) -> Word:
    """`view` shows the run from left to right. Vertical writing has no baseline to go by."""
    text, state = run.text, run.state
    style = state.style
    if vertical:
        x0, top, x1, _ = view.box(*run.edges)
    else:
        x0, x1, baseline = view.along_baseline(run.edges, run.origin)
        top = baseline - ASCENT * style.size
    if not text.isascii():
        text = _spelt_out(text)
    return Word(text, x0, top, x1, top + style.size, style, 0, run.spaced, False, state.mark, state.ink, run.struck)


def add_askew(words: list[Word], run: Run, view: View) -> None:
    """A run in another direction than the page's text starts a label, or goes on with the last one."""
    box, state = view.box(*run.edges), run.state
    spaced = run.spaced or not state.slanted
    label = words[-1] if words else None
    if label and label.askew and label.style == state.style and _continues(label, box, state.slanted):
        if label.spaced:
            label.text += " "
        label.text += _spelt_out(run.text)
        label.x0, label.top, label.x1, label.bottom = union([label, box])
        label.spaced = spaced
    else:
        words.append(Word(_spelt_out(run.text), *box, state.style, 0, spaced, True, state.mark, state.ink))


def _continues(label: Word, box: Box, slanted: bool) -> bool:
    size, across = label.style.size, x_overlap(label, box)
    least, most = sorted((across, y_overlap(label, box)))
    if least <= -WIDEST_LABEL_GAP * size:
        return False
    if slanted:
        return most < MOST_SLANTED_OVERLAP * size
    return across > 0 and least < MOST_LABEL_OVERLAP * size


def _spelt_out(text: str) -> str:
    """Ligatures, and the shapes that Arabic letters take, become their letters."""
    return PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), well_formed(text))
