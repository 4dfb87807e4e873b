"""Names what blocks and styles do not carry, and what writing them did besides."""

from collections.abc import Iterable

from docrelay_docx.building.links import SAFE_TARGETS
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, listed

REFORMAT = " docx_reformat keeps all of this."
# The things concerned complete each message.
MESSAGES = {
    WarningCode.CHANGES_ACCEPTED: "Tracked changes are given as if accepted." + REFORMAT,
    WarningCode.COMMENTS_NOT_CARRIED: "Comments are left out." + REFORMAT,
    WarningCode.CONTROLS_FLATTENED: "Content controls and form fields are given as their text." + REFORMAT,
    WarningCode.FIELDS_FLATTENED: "Fields with fields in their code are given as their result: {}." + REFORMAT,
    WarningCode.CONTENT_NOT_CARRIED: "Left out: {}." + REFORMAT,
    WarningCode.FORMATTING_NOT_CARRIED: "Formatting that is left out: {}." + REFORMAT,
    WarningCode.NESTING_FLATTENED: "Tables and boxes that are nested very deeply are given as plain paragraphs."
    + REFORMAT,
    WarningCode.HEADERS_ELSEWHERE: (
        "Headers, footers and the page set-up are not blocks: get_styles_from_docx gives them, in section." + REFORMAT
    ),
    WarningCode.SECTIONS_DIFFER: "Sections differ in their {}; section describes the last upright one." + REFORMAT,
    WarningCode.NUMBERING_NOT_CARRIED: (
        "The numbers or bullets of these styles are left out: {}. docx_reformat applies them."
    ),
    WarningCode.STYLES_NOT_CARRIED: "Only paragraph styles are given, not {}. docx_reformat applies them all.",
    WarningCode.STYLES_MENDED: (
        "These styles are defined twice, or have a missing or circular base, which is left out: {}."
    ),
    WarningCode.STYLES_ADDED: "The file lacked these styles, which were added without a look of their own: {}.",
    WarningCode.STYLE_RENAMED: "A style of another type had the name, and was renamed: {}.",
    WarningCode.RESIZED_TO_FIT: "Resized to the text width: {}.",
    WarningCode.SIZE_NOT_APPLIED: "These objects cannot be resized, and keep their size: {}.",
    WarningCode.EQUATION_FLATTENED: "The text no longer matches the equation, so it was written as plain text: {}.",
    WarningCode.FIELD_REMOVED: "These fields start or end outside the blocks, so their results are plain text: {}.",
    WarningCode.LINK_NOT_MADE: f"These are not {SAFE_TARGETS}, so they are no links: {{}}.",
    WarningCode.REMOVED_WITH_BODY: "The old body took with it its {}.",
    WarningCode.HEADERS_REPLACED: "Replaced in every section: {}.",
    WarningCode.ORIENTATION_KEPT: (
        "Each section kept its orientation, so page_width_cm and page_height_cm were swapped."
    ),
}

# Each is a code and a thing concerned. They are kept apart for each block, since a batch warns only of its own.
Losses = set[tuple[WarningCode, str]]


def summary(losses: Iterable[Losses]) -> Warnings:
    """One warning for each code."""
    every: Losses = set().union(*losses)
    warnings = Warnings()
    for code, message in MESSAGES.items():
        if things := sorted(thing for kind, thing in every if kind is code):
            warnings.add(code, message.format(listed(things)))
    return warnings
