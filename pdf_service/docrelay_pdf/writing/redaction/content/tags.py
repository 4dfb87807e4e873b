"""Finds the tags that marked content belongs to."""

from collections.abc import Iterator

from pikepdf import Array, Dictionary, Name, NumberTree, Object, Pdf

from docrelay_pdf.writing.objects import DEEPEST_TREE, dictionary


def tags_over(pdf: Pdf, owner: Object, mark_ids: set[int]) -> Iterator[Object]:
    """The tags of these marks of a page or a form, each with its ancestors."""
    root = dictionary(pdf.Root, Name.StructTreeRoot)
    listed = _listed_tags(pdf, root, owner)
    tags = [listed[mark_id] for mark_id in mark_ids if mark_id in listed]
    if unlisted := mark_ids - listed.keys():  # programs that join files often lose the list
        tags += _tags_that_name(root, owner, unlisted)
    for tag in tags:
        for _ in range(DEEPEST_TREE):
            yield tag
            tag = dictionary(tag, Name.P)


def _listed_tags(pdf: Pdf, root: Object, owner: Object) -> dict[int, Object]:
    """By the id of their mark."""
    tree, key = dictionary(root, Name.ParentTree), owner.get(Name.StructParents)
    if not (len(tree) and isinstance(key, int)):
        return {}
    tags = NumberTree(tree if tree.is_indirect else pdf.make_indirect(tree)).get(key)
    if not isinstance(tags, Array):
        return {}
    return {mark_id: tag for mark_id, tag in enumerate(tags) if isinstance(tag, Dictionary)}


def _tags_that_name(root: Object, owner: Object, mark_ids: set[int]) -> Iterator[Object]:
    """A tag's kids are other tags, the ids of marks on its page, and references to marks elsewhere."""
    waiting: list[tuple[Object, Object | None]] = [(root, None)]
    seen = set()
    while waiting:
        tag, page = waiting.pop()
        if tag.is_indirect and tag.objgen in seen:
            continue
        seen.add(tag.objgen)
        page = tag.get(Name.Pg, page)
        kids = tag.get(Name.K)
        for kid in kids if isinstance(kids, Array) else [kids]:
            mark_id, place = kid, page
            if isinstance(kid, Dictionary):
                waiting.append((kid, page))
                mark_id, place = kid.get(Name.MCID), kid.get(Name.Stm, kid.get(Name.Pg, page))
            is_here = isinstance(place, Object) and place.objgen == owner.objgen
            if is_here and isinstance(mark_id, int) and mark_id in mark_ids:
                yield tag
