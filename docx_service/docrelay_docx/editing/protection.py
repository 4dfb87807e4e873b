"""Warns when an edit goes against a file's signature or protection."""

from collections.abc import Set

from docrelay.v1.options_pb2 import EDIT_KIND_COMMENT, EDIT_KIND_CONTENT
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import OFF, W
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings


def protection_warnings(
    document: Document, kinds: Set[int] = frozenset({EDIT_KIND_CONTENT}), tracked: bool = False
) -> Warnings:
    """`kinds` holds the EditKind that each of the call's operations declares."""
    warnings = Warnings()
    if any(name.lower().startswith("_xmlsignatures/") for name in document.package.names()):
        message = "The file is digitally signed. The edit makes the signature invalid, so it must be signed again."
        warnings.add(WarningCode.SIGNATURE_INVALIDATED, message)
    protection = document.setting(W.documentProtection)
    if protection is not None and protection.get(W.enforcement, "0") not in OFF:
        restriction = protection.get(W.edit, "formatting")
        if not kinds <= _allowed_kinds(restriction, tracked):
            message = f"Its author restricted editing ({restriction}). It was edited all the same."
            warnings.add(WarningCode.DOCUMENT_PROTECTED, message)
    elif document.setting(W.writeProtection) is not None:
        message = "Its author asked that it be opened read-only. It was edited all the same."
        warnings.add(WarningCode.DOCUMENT_PROTECTED, message)
    return warnings


def _allowed_kinds(restriction: str, tracked: bool) -> set[int]:
    """A file that is locked for review invites comments, or comments and a redline."""
    if restriction == "trackedChanges" and tracked:
        return {EDIT_KIND_COMMENT, EDIT_KIND_CONTENT}
    if restriction in ("trackedChanges", "comments"):
        return {EDIT_KIND_COMMENT}
    return set()
