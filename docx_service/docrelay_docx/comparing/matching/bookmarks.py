"""Sees to it that the revised file's cross-references lead to the right places once the redline is accepted.

Word does not track bookmarks. The original's stay where they are, and the revised file's are added where needed.
"""

from collections.abc import Iterable

from docrelay_docx.building.copying.bookmarks import BookmarkNames, cited_names, rename
from docrelay_docx.comparing.steps import Step, paired_paragraphs
from docrelay_docx.editing.text import existing_runs
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W

# Word names these afresh whenever it rebuilds a table of contents.
CONTENTS_PREFIX = "_toc"


class Bookmarks:
    def __init__(self, old: Document, revised: Document) -> None:
        self._old = _by_name(old)
        self._revised = revised
        self._names = BookmarkNames(old)
        self._cited = {name for root in revised.story_roots() for name in cited_names(root)}

    def to_add(self) -> set[Element]:
        """The starts and ends of the revised file's bookmarks that something cites and the original lacks."""
        starts = [mark for name, mark in self._cited_marks().items() if name not in self._old]
        ends = {mark.get(W.id): mark for root in self._revised.story_roots() for mark in root.iter(W.bookmarkEnd)}
        ranges = [(start, ends[start.get(W.id)]) for start in starts if start.get(W.id) in ends]
        return {mark for both in ranges if all(map(_put_in_a_paragraph, both)) for mark in both}

    def rename_to_suit(self, steps: Iterable[Step]) -> bool:
        """Renames those of the revised file whose names would mislead. Returns whether there were any."""
        cited = self._cited_marks()
        if not cited:
            return False
        earlier: dict[Element | None, list[Element]] = {}
        for old, new in paired_paragraphs(steps):
            earlier.setdefault(new.element, []).append(old.element)
        in_body = set(self._revised.main.root.iter(W.bookmarkStart))
        new_names = {}
        taken = set(_by_name(self._revised))
        for name, mark in cited.items():
            paragraphs = earlier.get(_paragraph_of(mark), [])
            if name in self._old:
                is_in_text = mark in in_body and next(mark.iterancestors(W.txbxContent), None) is None
                if is_in_text and _paragraph_of(mark) is not None and _paragraph_of(self._old[name]) not in paragraphs:
                    new_names[name] = self._free_name(mark.get(W.name, ""), taken)
            elif name.startswith(CONTENTS_PREFIX) and (former := _contents_bookmark(paragraphs, taken)):
                new_names[name] = former
                taken.add(former.casefold())
        for root in self._revised.story_roots() if new_names else ():
            rename(root, lambda name: new_names.get(name.casefold(), name))
        self._cited |= {name.casefold() for name in new_names.values()}
        return bool(new_names)

    def _cited_marks(self) -> dict[str, Element]:
        return {name: mark for name, mark in _by_name(self._revised).items() if name in self._cited}

    def _free_name(self, name: str, taken: set[str]) -> str:
        while (free := self._names.free_name(name)).casefold() in taken:
            pass
        return free


def _by_name(document: Document) -> dict[str, Element]:
    marks = [mark for root in document.story_roots() for mark in root.iter(W.bookmarkStart)]
    return {mark.get(W.name, "").casefold(): mark for mark in reversed(marks)}


def _contents_bookmark(paragraphs: list[Element], taken: set[str]) -> str | None:
    """The newest, which comes last, is the one that the original's table cites."""
    names = [mark.get(W.name, "") for paragraph in paragraphs for mark in paragraph.iter(W.bookmarkStart)]
    free = [name for name in names if name.casefold().startswith(CONTENTS_PREFIX) and name.casefold() not in taken]
    return free[-1] if free else None


def _paragraph_of(mark: Element, backwards: bool = False) -> Element | None:
    """For a mark between blocks, the nearest one."""
    if (paragraph := next(mark.iterancestors(W.p), None)) is not None:
        return paragraph
    for sibling in mark.itersiblings(preceding=backwards):
        if inside := sibling.xpath("descendant-or-self::w:p[not(ancestor::w:p)]", namespaces={"w": W.URI}):
            found: Element = inside[-1 if backwards else 0]
            return found
    return None


def _put_in_a_paragraph(mark: Element) -> bool:
    """Only there is it read. Returns whether that could be done."""
    if next(mark.iterancestors(W.p), None) is not None:
        return True
    is_end = mark.tag == W.bookmarkEnd
    paragraph = _paragraph_of(mark, backwards=is_end)
    if paragraph is not None and is_end:
        paragraph.append(mark)
    elif paragraph is not None:
        existing_runs.prepend(paragraph, [mark])
    return paragraph is not None
