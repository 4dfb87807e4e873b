"""The one way to add a drawing or an annotation to a page."""

import zlib
from itertools import count

from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream, parse_content_stream

from docrelay_pdf.geometry import Edges
from docrelay_pdf.writing.objects import dictionaries, dictionary, page_resources, page_streams

PRINTED = 4  # an annotation's flag
ANYWHERE = (-32767, -32767, 32767, 32767)  # the edges of a form that is not to be clipped


def numbers(*values: float) -> bytes:
    """As operands. A PDF has no exponents."""
    return b" ".join(b"%.4f" % value for value in values)


def new_form(pdf: Pdf, content: bytes, edges: Edges, resources: Object | None = None) -> Stream:
    """A form XObject: a drawing with resources of its own, clipped to `edges`."""
    form = pdf.make_stream(zlib.compress(content), Filter=Name.FlateDecode, Type=Name.XObject, Subtype=Name.Form)
    form.BBox = Array(edges)
    form.Resources = Dictionary() if resources is None else resources
    return form


def draw_over(pdf: Pdf, page: Object, form: Object) -> None:
    """Draws a form on top of the page, in the page's own coordinates. The old content is not touched."""
    page.Resources = own_resources(page_resources(page))
    name = add_resource(page.Resources, Name.XObject, form)
    start, end = wrapping(page)
    page.Contents = Array(
        [pdf.make_stream(start), *page_streams(page), pdf.make_stream(end + name.unparse() + b" Do\n")]
    )


def wrapping(owner: Object) -> tuple[bytes, bytes]:
    """What to put around a page's or a form's content, which may leave the graphics state changed or unbalanced."""
    depth = lowest = 0
    for item in parse_content_stream(owner, "q Q"):
        depth += 1 if str(item.operator) == "q" else -1
        lowest = min(lowest, depth)
    return b"q\n" * (1 - lowest), b"\nQ" * (1 - lowest + depth) + b"\n"


def own_resources(resources: Object) -> Dictionary:
    """A copy to add to, since other pages may share them."""
    return Dictionary(dict(resources.items()))


def add_resource(resources: Object, kind: Name, item: Object) -> Name:
    same_kind = dict(dictionary(resources, kind).items())
    name = next(f"/Added{number}" for number in count(1) if f"/Added{number}" not in same_kind)
    resources[kind] = Dictionary(same_kind | {name: item})
    return Name(name)


def copy_of(pdf: Pdf, stream: Object, data: bytes | None = None, compression: Name | None = None) -> Stream:
    """With other data, if that is given. It has been compressed already."""
    new = pdf.make_stream(stream.read_raw_bytes() if data is None else data)
    for key, value in stream.items():
        if key != "/Length" and (data is None or key not in ("/Filter", "/DecodeParms", "/DL")):
            new[key] = value
    if compression is not None:
        new.Filter = compression
    return new


def add_annotations(pdf: Pdf, page: Object, annotations: list[Dictionary]) -> None:
    for annotation in annotations:
        annotation.Type = Name.Annot
        annotation.P = page
        annotation.F = PRINTED
    page.Annots = Array([*dictionaries(page, Name.Annots), *map(pdf.make_indirect, annotations)])
