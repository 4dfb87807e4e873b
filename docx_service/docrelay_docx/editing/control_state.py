"""Keeps what a content control stores true to its text, after an edit or after rejecting one."""

from contextlib import ExitStack

from docrelay_docx.editing import controls
from docrelay_docx.editing.text.paragraph_warnings import ParagraphWarnings
from docrelay_docx.editing.tracking.tracker import Tracker, changing
from docrelay_docx.wordml import dates
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W14, Element, W, child, new, parent_of, value
from docrelay_runtime.warning_codes import WarningCode


def follow_edit(document: Document, control: Element, tracker: Tracker | None, warnings: ParagraphWarnings) -> None:
    with ExitStack() as restyling:  # what is left of a prompt stops looking like one
        if tracker and child(control, W.sdtPr, W.showingPlcHdr) is not None:
            for run in list(control.iter(W.r)):
                restyling.enter_context(changing(tracker, run, W.rPr))
        controls.clear_placeholder(document, control)
    if child(control, W.sdtPr, W.dataBinding) is None:
        return
    if not controls.is_plain_text(control):
        _warn_of_typed_value(warnings)
    elif controls.store(document, control, controls.text_of(control)):
        message = "Its content control is bound to data, which changed too. Word shows that in every such control."
        warnings.add(WarningCode.BOUND_VALUE_UPDATED, message)


def follow_rejection(document: Document, control: Element, warnings: ParagraphWarnings) -> None:
    """Word tracks only a control's text. Left as they are, its tick and data would bring the rejected value back."""
    if (properties := child(control, W.sdtPr)) is None:
        return
    text = controls.text_of(control)
    box = child(properties, W14.checkbox)
    state = child(box, W14.checked)
    if box is not None and state is not None:
        was_checked = not controls.is_checked(box)
        if text == controls.glyph(box, was_checked).text:
            state.set(W14.val, str(int(was_checked)))
    elif (picker := child(properties, W.date)) is not None:
        moment = dates.parse(picker.get(W.fullDate, ""))
        if moment and dates.show(moment, picker).text != text:
            del picker.attrib[W.fullDate]
    if _shows_prompt(document, control):
        text = ""
        if child(properties, W.showingPlcHdr) is None:
            list(properties.iterchildren(W.placeholder, W.temporary))[-1].addnext(new(W.showingPlcHdr))
    if child(properties, W.dataBinding) is not None:
        if controls.stored_value(control, text) is None:
            _warn_of_typed_value(warnings)
        controls.store(document, control, text)


def _shows_prompt(document: Document, control: Element) -> bool:
    if child(control, W.sdtPr, W.showingPlcHdr) is not None:
        return True
    styles = {value(parent_of(text), W.rPr, W.rStyle) for text in control.iter(W.t)}
    prompt_styles = controls.prompt_styles(document)
    return child(control, W.sdtPr, W.placeholder) is not None and bool(styles) and styles <= prompt_styles


def _warn_of_typed_value(warnings: ParagraphWarnings) -> None:
    message = "A content control is bound to a typed value, from which Word will restore it. Set it with fill."
    warnings.add(WarningCode.BOUND_VALUE_NOT_UPDATED, message)
