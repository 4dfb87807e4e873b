"""Redacts what the pages and their annotations draw."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from pikepdf import Array, Dictionary, Name, Object, Page, Pdf

from docrelay.errors import Code, DocrelayError
from docrelay_pdf.geometry import Edges
from docrelay_pdf.writing import drawn
from docrelay_pdf.writing.drawing import ANYWHERE, draw_over, new_form, numbers, wrapping
from docrelay_pdf.writing.objects import Id, dictionary, page_resources, page_streams
from docrelay_pdf.writing.redaction import annotations, hits
from docrelay_pdf.writing.redaction.content import marks
from docrelay_pdf.writing.redaction.content.eraser import Eraser
from docrelay_pdf.writing.redaction.content.interpreter import Interpreter
from docrelay_pdf.writing.redaction.content.model import Drawing, covered_share, padded
from docrelay_pdf.writing.redaction.content.tags import TagFinder
from docrelay_pdf.writing.redaction.content.text import Changes
from docrelay_pdf.writing.redaction.hits import Plan
from docrelay_pdf.writing.redaction.holdings import entries
from docrelay_pdf.writing.redaction.phrases import Phrase, literal, occurs_in_bytes
from docrelay_pdf.writing.redaction.strings import Scrubber
from docrelay_runtime.cache import Source

INK_OVERHANG = 0.4  # in the size of the type: how far an accent or an italic letter may reach beyond its box
COMMENT = re.compile(rb"%[^\r\n]*")


@dataclass
class Done:
    """What was done to the pages, by page number where that applies."""

    counts: Counter[Phrase] = field(default_factory=Counter)
    pages: dict[Phrase, set[int]] = field(default_factory=lambda: defaultdict(set))
    regions: dict[int, list[Edges]] = field(default_factory=dict)
    may_differ: dict[int, list[Edges]] = field(default_factory=dict)  # where a page may look different
    copies: dict[Id, Object | None] = field(default_factory=dict)
    removed: dict[int, list[Object]] = field(default_factory=dict)  # annotations
    unboxed: list[int] = field(default_factory=list)
    with_pictures: list[int] = field(default_factory=list)


class PageRedactor:
    def __init__(self, pdf: Pdf, source: Source, scrubber: Scrubber) -> None:
        """`source` holds what `pdf` does now."""
        self._pdf = pdf
        self._source = source
        self._scrubber = scrubber
        self._phrases: Sequence[Phrase] = scrubber.phrases
        self._interpreter = Interpreter()
        self._tags = TagFinder(pdf)
        self._seen: set[Id] = set()
        self.done = Done()

    def redact(self, number: int, regions: list[Edges]) -> None:
        page = self._pdf.pages[number - 1].obj
        drawing, plan = self._page_plan(page, number, regions)
        if _covers_an_inline_picture(drawing, plan):
            Page(page).externalize_inline_images(min_size=0)
            drawing, plan = self._page_plan(page, number, regions)
        if drawing.all_pictures():
            self.done.with_pictures.append(number)
        self._seen |= {inner.owner.objgen for inner in drawing.with_nested()}
        if erased := self._erased(drawing, plan, number):
            content, page.Resources = erased
            page.Contents = self._pdf.make_stream(content, Filter=Name.FlateDecode)
        if plan.boxes:
            draw_over(self._pdf, page, new_form(self._pdf, _black(plan.boxes), ANYWHERE))
        if regions:
            self.done.regions[number] = regions
        if erased or plan.boxes:
            ink = [padded(glyph.edges, INK_OVERHANG * glyph.size) for glyph in plan.glyphs]
            self.done.may_differ[number] = plan.boxes + ink
        if removed := annotations.remove_covered(self._pdf, page, regions, plan.boxes):
            self.done.removed[number] = removed
        for stream, resources in drawn.appearances(self._pdf, page) if self._phrases else ():
            self._redact_appearance(stream, resources, number)

    def require_clean_textures(self, streams: Sequence[Object]) -> None:
        """A pattern that repeats is drawn all over the place, where no box can follow it."""
        for stream in streams:
            if self._phrases and Name.PatternType in stream and stream.objgen not in self._seen:
                _, glyphs = self._interpreter.read(stream, dictionary(stream, Name.Resources))
                if hits.among(self._phrases, glyphs):
                    raise DocrelayError(Code.UNSUPPORTED_EDIT, "It would remain in a pattern that repeats over a page.")

    def _page_plan(self, page: Object, number: int, regions: list[Edges]) -> tuple[Drawing, Plan]:
        drawing, glyphs = self._interpreter.read(page, page_resources(page))
        return drawing, hits.planned(hits.on_page(self._phrases, glyphs, self._source, number), regions, glyphs)

    def _redact_appearance(self, stream: Object, resources: Object, number: int) -> None:
        """It lies over the page, so its boxes are drawn into it."""
        if stream.objgen in self._seen:
            return
        self._seen.add(stream.objgen)
        drawing, glyphs = self._interpreter.read(stream, resources)
        plan = hits.planned(hits.among(self._phrases, glyphs), [], glyphs)
        if _covers_an_inline_picture(drawing, plan):
            raise DocrelayError(Code.UNSUPPORTED_EDIT, f"It could remain in a stamp's picture on page {number}.")
        if erased := self._erased(drawing, plan, number):
            content, stream.Resources = erased
            stream.write(content, filter=Name.FlateDecode)
            start, end = wrapping(stream)
            stream.write(start + stream.read_bytes() + end + _black(plan.boxes))

    def _erased(self, drawing: Drawing, plan: Plan, number: int) -> tuple[bytes, Object] | None:
        self.done.counts += plan.counts
        for phrase in plan.counts:
            self.done.pages[phrase].add(number)
        if plan.has_unboxed_hits:
            self.done.unboxed.append(number)
        eraser = Eraser(self._pdf, self._tags, plan.glyphs, plan.boxes, self._unseen_changes, self.done.copies)
        return eraser.erased(drawing)

    def _unseen_changes(self, drawing: Drawing) -> Changes | None:
        """A content stream may also hold text in its marks and its comments."""
        if not self._phrases:
            return None
        changes: Changes = {}
        for position, properties in marks.inline_properties(drawing):
            before = properties.unparse()
            self._scrub_inline(properties, "")
            if properties.unparse() != before:
                changes |= marks.with_properties(drawing, position, properties)
        owner = drawing.owner
        streams = page_streams(owner) if isinstance(owner, Dictionary) else [owner]
        comments = b"\n".join(comment for stream in streams for comment in COMMENT.findall(stream.read_bytes()))
        return changes if changes or occurs_in_bytes(literal(self._phrases), comments) else None

    def _scrub_inline(self, item: Object, key: str) -> None:
        for holding in entries(item, key, "tags"):
            self._scrubber.scrub(holding)
            if isinstance(holding.value, Dictionary | Array):
                self._scrub_inline(holding.value, holding.key)


def _covers_an_inline_picture(drawing: Drawing, plan: Plan) -> bool:
    inline = (picture for picture in drawing.all_pictures() if picture.image is None)
    return any(covered_share(box, picture.edges) for picture in inline for box in plan.boxes)


def _black(boxes: list[Edges]) -> bytes:
    shapes = (numbers(left, bottom, right - left, top - bottom) for left, bottom, right, top in boxes)
    return b"".join(b"0 g %s re f\n" % shape for shape in shapes)
