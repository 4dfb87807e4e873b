"""docx_edit."""

from os.path import commonprefix

from docrelay.v1.docx_edit_pb2 import EditDocxRequest
from docrelay_gateway.calls import saving
from docrelay_gateway.calls.attached import call_with_pictures
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import PATH, Effect, Tool
from docrelay_gateway.files import backups
from docrelay_gateway.schema.shapes import Json
from docrelay_gateway.tools.saved_file import saved_lines
from docrelay_gateway.tools.word import output
from docrelay_runtime import declared
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import warning

MOST_CHANGES_SHOWN = 20
MOST_REMOVALS_SHOWN = 50
CONTEXT_CHARS = 40
MOST_SHOWN_CHARS = 240
BACKUP_NOT_CLEANED = "The .orig backup beside the file still has all that was removed. Send the file, not its folder."


async def docx_edit(call: Call) -> Reply:
    if not call.request.HasField("author"):
        call.request.author = call.environment.author
    saved, response = await output.change(
        call,
        lambda source: call_with_pictures(call, source.path.parent, source),
        replayable=declared.may_replay(call.request.operations),
    )
    is_cleaned = any(operation.HasField("clean") for operation in call.request.operations)
    if is_cleaned and not call.own.get("dry_run") and backups.has_backup(call.fence, saved.path):
        saved.warnings.append(warning(WarningCode.BACKUP_NOT_CLEANED, BACKUP_NOT_CLEANED))
    data = saved.data(response) | {"dry_run": call.own.get("dry_run", False)}
    lines = saved_lines(data, "Wrote" if data["changed_parts"] else "No change in")
    if data["tracked"]:
        lines.append(f"Tracked as changes by {call.request.author}.")
    for result in data["results"]:
        lines += _result_lines(result)
    return Reply.readable(data, lines)


def _result_lines(result: Json) -> list[str]:
    title = f"{result['op']}: {result['count']}"
    shown = result["changes"][:MOST_CHANGES_SHOWN]
    if "comment_id" in result:
        lines = [f"{title}, comment id {result['comment_id']}", *map(_comment_line, shown)]
    elif result["op"] == "clean":
        shown = result["changes"][:MOST_REMOVALS_SHOWN]
        lines = [title, *(f"  removed {_excerpt(change['before'], 0, 2 * CONTEXT_CHARS)}" for change in shown)]
    else:
        lines = [title, *map(_change_line, shown)]
    if more := len(result["changes"]) - len(shown):
        lines.append(f"  and {more} more")
    return lines


def _comment_line(change: Json) -> str:
    return f"  {_place(change)}on {_opening(change['before'])}: {_opening(change['after'])}"


def _change_line(change: Json) -> str:
    """Shows the words that differ, with a little of the text on each side."""
    before, after = change["before"], change["after"]
    if before == after:
        return f"  {_place(change)}{_opening(before)}"
    start = max(0, len(commonprefix([before, after])) - CONTEXT_CHARS)
    common_ending = commonprefix([before[start:][::-1], after[start:][::-1]])
    tail = max(0, len(common_ending) - CONTEXT_CHARS)

    def difference(text: str) -> str:
        return _excerpt(text, start, min(len(text) - tail, start + MOST_SHOWN_CHARS))

    return f"  {_place(change)}{difference(before)} -> {difference(after)}"


def _place(change: Json) -> str:
    """A property, or a header that the call adds, has no index."""
    return f"[{change['index']}] " if change["index"] else ""


def _opening(text: str) -> str:
    return _excerpt(text, 0, CONTEXT_CHARS)


def _excerpt(text: str, start: int, end: int) -> str:
    lead = "…" if start > 0 else ""
    trail = "…" if end < len(text) else ""
    return f'"{lead}{text[start:end]}{trail}"'


TOOL = Tool(
    "docx_edit",
    "Edit a Word file",
    "Apply operations to a Word file, all or none, changing nothing else in it. index is a paragraph's, from "
    "docx_read or docx_search; for a row or column, any paragraph in it. id and ids are from docx_read mode comments "
    "or changes. find is exact text within one paragraph; style is an id or a name. For a review, set track_changes. "
    "Writes in place unless output_path is given; the first edit keeps the original as NAME.orig.docx.",
    Effect.EDITS,
    EditDocxRequest,
    docx_edit,
    own=(PATH, saving.OUTPUT_PATH, saving.DRY_RUN, saving.EXPECTED_SHA256),
    hidden=("pictures",),
)
