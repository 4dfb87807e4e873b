"""Warns when an edit goes against a file's signature or protection."""

from collections.abc import Collection

from docrelay.v1.document_pb2 import Warning
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import OFF, W


def protection_warnings(document: Document, operations: Collection[str], tracked: bool) -> list[Warning]:
    warnings = []
    if any(name.lower().startswith("_xmlsignatures/") for name in document.package.names()):
        message = "The file is digitally signed. The edit makes the signature invalid, so it must be signed again."
        warnings.append(Warning(code="SIGNATURE_INVALIDATED", message=message))
    protection = document.setting(W.documentProtection)
    if protection is not None and protection.get(W.enforcement, "0") not in OFF:
        if _is_allowed(protection.get(W.edit), operations, tracked):
            return warnings
        message = f"Its author restricted editing ({protection.get(W.edit, 'formatting')}). It was edited all the same."
        warnings.append(Warning(code="DOCUMENT_PROTECTED", message=message))
    elif document.setting(W.writeProtection) is not None:
        message = "Its author asked that it be opened read-only. It was edited all the same."
        warnings.append(Warning(code="DOCUMENT_PROTECTED", message=message))
    return warnings


def _is_allowed(restriction: str | None, operations: Collection[str], tracked: bool) -> bool:
    """A file that is locked for review invites comments, or comments and a redline."""
    others = [name for name in operations if not name.endswith("_comment")]
    if restriction == "trackedChanges" and tracked:
        return not any(name.endswith("_changes") for name in others)
    return restriction in ("trackedChanges", "comments") and not others
