"""Takes a file in. It gets its name only once it is whole, so a broken upload leaves nothing."""

import asyncio
import hashlib
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import IO

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_gateway.calls.saving import Destination, NewFile
from docrelay_gateway.files import reading, writing
from docrelay_gateway.serving.http import etags
from docrelay_runtime.limits import check_file_size, limits

IF_IT_EXISTS = "To replace it, send its ETag in an If-Match header."
HOW_TO_SEND = "Send the file itself as the body, as curl -T FILE does."


async def upload(request: Request, destination: Destination) -> Response:
    """What can be refused is refused before the body is read, and checked again when the file is saved."""
    _require_a_plain_body(request.headers)
    expected = await asyncio.to_thread(_version_to_replace, request.headers, destination)
    with writing.spool(destination.environment.fence, destination.path) as spool:
        sha256 = await _receive(request, spool)
        new = NewFile(reading.pieces_of(spool.fileno()), sha256)
        async with asyncio.timeout(limits().timeout):
            if expected:
                saved = await replace(destination, expected_sha256=expected).replace(new)
            else:
                saved = await destination.create(new, IF_IT_EXISTS)
    status = HTTPStatus.OK if expected else HTTPStatus.CREATED
    return JSONResponse(saved.data(), status, {"ETag": etags.of(sha256)})


def _require_a_plain_body(headers: Headers) -> None:
    """Saved as they come, these would make a damaged file."""
    if headers.get("content-type", "").lower().startswith("multipart/"):
        raise invalid(f"The body is a form. {HOW_TO_SEND}")
    if headers.get("content-encoding", "identity").lower() != "identity":
        raise invalid(f"The body is compressed. {HOW_TO_SEND}")
    if "content-range" in headers:
        raise invalid("An upload cannot be resumed. Send the whole file.")
    check_file_size(int(headers.get("content-length", 0)))


def _version_to_replace(headers: Headers, destination: Destination) -> str | None:
    path, wanted = destination.path, headers.get("if-match")
    if not reading.exists(path):
        if wanted is not None:
            raise DocrelayError(Code.CONFLICT, f"{path} does not exist. Leave If-Match out to make it.")
        return None
    with reading.opened(destination.environment.fence, path) as file:
        if "if-none-match" in headers and etags.names(headers["if-none-match"], file.sha256):
            raise DocrelayError(Code.CONFLICT, f"{path} exists, and If-None-Match says to leave it.")
        if wanted is None:
            raise DocrelayError(Code.FILE_EXISTS, f"{path} exists. {IF_IT_EXISTS}")
        if not etags.names(wanted, file.sha256):
            raise DocrelayError(Code.CONFLICT, f"{path} is not the version that If-Match names. Fetch it again.")
        return file.sha256


async def _receive(request: Request, spool: IO[bytes]) -> str:
    """Returns the body's hash."""
    digest = hashlib.sha256()

    def keep(piece: bytes) -> None:
        check_file_size(spool.tell() + len(piece))
        digest.update(piece)
        spool.write(piece)
        spool.flush()

    pieces = request.stream()
    try:
        while piece := await asyncio.wait_for(anext(pieces), limits().timeout):
            await writing.to_the_end(partial(keep, piece), cancellable=True)
    except TimeoutError:
        raise DocrelayError(Code.TIMEOUT, "The upload stalled, so nothing was written. Send it again.") from None
    except ClientDisconnect:
        raise invalid("The upload was broken off, so nothing was written.") from None
    if not spool.tell():
        raise invalid(f"The body is empty. {HOW_TO_SEND}")
    return digest.hexdigest()
