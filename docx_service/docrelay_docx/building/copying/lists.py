"""Copies one file's list definitions into another."""

import zlib

from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.building.series import next_id
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, ensure, place, value
from docrelay_docx.wordml.lists.definitions import NO_LIST

LARGEST_NSID = 0x7FFFFFFF
FIRST_LINE_INDENTS = (W.hanging, W.firstLine)


def import_lists(target: Document, source: Document, transplant: Transplant) -> dict[str, str]:
    """Copies the definitions under ids that the target does not use, and returns each list's new id by its old one."""
    origin = source.part("numbering")
    if origin is None or child(origin.root, W.num) is None:
        return {}
    destination = target.ensure_part("numbering")
    numbering = destination.root
    copy = transplant.element(origin.root, origin, destination)

    first_bullet = next_id(numbering, W.numPicBullet, W.numPicBulletId)
    _give_ids(copy, W.numPicBullet, W.numPicBulletId, W.lvlPicBulletId, first_bullet)
    first_abstract = next_id(numbering, W.abstractNum, W.abstractNumId)
    _give_ids(copy, W.abstractNum, W.abstractNumId, W.abstractNumId, first_abstract)
    first_list = max(next_id(numbering, W.num, W.numId), _highest_named_list(target) + 1)
    list_ids = _give_ids(copy, W.num, W.numId, W.numId, first_list)

    taken_nsids = {value(abstract, W.nsid) for abstract in numbering.iterchildren(W.abstractNum)}
    for item in list(copy.iterchildren(W.numPicBullet, W.abstractNum, W.num)):
        _change_nsid(item, taken_nsids)
        place(numbering, item)
    return list_ids


def renumber_lists(root: Element, list_ids: dict[str, str]) -> None:
    """Makes copied paragraphs or styles name the lists that `import_lists` brought."""
    for reference in root.iter(W.numId):
        reference.set(W.val, list_ids.get(reference.get(W.val, ""), str(NO_LIST)))


def keep_indent(paragraph: Element, style_indent: Element | None) -> None:
    """For a paragraph that comes to name its list itself: the list's indent would then beat its style's."""
    if style_indent is None:
        return
    indent = ensure(paragraph, W.pPr, W.ind)
    settled = set(indent.keys())
    if settled.intersection(FIRST_LINE_INDENTS):
        settled.update(FIRST_LINE_INDENTS)
    for name, size in style_indent.items():
        if name not in settled:
            indent.set(name, size)


def _highest_named_list(document: Document) -> int:
    """A paragraph may name a list that nothing defines. It must not come to mean a copied one."""
    highest = NO_LIST
    for _, part in document.stories:
        for reference in part.root.iter(W.numId):
            if (text := reference.get(W.val, "")).isdecimal():
                highest = max(highest, int(text))
    return highest


def _give_ids(numbering: Element, tag: str, attribute: str, reference_tag: str, first: int) -> dict[str, str]:
    items = list(numbering.iterchildren(tag))
    new_ids = {item.get(attribute, ""): str(number) for number, item in enumerate(items, first)}
    undefined = str(first + len(new_ids))
    for reference in numbering.iter(reference_tag):
        reference.set(W.val, new_ids.get(reference.get(W.val, ""), undefined))
    for item in items:
        item.set(attribute, new_ids[item.get(attribute, "")])
    return new_ids


def _change_nsid(abstract: Element, taken: set[str | None]) -> None:
    """Word takes two definitions with one nsid for one list, and a draft often comes from its template."""
    nsid = child(abstract, W.nsid)
    while nsid is not None and nsid.get(W.val) in taken:
        nsid.set(W.val, f"{zlib.crc32(nsid.get(W.val, '').encode()) & LARGEST_NSID:08X}")
