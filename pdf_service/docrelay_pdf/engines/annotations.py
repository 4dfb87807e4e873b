"""What lies on top of a page: form values, comments and attached files."""

from collections.abc import Iterator
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.engines.model import Annotations, Comment, FormValue, Widget
from docrelay_pdf.engines.strings import pdfium_string
from docrelay_pdf.engines.widgets import edges_of, is_hidden, read_widget
from docrelay_pdf.geometry import Edges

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


def annotations(page: pypdfium2.PdfPage) -> Annotations:
    found = Annotations()
    for annotation, subtype in _each(page):
        if subtype in WITHOUT_COMMENT or is_hidden(annotation):
            continue
        if subtype != pdfium.FPDF_ANNOT_WIDGET:
            _add_comment(found, annotation, subtype)
        elif (widget := read_widget(page.formenv, annotation)) and (value := _form_value(widget)).value:
            found.values.append(value)
    return found


def widgets(page: pypdfium2.PdfPage) -> list[Widget]:
    """Empty and hidden ones too, but no push buttons."""
    read = (read_widget(page.formenv, item) for item, subtype in _each(page) if subtype == pdfium.FPDF_ANNOT_WIDGET)
    return [widget for widget in read if widget]


def _each(page: pypdfium2.PdfPage) -> Iterator[tuple[Any, int]]:
    """With its subtype. Each is open only until the next."""
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        if annotation := pdfium.FPDFPage_GetAnnot(page, index):
            try:
                yield annotation, pdfium.FPDFAnnot_GetSubtype(annotation)
            finally:
                pdfium.FPDFPage_CloseAnnot(annotation)


def _entry(annotation: Any, key: bytes) -> str:
    return " ".join(pdfium_string(pdfium.FPDFAnnot_GetStringValue, annotation, key).split())


def _form_value(widget: Widget) -> FormValue:
    name = widget.tooltip or " ".join(widget.name.split())
    if widget.type not in (pb.PDF_FIELD_TYPE_CHECKBOX, pb.PDF_FIELD_TYPE_RADIO):
        return FormValue(name, " ".join(", ".join(widget.values).split()), widget.edges)
    if not widget.values:
        return FormValue(name, "unchecked", widget.edges, checked=False)
    chosen = widget.values[0] if widget.type == pb.PDF_FIELD_TYPE_RADIO else ""
    return FormValue(name, chosen or "checked", widget.edges, checked=True)


def _add_comment(found: Annotations, annotation: Any, subtype: int) -> None:
    text = _entry(annotation, b"Contents")
    marked = _marked_boxes(annotation) if subtype in MARKINGS else []
    if subtype == pdfium.FPDF_ANNOT_STRIKEOUT:
        found.struck += marked
    if subtype == pdfium.FPDF_ANNOT_STAMP:
        text = text or _entry(annotation, b"Subj") or _entry(annotation, b"Name")
    if subtype == pdfium.FPDF_ANNOT_FILEATTACHMENT and (file := pdfium.FPDFAnnot_GetFileAttachment(annotation)):
        found.attachments.append(name := pdfium_string(pdfium.FPDFAttachment_GetName, file))
        text = name if text in ("", name) else f"{name} ({text})"
    if text or marked:
        kind = KINDS.get(subtype, "Comment")
        found.comments.append(Comment(kind, _entry(annotation, b"T"), text, edges_of(annotation), marked))


def _marked_boxes(annotation: Any) -> list[Edges]:
    boxes, quad = [], pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
        pdfium.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        boxes.append((min(xs), min(ys), max(xs), max(ys)))
    return boxes or [edges_of(annotation)]
