"""Strips a source, in memory, of all that belongs to the pages left out, so that no reference can bring it along."""

from pikepdf import Array, Dictionary, Name, NameTree, Object, Pdf, String

from docrelay_pdf.writing import drawn
from docrelay_pdf.writing.objects import dictionaries, dictionary, discard, empty, inherited


def keep_only(pdf: Pdf, numbers: list[int]) -> int:
    """Returns how many links were removed, since they led to a page that is left out."""
    taken = [pdf.pages[number - 1] for number in numbers]
    taken_ids = {page.obj.objgen for page in taken}
    left_out = {page.obj.objgen: page.obj for page in pdf.pages if page.obj.objgen not in taken_ids}
    lost_links = 0
    kept_annotations = set()
    for page in taken:
        discard(page.obj, Name.B)  # a thread of beads runs through other pages
        annotations = [_indirect(pdf, item) for item in dictionaries(page.obj, Name.Annots)]
        kept = [item for item in annotations if _target(pdf, item) not in left_out]
        lost_links += len(annotations) - len(kept)
        kept_annotations |= {item.objgen for item in kept}
        if annotations:
            page.obj.Annots = Array(kept)
    if left_out:
        for scope in reversed(drawn.scopes(pdf, [page.obj for page in taken])):
            _keep_used_resources(scope)
    for other in left_out.values():
        for annotation in dictionaries(other, Name.Annots):
            if annotation.objgen not in kept_annotations:
                empty(annotation)
    return lost_links


def _indirect(pdf: Pdf, item: Object) -> Object:
    return item if item.is_indirect else pdf.make_indirect(item)


def _target(pdf: Pdf, annotation: Object) -> tuple[int, int] | None:
    """The id of the page that a link leads to."""
    if annotation.get(Name.Subtype) != Name.Link:
        return None
    action = dictionary(annotation, Name.A)
    place = action.get(Name.D) if action.get(Name.S) == Name.GoTo else annotation.get(Name.Dest)
    if isinstance(place, Name):
        place = dictionary(pdf.Root, Name.Dests).get(place)
    elif isinstance(place, String):
        names = dictionary(dictionary(pdf.Root, Name.Names), Name.Dests)
        place = NameTree(_indirect(pdf, names)).get(str(place)) if len(names) else None
    if isinstance(place, Dictionary):
        place = place.get(Name.D)
    if isinstance(place, Array) and len(place) and isinstance(place[0], Dictionary):
        return place[0].objgen
    return None


def _keep_used_resources(scope: drawn.Scope) -> None:
    """Pages, and what they draw, often share one set of resources, which then holds every page's pictures."""
    if not isinstance(inherited(scope.owner, Name.Resources), Dictionary):
        return
    pruned = Dictionary(dict(scope.resources.items()))
    for kind in set(drawn.RESOURCE_KINDS.values()):
        if kind in pruned:
            pruned[kind] = Dictionary()
    for kind, name in scope.used:
        if (item := dictionary(scope.resources, kind).get(name)) is not None:
            pruned[kind][name] = item
    scope.owner.Resources = pruned
