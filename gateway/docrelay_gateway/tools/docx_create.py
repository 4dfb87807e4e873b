"""docx_create."""

from typing import Any

from docrelay.v1.docx_create_pb2 import CreateDocxRequest
from docrelay_gateway import word_output
from docrelay_gateway.markdown_pictures import call_with_pictures
from docrelay_gateway.tool import PATH, Argument, Call, Effect, Reply, Tool

TEMPLATE_PATH = Argument("template_path", "A Word file that gives its styles, page set-up, headers and footers.")


async def docx_create(call: Call) -> Reply:
    target = call.target("path", word_output.SUFFIXES)

    async def make() -> Any:
        if TEMPLATE_PATH.name in call.own:
            call.request.template.content = (await call.read(TEMPLATE_PATH.name)).content
        return await call_with_pictures(call, target.parent)

    data = (await word_output.create(call, target, make)).data()
    return Reply.readable(data, [f"Created {data['path']}; sha256 {data['sha256']}"])


TOOLS = [
    Tool(
        "docx_create",
        "Create a Word file",
        "Create a new Word file from Markdown or plain paragraphs. Never overwrites. To keep a template's text and "
        "fill its blanks, use docx_edit's fill.",
        Effect.CREATES,
        CreateDocxRequest,
        docx_create,
        own=(PATH, TEMPLATE_PATH),
        hidden=("template", "pictures"),
    )
]
