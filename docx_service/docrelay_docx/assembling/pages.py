"""Puts each file's text in sections of its own, which show its own headers and footers and no other's."""

from dataclasses import dataclass

from docrelay_docx.assembling.running_parts import RunningParts
from docrelay_docx.building import headers, page_settings
from docrelay_docx.building.copying.copies import FreshIds
from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.building.paragraphs import hairline_paragraph
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, R, W, child, discard, ensure, new, parent_of, put, switch, value
from docrelay_docx.wordml.sections import sections
from docrelay_docx.wordml.sections.sections import Slot

STARTS_NO_PAGE = ("continuous", "nextColumn")


@dataclass
class _Section:
    element: Element
    links: dict[Slot, str]  # the relationships of the headers and footers that it must show
    opens_a_file: bool = False


class JoinedPages:
    def __init__(self, first: Document, continue_numbers: bool) -> None:
        self._result = first
        self._continue_numbers = continue_numbers
        self._running_parts = RunningParts(first)
        self._has_even_pages = sections.has_even_pages(first)
        self._has_gutter_at_top = _has_gutter_at_top(first)
        every = sections.sections(first)
        self._last = every[-1]
        self._sections = [_Section(*pair) for pair in zip(every, _links(first), strict=True)]
        self._links: list[dict[Slot, str]] = []

    def prepare(self, source: Document) -> None:
        """Call before its text is copied."""
        every = sections.sections(source)
        self._links = _links(source)
        self._has_even_pages |= sections.has_even_pages(source)
        for section in every:
            discard(section, *sections.REFERENCES)
        if _has_gutter_at_top(source) != self._has_gutter_at_top:
            _put_gutters_in_margins(source)
        if value(every[0], W.type) in STARTS_NO_PAGE:
            discard(every[0], W.type)
        if next(source.body.iter(W.footnoteReference), None) is not None:
            _restart_footnotes(every[0])
        if self._continue_numbers:
            for numbering in every[0].iterchildren(W.pgNumType):
                numbering.attrib.pop(W.start, None)
            return
        numbering = ensure(every[0], W.pgNumType)
        numbering.set(W.start, numbering.get(W.start, "1"))

    def append(self, source: Document, blocks: list[Element], transplant: Transplant, fresh_ids: FreshIds) -> None:
        """`blocks` are the copies of all that is in its body."""
        self._close_last_section()
        self._last = next(block for block in reversed(blocks) if block.tag == W.sectPr)
        self._result.body.extend([*(block for block in blocks if block is not self._last), self._last])
        found = (item for block in blocks for item in block.iter(W.sectPr))
        every = [item for item in found if parent_of(item).tag != W.sectPrChange]
        copies: dict[str, str | None] = {}
        for section, links in zip(every, self._links, strict=True):
            for slot, link in links.items():
                if link not in copies:
                    copies[link] = self._running_parts.copy(source, slot, link, transplant, fresh_ids)
            shown = {slot: copy for slot, link in links.items() if (copy := copies[link])}
            self._sections.append(_Section(section, shown, opens_a_file=section is every[0]))

    def _close_last_section(self) -> None:
        """Every section but the body's last is held by its last paragraph."""
        body = self._result.body
        body.remove(self._last)
        blocks = body.iterchildren(W.p, W.tbl, W.sdt, W.customXml, W.altChunk, "{*}AlternateContent", reversed=True)
        holder = next(blocks, None)
        if holder is None or not _can_hold_a_section(holder):
            holder = hairline_paragraph()
            body.append(holder)
        put(ensure(holder, W.pPr), self._last)

    def finish(self) -> None:
        """A section that names no header shows the one before, so where a file had none, it gets an empty one."""
        if self._has_even_pages:
            headers.set_even_pages(self._result)
        inherited: dict[Slot, str] = {}
        for section in self._sections:
            for slot in sorted({*inherited, *section.links}):
                if slot[1] == "even" and not self._has_even_pages:
                    continue
                link = section.links.get(slot) or self._running_parts.empty(slot)
                if section.opens_a_file or link != inherited.get(slot):
                    headers.refer(self._result, section.element, slot, link)
                inherited[slot] = link


def _can_hold_a_section(block: Element) -> bool:
    """A break on a tracked paragraph mark would go when the change is settled."""
    if block.tag != W.p or any(child(block, W.pPr, tag) is not None for tag in (W.sectPr, W.framePr)):
        return False
    return all(child(block, W.pPr, W.rPr, tag) is None for tag in (W.ins, W.del_, W.moveFrom, W.moveTo, W.vanish))


def _links(document: Document) -> list[dict[Slot, str]]:
    """For each section, with what it inherits. Even pages have the usual ones unless the file says otherwise."""
    has_even_pages = sections.has_even_pages(document)
    inherited: dict[Slot, str] = {}
    found = []
    for section in sections.sections(document):
        for reference in section.iterchildren(*sections.REFERENCES):
            if (kind := reference.get(W.type, "default")) != "even" or has_even_pages:
                inherited[str(reference.tag), kind] = reference.get(R.id, "")
        usual = {(tag, "even"): link for (tag, kind), link in inherited.items() if kind == "default"}
        found.append(dict(inherited) if has_even_pages else inherited | usual)
    return found


def _has_gutter_at_top(document: Document) -> bool:
    return bool(switch(document.setting(W.gutterAtTop)))


def _put_gutters_in_margins(document: Document) -> None:
    """The side that is left for binding is set once in a file, so this file's would move."""
    for section in sections.sections(document):
        margins = sections.margins(section)
        side = "top" if _has_gutter_at_top(document) else "right" if switch(section, W.rtlGutter) else "left"
        gutter = margins["gutter"] if margins[side] >= 0 else -margins["gutter"]  # a fixed margin is stored negative
        page_settings.set_margins(section, {side: margins[side] + gutter, "gutter": 0})


def _restart_footnotes(section: Element) -> None:
    properties = ensure(section, W.footnotePr)
    if value(properties, W.numRestart) != "eachPage":
        discard(properties, W.numRestart)
        properties.append(new(W.numRestart, val="eachSect"))
