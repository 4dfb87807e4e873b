"""Reads a file's paragraph styles and page set-up, and merges others into it."""

from typing import NamedTuple

from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_docx.blocks import page_setup, values
from docrelay_docx.blocks.losses import Losses, summary
from docrelay_docx.blocks.reading.file import FileReader
from docrelay_docx.blocks.style_union import NULLABLE, Union, own_values
from docrelay_docx.blocks.writing.file import FileWriter
from docrelay_docx.editing.protection import protection_warnings
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, value
from docrelay_docx.wordml.styles.sheet import Styles, shown_name, style_type
from docrelay_runtime.cache import Source
from docrelay_runtime.warning_codes import WarningCode


class Profile(NamedTuple):
    styles: list[pb.ParagraphStyle]
    losses: list[Losses]  # each style's
    section: pb.PageSetup
    overall: Losses


def read(source: Source) -> Profile:
    document = Document(Package(source.content, editable=False))
    file, styles = FileReader(document), document.styles
    profile = Profile([], [], page_setup.read(file), file.losses)
    by_name: dict[str, Element] = {}
    for style in styles.by_id.values():
        if style_type(style) in ("character", "table") and not style.get(W.default):
            profile.overall.add((WarningCode.STYLES_NOT_CARRIED, f"{style_type(style)} styles"))
        elif style_type(style) == "paragraph" and (name := shown_name(style).strip()):
            if name.casefold() in by_name:
                profile.overall.add((WarningCode.STYLES_MENDED, name))
            if name.casefold() not in by_name or style.get(W.styleId) == styles.default_id:
                by_name[name.casefold()] = style
    for style in by_name.values():
        losses: Losses = set()
        name, base = shown_name(style), _base(style, styles, by_name)
        if value(style, W.basedOn) and base is None:
            losses.add((WarningCode.STYLES_MENDED, name))
        if file.lists.is_numbered(style.get(W.styleId, "")):
            losses.add((WarningCode.NUMBERING_NOT_CARRIED, name))
        found = own_values(document, style, file.theme, losses, is_root=base is None)
        if base is not None:
            found["base_style"] = shown_name(base)
        nulls = [key for key in NULLABLE if key not in found]
        profile.styles.append(pb.ParagraphStyle(name=name, null_fields=nulls, **found))
        profile.losses.append(losses)
    return profile


def _base(style: Element, styles: Styles, by_name: dict[str, Element]) -> Element | None:
    """None also for a base that is missing or leads back to the style, so that what is read can be written."""

    def step(item: Element) -> Element | None:
        base = styles.by_id.get(value(item, W.basedOn) or "")
        return None if base is None else by_name.get(shown_name(base).strip().casefold())

    seen, ancestor = set(), step(style)
    while ancestor is not None and ancestor not in seen:
        seen.add(ancestor)
        ancestor = step(ancestor)
    return None if style in seen else step(style)


def write(source: Source, request: pb.WriteStylesRequest) -> pb.WriteStylesResponse:
    document = Document(Package(source.content))
    file = FileWriter(document, request.sources)
    with values.at("styles"):
        response = Union(file, request.styles.paragraph_styles).merge()
        if request.styles.HasField("section"):
            with values.at(".section"):
                page_setup.write(file, request.styles.section)
    output, changed = document.package.save(request.output.kind)
    response.file.CopyFrom(output)
    if changed:
        response.warnings.extend(protection_warnings(document))
    response.warnings.extend(summary([file.losses]))
    return response
