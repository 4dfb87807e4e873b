"""docx_compare."""

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1.docx_compare_pb2 import CompareDocxRequest
from docrelay_gateway.calls import saving
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import PATH, Argument, Effect, Tool
from docrelay_gateway.files import kinds
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.schema.shapes import Json
from docrelay_gateway.tools.saved_file import saved_lines
from docrelay_gateway.tools.word import output
from docrelay_runtime.warnings import shortened

FOR_WRITING = ("output_path", "expected_sha256")
MOST_QUOTED_CHARS = 80


async def docx_compare(call: Call) -> Reply:
    revised = await call.read("revised_path")
    call.request.revised = revised.content
    try:
        data = await (_with_redline(call) if "output_path" in call.own else _list_only(call))
    except DocrelayError as error:
        if error.details.get("file") != "revised":
            raise
        message = error.message.replace("The revised file", f"The revised file {revised.path}", 1)
        raise DocrelayError(error.code, message, {"argument": "revised_path"}) from None
    lines = saved_lines(data | {"dry_run": False}) if "path" in data else []
    lines.append(f"{len(data['changes'])} of {data['total']} differences")
    return Reply.readable(data, [*lines, *map(_line, data["changes"])])


async def _list_only(call: Call) -> Json:
    if "expected_sha256" in call.own:
        raise invalid("expected_sha256 guards a write. Give output_path too, or leave it out.")
    return to_json(await call.environment.docx.call(call.request, await call.read()), without=("file",))


async def _with_redline(call: Call) -> Json:
    compared = [call.fence.resolve(call.own[name]) for name in ("path", "revised_path")]
    if saving.output_path(call, "output_path", kinds.WORD) in compared:
        raise DocrelayError(Code.INVALID_PATH, "output_path is one of the two files to compare. Give another path.")
    if not call.request.HasField("author"):
        call.request.author = call.environment.author
    saved, response = await output.change(call, wholesale=True)
    data = saved.data(response)
    if data["truncated"]:  # so that going on with the list does not write the redline again
        data["next"] |= {name: None for name in FOR_WRITING if name in call.own}
    return data


def _line(change: Json) -> str:
    place = [str(change["index"]), *([change["story"]] if change.get("story") else [])]
    line = f"[{', '.join(place)}] {change['kind']}"
    if labels := dict.fromkeys(change[key] for key in ("label", "revised_label") if change.get(key)):
        line += f" of {' → '.join(labels)}"
    if change["kind"] == "move" and "revised_index" in change:
        line += f" to paragraph {change['revised_index']} of the revised file"
    if "detail" in change:
        line += f" ({change['detail']})"
    text = _text(change)
    return f"{line}: {text}" if text else line


def _text(change: Json) -> str:
    if change.get("partial"):
        return "\n".join(f"{key} (part): {change[key]}" for key in ("marked", "before", "after") if change.get(key))
    text: str = change.get("marked") or change["before"] or change["after"]
    if change["kind"] in ("move", "format") and "marked" not in change:
        return shortened(text, MOST_QUOTED_CHARS)
    return text


TOOL = Tool(
    "docx_compare",
    "Compare two Word files",
    "List how revised_path differs from path, by path's indices, as [-gone-]{+new+}. With output_path, also write "
    "a redline: path with the differences as tracked changes.",
    Effect.REPLACES,
    CompareDocxRequest,
    docx_compare,
    own=(PATH, Argument("revised_path", required=True), Argument("output_path"), Argument("expected_sha256")),
    hidden=("revised",),
)
