"""docx_create."""

from docrelay.v1.docx_create_pb2 import CreateDocxRequest
from docrelay_gateway import word_output
from docrelay_gateway.tool import Call, Effect, Reply, Tool


async def docx_create(call: Call) -> Reply:
    target = call.target("path", word_output.SUFFIXES)
    data = (await word_output.create(call, target, lambda: call.environment.docx.call(call.request))).data()
    return Reply.readable(data, [f"Created {data['path']}; sha256 {data['sha256']}"])


TOOLS = [
    Tool(
        "docx_create",
        "Create a Word file",
        "Create a new Word file from paragraphs. Never overwrites: use docx_edit on an existing file.",
        Effect.CREATES,
        CreateDocxRequest,
        docx_create,
    )
]
