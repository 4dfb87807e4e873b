"""Names what blocks and styles do not carry, and what writing them did besides."""

from collections.abc import Iterable
from enum import Enum

from docrelay.v1.document_pb2 import Warning

MOST_NAMED = 12
REFORMAT = " docx_reformat keeps all of this."


class Loss(Enum):
    """A warning's code and its message, which the things concerned complete."""

    CHANGES_ACCEPTED = "Tracked changes are given as if accepted." + REFORMAT
    COMMENTS_NOT_CARRIED = "Comments are left out." + REFORMAT
    CONTROLS_FLATTENED = "Content controls and form fields are given as their text." + REFORMAT
    FIELDS_FLATTENED = "Fields with fields in their code are given as their result: {}." + REFORMAT
    CONTENT_NOT_CARRIED = "Left out: {}." + REFORMAT
    FORMATTING_NOT_CARRIED = "Formatting that is left out: {}." + REFORMAT
    NESTING_FLATTENED = "Tables and boxes that are nested very deeply are given as plain paragraphs." + REFORMAT
    HEADERS_ELSEWHERE = (
        "Headers, footers and the page set-up are not blocks: get_styles_from_docx gives them, in section." + REFORMAT
    )
    SECTIONS_DIFFER = "Sections differ in their {}; section describes the last upright one." + REFORMAT
    NUMBERING_NOT_CARRIED = "The numbers or bullets of these styles are left out: {}. docx_reformat applies them."
    STYLES_NOT_CARRIED = "Only paragraph styles are given, not {}. docx_reformat applies them all."
    STYLES_MENDED = "These styles are defined twice, or have a missing or circular base, which is left out: {}."
    STYLES_ADDED = "The file lacked these styles, which were added without a look of their own: {}."
    STYLE_RENAMED = "A style of another type had the name, and was renamed: {}."
    RESIZED_TO_FIT = "Resized to the text width: {}."
    SIZE_NOT_APPLIED = "These objects cannot be resized, and keep their size: {}."
    EQUATION_FLATTENED = "The text no longer matches the equation, so it was written as plain text: {}."
    FIELD_REMOVED = "These fields start or end outside the blocks, so their results are plain text: {}."
    REMOVED_WITH_BODY = "The old body took with it its {}."
    HEADERS_REPLACED = "Replaced in every section: {}."
    ORIENTATION_KEPT = "Each section kept its orientation, so page_width_cm and page_height_cm were swapped."


Losses = set[tuple[Loss, str]]


def summary(losses: Iterable[Losses]) -> list[Warning]:
    """One warning for each kind."""
    every: Losses = set().union(*losses)
    warnings = []
    for loss in Loss:
        if things := sorted(thing for kind, thing in every if kind is loss):
            more = f" and {len(things) - MOST_NAMED} more" if len(things) > MOST_NAMED else ""
            warnings.append(Warning(code=loss.name, message=loss.value.format(", ".join(things[:MOST_NAMED]) + more)))
    return warnings
