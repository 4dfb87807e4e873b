"""A form's fields, each listed once however many widgets show it."""

from collections import defaultdict
from typing import Any, NamedTuple

from google.protobuf.struct_pb2 import Value

from docrelay.errors import DocrelayError
from docrelay.v1 import pdf_pb2 as pb
from docrelay.v1.document_pb2 import Region, Warning
from docrelay_pdf.engines.document import page_count
from docrelay_pdf.engines.model import Widget
from docrelay_pdf.engines.page import open_page
from docrelay_pdf.page.warnings import unreadable
from docrelay_runtime.cache import Source

# What a field's type, page and region add to its texts.
FIELD_OVERHEAD = 70


class Field(NamedTuple):
    listing: pb.PdfField
    pages: set[int]


class Form(NamedTuple):
    fields: list[Field]
    warnings: list[Warning]


class _Placed(NamedTuple):
    widget: Widget
    page: int
    region: Region


def form(source: Source) -> Form:
    by_name: dict[str, list[_Placed]] = defaultdict(list)
    warnings = []
    for number in range(1, page_count(source) + 1):
        try:
            for placed in _widgets_on(source, number):
                by_name[placed.widget.name].append(placed)
        except DocrelayError:
            warnings.append(unreadable(number))
    return Form([Field(_listing(places), {place.page for place in places}) for places in by_name.values()], warnings)


def _widgets_on(source: Source, number: int) -> list[_Placed]:
    with open_page(source, number, as_form=True) as page:
        view = page.view()
        return [_Placed(widget, number, view.frame.region(*view.box(*widget.edges))) for widget in page.widgets()]


def _listing(places: list[_Placed]) -> pb.PdfField:
    first, page, region = places[0]
    widgets = [place.widget for place in places]
    options = list(dict.fromkeys(option for widget in widgets for option in widget.options))
    values = next((widget.values for widget in widgets if widget.values), [])
    # Checkboxes that share a name, but not a value, exclude each other.
    is_group = first.type == pb.PDF_FIELD_TYPE_CHECKBOX and len(options) > 1
    field_type = pb.PDF_FIELD_TYPE_RADIO if is_group else first.type
    is_checkbox = field_type == pb.PDF_FIELD_TYPE_CHECKBOX
    return pb.PdfField(
        name=first.name,
        label=first.tooltip or None,
        type=field_type,
        value=Value(bool_value=bool(values)) if is_checkbox else _text_or_list(values),
        options=[] if is_checkbox else options,
        page=page,
        region=region,
        read_only=first.read_only,
        hidden=all(widget.hidden for widget in widgets) or None,
    )


def _text_or_list(values: list[str]) -> Value:
    if len(values) <= 1:
        return Value(string_value="".join(values))
    several = Value()
    several.list_value.extend(values)
    return several


def text_value(field: pb.PdfField) -> list[tuple[Any, str]]:
    """For the pager: the one text of a field that may be cut."""
    return [(field.value, "string_value")]


def size_without_text(field: pb.PdfField) -> int:
    return len(field.name) + len(field.label) + sum(map(len, field.options)) + FIELD_OVERHEAD
