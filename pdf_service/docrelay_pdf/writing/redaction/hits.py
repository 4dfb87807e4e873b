"""Decides which glyphs of a drawing go, and where its black boxes lie."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from docrelay_pdf.geometry import Edges
from docrelay_pdf.page.index import index_pages, index_visible
from docrelay_pdf.search.occurrences import lines_of, occurrences_on
from docrelay_pdf.writing.redaction import letters
from docrelay_pdf.writing.redaction.content.model import Glyph, covered_share, holds_centre, padded
from docrelay_pdf.writing.redaction.phrases import Phrase
from docrelay_runtime.cache import Source

# A glyph goes if a box covers this much of it. A phrase's box fits its own glyphs, and a region is drawn by eye.
LEAST_COVERED_BY_A_PHRASE, LEAST_COVERED_BY_A_REGION = 0.5, 0.25
SCAN_MARGIN = 0.15  # in the size of the type: a scan's words are not quite where its text layer has them
LEAST_SLANT = math.radians(10)


@dataclass
class Hit:
    phrase: Phrase
    glyphs: list[Glyph]
    is_hidden: bool = False

    def boxes(self) -> list[Edges]:
        lines = lines_of([glyph.edges for glyph in self.glyphs if glyph.text.strip()])
        if self.is_painted:
            return lines
        return [padded(line, SCAN_MARGIN * median(glyph.size for glyph in self.glyphs)) for line in lines]

    @property
    def is_painted(self) -> bool:
        return any(glyph.is_painted for glyph in self.glyphs)

    @property
    def is_slanted(self) -> bool:
        return LEAST_SLANT < self.glyphs[0].angle % (math.pi / 2) < math.pi / 2 - LEAST_SLANT


@dataclass
class Plan:
    glyphs: set[Glyph] = field(default_factory=set)
    boxes: list[Edges] = field(default_factory=list)
    counts: Counter[Phrase] = field(default_factory=Counter)
    has_unboxed_hits: bool = False


def among(phrases: Sequence[Phrase], glyphs: list[Glyph]) -> list[Hit]:
    hits = []
    hit_of: dict[tuple[Phrase, Glyph], Hit] = {}
    for phrase, found in letters.find(phrases, glyphs):
        hit = next((hit_of[phrase, glyph] for glyph in found if (phrase, glyph) in hit_of), None)
        if hit is None:
            hits.append(hit := Hit(phrase, []))
        hit.glyphs += [glyph for glyph in found if (phrase, glyph) not in hit_of]
        hit_of |= {(phrase, glyph): hit for glyph in found}
    return hits


def on_page(phrases: Sequence[Phrase], glyphs: list[Glyph], source: Source, number: int) -> list[Hit]:
    """With every hit of pdf_search, since PDFium decodes some fonts and orders some pages better."""
    hits = among(phrases, glyphs)
    if not phrases:
        return hits
    whole = index_pages(source, number, number)[0]._replace(annotations=None)
    visible = None
    for phrase in phrases:
        everywhere = [occurrence.lines for occurrence in occurrences_on(source, phrase.query, whole)]
        if not everywhere:
            continue
        visible = visible or index_visible(source, number)._replace(annotations=None)
        seen = [occurrence.lines for occurrence in occurrences_on(source, phrase.query, visible)]
        own = [hit for hit in hits if hit.phrase is phrase]
        for lines in everywhere + seen:
            if new := _missed_hit(phrase, lines, glyphs, own):
                own.append(new)
                hits.append(new)
        for hit in own:
            hit.is_hidden = _lies_in(hit, everywhere) and not _lies_in(hit, seen)
    return hits


def _missed_hit(phrase: Phrase, lines: list[Edges], glyphs: list[Glyph], known: list[Hit]) -> Hit | None:
    """Lines that were missed of a known hit are added to that."""
    owners = [next((hit for hit in known if _lies_in(hit, [[line]])), None) for line in lines]
    missed = [line for line, owner in zip(lines, owners, strict=True) if owner is None]
    found = [glyph for line in missed for glyph in glyphs if holds_centre(line, glyph.edges)]
    if owner := next(filter(None, owners), None):
        owner.glyphs += found
        return None
    return Hit(phrase, found) if found else None


def _lies_in(hit: Hit, occurrences: list[list[Edges]]) -> bool:
    return any(holds_centre(line, glyph.edges) for lines in occurrences for line in lines for glyph in hit.glyphs)


def planned(hits: list[Hit], regions: list[Edges], glyphs: list[Glyph]) -> Plan:
    plan = Plan({glyph for hit in hits for glyph in hit.glyphs}, counts=Counter(hit.phrase for hit in hits))
    others = [glyph for glyph in glyphs if glyph not in plan.glyphs]
    for hit in hits:
        boxes = hit.boxes()
        covered = [glyph for box in boxes for glyph in _under(box, others, LEAST_COVERED_BY_A_PHRASE)]
        # A box for hidden text, or along a watermark, would take away other words than were asked for.
        # Unpainted text is different: it stands for whatever lies under it.
        if covered and hit.is_painted and (hit.is_hidden or hit.is_slanted):
            plan.has_unboxed_hits = True
        else:
            plan.boxes += boxes
            plan.glyphs.update(covered)
    for region in regions:
        plan.boxes.append(region)
        plan.glyphs.update(_under(region, others, LEAST_COVERED_BY_A_REGION))
    plan.boxes = list(dict.fromkeys(plan.boxes))
    return plan


def _under(box: Edges, glyphs: list[Glyph], least_share: float) -> list[Glyph]:
    _, bottom, _, top = box
    level = (glyph for glyph in glyphs if glyph.edges[1] <= top and glyph.edges[3] >= bottom)
    return [glyph for glyph in level if covered_share(box, glyph.edges) >= least_share]
