"""What lies on top of a page: form values, comments and attached files."""

import ctypes
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay_pdf.characters import LINE_END_HYPHEN, pdfium_string

Edges = tuple[float, float, float, float]
NOT_SHOWN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
PASSWORD_FLAG = 1 << 13
SWITCHES = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
CHOICES = (pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX)
# These change what the text under them means, so they count even with no comment.
MARKINGS = {
    pdfium.FPDF_ANNOT_HIGHLIGHT: "Highlight",
    pdfium.FPDF_ANNOT_UNDERLINE: "Underline",
    pdfium.FPDF_ANNOT_SQUIGGLY: "Underline",
    pdfium.FPDF_ANNOT_STRIKEOUT: "Strikeout",
    pdfium.FPDF_ANNOT_REDACT: "Pending redaction",
}
KINDS = MARKINGS | {
    pdfium.FPDF_ANNOT_FREETEXT: "Text box",
    pdfium.FPDF_ANNOT_STAMP: "Stamp",
    pdfium.FPDF_ANNOT_CARET: "Insertion",
    pdfium.FPDF_ANNOT_FILEATTACHMENT: "Attached file",
}
# A pop-up repeats its parent's comment, and a link's is its alternative text.
WITHOUT_COMMENT = (pdfium.FPDF_ANNOT_POPUP, pdfium.FPDF_ANNOT_LINK)


class FormValue(NamedTuple):
    name: str
    value: str  # as displayed
    edges: Edges
    checked: bool | None = None


class Comment(NamedTuple):
    kind: str
    author: str
    text: str
    quote: str
    edges: Edges


@dataclass
class Annotations:
    values: list[FormValue] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    attachments: list[str] = field(default_factory=list)

    @property
    def has_text(self) -> bool:
        return bool(self.values or self.comments)


def annotations(page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage) -> Annotations:
    found = Annotations()
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        if not (annotation := pdfium.FPDFPage_GetAnnot(page, index)):
            continue
        try:
            subtype = pdfium.FPDFAnnot_GetSubtype(annotation)
            if subtype in WITHOUT_COMMENT or pdfium.FPDFAnnot_GetFlags(annotation) & NOT_SHOWN:
                continue
            if subtype != pdfium.FPDF_ANNOT_WIDGET:
                _add_comment(found, annotation, subtype, text_page)
            elif (value := _form_value(page.formenv, annotation)).value:
                found.values.append(value)
        finally:
            pdfium.FPDFPage_CloseAnnot(annotation)
    return found


def _entry(annotation: Any, key: bytes) -> str:
    return " ".join(pdfium_string(pdfium.FPDFAnnot_GetStringValue, annotation, key).split())


def _edges(annotation: Any) -> Edges:
    rect = pdfium.FS_RECTF()
    pdfium.FPDFAnnot_GetRect(annotation, rect)
    (left, right), (bottom, top) = sorted((rect.left, rect.right)), sorted((rect.bottom, rect.top))
    return left, bottom, right, top


def _form_value(form: Any, widget: Any) -> FormValue:
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, widget) if form else -1
    if kind < 0:  # a widget that its form does not list, as after pages were merged
        value = _entry(widget, b"V")
        hidden = _number(widget, b"Ff") & PASSWORD_FLAG and value
        return FormValue(_entry(widget, b"T"), "(hidden)" if hidden else value, _edges(widget))
    name = pdfium_string(pdfium.FPDFAnnot_GetFormFieldAlternateName, form, widget)
    name = " ".join((name or pdfium_string(pdfium.FPDFAnnot_GetFormFieldName, form, widget)).split())
    if kind in SWITCHES:
        checked = bool(pdfium.FPDFAnnot_IsChecked(form, widget))
        option = pdfium_string(pdfium.FPDFAnnot_GetFormFieldExportValue, form, widget)
        chosen = option if kind == pdfium.FPDF_FORMFIELD_RADIOBUTTON and option else "checked"
        return FormValue(name, chosen if checked else "unchecked", _edges(widget), checked)
    value = pdfium_string(pdfium.FPDFAnnot_GetFormFieldValue, form, widget)
    if kind in CHOICES:
        options = range(pdfium.FPDFAnnot_GetOptionCount(form, widget))
        selected = (index for index in options if pdfium.FPDFAnnot_IsOptionSelected(form, widget, index))
        value = ", ".join(pdfium_string(pdfium.FPDFAnnot_GetOptionLabel, form, widget, n) for n in selected) or value
    elif kind == pdfium.FPDF_FORMFIELD_SIGNATURE:
        value = "signed, not verified" if pdfium.FPDFAnnot_HasKey(widget, b"V") else ""
    elif value and pdfium.FPDFAnnot_GetFormFieldFlags(form, widget) & PASSWORD_FLAG:
        value = "(hidden)"
    return FormValue(name, " ".join(value.split()), _edges(widget))


def _number(annotation: Any, key: bytes) -> int:
    number = ctypes.c_float()
    return int(number.value) if pdfium.FPDFAnnot_GetNumberValue(annotation, key, number) else 0


def _add_comment(found: Annotations, annotation: Any, subtype: int, text_page: pypdfium2.PdfTextPage) -> None:
    text = _entry(annotation, b"Contents")
    quote = _marked_text(annotation, text_page) if subtype in MARKINGS else ""
    if subtype == pdfium.FPDF_ANNOT_STAMP:
        text = text or _entry(annotation, b"Subj") or _entry(annotation, b"Name")
    if subtype == pdfium.FPDF_ANNOT_FILEATTACHMENT and (file := pdfium.FPDFAnnot_GetFileAttachment(annotation)):
        found.attachments.append(name := pdfium_string(pdfium.FPDFAttachment_GetName, file))
        text = name if text in ("", name) else f"{name} ({text})"
    if text or quote:
        kind = KINDS.get(subtype, "Comment")
        found.comments.append(Comment(kind, _entry(annotation, b"T"), text, quote, _edges(annotation)))


def _marked_text(annotation: Any, text_page: pypdfium2.PdfTextPage) -> str:
    boxes, quad = [], pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
        pdfium.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        boxes.append((min(xs), min(ys), max(xs), max(ys)))
    pieces = []
    for left, bottom, right, top in boxes or [_edges(annotation)]:
        inset = 0.2 * min(top - bottom, right - left)  # a marking overlaps its neighbours a little
        pieces += text_page.get_text_bounded(left + inset / 2, bottom + inset, right - inset / 2, top - inset).split()
    return " ".join(pieces).replace("\x02", LINE_END_HYPHEN).replace(LINE_END_HYPHEN, "-")
