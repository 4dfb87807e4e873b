"""Draws a form's fields into their pages, and removes them. Links and comments stay."""

from pikepdf import Array, Dictionary, Matrix, Name, Object, Pdf, Rectangle, Stream

from docrelay_pdf.geometry import Edges
from docrelay_pdf.writing.drawing import ANYWHERE, draw_over, new_form, numbers
from docrelay_pdf.writing.forms.fields import widgets_on
from docrelay_pdf.writing.objects import dictionaries, dictionary, discard, edges_of, empty, field_nodes, matrix_of

HIDDEN, NOT_ON_SCREEN = 2, 32  # an annotation's flags


def is_shown(annotation: Object) -> bool:
    flags = annotation.get(Name.F, 0)
    return not (isinstance(flags, int) and flags & (HIDDEN | NOT_ON_SCREEN))


def normal_appearance(annotation: Object) -> Object | None:
    normal = dictionary(annotation, Name.AP).get(Name.N)
    if isinstance(normal, Dictionary) and isinstance(state := annotation.get(Name.AS), Name):
        normal = normal.get(state)
    return normal if isinstance(normal, Stream) else None


def flatten(pdf: Pdf) -> None:
    removed = list(field_nodes(pdf))
    for page in pdf.pages:
        if widgets := widgets_on(page.obj):
            _draw_widgets(pdf, page.obj, widgets)
            others = [item for item in dictionaries(page.obj, Name.Annots) if item.get(Name.Subtype) != Name.Widget]
            page.obj.Annots = Array(others)
            removed += widgets
    for node in removed:
        empty(node)  # tags and scripts may still refer to it
    discard(pdf.Root, Name.AcroForm)
    discard(pdf.Root, Name.Perms)


def _draw_widgets(pdf: Pdf, page: Object, widgets: list[Object]) -> None:
    content = b""
    resources = Dictionary(XObject=Dictionary(), Properties=Dictionary())
    for number, widget in enumerate(filter(is_shown, widgets)):
        appearance = normal_appearance(widget)
        if appearance is None or (placing := _placing(appearance, edges_of(widget, Name.Rect))) is None:
            continue
        appearance.Subtype = Name.Form
        if Name.Resources not in appearance:
            appearance.Resources = dictionary(dictionary(pdf.Root, Name.AcroForm), Name.DR)
        resources.XObject[f"/W{number}"] = appearance
        drawn = b"q %s cm /W%d Do Q\n" % (numbers(*placing.shorthand), number)
        if Name.OC in widget:  # it stays on its layer
            resources.Properties[f"/W{number}"] = widget.OC
            drawn = b"/OC /W%d BDC %s EMC\n" % (number, drawn)
        content += drawn
    if content:
        draw_over(pdf, page, new_form(pdf, content, ANYWHERE, resources))


def _placing(appearance: Object, edges: Edges) -> Matrix | None:
    """Fits an appearance to its annotation (ISO 32000, 12.5.5). None if either has no size."""
    drawn = matrix_of(appearance).transform(Rectangle(*edges_of(appearance, Name.BBox)))
    left, bottom, right, top = edges
    if not min(drawn.width, drawn.height, right - left, top - bottom):
        return None
    across, up = (right - left) / drawn.width, (top - bottom) / drawn.height
    return Matrix(across, 0, 0, up, left - drawn.llx * across, bottom - drawn.lly * up)
