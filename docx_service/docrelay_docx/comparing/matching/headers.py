"""Pairs the two files' headers and footers, section by section.

Word does not track which part a section shows. So the original gets a part for each pair, even an empty one, and the
changes are tracked inside it.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docrelay_docx.building import headers
from docrelay_docx.building.copying.copies import copy_within
from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.building.paragraphs import new_paragraph
from docrelay_docx.comparing.model import PARAGRAPH_BREAK
from docrelay_docx.comparing.steps import Addition, Kept, Pair, Passage, Removal, Step
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child
from docrelay_docx.wordml.sections.sections import Slot, has_content, named_parts, sections


class SectionPair(NamedTuple):
    """The w:sectPr on each side. One is None for a section break that came or went."""

    old: Element | None
    new: Element | None


class PartPair(NamedTuple):
    """The names of the parts. None stands for no header, or an empty one."""

    old: str | None
    new: str | None


def section_pairs(body: Pair, steps: Iterable[Step]) -> list[SectionPair]:
    pairs = [pair for step in steps for pair in _sections_in(step) if pair != (None, None)]
    return [*pairs, SectionPair(child(body.old.element, W.sectPr), child(body.new.element, W.sectPr))]


def _sections_in(step: Step) -> Iterator[SectionPair]:
    if isinstance(step, Removal):
        yield from (SectionPair(block.section, None) for block in step.block.paragraphs())
    elif isinstance(step, Addition):
        yield from (SectionPair(None, block.section) for block in step.block.paragraphs())
    elif isinstance(step, Passage):
        last, (old, new) = step.edits[-1], (step.old[-1].section, step.new[-1].section)
        is_kept = isinstance(last, Kept) and last.old.name == PARAGRAPH_BREAK
        yield from [SectionPair(old, new)] if is_kept else [SectionPair(None, new), SectionPair(old, None)]
    else:
        for before, after in zip(step.old.paragraphs(), step.new.paragraphs(), strict=False):
            yield SectionPair(before.section, after.section)


def shown_parts(document: Document) -> dict[Element, dict[Slot, str]]:
    return dict(zip(sections(document), named_parts(document), strict=True))


class RunningParts:
    """`stories` has each part of the redline, with the revised file's part that it is to become."""

    def __init__(self, old: Document, revised: Document, pairs: list[SectionPair]) -> None:
        self._old, self._revised = old, revised
        self._pairs = pairs
        self._before, self._after = shown_parts(old), shown_parts(revised)
        self._slots = sorted(
            {slot for side in (self._before, self._after) for parts in side.values() for slot in parts}
        )
        self._old_spares, self._new_spares = _unshown(old, self._before), _unshown(revised, self._after)
        self._made: dict[tuple[str, PartPair], str] = {}
        self._wanted: dict[tuple[SectionPair, Slot], str | None] = {}
        # A section that only one file has can share a part with those that both have.
        for pair in sorted(pairs, key=lambda pair: pair.old is None or pair.new is None):
            for slot in self._slots:
                self._wanted[pair, slot] = self._part_for(pair, slot)
        for name, kind in self._old_spares.items():
            if name in self._new_spares:
                self._make(kind, PartPair(name, name))
        self.stories = [
            (old.package.xml(name), revised.package.xml(parts.new or _empty_part(revised, kind)))
            for (kind, parts), name in self._made.items()
        ]

    def show(self, copies: dict[Element, Element]) -> None:
        """Has each section name its parts, unless it inherits them whether the redline is accepted or rejected.

        `copies` has the redline's w:sectPr for each that came from the revised file.
        """
        for slot in self._slots:
            inherited: list[str | None] = [None, None]  # on rejecting, and on accepting
            for pair in self._pairs:
                section = pair.old if pair.new is None or pair.old is not None else copies.get(pair.new)
                sides = [side for side in (0, 1) if pair[side] is not None]
                wanted = self._wanted[pair, slot]
                if section is None:
                    continue
                has_own = any(item.get(W.type, "default") == slot[1] for item in section.iterchildren(slot[0]))
                differs = any(inherited[side] != wanted for side in sides)
                if differs and wanted is None:
                    wanted = self._make(_kind(slot), PartPair(None, None))
                if wanted != self._before.get(section, {}).get(slot) if has_own else differs:
                    headers.show(self._old, section, slot, wanted)
                for side in sides:
                    inherited[side] = wanted

    def _part_for(self, pair: SectionPair, slot: Slot) -> str | None:
        old = None if pair.old is None else self._before[pair.old].get(slot)
        new = None if pair.new is None else self._after[pair.new].get(slot)
        if pair.old is None and new in self._old_spares:
            old = new
        if pair.new is None and old in self._new_spares:
            new = old
        if old is None and (new is None or not has_content(self._revised.package.xml(new).root)):
            return None
        for (_, parts), name in self._made.items() if pair.old is None or pair.new is None else ():
            if (old and parts.old == old) or (new and parts.new == new):
                return name
        return self._make(_kind(slot), PartPair(old, new))

    def _make(self, kind: str, parts: PartPair) -> str:
        if (kind, parts) not in self._made:
            if parts.old is None:
                name = _empty_part(self._old, kind)
            elif parts.old in self._made.values():
                name = _copy_of(self._old, parts.old)
            else:
                name = parts.old
            self._made[kind, parts] = name
        return self._made[kind, parts]


def _unshown(document: Document, shown: dict[Element, dict[Slot, str]]) -> dict[str, str]:
    """The kind of each part that no section names. Some programs leave those behind, and docx_read lists them."""
    in_use = {name for parts in shown.values() for name in parts.values()}
    related = {kind: document.package.related(document.main.name, kind) for kind in ("header", "footer")}
    return {name: kind for kind, names in related.items() for name in names if name not in in_use}


def _kind(slot: Slot) -> str:
    return "header" if slot[0] == W.headerReference else "footer"


def _empty_part(document: Document, kind: str) -> str:
    part = headers.add_running_part(document, kind)
    part.root.append(new_paragraph())
    return part.name


def _copy_of(document: Document, name: str) -> str:
    copy = Transplant(document.package, document.package).part(name, afresh=True)
    root = document.package.xml(copy).root
    root[:] = list(copy_within(document, list(root)).holder)
    return copy
