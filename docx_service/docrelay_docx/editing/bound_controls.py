"""Makes content controls show the data that they are bound to, as Word would on opening the file."""

from collections.abc import Collection, Iterable
from functools import partial

from docrelay_docx.editing import application, control_values, controls
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text.replacements import Replacement
from docrelay_docx.wordml import dates
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import W14, Element, W, child
from docrelay_docx.wordml.text import joins

# What these show is not the text of their data.
TYPED_CONTROLS = (W.picture, W14.checkbox)


def refresh(document: Document, chosen: Iterable[Element], blanked: Collection[Element] = ()) -> None:
    """Changes the controls at once, untracked. Those that are `blanked` lose their text."""
    batch = Batch(Document(document.package), {})  # `document` remembers its paragraphs as it first found them
    plan_refresh(batch, chosen, blanked)
    application.apply(batch)
    for step in batch.last_steps:
        step()


def plan_refresh(batch: Batch, chosen: Iterable[Element], blanked: Collection[Element] = ()) -> list[Element]:
    """Returns the controls whose text is to change."""
    changed = []
    for control in chosen:
        text = "" if control in blanked else _text_to_show(batch.document, control)
        paragraphs = [] if text is None else _paragraphs_of(batch.document, control)
        if text is not None and paragraphs:
            _plan_text(batch, control, paragraphs, text)
            changed.append(control)
    return changed


def _paragraphs_of(document: Document, control: Element) -> list[Paragraph]:
    """Those in the control, or the one that it is in. None for a text box's fallback, or a pending deletion."""
    elements = list(control.iter(W.p)) or list(control.iterancestors(W.p))[:1]
    found = list(filter(None, map(document.by_element.get, elements)))
    own = (item for item in found if item.surroundings.box is found[0].surroundings.box)
    return [item for item in own if not (item.surroundings.removed or joins.is_going(item.element))]


def _text_to_show(document: Document, control: Element) -> str | None:
    """None if the control shows it already, or holds more than text."""
    if child(control, W.sdtPr, W.dataBinding) is None or next(control.iterdescendants(W.sdt), None) is not None:
        return None
    nodes = controls.bound_nodes(document, control)
    if not nodes or any(child(control, W.sdtPr, kind) is not None for kind in TYPED_CONTROLS):
        return None
    stored = nodes[0] if isinstance(nodes[0], str) else nodes[0].text or ""
    shown_by_stored = {value: shown for shown, value in controls.options(control).items()}
    text = shown_by_stored.get(stored, str(stored))
    if (picker := child(control, W.sdtPr, W.date)) is not None and (moment := dates.parse(text)):
        text = dates.show(moment, picker).text
    shows_prompt = child(control, W.sdtPr, W.showingPlcHdr) is not None
    return None if text == ("" if shows_prompt else controls.text_of(control)) else text


def _plan_text(batch: Batch, control: Element, paragraphs: list[Paragraph], text: str) -> None:
    first, *others = paragraphs
    start, end = 0, len(first.text)
    if control not in first.element.iterancestors(W.sdt):
        zone = next((zone for zone in first.content.zones if zone.element is control), None)
        if zone is None:
            return  # its deletion is pending
        start, end = zone.start, zone.end
        if start == end:
            batch.afterwards(partial(_write_first_text, batch, control, text))
            return
    batch.replace(first, start, end, [Replacement(start, end, text, (start, end))])
    for paragraph in others:
        batch.delete(paragraph)


def _write_first_text(batch: Batch, control: Element, text: str) -> None:
    controls.clear_placeholder(batch.document, control)
    for run in control_values.write_first_text(control, text):
        if batch.tracker:
            batch.tracker.insert_run(run)
