"""The settings that hold for a whole file."""

from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W, child, switch, value

USUAL_TAB_TWIPS = "720"
TRACKING = "tracking of new changes"
SWITCHES = {
    "mirrored margins": W.mirrorMargins,
    "hyphenation": W.autoHyphenation,
    TRACKING: W.trackRevisions,
}


def whole_file_settings(document: Document) -> dict[str, object]:
    """What Word has once in a file, and that changes how it looks or behaves."""
    background, protection = child(document.main.root, W.background), document.setting(W.documentProtection)
    is_coloured = background is not None and background.get(W.color, "FFFFFF").upper() != "FFFFFF"
    return {
        **{what: bool(switch(document.setting(tag))) for what, tag in SWITCHES.items()},
        "the page colour": background.get(W.color) if background is not None and is_coloured else None,
        "the default tab width": value(document.setting(W.defaultTabStop)) or USUAL_TAB_TWIPS,
        "editing restrictions": None if protection is None else protection.get(W.edit),
    }
