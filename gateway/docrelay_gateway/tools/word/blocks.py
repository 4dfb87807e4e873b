"""The four tools that read and write a Word file as blocks and styles."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_gateway.calls import saving
from docrelay_gateway.calls.attached import read_attached
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import Argument, Effect, Tool
from docrelay_gateway.files import kinds
from docrelay_gateway.schema import shapes
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.tools.word import output

FILE_PATH = Argument("file_path", required=True)


def _objects(message: Any, where: str = "") -> Iterator[tuple[str, pb.BlockObject]]:
    """Each picture, box and equation in a message, with the path to it as the tool's JSON has it."""
    if isinstance(message, pb.BlockObject):
        yield where, message
    for field, content in message.ListFields():
        if field.message_type and not shapes.is_map(field):
            is_flattened = shapes.union_tag(message.DESCRIPTOR) or shapes.list_field(message.DESCRIPTOR)
            path = where if is_flattened else f"{where}.{field.name}".lstrip(".")
            for position, item in enumerate(content if field.is_repeated else [content]):
                yield from _objects(item, f"{path}[{position}]" if field.is_repeated else path)


async def _get(call: Call) -> Reply:
    source = await call.read("file_path")
    response = await call.environment.docx.call(call.request, source)
    for _, item in _objects(response):
        item.source = str(source.path)
    return Reply.json(to_json(response) | {"source_path": str(source.path), "sha256": source.sha256})


async def _attach_sources(call: Call, folder: Path) -> None:
    """Sends along each file that an object names, under its bare name: a service never sees a path."""
    keys: dict[str, str] = {}
    for where, item in list(_objects(call.request)):
        if item.source and item.source not in keys:
            content = await read_attached(call, item.source, f"{where}.source", folder)
            name = item.source.rpartition("/")[2]
            keys[item.source] = f"{name} ({len(keys) + 1})" if name in call.request.sources else name
            call.request.sources[keys[item.source]] = content
        item.source = keys.get(item.source, "")


async def write_contents(call: Call) -> Reply:
    destination = saving.Destination.of(call, FILE_PATH.name, kinds.WORD)
    await _attach_sources(call, destination.path.parent)
    if destination.expected_sha256 is not None or await destination.exists():
        saved, response = await output.change(call, argument=FILE_PATH.name, wholesale=True, replayable=True)
    else:
        saved, response = await output.create(call, destination, lambda: call.environment.docx.call(call.request))
    return Reply.json(saved.data(response, FILE_PATH.name))


async def write_styles(call: Call) -> Reply:
    await _attach_sources(call, saving.output_path(call, FILE_PATH.name, kinds.WORD).parent)
    section = call.request.styles.section
    replaces_headers = any(field.message_type for field, _ in section.ListFields())
    saved, response = await output.change(call, argument=FILE_PATH.name, wholesale=replaces_headers, replayable=True)
    return Reply.json(saved.data(response, FILE_PATH.name))


TOOLS = [
    Tool(
        "get_contents_from_docx",
        "Read a Word file as blocks",
        "Read a batch of a Word file's body as blocks for write_contents_to_docx; go on while has_more. "
        "Just to read, use docx_read; to restyle without loss, docx_reformat.",
        Effect.READS,
        pb.GetContentsRequest,
        _get,
        own=(FILE_PATH,),
    ),
    Tool(
        "get_styles_from_docx",
        "Read a Word file's styles",
        "Read a batch of paragraph styles for write_styles_to_docx; go on while has_more. "
        "The first batch has section: page, headers and footers.",
        Effect.READS,
        pb.GetStylesRequest,
        _get,
        own=(FILE_PATH,),
    ),
    Tool(
        "write_contents_to_docx",
        "Write blocks to a Word file",
        "Create a Word file from blocks, or replace a file's whole body (with a backup). null inherits. Pass on every "
        "extra key that was read, such as a paragraph's alignment and list {id, level, format}; a run's underline, "
        "font_color, link, footnote [blocks] and picture {source}; a cell's column_span and merged_with_above.",
        Effect.EDITS,
        pb.WriteContentsRequest,
        write_contents,
        own=(FILE_PATH, saving.EXPECTED_SHA256),
        hidden=("sources",),
    ),
    Tool(
        "write_styles_to_docx",
        "Write styles to a Word file",
        "Merge styles into an existing Word file, in place (with a backup); on the same name these win. A key left out "
        "keeps the file's value; null inherits from base_style, or else clears it. Pass on every extra key that was "
        "read, such as section's header and footer blocks.",
        Effect.EDITS,
        pb.WriteStylesRequest,
        write_styles,
        own=(FILE_PATH, saving.EXPECTED_SHA256),
        hidden=("sources",),
    ),
]
