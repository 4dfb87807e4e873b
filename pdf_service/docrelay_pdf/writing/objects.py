"""Reads a PDF's objects as files really have them: missing, of the wrong type, inherited, or in a loop."""

from collections.abc import Iterator
from decimal import Decimal

from pikepdf import Array, Dictionary, Matrix, Name, Object, Pdf, PikepdfError, Stream, StreamDecodeLevel, String

from docrelay_pdf.geometry import Edges

# No real tree of pages or fields is this deep, so it is a loop.
DEEPEST_TREE = 64
Id = tuple[int, int]  # of an indirect object


def dictionary(owner: Object, key: Name) -> Object:
    """The dictionary under the key, or an empty one that belongs to nothing."""
    found = owner.get(key)
    return found if isinstance(found, Dictionary) else Dictionary()


def dictionaries(owner: Object, key: Name) -> list[Object]:
    """Those in the array under the key."""
    found = owner.get(key)
    if not isinstance(found, Array):
        return []
    return [item for item in found if isinstance(item, Dictionary)]


def decimals(owner: Object, key: Name) -> list[float]:
    """The numbers in the array under the key."""
    found = owner.get(key)
    if not isinstance(found, Array):
        return []
    return [float(item) for item in found if isinstance(item, int | Decimal)]


def edges_of(owner: Object, key: Name) -> Edges:
    """A rectangle may be given by any two opposite corners."""
    x0, y0, x1, y1 = [*decimals(owner, key), 0, 0, 0, 0][:4]
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def matrix_of(form: Object) -> Matrix:
    entries = decimals(form, Name.Matrix)
    return Matrix(*entries) if len(entries) == len(Matrix().shorthand) else Matrix()


def text_of(item: object) -> str:
    """Long text may be stored as a stream."""
    if isinstance(item, Stream):
        item = String(item.read_bytes())
    return str(item) if isinstance(item, String) else ""


def data_of(stream: Object) -> bytes | None:
    try:
        return stream.read_bytes(StreamDecodeLevel.specialized)
    except PikepdfError:
        return None


def ancestors(node: Object, link: Name = Name.Parent) -> Iterator[Object]:
    """The node itself, and then each one above it."""
    for _ in range(DEEPEST_TREE):
        yield node
        parent = node.get(link)
        if not isinstance(parent, Dictionary):
            return
        node = parent


def inherited(node: Object, key: Name) -> Object | None:
    """A page's or a field's entry, which may stand in one of its parents."""
    return next((owner[key] for owner in ancestors(node) if key in owner), None)


def page_resources(page: Object) -> Object:
    resources = inherited(page, Name.Resources)
    return resources if isinstance(resources, Dictionary) else Dictionary()


def page_streams(page: Object) -> list[Object]:
    contents = page.get(Name.Contents)
    return [item for item in (contents if isinstance(contents, Array) else [contents]) if isinstance(item, Stream)]


def field_nodes(pdf: Pdf) -> Iterator[Object]:
    """Every node of the form's tree once, each before its kids."""
    waiting = dictionaries(dictionary(pdf.Root, Name.AcroForm), Name.Fields)[::-1]
    seen = set()
    while waiting:
        node = waiting.pop()
        if not node.is_indirect or node.objgen not in seen:
            seen.add(node.objgen)
            yield node
            waiting += reversed(dictionaries(node, Name.Kids))


def is_set(owner: Object, key: Name) -> bool:
    return bool(owner.get(key, False))


def discard(owner: Object, key: Name) -> None:
    if key in owner:
        del owner[key]


def empty(item: Object) -> None:
    """Whatever still refers to it finds nothing there."""
    for key in list(item.keys()):
        del item[key]
