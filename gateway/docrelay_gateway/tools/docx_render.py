"""docx_render_page: the docx service lays the file out, and the pdf service draws the page."""

from dataclasses import replace

from docrelay.v1.docx_layout_pb2 import LayOutDocxRequest
from docrelay.v1.pdf_pb2 import DescribePdfRequest, RenderPdfPageRequest
from docrelay_gateway import picture_output
from docrelay_gateway.tool import PATH, Call, Effect, Reply, Tool

STEPS = 2


async def docx_render_page(call: Call) -> Reply:
    target, source = picture_output.target(call), await call.read()
    await call.progress(0, STEPS)
    layout = await call.environment.docx.call(LayOutDocxRequest(), source)
    await call.progress(1, STEPS)
    pages = replace(source, content=layout.pdf)
    response = await call.environment.pdf.call(call.request, pages)
    response.warnings.extend(layout.warnings)
    facts = await call.environment.pdf.call(DescribePdfRequest(), pages)
    reply = await picture_output.reply(call, response, target)
    reply.data["page_count"] = facts.page_count
    reply.text += f"\nPages in all: {facts.page_count}, as LibreOffice lays them out. Word may differ a little."
    return reply


TOOLS = [
    Tool(
        "docx_render_page",
        "Look at a Word page",
        "Get a page of a Word file as a picture, laid out by LibreOffice, to check how your work looks. Writes only "
        "if out_path is given.",
        Effect.REPLACES,
        RenderPdfPageRequest,
        docx_render_page,
        own=(PATH, picture_output.OUT_PATH),
        hidden=("password",),
    )
]
