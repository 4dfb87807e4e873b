"""Reads a file's body as blocks, and replaces it with blocks."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, pairwise
from typing import NamedTuple

from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_docx.blocks import long_tables, values
from docrelay_docx.blocks.losses import Losses, summary
from docrelay_docx.blocks.objects import References
from docrelay_docx.blocks.reading.file import FileReader
from docrelay_docx.blocks.reading.stories import StoryReader
from docrelay_docx.blocks.writing.file import FileWriter
from docrelay_docx.blocks.writing.stories import StoryWriter, append, section_start
from docrelay_docx.building import blank, page_settings, paragraphs
from docrelay_docx.building.properties import put_property
from docrelay_docx.editing.comment_parts import remove_comments
from docrelay_docx.editing.protection import protection_warnings
from docrelay_docx.package.parts import Package
from docrelay_docx.package.references import drop_parts, references
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import dialects
from docrelay_docx.wordml.document import SEPARATOR_NOTES, Document
from docrelay_docx.wordml.elements import (
    Element,
    W,
    child,
    detach,
    discard,
    duplicate,
    ensure,
    parent_of,
    place,
    put,
    value,
)
from docrelay_docx.wordml.sections import sections
from docrelay_docx.wordml.text import joins
from docrelay_runtime.cache import Source
from docrelay_runtime.warning_codes import WarningCode

SECTION_STARTS = ("nextPage", "continuous", "evenPage", "oddPage", "nextColumn")
MOST_TEXT_COLUMNS = 45
SECTION_FORMATS = {
    W.pgBorders: "page borders",
    W.lnNumType: "line numbers",
    W.pgNumType: "page number formats",
    W.footnotePr: "note number formats",
    W.endnotePr: "note number formats",
    W.vAlign: "pages' vertical alignment",
}
NEVER_IN_BLOCKS = {"comments": (W.commentReference,), "tracked changes": (W.ins, W.del_, W.moveFrom, W.moveTo)}


class Body(NamedTuple):
    blocks: list[bytes]  # serialised, which takes a fraction of the room
    losses: list[Losses]  # each block's
    overall: Losses


def read(source: Source) -> Body:
    document = Document(Package(source.content, editable=False))
    file = FileReader(document)
    every = [section for section in sections.sections(document) if not _break_is_deleted(section)]
    body = Body([], [], _overall_losses(document, every))
    story = StoryReader(file, document.main)
    following = dict(pairwise(every))
    starting = every[0] if sections.is_landscape(every[0]) or sections.column_count(every[0]) > 1 else None
    blocks: list[pb.Block] = []
    # Bodies after the first are not valid, but Word shows them.
    for element, block in chain.from_iterable(map(story.blocks, document.main.root.iterchildren(W.body))):
        file.note_losses(element)
        if block and starting is not None:
            content = block.table if block.HasField("table") else block.paragraph
            content.new_section.CopyFrom(_start(starting))
            starting = None
        if block:
            for piece in long_tables.pieces(block):
                blocks.append(piece)
                body.losses.append(file.losses)
                file.losses = set()
        ends = [following[end] for end in element.iter(W.sectPr) if end in following]
        starting = ends[-1] if ends else starting
    last_losses = body.losses[-1] if blocks else body.overall
    last_losses.update(file.losses)
    body.blocks.extend(block.SerializeToString() for block in blocks)
    return body


def _break_is_deleted(section: Element) -> bool:
    holder = parent_of(section)
    return holder.tag == W.pPr and joins.mark_is_deleted(parent_of(holder))


def _overall_losses(document: Document, every: list[Element]) -> Losses:
    losses: Losses = {
        (WarningCode.FORMATTING_NOT_CARRIED, SECTION_FORMATS[str(item.tag)])
        for section in every
        for item in section.iterchildren(*SECTION_FORMATS)
        if len(item) or item.attrib
    }
    if any(grid.get(W.type, "default") != "default" for section in every for grid in section.iterchildren(W.docGrid)):
        losses.add((WarningCode.FORMATTING_NOT_CARRIED, "the page's line grid"))
    running = document.package.related(document.main.name, "header", "footer")
    if any(sections.has_content(document.package.xml(name).root) for name in running):
        losses.add((WarningCode.HEADERS_ELSEWHERE, ""))
    if document.package.related(document.main.name, "vbaProject"):
        losses.add((WarningCode.CONTENT_NOT_CARRIED, "macros"))
    return losses


def _start(section: Element) -> pb.SectionStart:
    kind, columns = value(section, W.type), min(MOST_TEXT_COLUMNS, sections.column_count(section))
    return pb.SectionStart(
        start=kind if kind in SECTION_STARTS[1:] else "",
        landscape=sections.is_landscape(section),
        columns=columns if columns > 1 else None,
    )


def write(source: Source | None, request: pb.WriteContentsRequest) -> pb.WriteContentsResponse:
    document = Document(Package(source.content)) if source else blank.blank_document()
    file = FileWriter(document, request.sources)
    warnings = protection_warnings(document)
    old_links, old_belongings = _links_in_use(document), _belongings(document)
    section = _kept_section(document, file.losses)
    _clear(document, file.losses)
    document.body.extend(_new_body(file, request.contents, section))
    if old_belongings:
        file.losses.update((WarningCode.REMOVED_WITH_BODY, kind) for kind, _ in old_belongings - _belongings(document))
    for part in _body_and_notes(document):
        dialects.spell_for(document.package, part.root)
    if idle := old_links - _links_in_use(document):
        _drop_links(document.package, idle)
    return pb.WriteContentsResponse(
        file=document.package.save(request.output.kind)[0],
        blocks_written=len(request.contents),
        created=source is None,
        warnings=[*warnings, *summary([file.losses])],
    )


def _new_body(file: FileWriter, blocks: Iterable[pb.Block], section: Element) -> list[Element]:
    """`section` is the first. Later ones are like it, without what belongs to a document's start."""
    story = StoryWriter(file, file.document.main, is_body=True)
    later_section = duplicate(section)
    discard(later_section, W.titlePg, W.pgNumType, W.type)
    width = sections.column_width(section)
    elements: list[Element] = []
    for position, block in long_tables.joined(blocks):
        with values.at(f"contents[{position}]"):
            if start := section_start(block):
                if elements:
                    elements = paragraphs.closed(elements)
                    place(ensure(elements[-1], W.pPr), section)
                    section = duplicate(later_section)
                with values.at(".new_section"):
                    _set_up(section, start)
                width = sections.column_width(section)
            append(elements, story.block(block, max(1, width)))
    story.finish()
    return [*(elements or [paragraphs.new_paragraph()]), section]


def _body_and_notes(document: Document) -> list[XmlPart]:
    parts = [document.main, document.part("footnotes"), document.part("endnotes")]
    return [part for part in parts if part]


def _drop_links(package: Package, links: set[tuple[str, str | None]]) -> None:
    unused = []
    for name in sorted({name for name, _ in links}):
        unused += [item for item in package.relationships(name) if (name, item.id) in links]
    drop_parts(package, unused)


def _links_in_use(document: Document) -> set[tuple[str, str | None]]:
    """The relationships that the body and its notes name, so that an old picture does not stay in the file unseen."""
    parts = _body_and_notes(document)
    return {(part.name, holder.get(name)) for part in parts for holder, name in references(part.root)}


def _belongings(document: Document) -> Counter[tuple[str, str]]:
    """The body's pictures and notes by their content, so that those which the blocks bring back are not called lost."""
    found = Counter(("pictures and boxes", ref) for ref in References(document).drawings(document.main))
    for kind in ("footnotes", "endnotes"):
        notes = part.root.iterchildren("*") if (part := document.part(kind)) else ()
        texts = ("".join(map(str, note.itertext(W.t))) for note in notes if note.get(W.type) not in SEPARATOR_NOTES)
        found.update((kind, text.strip()) for text in texts)
    return found


def _kept_section(document: Document, losses: Losses) -> Element:
    """The section for the new body: the main one, with the first page's header and footer."""
    every, main = sections.sections(document), sections.main_section(document)
    section = duplicate(main)
    discard(section, *sections.REFERENCES, W.sectPrChange)
    shown = sections.shown_references(document, main)
    if len(every) > 1:
        shown |= {
            slot: item for slot, item in sections.shown_references(document, every[0]).items() if slot[1] == "first"
        }
        discard(section, W.titlePg, W.type)
        if (title_page := child(every[0], W.titlePg)) is not None:
            put(section, duplicate(title_page))
        losses.add((WarningCode.REMOVED_WITH_BODY, "section breaks, and any headers and footers of single sections"))
    section[:0] = map(duplicate, shown.values())
    return section


def _clear(document: Document, losses: Losses) -> None:
    """Empties the body, with its notes and comments."""
    root = document.main.root
    for name, tags in NEVER_IN_BLOCKS.items():
        if next(root.iter(*tags), None) is not None:
            losses.add((WarningCode.REMOVED_WITH_BODY, name))
    notes = [part.root for kind in ("footnotes", "endnotes") if (part := document.part(kind))]
    comments = {mark.get(W.id, "") for story in (root, *notes) for mark in story.iter(W.commentReference)}
    # From the inside out: the time that lxml takes to remove an element grows with the square of its size.
    for tag in (W.p, W.tr, W.sdtContent, W.body):
        for holder in reversed(list(root.iter(tag))):
            del holder[:]
    for note in [note for story in notes for note in story.iterchildren("*")]:
        if note.get(W.type) not in SEPARATOR_NOTES:
            detach(note)
    if comments:
        remove_comments(document, comments)


def _set_up(section: Element, wanted: pb.SectionStart) -> None:
    put_property(section, W.type, val=values.one_of(wanted.start or SECTION_STARTS[0], SECTION_STARTS, "start"))
    page_settings.set_page_size(section, sections.page_size(section), wanted.landscape)
    columns = values.in_range(wanted.columns, 1, MOST_TEXT_COLUMNS, "columns") if wanted.HasField("columns") else 1
    if columns != sections.column_count(section):
        put_property(section, W.cols, num=columns, space=sections.DEFAULT_COLUMN_GAP)
