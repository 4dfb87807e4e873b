"""The page's size and margins, and its headers and footers as blocks."""

import posixpath

from docrelay.errors import invalid
from docrelay.v1.docx_blocks_pb2 import PageSetup
from docrelay_docx.blocks import properties, values
from docrelay_docx.blocks.losses import Loss
from docrelay_docx.blocks.reading import FileReader
from docrelay_docx.blocks.writing import FileWriter
from docrelay_docx.package.parts import WORD_PART_TYPE
from docrelay_docx.package.xml_part import DECLARATION
from docrelay_docx.wordml import dialects, fitting, sections
from docrelay_docx.wordml.elements import Element, R, W, new
from docrelay_docx.wordml.page_settings import set_setting

SIDES = ("page_width_cm", "page_height_cm")
MARGINS = {f"{side}_margin_cm": side for side in ("left", "right", "top", "bottom", "header", "footer")}
SLOTS: dict[str, sections.Slot] = {
    f"{prefix}{kind}": (getattr(W, f"{kind}Reference"), page)
    for page, prefix in (("default", ""), ("first", "first_"), ("even", "even_"))
    for kind in ("header", "footer")
}
SMALLEST_PAGE_CM, LEAST_TEXT_TWIPS = 0.3, 144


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
            getattr(setup, name).CopyFrom(file.story(part.root, part))
        elif parts and name == "first_header" and sections.has_title_page(document):
            setup.first_header.SetInParent()
    if any(
        (sections.margins(s), sorted(sections.page_size(s))) != (margins, sorted(sections.page_size(main)))
        for s in every
    ):
        file.losses.add((Loss.SECTIONS_DIFFER, "page set-up"))
    shown = {name for names in sections.running_parts(document) for name in names.values()} - set(parts.values())
    if any(sections.has_content(document.package.xml(name).root) for name in shown):
        file.losses.add((Loss.SECTIONS_DIFFER, "headers or footers"))
    return setup


def write(file: FileWriter, setup: PageSetup) -> None:
    document = file.document
    old_widths, every = fitting.column_widths(document), sections.sections(document)
    given = properties.given(setup)
    sides = [values.to_twips(given[name], name, SMALLEST_PAGE_CM) if name in given else None for name in SIDES]
    margins = {
        # A top or bottom margin below zero is Word's way to say that the header may not push the text down.
        side: values.to_twips(given[name], name, -values.LONGEST_CM if side in ("top", "bottom") else 0)
        for name, side in MARGINS.items()
        if name in given
    }
    main_size = sections.page_size(sections.main_section(document))
    # Sizes are given to a tenth of a millimetre, which must not turn A4 into a custom size.
    size = [old if not side or abs(side - old) <= 3 else side for side, old in zip(sides, main_size, strict=True)]
    for section in every:
        old_width = sections.text_width(section)
        if any(sides):
            sections.set_page_size(section, size, sections.is_landscape(section))
        if margins:
            sections.set_margins(section, margins)
        if any(sides) or margins:
            _require_room(section)
            fitting.fit_columns(section, old_width)
    if any(sides) and all(sections.is_landscape(section) != (size[0] > size[1]) for section in every):
        file.losses.add((Loss.ORIENTATION_KEPT, ""))
    if fitting.refit(document, old_widths):
        file.losses.add((Loss.RESIZED_TO_FIT, "tables or pictures"))
    if names := [name for name in SLOTS if name in given]:
        _write_running_parts(file, setup, names)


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
            file.losses.add((Loss.HEADERS_REPLACED, name))
        empty = f'<w:{"hdr" if kind == "header" else "ftr"} xmlns:w="{W.URI}" xmlns:r="{R.URI}"/>'
        path = posixpath.join(posixpath.dirname(document.main.name), f"{kind}1.xml")
        part = package.xml(package.add(path, DECLARATION + empty.encode(), WORD_PART_TYPE.format(kind)))
        with values.at(f".{name}"):
            part.root.extend(file.story(getattr(setup, name), part, max(1, width)))
        if package.is_strict:
            dialects.to_strict_values(part.root)
        sections.show_everywhere(document, SLOTS[name], part.name)
    sections.drop_unused_running_parts(document)
    if any(name.startswith("first_") for name in names):
        sections.set_title_page(document, True)
    if any(name.startswith("even_") for name in names):
        set_setting(document, W.evenAndOddHeaders, new(W.evenAndOddHeaders))
