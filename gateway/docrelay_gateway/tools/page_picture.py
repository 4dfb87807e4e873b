"""The reply of a tool that draws a page, and its `out_path`."""

from docrelay.v1.pdf_pb2 import PICTURE_FORMAT_JPEG, RenderPdfPageResponse
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Picture, Reply
from docrelay_gateway.calls.saving import Destination
from docrelay_gateway.calls.tool import Argument, Effect
from docrelay_gateway.files import kinds
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.tools.saved_file import save_to_out_path
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import warning

OUT_PATH = Argument("out_path", "Also save the picture as this .png (or, for jpeg, .jpg) file.")
# Not destructive, or clients would ask a person before each look. A file at out_path is kept as a backup.
EFFECT = Effect.CREATES
MOST_BLOCK_BYTES = 1_000_000 * 3 // 4  # Claude Desktop refuses a reply of over 1 MB, and base64 adds a third
MOST_SIDE_PIXELS = 8000  # model APIs refuse more


def destination(call: Call) -> Destination | None:
    """Checked before any work is done."""
    if OUT_PATH.name not in call.own:
        return None
    return Destination.of(call, OUT_PATH.name, kinds.JPEG if call.request.format == PICTURE_FORMAT_JPEG else kinds.PNG)


async def reply(response: RenderPdfPageResponse, destination: Destination | None) -> Reply:
    picture = Picture(response.jpeg, "image/jpeg") if response.jpeg else Picture(response.png, "image/png")
    if max(response.width, response.height) > MOST_SIDE_PIXELS:
        message = f"A side has over {MOST_SIDE_PIXELS} pixels, which some models refuse. Lower the scale."
        response.warnings.append(warning(WarningCode.LARGE_IMAGE, message, page=response.page))
    elif len(picture.content) > MOST_BLOCK_BYTES:
        message = "The picture is over 1 MB, which some clients refuse. Lower the scale, give a region, or try jpeg."
        response.warnings.append(warning(WarningCode.LARGE_IMAGE, message, page=response.page))
    data = to_json(response, without=("png", "jpeg"))
    lines = [f"Page {response.page}: {response.width} x {response.height} pixels at scale {response.scale:g}."]
    if destination:
        lines.append(await save_to_out_path(destination, picture.content, data))
    return Reply.readable(data, lines, picture)
