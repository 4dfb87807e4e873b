"""docx_reformat."""

from docrelay.errors import Code, DocrelayError
from docrelay.v1.docx_reformat_pb2 import ReformatDocxRequest
from docrelay_gateway.calls import saving
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import PATH, Argument, Effect, Tool
from docrelay_gateway.files import kinds
from docrelay_gateway.tools.saved_file import saved_lines
from docrelay_gateway.tools.word import output


async def docx_reformat(call: Call) -> Reply:
    template = await call.read("template_path")
    if "output_path" in call.own and saving.output_path(call, "output_path", kinds.WORD) == template.path:
        raise DocrelayError(Code.INVALID_PATH, "output_path is the template, which would be lost. Give another path.")
    call.request.template = template.content
    try:
        saved, response = await output.change(call, wholesale=True, replayable=True)
    except DocrelayError as error:
        if error.details.get("file") != "template":
            raise
        message = error.message.replace("The template", f"The template {template.path}", 1)
        raise DocrelayError(error.code, message, {"argument": "template_path"}) from None
    data = saved.data(response) | {"dry_run": call.own.get("dry_run", False)}
    pairs = (old if old == new else f"{old} -> {new}" for old, new in data["style_map"].items())
    return Reply.readable(data, [*saved_lines(data), f"Styles: {'; '.join(pairs)}"])


TOOL = Tool(
    "docx_reformat",
    "Restyle a Word file to a template",
    "Give a draft the styles, numbering, page set-up, headers and footers of a template, keeping all its content. "
    "Writes in place, with a backup, unless output_path is given.",
    Effect.EDITS,
    ReformatDocxRequest,
    docx_reformat,
    own=(
        PATH,
        Argument("template_path", required=True),
        saving.OUTPUT_PATH,
        saving.DRY_RUN,
        saving.EXPECTED_SHA256,
    ),
    hidden=("template",),
)
