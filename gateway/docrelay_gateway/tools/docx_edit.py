"""docx_edit."""

import os.path

from docrelay.v1.docx_edit_pb2 import EditDocxRequest
from docrelay_gateway import word_output
from docrelay_gateway.markdown_pictures import call_with_pictures
from docrelay_gateway.shapes import Json
from docrelay_gateway.tool import PATH, Call, Effect, Reply, Tool

POSITIONAL_FIELDS = {"index", "id", "ids"}
MOST_CHANGES_SHOWN = 20
CONTEXT_CHARS = 40
MOST_SHOWN_CHARS = 240


async def docx_edit(call: Call) -> Reply:
    if not call.request.HasField("author"):
        call.request.author = call.environment.author
    saved = await word_output.change(
        call,
        lambda source: call_with_pictures(call, source.path.parent, source),
        positional=_is_positional(call.request),
    )
    data = saved.data() | {"dry_run": call.own.get("dry_run", False)}
    outcome = "Dry run: nothing written to" if data["dry_run"] else "Wrote" if data["changed_parts"] else "No change in"
    lines = [f"{outcome} {data['path']}; sha256 {data['sha256']}"]
    lines += [f"Backup: {data['backup']}"] if "backup" in data else []
    lines += [f"Tracked as changes by {call.request.author}."] if data["tracked"] else []
    for result in data["results"]:
        comment = f", comment id {result['comment_id']}" if "comment_id" in result else ""
        lines.append(f"{result['op']}: {result['count']}{comment}")
        lines += map(_comment_line if comment else _change_line, result["changes"][:MOST_CHANGES_SHOWN])
        if (more := len(result["changes"]) - MOST_CHANGES_SHOWN) > 0:
            lines.append(f"  and {more} more paragraphs")
    return Reply.readable(data, lines)


def _is_positional(request: EditDocxRequest) -> bool:
    edits = (edit for operation in request.operations for _, edit in operation.ListFields())
    return any(field.name in POSITIONAL_FIELDS for edit in edits for field, _ in edit.ListFields())


def _comment_line(change: Json) -> str:
    return f"  [{change['index']}] on {_opening(change['before'])}: {_opening(change['after'])}"


def _opening(text: str) -> str:
    return f'"{text[:CONTEXT_CHARS]}{"…" * (len(text) > CONTEXT_CHARS)}"'


def _change_line(change: Json) -> str:
    before, after = change["before"], change["after"]
    if before == after:
        return f"  [{change['index']}] {_opening(before)}"
    start = max(0, len(os.path.commonprefix([before, after])) - CONTEXT_CHARS)
    tail = max(0, len(os.path.commonprefix([before[start:][::-1], after[start:][::-1]])) - CONTEXT_CHARS)

    def excerpt(text: str) -> str:
        end = min(len(text) - tail, start + MOST_SHOWN_CHARS)
        return f'"{"…" * (start > 0)}{text[start:end]}{"…" * (end < len(text))}"'

    return f"  [{change['index']}] {excerpt(before)} -> {excerpt(after)}"


TOOLS = [
    Tool(
        "docx_edit",
        "Edit a Word file",
        "Apply operations to a Word file, all or none, changing nothing else in it. Take indices from docx_read "
        "or docx_search. For a review, set track_changes. "
        "Writes in place unless output_path is given; the first edit keeps the original as NAME.orig.docx.",
        Effect.EDITS,
        EditDocxRequest,
        docx_edit,
        own=(PATH, word_output.OUTPUT_PATH, word_output.DRY_RUN, word_output.EXPECTED_SHA256),
        hidden=("pictures",),
    )
]
