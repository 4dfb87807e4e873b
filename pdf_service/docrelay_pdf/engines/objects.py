"""Walks the objects that a page draws."""

import ctypes
from collections.abc import Iterable
from itertools import repeat
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from docrelay_pdf.engines import direct_calls

# An object, its type, and the matrix of the form XObjects that it lies in.
PageObject = tuple[Any, int, PdfMatrix | None]


class PageObjects:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self.painted: list[PageObject] = []  # in order
        self.forms: list[tuple[Any, slice]] = []  # each form XObject, and its part of `painted`
        count = pdfium.FPDFPage_CountObjects(page)
        self._add(map(direct_calls.page_object, repeat(page.raw), range(count)), None)

    def _add(self, objects: Iterable[Any], outer: PdfMatrix | None) -> None:
        for item in objects:
            kind = direct_calls.object_type(item)
            if kind != pdfium.FPDF_PAGEOBJ_FORM:
                self.painted.append((item, kind, outer))
                continue
            start, inner = len(self.painted), range(pdfium.FPDFFormObj_CountObjects(item))
            self._add(map(direct_calls.form_object, repeat(item), inner), matrix_of(item, outer))
            self.forms.append((item, slice(start, len(self.painted))))


def address_of(handle: Any) -> int:
    return ctypes.addressof(handle.contents)


def matrix_of(item: Any, outer: PdfMatrix | None = None) -> PdfMatrix:
    raw = pdfium.FS_MATRIX()
    direct_calls.object_matrix(item, ctypes.byref(raw))
    own = PdfMatrix.from_raw(raw)
    return own.multiply(outer) if outer else own
