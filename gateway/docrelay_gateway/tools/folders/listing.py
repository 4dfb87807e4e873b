"""list_documents."""

import asyncio

from docrelay.v1.listing_pb2 import ListDocumentsRequest, ListDocumentsResponse, ListedFile
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import Effect, Tool
from docrelay_gateway.files import kinds
from docrelay_gateway.files.walking import FoundFile, Walk
from docrelay_gateway.schema.replies import to_json
from docrelay_runtime.paging import Pager
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import warning

SIZE_AND_DATE_CHARS = 30


async def list_documents(call: Call) -> Reply:
    walk = Walk(call.fence, kinds.WORD + kinds.PDF + kinds.CONVERTIBLE, call.request.pattern)
    response = ListDocumentsResponse(roots=map(str, call.fence.roots))
    try:
        await asyncio.to_thread(_fill, call.request, response, walk)
    finally:
        walk.abandoned.set()
    data = to_json(response)
    lines = [f"{file['path']}  {file['bytes']} bytes  {file['modified']}" for file in data["files"]]
    if not lines:
        lines = ["No Word files or PDFs found."]
    return Reply.readable(data, [f"Roots: {', '.join(data['roots'])}", *lines])


def _fill(request: ListDocumentsRequest, response: ListDocumentsResponse, walk: Walk) -> None:
    start = request.start if request.HasField("start") else None
    pager = Pager(request, response)
    if start is not None:
        pager.skip(pager.to_skip)
    for file in walk.files(request.folder if request.HasField("folder") else None, start):
        if not pager.add(response.files, _listed(file), None, extra=len(file.path) + SIZE_AND_DATE_CHARS):
            response.next.start = file.path
            break
    pager.finish()
    response.warnings.extend(walk.warnings)
    if any(kinds.are_of(kinds.CONVERTIBLE, file.path) for file in response.files):
        message = "No tool reads a .doc, .odt or .rtf file until docx_convert has made a .docx of it."
        response.warnings.append(warning(WarningCode.NEEDS_CONVERTING, message))


def _listed(file: FoundFile) -> ListedFile:
    return ListedFile(path=file.path, bytes=file.size, modified=file.modified.isoformat(timespec="seconds"))


TOOL = Tool(
    "list_documents",
    "List documents",
    "List the Word files and PDFs under the roots, subfolders included (hidden and package folders are not). "
    "Every tool takes these paths; relative ones start at the first root.",
    Effect.READS,
    ListDocumentsRequest,
    list_documents,
    own=(),
)
