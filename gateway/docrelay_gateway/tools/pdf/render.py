"""pdf_render_page."""

from docrelay.v1.pdf_pb2 import RenderPdfPageRequest
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import PATH, Tool
from docrelay_gateway.tools import page_picture


async def pdf_render_page(call: Call) -> Reply:
    destination = page_picture.destination(call)
    response = await call.environment.pdf.call(call.request, await call.read())
    return await page_picture.reply(response, destination)


TOOL = Tool(
    "pdf_render_page",
    "Look at a PDF page",
    "Get a PDF page, or a region of it, as a picture: for figures, scans and layout. Writes only if out_path is given.",
    page_picture.EFFECT,
    RenderPdfPageRequest,
    pdf_render_page,
    own=(PATH, page_picture.OUT_PATH),
)
