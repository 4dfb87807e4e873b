"""Removes the comments, links and form fields that lie under a box."""

from pikepdf import Array, Name, Object, Pdf

from docrelay_pdf.geometry import Edges
from docrelay_pdf.writing.objects import DEEPEST_TREE, dictionaries, dictionary, edges_of
from docrelay_pdf.writing.redaction.content.model import covered_share

# Of the annotation or of the region, whichever is smaller.
LEAST_OVERLAP = 0.25
LEAST_COVERED_LINK = 0.5  # a link on a name usually leads to that person


def remove_covered(pdf: Pdf, page: Object, regions: list[Edges], boxes: list[Edges]) -> list[Object]:
    """Gives what was removed, for other objects may still refer to it."""
    annotations = dictionaries(page, Name.Annots)
    removed = [item for item in annotations if _is_covered(item, regions, boxes)]
    if not removed:
        return []
    kept = [item for item in annotations if not _belongs_to(item, removed)]
    page.Annots = Array(kept)
    removed = [item for item in annotations if _belongs_to(item, removed)]
    for widget in [item for item in removed if item.get(Name.Subtype) == Name.Widget]:
        removed += _unlisted(pdf, widget)
    return removed


def _is_covered(annotation: Object, regions: list[Edges], boxes: list[Edges]) -> bool:
    edges = edges_of(annotation, Name.Rect)
    if annotation.get(Name.Subtype) == Name.Popup:
        return False
    if (
        annotation.get(Name.Subtype) == Name.Link
        and sum(covered_share(box, edges) for box in boxes) >= LEAST_COVERED_LINK
    ):
        return True
    return any(max(covered_share(region, edges), covered_share(edges, region)) >= LEAST_OVERLAP for region in regions)


def _belongs_to(annotation: Object, removed: list[Object]) -> bool:
    """A comment's replies and its pop-up window go with it."""
    for _ in range(DEEPEST_TREE):
        if any(_is_same(annotation, item) for item in removed):
            return True
        is_popup = annotation.get(Name.Subtype) == Name.Popup
        annotation = dictionary(annotation, Name.Parent if is_popup else Name.IRT)
        if not len(annotation):
            break
    return False


def _is_same(one: Object, other: Object) -> bool:
    return one.objgen == other.objgen and (one.is_indirect or one == other)


def _unlisted(pdf: Pdf, node: Object) -> list[Object]:
    """Takes a widget out of the form. Gives the fields that were left with no widget, and went too."""
    emptied = []
    for _ in range(DEEPEST_TREE):
        parent = dictionary(node, Name.Parent)
        owner, key = (parent, Name.Kids) if len(parent) else (dictionary(pdf.Root, Name.AcroForm), Name.Fields)
        owner[key] = Array([kid for kid in dictionaries(owner, key) if not _is_same(kid, node)])
        if key == Name.Fields or len(owner[key]):
            break
        emptied.append(node := parent)
    return emptied
