"""A PDF's bookmarks."""

import ctypes
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.opening import open_pdf
from docrelay_runtime.cache import Source


def outline(source: Source) -> pb.OutlinePdfResponse:
    """Every bookmark, without its index, which depends on the depth asked for."""
    document, found = open_pdf(source), pb.OutlinePdfResponse()
    seen: set[int] = set()
    pending = [(pdfium.FPDFBookmark_GetFirstChild(document, None), 1)]
    while pending:
        bookmark, depth = pending.pop()
        if not bookmark:
            continue
        if (address := ctypes.addressof(bookmark.contents)) in seen:
            found.warnings.add(code="OUTLINE_LOOPS", message="The bookmarks loop back; each is listed once.")
            continue
        seen.add(address)
        found.entries.add(depth=depth, title=_title(bookmark), page=_page(document, bookmark))
        pending.append((pdfium.FPDFBookmark_GetNextSibling(document, bookmark), depth))
        pending.append((pdfium.FPDFBookmark_GetFirstChild(document, bookmark), depth + 1))
    return found


def _title(bookmark: Any) -> str:
    buffer = ctypes.create_string_buffer(size := pdfium.FPDFBookmark_GetTitle(bookmark, None, 0))
    pdfium.FPDFBookmark_GetTitle(bookmark, buffer, size)
    return buffer.raw.decode("utf-16-le", errors="replace").rstrip("\0").strip()


def _page(document: pypdfium2.PdfDocument, bookmark: Any) -> int | None:
    destination = pdfium.FPDFBookmark_GetDest(document, bookmark)
    position = pdfium.FPDFDest_GetDestPageIndex(document, destination) if destination else -1
    return position + 1 if position >= 0 else None
