"""Renames the bookmarks of copied content that its new document already has, with all that refers to them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from docrelay_docx.building.copying.field_codes import respell_codes
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, R, W
from docrelay_docx.wordml.review.revisions import MOVE_RANGES

LONGEST_NAME = 40  # Word cuts a longer one
# Where a field's code names a bookmark. A code that is only a name is short for REF.
NAMED_IN_CODE = re.compile(
    r"""^\s*(?:(?:REF|PAGEREF|NOTEREF|FTNREF|GOTOBUTTON|SET|ASK)\s+|HYPERLINK\s*\\l\s*|(?:TOC|INDEX)\b.*?\\b\s*)?
    "?([^\s"\\]+)""",
    re.IGNORECASE | re.VERBOSE,
)
NAME_IN_FORMULA = re.compile(r"([^\W\d]\w*)")


class BookmarkNames:
    """Use one for a document, however many files are copied into it. Word ignores the case of these names."""

    def __init__(self, target: Document) -> None:
        self._taken = {name.casefold() for name in _names(target.story_roots())}
        self._clashes: Counter[str] = Counter()

    def separate(self, roots: Sequence[Element]) -> dict[str, str]:
        """`roots` hold all that comes from one file. Returns each new name by the old one."""
        names = {name.casefold(): name for name in _names(roots)}
        clashing = [key for key in names if key in self._taken]
        self._taken.update(names)
        renamed = {key: self.free_name(names[key]) for key in clashing}
        for root in roots if renamed else ():
            rename(root, lambda name: renamed.get(name.casefold(), name))
        return {names[key]: name for key, name in renamed.items()}

    def free_name(self, name: str) -> str:
        while True:
            self._clashes[name] += 1
            suffix = f"_{self._clashes[name] + 1}"
            free = name[: LONGEST_NAME - len(suffix)] + suffix
            if free.casefold() not in self._taken:
                self._taken.add(free.casefold())
                return free


def _names(roots: Sequence[Element]) -> Iterator[str]:
    """The two halves of a tracked move are tied by a name too."""
    marks = (mark for root in roots for mark in root.iter(W.bookmarkStart, *MOVE_RANGES))
    return filter(None, (mark.get(W.name) for mark in marks))


def cited_names(root: Element) -> set[str]:
    """The names that its fields and links may mean a bookmark by, casefolded."""
    found: set[str] = set()

    def note(name: str) -> str:
        found.add(name.casefold())
        return name

    _rename_citations(root, note)
    return found


def rename(root: Element, new_name: Callable[[str], str]) -> None:
    for mark in root.iter(W.bookmarkStart, *MOVE_RANGES):
        if name := mark.get(W.name):
            mark.set(W.name, new_name(name))
    _rename_citations(root, new_name)


def _rename_citations(root: Element, new_name: Callable[[str], str]) -> None:
    holders = [(link, W.anchor) for link in root.iter(W.hyperlink) if not link.get(R.id)]
    holders += [(name, W.val) for name in root.iterfind(f".//{W.ffData}/{W.name}")]
    for element, attribute in holders:
        if name := element.get(attribute):
            element.set(attribute, new_name(name))
    respell_codes(root, lambda code: _renamings(code, new_name))


def _renamings(code: str, new_name: Callable[[str], str]) -> list[tuple[int, int, str]]:
    pattern = NAME_IN_FORMULA if code.lstrip().startswith("=") else NAMED_IN_CODE
    found = [match for match in pattern.finditer(code) if not _is_kind_of_field(match)]
    return [(*match.span(1), new_name(match[1])) for match in found if new_name(match[1]) != match[1]]


def _is_kind_of_field(match: re.Match[str]) -> bool:
    """A bookmark called Date does not make a DATE field its reference."""
    return match[0].strip() == match[1] and match[1].isupper() and match[1].isalpha() and match.re is NAMED_IN_CODE
