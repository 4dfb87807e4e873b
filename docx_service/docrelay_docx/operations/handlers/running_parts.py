"""set_header and set_footer."""

from collections import defaultdict

from docrelay.errors import invalid
from docrelay.v1.docx_create_pb2 import SetFooter, SetHeader
from docrelay.v1.docx_edit_pb2 import OperationResult
from docrelay_docx.building import headers, paragraphs
from docrelay_docx.building.copying.copies import FreshIds
from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.building.properties import paragraph_properties, put_tab_stops, tab_stop, update_property
from docrelay_docx.building.styles.adding import ensure_style
from docrelay_docx.editing import running_text
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text import looks
from docrelay_docx.markdown import destination
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import dialects
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, detach, discard, switch
from docrelay_docx.wordml.sections import sections
from docrelay_docx.wordml.text.content import Content
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import listed, shortened

REFERENCES = {"header": W.headerReference, "footer": W.footerReference}
MOST_CHARS_NAMED = 200


def set_running_part(batch: Batch, edit: SetHeader | SetFooter, result: OperationResult) -> None:
    document = batch.document
    kind = "header" if isinstance(edit, SetHeader) else "footer"
    every = sections.sections(document)
    if edit.HasField("section") and not 1 <= edit.section <= len(every):
        raise invalid(f"There is no section {edit.section}: they run from 1 to {len(every)}.")
    chosen = range(edit.section - 1, edit.section) if edit.HasField("section") else range(len(every))
    for number in chosen:
        batch.claim(f"the {kind} of section {number + 1}", object())
    for part, number in _parts_of_their_own(document, kind, chosen, by_width="\t" in edit.markdown):
        _ensure_paragraph(document, part, kind)
        every_paragraph = document.paragraphs_in(part)
        own = [item for item in every_paragraph if item.surroundings.box is None]
        model = running_text.model_of(own)
        blocks = _blocks(batch, edit.markdown, model, every[number])
        before = " ".join(item.text for item in own if item.text.strip())
        after = " ".join(Content(item).text for block in blocks for item in block.iter(W.p))
        running_text.replace(batch, own, model, blocks)
        result.changes.add(index=model.index, before=before, after=after)
        if before:
            batch.warn(WarningCode.RUNNING_TEXT_REPLACED, f"The {kind} said {_quoted(before)}.")
        if boxed := [item.text for item in every_paragraph if item.text.strip() and item not in own]:
            message = f"Text boxes in the {kind} stay, as artwork does. They say {listed(map(_quoted, boxed))}."
            batch.warn(WarningCode.RUNNING_TEXT_KEPT, message)
    result.count = len(chosen)
    _name_other_pages(batch, kind, chosen)


def _parts_of_their_own(document: Document, kind: str, chosen: range, by_width: bool) -> list[tuple[XmlPart, int]]:
    """The parts that only chosen sections show, each with the first such section. Word tracks no change of these.

    Tab stops suit one width of page, so `by_width` gives each width a part.
    """
    _ = document.paragraphs  # indices must be counted before a part is added
    slot, every = (REFERENCES[kind], "default"), sections.sections(document)
    named = sections.named_parts(document)
    wanted = [parts.get(slot) for parts in named]
    uses = ((number, key, name) for number, parts in enumerate(named) for key, name in parts.items())
    taken = {name for number, key, name in uses if key != slot or number not in chosen}
    groups = defaultdict(list)
    for number in chosen:
        groups[wanted[number], by_width and sections.text_width(every[number])].append(number)
    found = []
    for (name, _width), numbers in groups.items():
        part = document.package.xml(name) if name and name not in taken else _new_part(document, kind, name)
        taken.add(part.name)
        found.append((part, numbers[0]))
        for number in numbers:
            wanted[number] = part.name
    inherited = None
    for section, parts, name in zip(every, named, wanted, strict=True):
        has_own = any(item.get(W.type, "default") == slot[1] for item in section.iterchildren(slot[0]))
        if name != (parts.get(slot) if has_own else inherited):
            headers.show(document, section, slot, name or _new_part(document, kind, None).name)
        inherited = name
    return found


def _new_part(document: Document, kind: str, original: str | None) -> XmlPart:
    part = headers.add_running_part(document, kind)
    if original is not None:
        origin, transplant = document.package.xml(original), Transplant(document.package, document.package)
        part.root.extend(transplant.element(block, origin, part) for block in origin.root.iterchildren("*"))
        for mark in list(part.root.iter(W.bookmarkStart, W.bookmarkEnd)):
            detach(mark)
        FreshIds(document).give(part.root)
    _ensure_paragraph(document, part, kind)
    return part


def _ensure_paragraph(document: Document, part: XmlPart, kind: str) -> None:
    """Some programs save a header with none."""
    if next(part.root.iter(W.p), None) is None:
        part.root.append(paragraphs.new_paragraph(paragraph_properties(ensure_style(document, kind))))


def _blocks(batch: Batch, text: str, model: Paragraph, section: Element) -> list[Element]:
    from docrelay_docx.markdown import blocks, parsing  # most edits need no parser

    room = destination.beside(batch.document, model)
    if model.surroundings.cell is None:
        room.width = sections.text_width(section)
    room.takes_page_fields = True
    room.body, room.font = looks.look_of(model.element, model.content)
    discard(room.body, W.framePr)
    written = blocks.convert(batch, parsing.parse(text), room)
    for paragraph in written:
        if paragraph.tag == W.p and (tabs := Content(paragraph).text.count("\t")):
            _spread(batch.document, paragraph, tabs, room.width)
    return written


def _spread(document: Document, paragraph: Element, tabs: int, width: int) -> None:
    """What follows the last tab stands at the right, and anything between at even steps."""
    stops = [tab_stop("center", width * step // tabs) for step in range(1, tabs)]
    put_tab_stops(paragraph, document.styles, [*stops, tab_stop("right", width)])
    update_property(paragraph, W.jc, val="left")
    dialects.spell_for(document.package, paragraph)


def _name_other_pages(batch: Batch, kind: str, chosen: range) -> None:
    document = batch.document
    every = sections.sections(document)
    titled = [number + 1 for number in chosen if switch(every[number], W.titlePg)]
    if titled:
        message = f"The first page of section {listed(titled)} has a {kind} of its own, perhaps empty, which stays."
        batch.warn(WarningCode.RUNNING_TEXT_KEPT, message)
    if sections.has_even_pages(document):
        batch.warn(WarningCode.RUNNING_TEXT_KEPT, f"Even pages have a {kind} of their own, which stays.")


def _quoted(text: str) -> str:
    return repr(shortened(" ".join(text.split()), MOST_CHARS_NAMED))
