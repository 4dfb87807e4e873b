"""Keeps a link that shows its own address leading to the address that it shows."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from docrelay_docx.building import links, runs
from docrelay_docx.building.copying.copies import copy_within
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text import existing_runs
from docrelay_docx.editing.tracking.tracker import spell_out
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import structure
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, R, W, child, new, parent_of
from docrelay_docx.wordml.text.content import Content, Zone, ZoneKind
from docrelay_runtime.warning_codes import WarningCode

# What people leave out when they write an address down.
UNWRITTEN = re.compile(r"^(https?://|mailto:|tel:)?(www\.)?|[?#].*|[\s().,;/<>-]")
EMAIL = re.compile(r"[^\s@:/]+@[^\s@:/]+\.\w+")
WEB_ADDRESS = re.compile(r"([\w-]+\.)+[^\W\d]{2,}(:\d+)?([/?#]\S*)?")
PHONE_NUMBER = re.compile(r"\+?[\d\s().-]{3,}")
SURROUNDING_MARKS = " \u00a0\t\n.,;<>"


class ShownLink(NamedTuple):
    zone: Zone
    text: str
    address: str


def links_in(paragraph: Paragraph, content: Content) -> Iterator[ShownLink]:
    """Those that lead out of the document."""
    for zone in content.zones:
        if zone.kind is ZoneKind.LINK and zone.whole and (address := _address(paragraph, zone)):
            yield ShownLink(zone, content.text[zone.start : zone.end], address)


def mirrors(link: ShownLink) -> bool:
    return _essence(link.text) == _essence(unquote(link.address))


def follow_text(batch: Batch, paragraph: Paragraph, before: list[ShownLink], content: Content) -> None:
    """`before` is the paragraph's links as they were, and `content` is the paragraph with its new text."""
    zones = {_identity(zone): zone for zone in content.zones if zone.kind is ZoneKind.LINK and zone.whole}
    for old in filter(mirrors, before):
        zone = zones.get(_identity(old.zone))
        text = content.text[zone.start : zone.end] if zone else ""
        if zone is None or not text or text == old.text:
            continue
        address = _address_for(text.strip(SURROUNDING_MARKS), old)
        if address is None:
            message = f"The link now reads {_short(text)!r}, and still leads to {_short(old.address)}."
            batch.warn(WarningCode.LINK_NOT_UPDATED, message, paragraph.index)
        elif address != old.address:
            _redirect(batch, paragraph, zone, address)
            message = f"The link to {_short(old.address)} now leads to {_short(address)}, as it shows."
            batch.warn(WarningCode.LINK_UPDATED, message, paragraph.index)


def _essence(address: str) -> str:
    return UNWRITTEN.sub("", address.strip(SURROUNDING_MARKS).lower())


def _short(text: str) -> str:
    return text[: links.MOST_ADDRESS_CHARS_SHOWN]


def _identity(zone: Zone) -> Element:
    return zone.nodes[0] if zone.element is None else zone.element


def _address(paragraph: Paragraph, zone: Zone) -> str | None:
    if zone.element is None or zone.element.tag == W.fldSimple:
        return (links.address_in_field(zone.code) or "").partition("#")[0]
    return paragraph.document.once(_targets, paragraph.part).get(zone.element.get(R.id, ""))


def _targets(document: Document, part: XmlPart) -> dict[str, str]:
    return {item.id: item.target for item in document.package.relationships(part.name) if item.external}


def _address_for(text: str, old: ShownLink) -> str | None:
    """None if the text is not an address that a link may have."""
    scheme = old.address.partition(":")[0].lower()
    if EMAIL.fullmatch(text):
        _, mark, subject = old.address.partition("?")
        return f"mailto:{text}{mark}{subject}" if scheme == "mailto" else f"mailto:{text}"
    if WEB_ADDRESS.fullmatch(text):
        return f"http://{text}" if scheme == "http" else f"https://{text}"
    if scheme == "tel" and PHONE_NUMBER.fullmatch(text):
        return "tel:" + re.sub(r"[^\d+]", "", text)
    is_complete = links.SCHEME.match(text) and not links.NOT_IN_AN_ADDRESS.search(text)
    return text if is_complete and links.is_safe(text) else None


def _redirect(batch: Batch, paragraph: Paragraph, zone: Zone, address: str) -> None:
    if zone.element is not None and zone.element.tag == W.hyperlink:
        _replace_link(batch, paragraph, zone.element, address)
        return
    code = f' HYPERLINK "{address}" '
    if zone.element is None:
        _replace_code(batch, [node for node in zone.nodes if node.tag == W.instrText], code)
    elif batch.tracker:
        _replace_code(batch, [node for run in spell_out(zone.element) for node in run.iter(W.instrText)], code)
    else:
        zone.element.set(W.instr, code)


def _replace_link(batch: Batch, paragraph: Paragraph, old: Element, address: str) -> None:
    """Word cannot track where a link leads, so a redline deletes the old link and inserts a new one."""
    link = links.external_link(batch.document, paragraph.part, address, old.get(W.tooltip, ""))
    assert link is not None
    batch.old_relationships[paragraph.part].add(old.get(R.id, ""))
    old.addnext(link)
    if batch.tracker:
        link.extend(copy_within(batch.document, list(old)).holder)
        batch.tracker.mark_content(link, W.ins)
        batch.tracker.mark_content(old, W.del_)
    else:
        link.extend(old)
        parent_of(old).remove(old)


def _replace_code(batch: Batch, old_nodes: list[Element], code: str) -> None:
    old_runs = list(map(existing_runs.isolate, old_nodes))
    instruction = new(W.instrText)
    runs.set_text(instruction, code)
    added = runs.run_of([instruction], child(old_runs[-1], W.rPr))
    old_runs[-1].addnext(added)
    if batch.tracker:
        batch.tracker.insert_run(added)
        for run in old_runs:
            batch.tracker.delete_run(run)
    else:
        for node in old_nodes:
            structure.remove_from_run(node)
