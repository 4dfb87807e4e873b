"""Keeps what a content control stores true to its text, after an edit or after accepting or rejecting one."""

from docrelay_docx.editing import controls
from docrelay_docx.editing.splices import Warn
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child


def follow_edit(document: Document, control: Element, warn: Warn) -> None:
    controls.clear_placeholder(document, control)
    if child(control, W.sdtPr, W.dataBinding) is None:
        return
    if not controls.is_plain_text(control):
        message = "Its content control is bound to a typed value, from which Word will restore it. Use fill."
        warn("BOUND_VALUE_NOT_UPDATED", message)
    elif controls.store(document, control, controls.text_of(control)):
        message = "Its content control is bound to data, which changed too. Word shows that in every such control."
        warn("BOUND_VALUE_UPDATED", message)


def follow_resolution(document: Document, control: Element, warn: Warn) -> None:
    if controls.is_plain_text(control):
        controls.store(document, control, controls.text_of(control))
