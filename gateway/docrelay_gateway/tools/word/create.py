"""docx_create."""

from typing import Any

from docrelay.v1.docx_create_pb2 import CreateDocxRequest
from docrelay_gateway.calls import saving
from docrelay_gateway.calls.attached import call_with_pictures
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import PATH, Argument, Effect, Tool
from docrelay_gateway.files import kinds
from docrelay_gateway.tools.word import output

TEMPLATE_PATH = Argument("template_path", "A Word file that gives its styles, page set-up, headers and footers.")


async def docx_create(call: Call) -> Reply:
    destination = saving.Destination.of(call, "path", kinds.WORD)

    async def make() -> Any:
        if TEMPLATE_PATH.name in call.own:
            call.request.template.content = (await call.read(TEMPLATE_PATH.name)).content
        return await call_with_pictures(call, destination.path.parent)

    saved, response = await output.create(call, destination, make)
    return Reply.readable(saved.data(response), [f"Created {saved.path}; sha256 {saved.sha256}"])


TOOL = Tool(
    "docx_create",
    "Create a Word file",
    "Create a new Word file from Markdown or plain paragraphs. Never overwrites. To keep a template's text and "
    "fill its blanks, use docx_edit's fill.",
    Effect.CREATES,
    CreateDocxRequest,
    docx_create,
    own=(PATH, TEMPLATE_PATH),
    hidden=("pictures",),
)
