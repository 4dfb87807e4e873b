"""A PDF's bookmarks."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.engines.opening import open_pdf
from docrelay_pdf.engines.strings import pdfium_string
from docrelay_runtime.cache import Source
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import warning

INTO_ANOTHER_FILE = (pdfium.PDFACTION_REMOTEGOTO, pdfium.PDFACTION_EMBEDDEDGOTO)


class Destination(NamedTuple):
    page: int
    height: float | None  # in PDF coordinates
    title: str


def outline(source: Source) -> pb.OutlinePdfResponse:
    """Every bookmark, without its index, which depends on the depth asked for."""
    document, found = open_pdf(source), pb.OutlinePdfResponse()
    for bookmark, depth in _walk(document):
        if bookmark:
            page = _page(document, _target(document, bookmark))
            found.entries.add(depth=depth, title=_title(bookmark), page=page)
        elif not found.warnings:
            found.warnings.append(warning(WarningCode.OUTLINE_LOOPS, "The bookmarks loop back; each is listed once."))
    return found


def destinations(source: Source) -> list[Destination]:
    """The bookmarks that lead to a page, in page order."""
    document, found = open_pdf(source), []
    for bookmark, _ in _walk(document):
        target = bookmark and _target(document, bookmark)
        if page := _page(document, target):
            found.append(Destination(page, _height(target), _title(bookmark)))
    return sorted(found, key=lambda destination: destination.page)


def _walk(document: pypdfium2.PdfDocument) -> Iterator[tuple[Any, int]]:
    """Each bookmark with its depth, and None where they loop back."""
    seen: set[int] = set()
    pending = [(pdfium.FPDFBookmark_GetFirstChild(document, None), 1)]
    while pending:
        bookmark, depth = pending.pop()
        if not bookmark:
            continue
        if (address := ctypes.addressof(bookmark.contents)) in seen:
            yield None, depth
            continue
        seen.add(address)
        yield bookmark, depth
        pending.append((pdfium.FPDFBookmark_GetNextSibling(document, bookmark), depth))
        pending.append((pdfium.FPDFBookmark_GetFirstChild(document, bookmark), depth + 1))


def _title(bookmark: Any) -> str:
    return pdfium_string(pdfium.FPDFBookmark_GetTitle, bookmark).strip()


def _target(document: pypdfium2.PdfDocument, bookmark: Any) -> Any:
    """None for one that leads into another file, whose page PDFium would take for this one's."""
    action = pdfium.FPDFBookmark_GetAction(bookmark)
    if action and pdfium.FPDFAction_GetType(action) in INTO_ANOTHER_FILE:
        return None
    return pdfium.FPDFBookmark_GetDest(document, bookmark)


def _page(document: pypdfium2.PdfDocument, target: Any) -> int | None:
    position = pdfium.FPDFDest_GetDestPageIndex(document, target) if target else -1
    return position + 1 if position >= 0 else None


def _height(target: Any) -> float | None:
    count, values = ctypes.c_ulong(), (ctypes.c_float * 4)()
    view = pdfium.FPDFDest_GetView(target, count, values)
    place = {pdfium.PDFDEST_VIEW_XYZ: 1, pdfium.PDFDEST_VIEW_FITH: 0, pdfium.PDFDEST_VIEW_FITBH: 0}.get(view)
    return None if place is None else values[place] or None
