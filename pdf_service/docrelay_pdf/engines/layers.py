"""Finds the objects on layers that are off.

PDFium's text ignores layers, and it does not say which are on. But it draws them as a viewer does, so each layer's
objects are drawn alone, to see whether they leave a mark.
"""

import ctypes
import re
from collections import defaultdict
from functools import cache
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay_pdf.engines import direct_calls
from docrelay_pdf.engines.objects import PageObject, PageObjects, address_of
from docrelay_runtime.cache import Source

# A form XObject is a stream, so its dictionary is never compressed or encrypted.
FORM_ON_A_LAYER = re.compile(rb"/OC(?:\s+\d+\s+\d+\s+R|\s*<<)")
# The list of layers is in the catalogue, which an object stream may hide.
MAY_LIST_LAYERS = re.compile(rb"/O(?:CProperties|bjStm)")
LAYER_MARK = "OC\0".encode("utf-16-le")
PROBE_PIXELS = 400  # along the page; at fewer, small print may leave no trace
MOST_SECTIONS = 300
LONGEST_NAME = 256  # in bytes
Sections = dict[tuple[Any, ...], list[PageObject]]


# The next page is usually of the same file.
_last_file: dict[str, dict[re.Pattern[bytes], bool]] = {}


def may_have_layers(source: Source) -> bool:
    return _holds(source, MAY_LIST_LAYERS)


def has_forms_on_layers(source: Source) -> bool:
    return _holds(source, FORM_ON_A_LAYER)


def _holds(source: Source, pattern: re.Pattern[bytes]) -> bool:
    if source.sha256 not in _last_file:
        _last_file.clear()
    known = _last_file.setdefault(source.sha256, {})
    if pattern not in known:
        known[pattern] = bool(pattern.search(source.content))
    return known[pattern]


def switched_off(page: pypdfium2.PdfPage, objects: PageObjects, *, in_forms: bool) -> set[int]:
    """By address. `in_forms` says that any form XObject may be on a layer."""
    layers = _layers(objects, in_forms)
    if not layers:
        return set()
    _activate(objects.painted, active=False)
    try:
        return {address_of(item) for layer in layers if _is_off(page, layer) for item, _, _ in layer}
    finally:
        _activate(objects.painted, active=True)


def _layers(objects: PageObjects, in_forms: bool) -> list[list[PageObject]]:
    """Objects that are switched on and off together."""
    opens_a_layer = cache(_opens_a_layer)

    def layer_marks(item: Any) -> tuple[int, ...]:
        marks = (direct_calls.mark_at(item, index) for index in range(direct_calls.mark_count(item)))
        return tuple(filter(opens_a_layer, marks))

    by_marks: Sections = defaultdict(list)
    for each in objects.painted:
        count = direct_calls.mark_count(each[0])
        is_only_tagged = count == 1 and direct_calls.object_mark(each[0]) >= 0
        if count and not is_only_tagged and (marks := layer_marks(each[0])):
            by_marks[marks].append(each)
    if len(by_marks) > MOST_SECTIONS:
        by_marks = _by_name(by_marks)
    forms = [objects.painted[part] for form, part in objects.forms if in_forms or layer_marks(form)]
    return [*by_marks.values(), *forms]


def _by_name(sections: Sections) -> Sections:
    """A drawing may return to each layer thousands of times. Two layers may share a name, so this is a last resort."""
    merged: Sections = defaultdict(list)
    for marks, objects in sections.items():
        merged[tuple(map(_layer_name, marks))] += objects
    return merged


def _layer_name(mark: int) -> bytes:
    name, size = ctypes.create_string_buffer(LONGEST_NAME), ctypes.c_ulong()
    direct_calls.mark_string(ctypes.c_void_p(mark), b"Name", name, ctypes.c_ulong(len(name)), ctypes.byref(size))
    return name.raw


def _opens_a_layer(mark: int) -> bool:
    name, size = ctypes.create_string_buffer(len(LAYER_MARK)), ctypes.c_ulong()
    direct_calls.mark_name(ctypes.c_void_p(mark), name, ctypes.c_ulong(len(name)), ctypes.byref(size))
    return name.raw == LAYER_MARK


def _is_off(page: pypdfium2.PdfPage, layer: list[PageObject]) -> bool:
    """Unpainted text, such as an OCR layer, leaves no mark even when it is on. It is left to the rule for such text."""
    inked = [each for each in layer if not _is_unpainted_text(each)]
    if not inked:
        return False
    # One object is nearly always enough to show that a layer is on.
    return not (_leaves_a_mark(page, inked[:1]) or _leaves_a_mark(page, inked))


def _is_unpainted_text(each: PageObject) -> bool:
    item, kind, _ = each
    mode = direct_calls.text_render_mode(item) if kind == pdfium.FPDF_PAGEOBJ_TEXT else None
    return bool(mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)


def _leaves_a_mark(page: pypdfium2.PdfPage, objects: list[PageObject]) -> bool:
    width, height = page.get_size()
    scale = PROBE_PIXELS / max(width, height)
    _activate(objects, active=True)
    try:
        bitmap = page.render(scale=scale, fill_color=(0, 0, 0, 0), draw_annots=False, may_draw_forms=False)
    finally:
        _activate(objects, active=False)
    pixels = bytes(bitmap.buffer)
    return pixels != bytes(len(pixels))


def _activate(objects: list[PageObject], *, active: bool) -> None:
    for item, _, _ in objects:
        direct_calls.object_activate(item, active)
