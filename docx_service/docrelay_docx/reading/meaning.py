"""What a paragraph says besides its letters: which words are struck out, and where its links lead."""

from collections.abc import Mapping
from itertools import groupby

from docrelay.v1 import docx_read_pb2 as pb
from docrelay_docx.building.links import address_in_field
from docrelay_docx.wordml.elements import R, W
from docrelay_docx.wordml.text.content import Content, Zone, ZoneKind
from docrelay_runtime.search.finding import Span

# Word puts one of these on every line of a table of contents. It says no more than the line does.
CONTENTS_LINK = "#_Toc"


def describe_struck(content: Content, item: pb.Paragraph) -> None:
    for is_struck, group in groupby(content.pieces, lambda piece: piece.appearance.struck):
        if is_struck:
            pieces = list(group)
            _add_struck(item, content.text, pieces[0].start, pieces[-1].end)


def _add_struck(item: pb.Paragraph, text: str, start: int, end: int) -> None:
    stretch = text[start:end]
    if phrase := stretch.strip():
        item.struck.append(phrase)
        item.struck_starts.append(end - len(stretch.lstrip()))


def struck_spans(item: pb.Paragraph) -> list[Span]:
    return [(start, start + len(phrase)) for start, phrase in zip(item.struck_starts, item.struck, strict=True)]


def describe_links(content: Content, item: pb.Paragraph, addresses: Mapping[str, str]) -> None:
    """`addresses` has the targets of the story's relationships, by id."""
    for zone in content.zones:
        target = _target(zone, addresses) if zone.kind is ZoneKind.LINK else ""
        text = content.text[zone.start : zone.end]
        if target and (text or item.pictures) and not target.startswith(CONTENTS_LINK):
            item.links.add(text=text, target=target, start=zone.start)


def _target(link: Zone, addresses: Mapping[str, str]) -> str:
    if link.element is None or link.element.tag != W.hyperlink:
        return address_in_field(link.code) or ""
    address = addresses.get(link.element.get(R.id, ""), "")
    anchor = link.element.get(W.anchor)
    return f"{address}#{anchor}" if anchor else address


def narrow(item: pb.Paragraph, start: int) -> None:
    """Keeps what concerns the text, once that has been cut to the piece that began at `start`."""
    spans, links = struck_spans(item), list(item.links)
    for name in ("struck", "struck_starts", "links"):
        item.ClearField(name)

    def within(offset: int) -> int:
        return min(max(offset - start, 0), len(item.text))

    for first, last in spans:
        _add_struck(item, item.text, within(first), within(last))
    for link in links:
        text = item.text[within(link.start) : within(link.start + len(link.text))]
        if text or 0 <= link.start - start < len(item.text):
            item.links.add(text=text, target=link.target, start=within(link.start))
