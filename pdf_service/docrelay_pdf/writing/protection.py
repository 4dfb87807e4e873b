"""What a file's author has signed or forbidden. It is edited all the same, with a warning."""

from collections.abc import Iterable, Iterator

from pikepdf import Dictionary, Name, Pdf

from docrelay.v1.document_pb2 import Warning
from docrelay_pdf.writing.objects import dictionary, discard, field_nodes, inherited, is_set
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, warning


def is_signed(pdf: Pdf) -> bool:
    signatures = (node for node in field_nodes(pdf) if inherited(node, Name.FT) == Name.Sig)
    has_signature = any(isinstance(node.get(Name.V), Dictionary) for node in signatures)
    return has_signature or Name.DocMDP in dictionary(pdf.Root, Name.Perms)


def is_xfa_only(pdf: Pdf) -> bool:
    """Its pages only stand in for a form that Adobe Reader draws by itself."""
    return is_set(pdf.Root, Name.NeedsRendering)


def remove_xfa(pdf: Pdf, warnings: Warnings) -> None:
    """It is a second copy of the form and its values, which Adobe Reader shows in place of the first."""
    form = dictionary(pdf.Root, Name.AcroForm)
    if Name.XFA in form:
        del form.XFA
        # These rights are signed together with it, and Adobe Reader would complain on opening.
        discard(dictionary(pdf.Root, Name.Perms), Name.UR3)
        message = "The form's XFA data was removed, since Adobe Reader would show its old values. The fields stay."
        warnings.add(WarningCode.XFA_REMOVED, message)


def protection_warnings(pdf: Pdf, needed: Iterable[str], *, rewritten: bool) -> Iterator[Warning]:
    """`needed` names fields of pikepdf's Permissions."""
    if is_signed(pdf):
        if rewritten:
            message = "The file was digitally signed. The new file's signature is invalid, so it must be signed again."
        else:
            message = "The file is digitally signed. The signed version stays in it, but viewers will report a change."
        yield warning(WarningCode.SIGNATURE_INVALIDATED, message)
    if not pdf.owner_password_matched and not all(getattr(pdf.allow, permission) for permission in needed):
        yield warning(WarningCode.DOCUMENT_PROTECTED, "Its author's permissions forbid this. It was done all the same.")
