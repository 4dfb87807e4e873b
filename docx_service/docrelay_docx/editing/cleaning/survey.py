"""Gathers a file's traces. docx_read lists the same ones that clean removes."""

from collections.abc import Iterable, Iterator

from docrelay.errors import DocrelayError
from docrelay_docx.editing.cleaning import content, history, properties
from docrelay_docx.editing.cleaning.trace import Trace
from docrelay_docx.package.parts import Package
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.document import Document

OFFICE_TYPES = ("application/vnd.openxmlformats", "application/vnd.ms-")


def stored_traces(package: Package) -> Iterator[Trace]:
    """Goes by what each part holds, so that building blocks and parts that nothing uses are covered too.

    A trace with no value says nothing, but has something to remove.
    """
    parts, unread = xml_parts(package)
    for part in parts:
        yield from properties.in_properties(package, part)
    yield from history.comments(package, parts)
    yield from history.authors_of_changes(parts)
    yield from history.editing_sessions(package, parts)
    for part in parts:
        yield from history.people(package, part)
        yield from history.ranges(part)
        yield from properties.in_settings(package, part)
        yield from properties.in_custom_xml(package, part)
    yield from properties.leftovers(package)
    yield from (Trace("part that cannot be read", name) for name in unread)


def content_traces(document: Document) -> Iterator[Trace]:
    yield from content.in_text(document)
    yield from content.in_other_parts(document.package)


def xml_parts(package: Package) -> tuple[list[XmlPart], list[str]]:
    """Also the names of those that are damaged."""
    parts, unread = [], []
    for name in package.names():
        kind = package.content_type(name) or ""
        if name.lower().endswith(".xml") or (kind.endswith("+xml") and kind.startswith(OFFICE_TYPES)):
            try:
                parts.append(package.xml(name))
            except DocrelayError:
                unread.append(name)
    return parts, unread


def distinct(traces: Iterable[Trace]) -> list[tuple[str, str]]:
    """The name and value of those that say something, each once."""
    return list(dict.fromkeys((trace.name, trace.value) for trace in traces if trace.value))
