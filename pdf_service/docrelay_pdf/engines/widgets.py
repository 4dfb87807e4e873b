"""Reads a widget: the annotation that shows a form field."""

import ctypes
import re
from typing import Any

import pypdfium2.raw as pdfium

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.engines.model import Widget
from docrelay_pdf.engines.strings import pdfium_string
from docrelay_pdf.geometry import Edges

NOT_SHOWN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
READ_ONLY_FLAG, PASSWORD_FLAG = 1, 1 << 13
LINE_BREAK = re.compile("\r\n?")
TYPES = {
    pdfium.FPDF_FORMFIELD_TEXTFIELD: pb.PDF_FIELD_TYPE_TEXT,
    pdfium.FPDF_FORMFIELD_CHECKBOX: pb.PDF_FIELD_TYPE_CHECKBOX,
    pdfium.FPDF_FORMFIELD_RADIOBUTTON: pb.PDF_FIELD_TYPE_RADIO,
    pdfium.FPDF_FORMFIELD_COMBOBOX: pb.PDF_FIELD_TYPE_CHOICE,
    pdfium.FPDF_FORMFIELD_LISTBOX: pb.PDF_FIELD_TYPE_CHOICE,
    pdfium.FPDF_FORMFIELD_SIGNATURE: pb.PDF_FIELD_TYPE_SIGNATURE,
}


def is_hidden(annotation: Any) -> bool:
    return bool(pdfium.FPDFAnnot_GetFlags(annotation) & NOT_SHOWN)


def edges_of(annotation: Any) -> Edges:
    rect = pdfium.FS_RECTF()
    pdfium.FPDFAnnot_GetRect(annotation, rect)
    (left, right), (bottom, top) = sorted((rect.left, rect.right)), sorted((rect.bottom, rect.top))
    return left, bottom, right, top


def read_widget(form: Any, widget: Any) -> Widget | None:
    """None for a push button, which has no value."""
    kind = pdfium.FPDFAnnot_GetFormFieldType(form, widget) if form else -1
    if kind < 0:
        return _without_a_form(widget)
    if kind == pdfium.FPDF_FORMFIELD_PUSHBUTTON:
        return None
    field_type = TYPES.get(kind, pb.PDF_FIELD_TYPE_TEXT)
    flags = pdfium.FPDFAnnot_GetFormFieldFlags(form, widget)
    values, options = _values_and_options(form, widget, field_type, flags)
    return Widget(
        name=pdfium_string(pdfium.FPDFAnnot_GetFormFieldName, form, widget),
        tooltip=" ".join(pdfium_string(pdfium.FPDFAnnot_GetFormFieldAlternateName, form, widget).split()),
        type=field_type,
        values=values,
        options=options,
        edges=edges_of(widget),
        read_only=bool(flags & READ_ONLY_FLAG),
        hidden=is_hidden(widget),
    )


def _values_and_options(form: Any, widget: Any, field_type: int, flags: int) -> tuple[list[str], list[str]]:
    if field_type in (pb.PDF_FIELD_TYPE_CHECKBOX, pb.PDF_FIELD_TYPE_RADIO):
        option = pdfium_string(pdfium.FPDFAnnot_GetFormFieldExportValue, form, widget)
        return [option] if pdfium.FPDFAnnot_IsChecked(form, widget) else [], [option]
    if field_type == pb.PDF_FIELD_TYPE_SIGNATURE:
        return ["signed, not verified"] if pdfium.FPDFAnnot_HasKey(widget, b"V") else [], []
    typed = _as_displayed(pdfium_string(pdfium.FPDFAnnot_GetFormFieldValue, form, widget), flags)
    if field_type == pb.PDF_FIELD_TYPE_TEXT:
        return typed, []
    indices = range(pdfium.FPDFAnnot_GetOptionCount(form, widget))
    options = [pdfium_string(pdfium.FPDFAnnot_GetOptionLabel, form, widget, index) for index in indices]
    chosen = [options[index] for index in indices if pdfium.FPDFAnnot_IsOptionSelected(form, widget, index)]
    return chosen or typed, options


def _as_displayed(text: str, flags: int) -> list[str]:
    if not text:
        return []
    return ["(hidden)" if flags & PASSWORD_FLAG else LINE_BREAK.sub("\n", text)]


def _without_a_form(widget: Any) -> Widget:
    """One that PDFium has not made a field of. Only its own name and text are known."""
    name, value = (pdfium_string(pdfium.FPDFAnnot_GetStringValue, widget, key) for key in (b"T", b"V"))
    flags = ctypes.c_float()
    pdfium.FPDFAnnot_GetNumberValue(widget, b"Ff", flags)
    values = _as_displayed(value, int(flags.value))
    return Widget(name, "", pb.PDF_FIELD_TYPE_TEXT, values, [], edges_of(widget), True, is_hidden(widget))
