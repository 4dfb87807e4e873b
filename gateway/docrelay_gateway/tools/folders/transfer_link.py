"""transfer_link."""

import asyncio
import shlex
from datetime import UTC, datetime
from pathlib import Path

from google.protobuf.empty_pb2 import Empty

from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import PATH, Argument, Effect, Tool
from docrelay_gateway.files import links, reading
from docrelay_gateway.files.fence import Fence
from docrelay_gateway.files.links import Direction
from docrelay_gateway.schema.arguments import not_one_of
from docrelay_gateway.schema.shapes import Json
from docrelay_runtime.observability import logs

DIRECTIONS = [direction.value for direction in Direction]
CURL = {
    Direction.DOWNLOAD: ("curl", "--fail", "-o"),
    Direction.UPLOAD: ("curl", "--fail-with-body", "--globoff", "-T"),  # or brackets in a name would mean a list
}


async def transfer_link(call: Call) -> Reply:
    assert call.environment.links
    if call.own["direction"] not in DIRECTIONS:
        raise not_one_of(f"There is no direction {call.own['direction']}", call.own["direction"], DIRECTIONS)
    direction = Direction(call.own["direction"])
    path, replaced = await asyncio.to_thread(_checked, call.fence, call.own["path"], direction)
    link, expires = call.environment.links.make(path, direction, logs.caller.get())
    url = call.address + link
    data: Json = {"url": url, "expires": datetime.fromtimestamp(expires, UTC).isoformat(), "warnings": []}
    lines = [f"{direction.title()} link for {path}, good until {data['expires']}:", url]
    command = [*CURL[direction], f"./{path.name}"]
    if replaced:
        data["if_match"] = f'"{replaced}"'
        lines.append("The file exists, so the upload must name the version that it replaces:")
        command += ["-H", f"If-Match: {data['if_match']}"]
    return Reply.readable(data, [*lines, shlex.join([*command, url])])


def _checked(fence: Fence, given: str, direction: Direction) -> tuple[Path, str | None]:
    """The path, and the hash of what an upload would replace. A link that cannot work is refused now."""
    path = links.transferable(fence, given)
    if direction is Direction.UPLOAD:
        fence.require_writable(path)
        if not reading.exists(path):
            return path, None
    with reading.opened(fence, path) as file:
        return path, file.sha256 if direction is Direction.UPLOAD else None


TOOL = Tool(
    "transfer_link",
    "Make a link to send or fetch a file",
    "Get a URL to download one file from this server, or to upload one to it (HTTP PUT), with no token, for a few "
    "minutes. Run the curl command in the reply, or give the URL to your user and nobody else.",
    Effect.CREATES,
    Empty,
    transfer_link,
    own=(PATH, Argument("direction", required=True, schema={"enum": DIRECTIONS})),
)
