"""docx_reformat."""

from docrelay.errors import Code, DocrelayError
from docrelay.v1.docx_reformat_pb2 import ReformatDocxRequest
from docrelay_gateway import word_output
from docrelay_gateway.tool import PATH, Argument, Call, Effect, Reply, Tool


async def docx_reformat(call: Call) -> Reply:
    template = await call.read("template_path")
    if "output_path" in call.own and call.target("output_path", word_output.SUFFIXES) == template.path:
        raise DocrelayError(Code.INVALID_PATH, "output_path is the template, which would be lost. Give another path.")
    call.request.template = template.content
    try:
        saved = await word_output.change(call, wholesale=True)
    except DocrelayError as error:
        if error.details.get("file") != "template":
            raise
        message = error.message.replace("The template", f"The template {template.path}", 1)
        raise DocrelayError(error.code, message, {"argument": "template_path"}) from None
    data = saved.data() | {"dry_run": call.own.get("dry_run", False)}
    lines = [f"{'Dry run: nothing written to' if data['dry_run'] else 'Wrote'} {data['path']}; sha256 {data['sha256']}"]
    lines += [f"Backup: {data['backup']}"] if "backup" in data else []
    pairs = (old if old == new else f"{old} -> {new}" for old, new in data["style_map"].items())
    return Reply.readable(data, [*lines, f"Styles: {'; '.join(pairs)}"])


TOOLS = [
    Tool(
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
            word_output.OUTPUT_PATH,
            word_output.DRY_RUN,
            word_output.EXPECTED_SHA256,
        ),
        hidden=("template",),
    )
]
