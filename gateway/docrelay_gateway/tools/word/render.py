"""docx_render_page: the docx service lays the file out, and the pdf service draws the page."""

from dataclasses import replace

from docrelay.errors import invalid
from docrelay.v1.docx_layout_pb2 import LayOutDocxRequest
from docrelay.v1.pdf_pb2 import DescribePdfRequest, RenderPdfPageRequest
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import PATH, Argument, Tool
from docrelay_gateway.schema.arguments import read_fields
from docrelay_gateway.tools import page_picture

STEPS = 2
PAGE = Argument("page", "From 1.", ("integer",))
INDEX = Argument("index", "In place of page: the page on which this paragraph starts.", ("integer",))
VIEW = Argument("view", "final: changes accepted, no comments.", schema={"enum": ["markup", "final"]})


async def docx_render_page(call: Call) -> Reply:
    destination = page_picture.destination(call)
    if (PAGE.name in call.own) == (INDEX.name in call.own):
        raise invalid("Give page or index: one of them, not both.", argument=PAGE.name)
    request = LayOutDocxRequest()
    for message, arguments in ((request, (INDEX, VIEW)), (call.request, (PAGE,))):
        given = {item.name: call.own[item.name] for item in arguments if item.name in call.own}
        read_fields(given, message, {name: message.DESCRIPTOR.fields_by_name[name] for name in given})
    source = await call.read()
    await call.progress(0, STEPS)
    layout = await call.environment.docx.call(request, source)
    if layout.HasField("page"):
        call.request.page = layout.page
    await call.progress(1, STEPS)
    pages = replace(source, content=layout.pdf)
    response = await call.environment.pdf.call(call.request, pages)
    response.warnings.extend(layout.warnings)
    facts = await call.environment.pdf.call(DescribePdfRequest(), pages)
    reply = await page_picture.reply(response, destination)
    reply.data["page_count"] = facts.page_count
    reply.text += f"\nPages in all: {facts.page_count}, as LibreOffice lays them out. Word may differ a little."
    return reply


TOOL = Tool(
    "docx_render_page",
    "Look at a Word page",
    "Get a page of a Word file as a picture, laid out by LibreOffice, to check how your work looks. Writes only "
    "if out_path is given.",
    page_picture.EFFECT,
    RenderPdfPageRequest,
    docx_render_page,
    own=(PATH, PAGE, INDEX, VIEW, page_picture.OUT_PATH),
    hidden=("password",),
)
