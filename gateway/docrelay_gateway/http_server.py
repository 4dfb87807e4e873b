"""Serves MCP over HTTP, with health routes, and drains on SIGTERM."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from typing import Any

import uvicorn
from mcp.server.lowlevel import Server
from mcp.server.sse import SseServerTransport
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from docrelay_gateway.backend import Backend
from docrelay_gateway.dispatch import Dispatcher
from docrelay_gateway.http_guard import RESOURCE_METADATA, Guard, public_origin, refusal
from docrelay_gateway.http_settings import HttpSettings
from docrelay_runtime.limits import MB, limits

# Files never travel in a request, but a long document's blocks or Markdown do.
MOST_BODY_BYTES = 32 * MB
KEEP_ALIVE_SECONDS = 75  # longer than proxies keep theirs, so that they close first
log = logging.getLogger(__name__)


class _Drain:
    """Once it has begun, turns new requests away and waits for those under way."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.begun = asyncio.Event()
        self._dispatcher = dispatcher
        self._posts = 0

    def around(self, app: ASGIApp) -> ASGIApp:
        async def counted(scope: Scope, receive: Receive, send: Send) -> None:
            if self.begun.is_set():
                closing = {"Retry-After": "1", "Connection": "close"}
                return await refusal(503, "This gateway is shutting down.", closing)(scope, receive, send)
            is_post = scope["method"] == "POST"  # a GET is a stream that never ends by itself
            self._posts += is_post
            try:
                await app(scope, receive, send)
            finally:
                self._posts -= is_post

        return counted

    async def finished(self) -> None:
        await self.begun.wait()
        log.info("draining", extra={"calls": self._dispatcher.under_way})
        with suppress(TimeoutError):
            async with asyncio.timeout(limits().timeout):
                while self._posts or self._dispatcher.under_way:
                    await asyncio.sleep(0.05)
        await asyncio.sleep(0.1)  # over SSE, the last reply is sent after its call has ended


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn's own handling cuts off replies that are being streamed."""
        yield


async def serve(
    server: Server[Any], dispatcher: Dispatcher, services: Mapping[str, Backend], settings: HttpSettings
) -> int:
    drain = _Drain(dispatcher)
    try:
        family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
        listener = socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        print(f"Cannot listen on {settings.host}:{settings.port}: {error.strerror}.", file=sys.stderr)
        return 1
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each streamed reply waits 40 ms for an ACK
    config = uvicorn.Config(
        _application(server, drain, services, settings),
        log_config=None,
        access_log=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=1,
    )
    http = _Uvicorn(config)
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, drain.begun.set)
    stopping = asyncio.create_task(drain.finished())
    stopping.add_done_callback(lambda _: setattr(http, "should_exit", True))
    log.info("listening", extra={"host": settings.host, "port": listener.getsockname()[1]})
    await http.serve([listener])
    return 0


def _application(
    server: Server[Any], drain: _Drain, services: Mapping[str, Backend], settings: HttpSettings
) -> Starlette:
    async def alive(_: Request) -> Response:
        return JSONResponse({"status": "ok"})

    async def ready(_: Request) -> Response:
        states = dict(
            zip(services, await asyncio.gather(*(each.is_ready() for each in services.values())), strict=True)
        )
        status = "draining" if drain.begun.is_set() else "ok" if all(states.values()) else "unavailable"
        return JSONResponse({"status": status, "services": states}, 200 if status == "ok" else 503)

    async def resource_metadata(request: Request) -> Response:
        assert settings.jwt
        resource = public_origin(settings, request.headers) + ("/sse" if settings.transport == "sse" else "/mcp")
        return JSONResponse({"resource": resource, "authorization_servers": [settings.jwt.issuer]})

    def guarded(path: str, app: ASGIApp, *methods: str) -> Route:
        return Route(path, Guard(drain.around(app), settings), methods=methods or None)

    routes = [Route("/healthz", alive), Route("/readyz", ready)]
    if settings.jwt:
        routes += [Route(RESOURCE_METADATA + suffix, resource_metadata) for suffix in ("", "/mcp")]
    sessions = None
    if settings.transport == "sse":
        transport = SseServerTransport("/messages/", max_request_body_size=MOST_BODY_BYTES)

        async def stream(scope: Scope, receive: Receive, send: Send) -> None:
            async with transport.connect_sse(scope, receive, send) as (incoming, outgoing):
                await server.run(incoming, outgoing, server.create_initialization_options())

        routes += [guarded("/sse", stream, "GET"), guarded("/messages/", transport.handle_post_message, "POST")]
    else:
        sessions = StreamableHTTPSessionManager(server, stateless=True, max_request_body_size=MOST_BODY_BYTES)
        routes.append(guarded("/mcp", sessions.handle_request))

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with sessions.run() if sessions else nullcontext():
            yield

    return Starlette(routes=routes, lifespan=lifespan)
