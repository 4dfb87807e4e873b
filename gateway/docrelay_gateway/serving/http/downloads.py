"""Sends a file as an attachment."""

import asyncio
import mimetypes
import re
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Send

from docrelay.errors import Code, DocrelayError
from docrelay_gateway.files import reading
from docrelay_gateway.files.fence import Fence
from docrelay_gateway.files.reading import OpenFile
from docrelay_gateway.files.writing import audit, to_the_end
from docrelay_gateway.serving.http import etags
from docrelay_runtime.limits import limits

# Set in the request's scope once it is too late to answer with an error.
REPLY_BEGUN_KEY = "docrelay.reply_begun"
# A browser saves the file and never runs it, and nothing on the way keeps a copy.
NEVER_A_PAGE = {
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "sandbox; default-src 'none'",
    "Cache-Control": "no-store, no-transform",
}
UNSAFE_IN_QUOTES = re.compile(r'[^ -~]|["\\%;]')


async def download(request: Request, send: Send, fence: Fence, path: Path) -> None:
    with await asyncio.to_thread(reading.opened, fence, path) as file:
        sha256 = await to_the_end(lambda: file.sha256, cancellable=True)
        headers = NEVER_A_PAGE | {"ETag": etags.of(sha256)}
        if etags.names(request.headers.get("if-none-match", ""), sha256):
            return await Response(None, HTTPStatus.NOT_MODIFIED, headers)(request.scope, request.receive, send)
        raw_headers = Headers(headers | _description(file)).raw
        request.scope[REPLY_BEGUN_KEY] = True
        await send({"type": "http.response.start", "status": HTTPStatus.OK, "headers": raw_headers})
        if request.method == "GET":
            audit.info("download", extra={"path": path, "bytes": file.status.st_size, "sha256": sha256})
            await _send_pieces(request, send, file)
        await send({"type": "http.response.body"})


def _description(file: OpenFile) -> dict[str, str]:
    """The plain name is for clients, such as curl, that do not read the encoded one."""
    name = file.path.name
    plain, encoded = UNSAFE_IN_QUOTES.sub("_", name), quote(name, errors="replace")
    return {
        "Content-Length": str(file.status.st_size),
        "Content-Type": mimetypes.guess_type(plain)[0] or "application/octet-stream",
        "Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}",
    }


async def _send_pieces(request: Request, send: Send, file: OpenFile) -> None:
    """Our own writes replace a file, so an open one stays whole. Other programs may write into it."""
    pieces = file.pieces()
    while not await request.is_disconnected():
        piece = await to_the_end(lambda: next(pieces, b""), cancellable=True)
        if file.has_changed():
            raise DocrelayError(Code.CONFLICT, f"Another program changed {file.path} while it was being sent.")
        if not piece:
            return
        async with asyncio.timeout(limits().timeout):
            await send({"type": "http.response.body", "body": piece, "more_body": True})
