"""The PDFium functions that are called for every word or shape, without ctypes' checking of arguments.

That checking takes longer than the functions do. In return, callers pass only integers, handles and `byref` values.
"""

import ctypes
import struct
from typing import Any

import pypdfium2.raw as pdfium

# A rectangle's left, top, right and bottom, or a matrix without its shift.
FOUR_FLOATS = struct.Struct("4f")


def _direct(function: Any, *, as_address: bool = False) -> Any:
    """A handle that serves as a key is cheapest as a plain address."""
    address = ctypes.cast(function, ctypes.c_void_p).value or 0
    direct: Any = ctypes.PYFUNCTYPE(ctypes.c_void_p if as_address else function.restype)(address)
    direct.argtypes = None
    return direct


char_box = _direct(pdfium.FPDFText_GetLooseCharBox)
char_colour = _direct(pdfium.FPDFText_GetFillColor)
char_matrix = _direct(pdfium.FPDFText_GetMatrix)
char_object = _direct(pdfium.FPDFText_GetTextObject, as_address=True)
char_origin = _direct(pdfium.FPDFText_GetCharOrigin)
char_size = _direct(pdfium.FPDFText_GetFontSize)
char_is_unmapped = _direct(pdfium.FPDFText_HasUnicodeMapError)
text_font = _direct(pdfium.FPDFTextObj_GetFont, as_address=True)
text_size = _direct(pdfium.FPDFTextObj_GetFontSize)
text_render_mode = _direct(pdfium.FPDFTextObj_GetTextRenderMode)
page_object = _direct(pdfium.FPDFPage_GetObject)
form_object = _direct(pdfium.FPDFFormObj_GetObject)
mark_at = _direct(pdfium.FPDFPageObj_GetMark, as_address=True)
mark_count = _direct(pdfium.FPDFPageObj_CountMarks)
mark_name = _direct(pdfium.FPDFPageObjMark_GetName)
mark_string = _direct(pdfium.FPDFPageObjMark_GetParamStringValue)
object_activate = _direct(pdfium.FPDFPageObj_SetIsActive)
object_colour = _direct(pdfium.FPDFPageObj_GetFillColor)
object_matrix = _direct(pdfium.FPDFPageObj_GetMatrix)
object_bounds = _direct(pdfium.FPDFPageObj_GetBounds)
object_mark = _direct(pdfium.FPDFPageObj_GetMarkedContentID)
object_type = _direct(pdfium.FPDFPageObj_GetType)
path_draw_mode = _direct(pdfium.FPDFPath_GetDrawMode)
path_segment = _direct(pdfium.FPDFPath_GetPathSegment)
path_segment_count = _direct(pdfium.FPDFPath_CountSegments)
segment_point = _direct(pdfium.FPDFPathSegment_GetPoint)
segment_type = _direct(pdfium.FPDFPathSegment_GetType)
