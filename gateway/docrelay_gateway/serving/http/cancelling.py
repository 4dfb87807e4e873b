"""Carries a cancellation to its call over stateless streamable HTTP.

Before protocol 2026-07-28 a client cancels in a request of its own, which the SDK cannot link to the call. Request
ids are only unique within a client, so each client is given a session id. Nothing is stored under it, and any gateway
accepts any. Later protocols cancel by closing the stream, which the SDK handles.
"""

import secrets
from collections import deque
from collections.abc import Hashable
from typing import Any

import anyio
from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
from mcp.server.streamable_http import MCP_SESSION_ID_HEADER, REQUEST_CANCELLED
from mcp.shared.exceptions import MCPError
from mcp.shared.inbound import MCP_PROTOCOL_VERSION_HEADER
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from docrelay_gateway.serving.mcp_server import CALLER_KEY

MOST_EARLY_CANCELLATIONS = 1000


def naming_sessions(app: ASGIApp) -> ASGIApp:
    async def named(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_name(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)[MCP_SESSION_ID_HEADER] = secrets.token_hex(16)
            await send(message)

        headers = Headers(scope=scope)
        has_sessions = headers.get(MCP_PROTOCOL_VERSION_HEADER) in (None, *HANDSHAKE_PROTOCOL_VERSIONS)
        await app(scope, receive, send_with_name if has_sessions and MCP_SESSION_ID_HEADER not in headers else send)

    return named


class Cancellations:
    """A middleware for the MCP server."""

    def __init__(self) -> None:
        self._running: dict[anyio.CancelScope, Hashable] = {}
        # On its own connection, a cancellation can overtake its call.
        self._early: deque[Hashable] = deque(maxlen=MOST_EARLY_CANCELLATIONS)

    async def __call__(self, ctx: ServerRequestContext[Any, Any], call_next: CallNext) -> HandlerResult:
        request = ctx.request
        if request and ctx.method == "notifications/cancelled":
            self._cancel(request, (ctx.params or {}).get("requestId"))
        if not request or ctx.method != "tools/call":
            return await call_next(ctx)
        name = _name_of_call(request, ctx.request_id)
        if name not in self._early:
            with anyio.CancelScope() as scope:
                self._running[scope] = name
                try:
                    return await call_next(ctx)
                finally:
                    del self._running[scope]
        raise MCPError(REQUEST_CANCELLED, "Request cancelled")

    def _cancel(self, request: Request, request_id: object) -> None:
        name = _name_of_call(request, request_id)
        scopes = [scope for scope, running in self._running.items() if running == name]
        if len(scopes) == 1:
            scopes[0].cancel()
        elif not scopes and MCP_SESSION_ID_HEADER in request.headers:  # only a session never uses an id again
            self._early.append(name)


def _name_of_call(request: Request, request_id: object) -> Hashable:
    """A client that sends no session id is known by its address."""
    client = request.headers.get(MCP_SESSION_ID_HEADER) or (request.client and request.client.host)
    return hash((request.scope.get(CALLER_KEY), client, repr(request_id)))  # an id may be of any length
