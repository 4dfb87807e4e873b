"""The reply of a tool that draws a page, and its `out_path`."""

import hashlib
from pathlib import Path

from docrelay.v1.pdf_pb2 import RenderPdfPageResponse
from docrelay_gateway import writing
from docrelay_gateway.replies import to_json
from docrelay_gateway.tool import Argument, Call, Reply
from docrelay_gateway.writing import Backup

OUT_PATH = Argument("out_path", "Also save the picture as this .png file.")
# Model APIs refuse an image over 5 MB of base64.
MOST_BLOCK_BYTES = 5_000_000 * 3 // 4


def target(call: Call) -> Path | None:
    """Checked before any work is done."""
    if "out_path" not in call.own:
        return None
    path = call.target("out_path", (".png",))
    call.fence.require_writable(path)
    return path


async def reply(call: Call, response: RenderPdfPageResponse, path: Path | None) -> Reply:
    png = response.png
    if len(png) > MOST_BLOCK_BYTES:
        message = "The picture is over 5 MB, which some clients refuse. Lower the scale, or give a region."
        response.warnings.add(code="LARGE_IMAGE", message=message, page=response.page)
    data = to_json(response, without=("png",))
    lines = [f"Page {response.page}: {response.width} x {response.height} pixels at scale {response.scale:g}."]
    if path:
        async with writing.turn(call.fence, path) as turn:
            digest = hashlib.sha256(png).hexdigest()
            backup = await turn.write(png, digest, await turn.current(), call.backup(Backup.ALWAYS), call.tool)
        data |= {"out_path": str(path)} | ({"backup": str(backup)} if backup else {})
        lines.append(f"Saved as {path}." + (f" What was there is now {backup}." if backup else ""))
    return Reply.readable(data, lines, png)
