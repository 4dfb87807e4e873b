"""The traces of who wrote and reviewed a file, and when."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from lxml import etree

from docrelay_docx.editing.cleaning.trace import Trace, remove_parts
from docrelay_docx.editing.tracking.resolution import LAST_EDIT_BOOKMARK
from docrelay_docx.package.parts import Package
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.elements import Element, Namespace, W, detach, local_name
from docrelay_docx.wordml.review.comments import ANCHORS
from docrelay_docx.wordml.review.revisions import MARKS, MOVE_RANGES, marks_by_range, range_key

W16DU = Namespace("http://schemas.microsoft.com/office/word/2023/wordml/word16du")
# By their roots' names. Tasks are comments that were assigned to someone.
COMMENT_PARTS = ("comments", "commentsEx", "commentsIds", "commentsExtensible", "Tasks")
SESSION_ATTRIBUTES = W.all("rsidR rsidRPr rsidRDefault rsidP rsidDel rsidSect rsidTr")
SESSION_ELEMENTS = W.all("rsids rsid")
SESSION_ID = re.compile(rb"""[:<]rsid\w*(?:\s+\w+:val)?\s*=\s*["'](\w*)""")
# The schema wants a date on a move. Word shows none for this one.
NO_DATE = "1900-01-01T00:00:00Z"


def comments(package: Package, parts: list[XmlPart]) -> Iterator[Trace]:
    own_parts = [part for part in parts if local_name(part.root) in COMMENT_PARTS]
    authors = Counter(item.get(W.author, "") for part in own_parts for item in part.root.iterchildren(W.comment))
    remove = partial(_remove_comments, package, parts, own_parts)
    yield Trace("comments", str(authors.total() or ""), remove)
    for author in authors:
        yield Trace("comment author", author, remove)


def _remove_comments(package: Package, parts: list[XmlPart], own_parts: list[XmlPart]) -> None:
    for part in parts:
        for anchor in list(part.root.iter(*ANCHORS)):
            structure.remove_from_run(anchor)
    remove_parts(package, [part.name for part in own_parts])


def people(package: Package, part: XmlPart) -> Iterator[Trace]:
    """Word's list of reviewers, which outlives their comments and changes. It has had two namespaces."""
    if local_name(part.root) != "people":
        return
    names = Namespace(etree.QName(part.root).namespace or "")
    remove = partial(remove_parts, package, [part.name])
    yield Trace("reviewer", "", remove)
    for person in part.root.iterchildren(names.person):
        yield Trace("reviewer", person.get(names.author, ""), remove)
        for account in person.iterchildren(names.presenceInfo):
            if account.get(names.userId) != person.get(names.author):
                yield Trace("reviewer's account", account.get(names.userId, ""), remove)


def authors_of_changes(parts: list[XmlPart]) -> Iterator[Trace]:
    by_author: dict[str, list[Element]] = defaultdict(list)
    for part in parts:
        for mark in part.root.iter(*MARKS):
            by_author[mark.get(W.author, "")].append(mark)
    for author, marks in by_author.items():
        remove = partial(_make_anonymous, marks)
        yield Trace("change author", author, remove)
        if dates := sorted({mark.get(W.date, NO_DATE) for mark in marks} - {NO_DATE}):
            yield Trace("change dates", " to ".join(dict.fromkeys((dates[0], dates[-1]))), remove)


def _make_anonymous(marks: list[Element]) -> None:
    for mark in marks:
        if mark.get(W.author):
            mark.set(W.author, "")
        mark.attrib.pop(W16DU.dateUtc, None)
        if mark.tag in MOVE_RANGES:
            mark.set(W.date, NO_DATE)
        else:
            mark.attrib.pop(W.date, None)


def ranges(part: XmlPart) -> Iterator[Trace]:
    """Where the cursor last was, and the passages that a named person may edit."""
    starts = [item for item in part.root.iter(W.bookmarkStart) if item.get(W.name) == LAST_EDIT_BOOKMARK]
    starts += (item for item in part.root.iter(W.permStart) if item.get(W.ed))
    marks = marks_by_range([part.root]) if starts else {}
    for start in starts:
        remove = partial(_detach_all, marks[range_key(start)])
        if start.tag == W.permStart:
            yield Trace("permitted editor", start.get(W.ed, ""), remove)
        else:
            yield Trace("place of the last edit", LAST_EDIT_BOOKMARK, remove)


def _detach_all(elements: list[Element]) -> None:
    for element in elements:
        detach(element)


def editing_sessions(package: Package, parts: list[XmlPart]) -> Iterator[Trace]:
    """Word marks what was typed between two saves with one id, by which files of one origin can be told."""
    ids = {found for part in parts for found in SESSION_ID.findall(package.read(part.name))}
    yield Trace("editing sessions", str(len(ids) or ""), partial(_remove_sessions, parts))


def _remove_sessions(parts: list[XmlPart]) -> None:
    for part in parts:
        etree.strip_attributes(part.root, *SESSION_ATTRIBUTES)
        _detach_all(list(part.root.iter(*SESSION_ELEMENTS)))
