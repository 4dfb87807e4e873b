"""The page's size and margins, and its headers and footers as blocks."""

from typing import Any

from docrelay.errors import invalid
from docrelay.v1.docx_blocks_pb2 import PageSetup
from docrelay_docx.blocks import properties, values
from docrelay_docx.blocks.reading.file import FileReader
from docrelay_docx.blocks.reading.stories import read_story
from docrelay_docx.blocks.writing.file import FileWriter
from docrelay_docx.blocks.writing.stories import write_story
from docrelay_docx.building import fitting, headers, page_settings
from docrelay_docx.wordml import dialects
from docrelay_docx.wordml.elements import Element, W
from docrelay_docx.wordml.sections import sections
from docrelay_runtime.warning_codes import WarningCode

SIDES = ("page_width_cm", "page_height_cm")
MARGINS = {f"{side}_margin_cm": side for side in ("left", "right", "top", "bottom", "header", "footer")}
SLOTS: dict[str, sections.Slot] = {
    f"{prefix}{kind}": (getattr(W, f"{kind}Reference"), page)
    for page, prefix in (("default", ""), ("first", "first_"), ("even", "even_"))
    for kind in ("header", "footer")
}
SMALLEST_PAGE_CM = 0.3
LEAST_TEXT_TWIPS = 144
# Sizes are given to a tenth of a millimetre, which must not turn A4 into a custom size.
ROUNDING_TWIPS = 3


def read(file: FileReader) -> PageSetup:
    document = file.document
    every, main = sections.sections(document), sections.main_section(document)
    setup, margins = PageSetup(), sections.margins(main)
    for name, size in zip(SIDES, sections.page_size(main), strict=True):
        setattr(setup, name, max(SMALLEST_PAGE_CM, round(values.to_cm(size), 2)))
    parts = sections.file_running_parts(document)
    for name, side in MARGINS.items():
        if side not in ("header", "footer") or parts:
            setattr(setup, name, values.to_cm(margins[side] if side in ("top", "bottom") else max(0, margins[side])))
    for name, slot in SLOTS.items():
        if slot in parts:
            part = document.package.xml(parts[slot])
            getattr(setup, name).CopyFrom(read_story(file, part.root, part))
        elif parts and name == "first_header" and sections.has_title_page(document):
            setup.first_header.SetInParent()
    if not all(_same_set_up(section, main) for section in every):
        file.losses.add((WarningCode.SECTIONS_DIFFER, "page set-up"))
    shown = {name for names in sections.running_parts(document) for name in names.values()} - set(parts.values())
    if any(sections.has_content(document.package.xml(name).root) for name in shown):
        file.losses.add((WarningCode.SECTIONS_DIFFER, "headers or footers"))
    return setup


def _same_set_up(one: Element, other: Element) -> bool:
    """Whichever way up each is."""
    same_paper = sorted(sections.page_size(one)) == sorted(sections.page_size(other))
    return same_paper and sections.margins(one) == sections.margins(other)


def write(file: FileWriter, setup: PageSetup) -> None:
    document, given = file.document, properties.given(setup)
    old_widths, every = fitting.column_widths(document), sections.sections(document)
    size = _wanted_size(given, sections.page_size(sections.main_section(document)))
    margins = _wanted_margins(given)
    if size or margins:
        for section in every:
            _resize(section, size, margins)
    if size and all(sections.is_landscape(section) != (size[0] > size[1]) for section in every):
        file.losses.add((WarningCode.ORIENTATION_KEPT, ""))
    if fitting.refit(document, old_widths):
        file.losses.add((WarningCode.RESIZED_TO_FIT, "tables or pictures"))
    if names := [name for name in SLOTS if name in given]:
        _write_running_parts(file, setup, names)


def _wanted_size(given: dict[str, Any], present: tuple[int, int]) -> list[int] | None:
    if not any(name in given for name in SIDES):
        return None
    size = []
    for name, old in zip(SIDES, present, strict=True):
        side = values.to_twips(given[name], name, SMALLEST_PAGE_CM) if name in given else old
        size.append(old if abs(side - old) <= ROUNDING_TWIPS else side)
    return size


def _wanted_margins(given: dict[str, Any]) -> dict[str, int]:
    margins = {}
    for name, side in MARGINS.items():
        if name in given:
            # A top or bottom margin below zero is Word's way to say that the header may not push the text down.
            least = -values.LONGEST_CM if side in ("top", "bottom") else 0
            margins[side] = values.to_twips(given[name], name, least)
    return margins


def _resize(section: Element, size: list[int] | None, margins: dict[str, int]) -> None:
    old_width = sections.text_width(section)
    if size:
        page_settings.set_page_size(section, size, sections.is_landscape(section))
    if margins:
        page_settings.set_margins(section, margins)
    _require_room(section)
    fitting.fit_columns(section, old_width)


def _require_room(section: Element) -> None:
    margins = sections.margins(section)
    height = sections.page_size(section)[1] - abs(margins["top"]) - abs(margins["bottom"])
    if min(sections.text_width(section), height) < LEAST_TEXT_TWIPS:
        raise invalid("The margins leave no room for text on the page.")


def _write_running_parts(file: FileWriter, setup: PageSetup, names: list[str]) -> None:
    document, package = file.document, file.document.package
    width = sections.text_width(sections.main_section(document))
    shown = sections.running_parts(document)
    for name in names:
        kind = name.rpartition("_")[2]
        if any(sections.has_content(package.xml(old[SLOTS[name]]).root) for old in shown if SLOTS[name] in old):
            file.losses.add((WarningCode.HEADERS_REPLACED, name))
        part = headers.add_running_part(document, kind)
        with values.at(f".{name}"):
            part.root.extend(write_story(file, getattr(setup, name), part, max(1, width)))
        dialects.spell_for(package, part.root)
        headers.show_everywhere(document, SLOTS[name], part.name)
    headers.drop_unused_running_parts(document)
    if any(name.startswith("first_") for name in names):
        headers.set_title_page(document, True)
    if any(name.startswith("even_") for name in names):
        headers.set_even_pages(document)
