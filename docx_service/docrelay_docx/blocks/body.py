"""Reads a file's body as blocks, and replaces it with blocks."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_docx import creating
from docrelay_docx.blocks import values
from docrelay_docx.blocks.losses import Loss, Losses, summary
from docrelay_docx.blocks.objects import References
from docrelay_docx.blocks.reading import FileReader, StoryReader
from docrelay_docx.blocks.writing import FileWriter, StoryWriter, append, section_start
from docrelay_docx.editing.comment_parts import remove_comments
from docrelay_docx.editing.protection import protection_warnings
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml import dialects, sections
from docrelay_docx.wordml.document import SEPARATOR_NOTES, Document
from docrelay_docx.wordml.elements import Element, W, child, detach, discard, duplicate, ensure, new, place, put, value
from docrelay_docx.wordml.transplant import drop_parts, references
from docrelay_runtime.cache import Source

SECTION_STARTS = ("nextPage", "continuous", "evenPage", "oddPage", "nextColumn")
MOST_COLUMNS = 45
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
    file, every = FileReader(document), sections.sections(document)
    body, story = Body([], [], _overall_losses(document, every)), StoryReader(file, document.main)
    following = dict(pairwise(every))
    starting = every[0] if sections.is_landscape(every[0]) or sections.column_count(every[0]) > 1 else None
    blocks: list[pb.Block] = []
    # Bodies after the first are not valid, but Word shows them.
    for element, block in (item for part in document.main.root.iterchildren(W.body) for item in story.blocks(part)):
        file.note_losses(element)
        if block and starting is not None:
            (block.table if block.HasField("table") else block.paragraph).new_section.CopyFrom(_start(starting))
            starting = None
        if block:
            blocks.append(block)
            body.losses.append(file.losses)
            file.losses = set()
        ends = [following[end] for end in element.iter(W.sectPr) if end in following]
        starting = ends[-1] if ends else starting
    (body.losses[-1] if blocks else body.overall).update(file.losses)
    body.blocks.extend(block.SerializeToString() for block in blocks)
    return body


def _overall_losses(document: Document, every: list[Element]) -> Losses:
    losses: Losses = {
        (Loss.FORMATTING_NOT_CARRIED, SECTION_FORMATS[str(item.tag)])
        for section in every
        for item in section.iterchildren(*SECTION_FORMATS)
        if len(item) or item.attrib
    }
    if any(grid.get(W.type, "default") != "default" for section in every for grid in section.iterchildren(W.docGrid)):
        losses.add((Loss.FORMATTING_NOT_CARRIED, "the page's line grid"))
    running = document.package.related(document.main.name, "header", "footer")
    if any(sections.has_content(document.package.xml(name).root) for name in running):
        losses.add((Loss.HEADERS_ELSEWHERE, ""))
    if document.package.related(document.main.name, "vbaProject"):
        losses.add((Loss.CONTENT_NOT_CARRIED, "macros"))
    return losses


def _start(section: Element) -> pb.SectionStart:
    kind, columns = value(section, W.type), min(MOST_COLUMNS, sections.column_count(section))
    return pb.SectionStart(
        start=kind if kind in SECTION_STARTS[1:] else "",
        landscape=sections.is_landscape(section),
        columns=columns if columns > 1 else None,
    )


def write(source: Source | None, request: pb.WriteContentsRequest) -> pb.WriteContentsResponse:
    document = Document(Package(source.content)) if source else creating.blank_document()
    file, warnings = (
        FileWriter(document, request.sources),
        protection_warnings(document, ["write_contents"], tracked=False),
    )
    old_links, old_belongings = _links_in_use(document), _belongings(document)
    section = _clear(document, file.losses)
    base, story, elements = duplicate(section), StoryWriter(file, document.main, is_body=True), list[Element]()
    discard(base, W.titlePg, W.pgNumType, W.type)
    width = sections.column_width(section)
    for position, block in enumerate(request.contents):
        with values.at(f"contents[{position}]"):
            if start := section_start(block):
                if elements:
                    elements += [new(W.p)] if elements[-1].tag != W.p else []
                    place(ensure(elements[-1], W.pPr), section)
                    section = duplicate(base)
                with values.at(".new_section"):
                    _lay_out(section, start)
                width = sections.column_width(section)
            append(elements, story.block(block, max(1, width)))
    story.finish()
    document.body.extend([*(elements or [new(W.p)]), section])
    if old_belongings:
        file.losses.update((Loss.REMOVED_WITH_BODY, kind) for kind, _ in old_belongings - _belongings(document))
    if document.package.is_strict:
        for part in filter(None, [document.main, *map(document.part, ("footnotes", "endnotes"))]):
            dialects.to_strict_values(part.root)
    idle = old_links - _links_in_use(document)
    links = [
        (name, item) for name in sorted({name for name, _ in idle}) for item in document.package.relationships(name)
    ]
    if idle:
        drop_parts(document.package, [item for name, item in links if (name, item.id) in idle])
    return pb.WriteContentsResponse(
        file=document.package.save(request.output.kind)[0],
        blocks_written=len(request.contents),
        created=source is None,
        warnings=[*warnings, *summary([file.losses])],
    )


def _links_in_use(document: Document) -> set[tuple[str, str | None]]:
    """The relationships that the body and its notes name, so that an old picture does not stay in the file unseen."""
    parts = filter(None, [document.main, *map(document.part, ("footnotes", "endnotes"))])
    return {(part.name, holder.get(name)) for part in parts for holder, name in references(part.root)}


def _belongings(document: Document) -> Counter[tuple[str, str]]:
    """The body's pictures and notes by their content, so that those which the blocks bring back are not called lost."""
    found = Counter(("pictures and boxes", ref) for ref in References(document).drawings(document.main))
    for kind in ("footnotes", "endnotes"):
        notes = part.root.iterchildren("*") if (part := document.part(kind)) else ()
        texts = ("".join(map(str, note.itertext(W.t))) for note in notes if note.get(W.type) not in SEPARATOR_NOTES)
        found.update((kind, text.strip()) for text in texts)
    return found


def _clear(document: Document, losses: Losses) -> Element:
    """Empties the body, with its notes and comments, and returns the section for the new one."""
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
        losses.add((Loss.REMOVED_WITH_BODY, "section breaks, and any headers and footers of single sections"))
    section[:0] = map(duplicate, shown.values())
    root = document.main.root
    for name, tags in NEVER_IN_BLOCKS.items():
        if next(root.iter(*tags), None) is not None:
            losses.add((Loss.REMOVED_WITH_BODY, name))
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
    return section


def _lay_out(section: Element, wanted: pb.SectionStart) -> None:
    put(section, new(W.type, val=values.one_of(wanted.start or SECTION_STARTS[0], SECTION_STARTS, "start")))
    sections.set_page_size(section, sections.page_size(section), wanted.landscape)
    columns = values.in_range(wanted.columns, 1, MOST_COLUMNS, "columns") if wanted.HasField("columns") else 1
    if columns != sections.column_count(section):
        put(section, new(W.cols, num=columns, space=sections.DEFAULT_COLUMN_GAP))
