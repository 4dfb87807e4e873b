"""Walks through everything that a saved file would hold."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream

# How a reply names the part of the file that a key or an annotation's type leads to.
PLACES = {
    "/Info": "metadata",
    "/Metadata": "metadata",
    "/Outlines": "bookmarks",
    "/AcroForm": "form fields",
    "/Widget": "form fields",
    "/Annots": "comments",
    "/Link": "links",
    "/Dests": "links",
    "/StructTreeRoot": "tags",
    "/OCProperties": "layer names",
    "/PageLabels": "page labels",
    "/JavaScript": "scripts",
    "/EmbeddedFiles": "attachments",
}
ELSEWHERE = "other data"


class Holding(NamedTuple):
    owner: Object  # a dictionary, a stream or an array
    slot: Any  # the key or position in it
    key: str  # the last key on the way here
    value: Any
    place: str

    def put(self, value: object) -> None:
        self.owner[self.slot] = value

    def remove(self) -> None:
        if isinstance(self.owner, Array):
            self.put(None)  # its neighbours' positions may have a meaning
        else:
            del self.owner[self.slot]


def holdings(pdf: Pdf) -> Iterator[Holding]:
    """Each entry of each object once. What the caller replaces or removes is not entered."""
    waiting = [Holding(pdf.trailer, key, key, pdf.trailer.get(key), ELSEWHERE) for key in ("/Root", "/Info")]
    seen = set()
    while waiting:
        holding = waiting.pop()
        if holding.value is None:
            continue
        yield holding
        item = holding.value
        if not isinstance(item, Dictionary | Array | Stream) or not _is_still_held(holding):
            continue
        if not item.is_indirect or item.objgen not in seen:
            seen.add(item.objgen)
            waiting += entries(item, holding.key, PLACES.get(holding.key, holding.place))


def entries(item: Object, key: str, place: str) -> list[Holding]:
    if isinstance(item, Array):
        return [Holding(item, position, key, value, place) for position, value in enumerate(item)]
    subtype = item.get(Name.Subtype)
    if isinstance(subtype, Name):
        place = PLACES.get(subtype.unparse().decode("latin-1"), place)
    return [Holding(item, name, name, value, place) for name, value in item.items()]


def _is_still_held(holding: Holding) -> bool:
    owner = holding.owner
    now = owner[holding.slot] if isinstance(owner, Array) else owner.get(holding.slot)
    return isinstance(now, Dictionary | Array | Stream) and now.objgen == holding.value.objgen
