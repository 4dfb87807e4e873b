"""Finds the tags that marked content belongs to."""

from collections.abc import Iterator
from functools import cached_property

from pikepdf import Array, Dictionary, Name, NumberTree, Object, Pdf

from docrelay_pdf.writing.objects import Id, ancestors, dictionary

Mark = tuple[Id, int]  # the page or form that it is in, and its id there


class TagFinder:
    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        self._root = dictionary(pdf.Root, Name.StructTreeRoot)

    def over(self, owner: Object, mark_ids: set[int]) -> Iterator[Object]:
        """The tags of these marks of a page or a form, each with its ancestors."""
        listed = _listed_tags(self._pdf, self._root, owner)
        for mark_id in mark_ids:
            tags = [listed[mark_id]] if mark_id in listed else self._by_mark.get((owner.objgen, mark_id), [])
            for tag in tags:
                yield from ancestors(tag, Name.P)

    @cached_property
    def _by_mark(self) -> dict[Mark, list[Object]]:
        """Programs that join files often lose the list, and then only the whole tree tells."""
        return _tags_by_mark(self._root)


def _listed_tags(pdf: Pdf, root: Object, owner: Object) -> dict[int, Object]:
    """By the id of their mark."""
    tree, key = dictionary(root, Name.ParentTree), owner.get(Name.StructParents)
    if not (len(tree) and isinstance(key, int)):
        return {}
    tags = NumberTree(tree if tree.is_indirect else pdf.make_indirect(tree)).get(key)
    if not isinstance(tags, Array):
        return {}
    return {mark_id: tag for mark_id, tag in enumerate(tags) if isinstance(tag, Dictionary)}


def _tags_by_mark(root: Object) -> dict[Mark, list[Object]]:
    """A tag's kids are other tags, the ids of marks on its page, and references to marks elsewhere."""
    waiting: list[tuple[Object, Object | None]] = [(root, None)]
    seen = set()
    found: dict[Mark, list[Object]] = {}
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
            if isinstance(place, Object) and isinstance(mark_id, int):
                found.setdefault((place.objgen, mark_id), []).append(tag)
    return found
