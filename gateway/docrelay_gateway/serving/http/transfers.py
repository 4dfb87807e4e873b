"""GET and PUT /files/PATH: whole files, a piece at a time, for an agent that does not share the gateway's disk."""

import asyncio
import json
from dataclasses import dataclass
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from docrelay.errors import Code, DocrelayError
from docrelay_gateway.calls.bounds import brief_error
from docrelay_gateway.calls.call import Environment
from docrelay_gateway.calls.saving import Destination
from docrelay_gateway.files import links
from docrelay_gateway.files.links import BadLinkError, Direction
from docrelay_gateway.serving.http.downloads import REPLY_BEGUN_KEY, download
from docrelay_gateway.serving.http.guard import refusal
from docrelay_gateway.serving.http.uploads import upload
from docrelay_gateway.serving.mcp_server import CALLER_KEY
from docrelay_runtime.calls import guarded_call
from docrelay_runtime.limits import limits
from docrelay_runtime.observability import logs, telemetry

STATUSES = {
    Code.FILE_NOT_FOUND: HTTPStatus.NOT_FOUND,
    Code.FILE_NOT_READABLE: HTTPStatus.FORBIDDEN,
    Code.FILE_NOT_WRITABLE: HTTPStatus.FORBIDDEN,
    Code.PATH_OUTSIDE_ROOTS: HTTPStatus.FORBIDDEN,
    Code.FILE_EXISTS: HTTPStatus.PRECONDITION_REQUIRED,
    Code.CONFLICT: HTTPStatus.PRECONDITION_FAILED,
    Code.LIMIT_EXCEEDED: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    Code.TIMEOUT: HTTPStatus.REQUEST_TIMEOUT,
    Code.UNAVAILABLE: HTTPStatus.SERVICE_UNAVAILABLE,
    Code.INTERNAL_ERROR: HTTPStatus.INTERNAL_SERVER_ERROR,
}


@dataclass(frozen=True)
class LinkOrToken:
    """A request with a signature needs no token, since `Transfers` then holds it to its link."""

    by_link: ASGIApp
    by_token: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.by_link if _has_link(Request(scope)) else self.by_token
        await app(scope, receive, send)


class Transfers:
    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._under_way = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        direction = Direction.UPLOAD if request.method == "PUT" else Direction.DOWNLOAD
        try:
            given = self._allowed_path(request, direction)
        except BadLinkError as error:
            return await refusal(HTTPStatus.FORBIDDEN, str(error))(scope, receive, send)
        self._under_way += 1
        try:
            with telemetry.span(f"{request.method} {links.ROUTE}", "SERVER", None, request.headers):
                # A slow line may take as long as it needs, while it keeps moving.
                async with guarded_call(direction.value, has_deadline=False):
                    await self._transfer(request, send, direction, given)
        except DocrelayError as error:
            if not scope.get(REPLY_BEGUN_KEY):  # or else the connection closes, short of its Content-Length
                await _failure(brief_error(error))(scope, receive, send)
        finally:
            self._under_way -= 1

    def _allowed_path(self, request: Request, direction: Direction) -> str:
        name: str = request.path_params["name"]
        if not _has_link(request):
            logs.caller.set(request.scope.get(CALLER_KEY))
            return name if name.startswith("/") else f"./{name}"  # never a home folder or a URL
        assert self._environment.links
        grant = self._environment.links.check(name, direction, request.query_params)
        logs.caller.set(f"link from {grant.maker}" if grant.maker else "link")
        return str(grant.path)

    async def _transfer(self, request: Request, send: Send, direction: Direction, given: str) -> None:
        if self._under_way > limits().max_calls:
            raise DocrelayError(Code.UNAVAILABLE, "The gateway is busy. Try again in a moment.")
        path = await asyncio.to_thread(links.transferable, self._environment.fence, given)
        if direction is Direction.UPLOAD:
            response = await upload(request, Destination(self._environment, path, direction.value))
            await response(request.scope, request.receive, send)
        else:
            await download(request, send, self._environment.fence, path)


def _has_link(request: Request) -> bool:
    return links.SIGNATURE in request.query_params


def _failure(error: DocrelayError) -> Response:
    status = STATUSES.get(error.code, HTTPStatus.BAD_REQUEST)
    headers = {"Retry-After": "1"} if error.code is Code.UNAVAILABLE else {}
    body = json.dumps({"error": error.message, "code": error.code.value, "details": error.details})
    return Response(body, status, headers, "application/json")
