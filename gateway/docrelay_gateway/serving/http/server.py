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
from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.sse import SseServerTransport
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from docrelay.errors import DocrelayError
from docrelay_gateway.calls.call import Environment
from docrelay_gateway.calls.dispatch import Dispatcher
from docrelay_gateway.files import links
from docrelay_gateway.services.backend import Backend
from docrelay_gateway.serving.http.cancelling import Cancellations, naming_sessions
from docrelay_gateway.serving.http.guard import RESOURCE_METADATA, Guard, refusal, resource
from docrelay_gateway.serving.http.settings import HttpSettings
from docrelay_gateway.serving.http.tokens import Tokens
from docrelay_gateway.serving.http.transfers import LinkOrToken, Transfers
from docrelay_runtime.limits import MB, limits
from docrelay_runtime.memory.budget import Budget, Share
from docrelay_runtime.observability import telemetry

# Files never travel in an MCP request, but a long document's blocks or Markdown do.
MOST_BODY_BYTES = 32 * MB
KEEP_ALIVE_SECONDS = 75  # longer than proxies keep theirs, so that they close first
DRAIN_POLL_SECONDS = 0.05
LAST_REPLY_SECONDS = 0.1  # over SSE, a reply is sent after its call has ended
# What a web page may read of a reply, besides its body.
EXPOSED_HEADERS = ("WWW-Authenticate", "Mcp-Session-Id", "Retry-After", "ETag", "Content-Disposition")
log = logging.getLogger(__name__)


class _Drain:
    """Once it has begun, turns new requests away and waits for those under way."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.begun = asyncio.Event()
        self._dispatcher = dispatcher
        self._requests = 0

    def around(self, app: ASGIApp, *, ends_by_itself: bool = False) -> ASGIApp:
        """A GET is not waited for unless it `ends_by_itself`, as MCP's streams do not."""

        async def counted(scope: Scope, receive: Receive, send: Send) -> None:
            if self.begun.is_set():
                closing = {"Retry-After": "1", "Connection": "close"}
                return await refusal(503, "This gateway is shutting down.", closing)(scope, receive, send)
            is_awaited = ends_by_itself or scope["method"] == "POST"
            self._requests += is_awaited
            try:
                await app(scope, receive, send)
            finally:
                self._requests -= is_awaited

        return counted

    async def finished(self) -> None:
        await self.begun.wait()
        log.info("draining", extra={"calls": self._dispatcher.under_way})
        with suppress(TimeoutError):
            async with asyncio.timeout(limits().timeout):
                while self._requests or self._dispatcher.under_way:
                    await asyncio.sleep(DRAIN_POLL_SECONDS)
        await asyncio.sleep(LAST_REPLY_SECONDS)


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
        _application(server, dispatcher.environment, drain, services, settings),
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
    server: Server[Any],
    environment: Environment,
    drain: _Drain,
    services: Mapping[str, Backend],
    settings: HttpSettings,
) -> Starlette:
    async def alive(_: Request) -> Response:
        return JSONResponse({"status": "ok"})

    async def ready(_: Request) -> Response:
        answers = await asyncio.gather(*(each.is_ready() for each in services.values()))
        states = dict(zip(services, answers, strict=True))
        if drain.begun.is_set():
            status, code = "draining", 503
        elif all(answers):
            status, code = "ok", 200
        elif any(answers):  # the other service's tools still work, so the gateway stays in the cluster
            status, code = "degraded", 200
        else:
            status, code = "unavailable", 503
        return JSONResponse({"status": status, "services": states}, code)

    async def resource_metadata(request: Request) -> Response:
        assert settings.jwt
        name = resource(settings, request.headers)
        return JSONResponse({"resource": name, "authorization_servers": [settings.jwt.issuer]})

    tokens = Tokens(settings)

    def guarded(path: str, app: ASGIApp, *methods: str) -> Route:
        return Route(path, Guard(drain.around(app), settings, tokens), methods=methods or None)

    transfers = drain.around(Transfers(environment), ends_by_itself=True)
    files = LinkOrToken(by_link=Guard(transfers, settings, None), by_token=Guard(transfers, settings, tokens))
    routes = [Route("/healthz", alive), Route("/readyz", ready)]
    routes.append(Route(links.ROUTE + "{name:path}", files, methods=("GET", "PUT")))
    if settings.jwt:
        routes += [Route(RESOURCE_METADATA + suffix, resource_metadata) for suffix in ("", "/{resource:path}")]
    server.middleware.insert(0, _continue_trace)
    sessions = None
    if settings.transport == "sse":
        transport = SseServerTransport("/messages/", max_request_body_size=MOST_BODY_BYTES)

        async def stream(scope: Scope, receive: Receive, send: Send) -> None:
            async with transport.connect_sse(scope, receive, send) as (incoming, outgoing):
                await server.run(incoming, outgoing, server.create_initialization_options())

        routes += [
            guarded("/sse", stream, "GET"),
            guarded("/messages/", _in_turn(transport.handle_post_message), "POST"),
        ]
    else:
        sessions = StreamableHTTPSessionManager(server, stateless=True, max_request_body_size=MOST_BODY_BYTES)
        server.middleware.append(Cancellations())
        routes.append(guarded("/mcp", _in_turn(naming_sessions(sessions.handle_request))))

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with sessions.run() if sessions else nullcontext():
            yield

    return Starlette(routes=routes, middleware=_for_browsers(settings), lifespan=lifespan)


def _for_browsers(settings: HttpSettings) -> list[Middleware]:
    """A browser first asks, with no token, whether a page may call. Only origins that were named get a yes."""
    if not settings.allowed_origins:
        return []
    cors = Middleware(
        CORSMiddleware,
        allow_origins=settings.allowed_origins,
        allow_methods=["*"],
        allow_headers=["*"],
        allow_private_network=True,
        expose_headers=EXPOSED_HEADERS,
    )
    return [cors]


def _in_turn(app: ASGIApp) -> ASGIApp:
    """Large bodies wait for each other. They have a budget of their own, since their calls may then wait for files."""
    budget = Budget(2 * MOST_BODY_BYTES)

    async def admitted(scope: Scope, receive: Receive, send: Send) -> None:
        stated = int(Headers(scope=scope).get("content-length", 0))
        with Share(budget) as share:

            async def receive_in_turn() -> Message:
                message = await receive()
                if not stated:  # sent in chunks
                    await share.take(len(message.get("body", b"")))
                return message

            try:
                await share.take(stated if stated <= MOST_BODY_BYTES else 0)  # the SDK refuses a larger one unread
                await app(scope, receive_in_turn, send)
            except DocrelayError as error:
                await refusal(503, error.message, {"Retry-After": "1"})(scope, receive, send)

    return admitted


async def _continue_trace(ctx: ServerRequestContext[Any, Any], call_next: CallNext) -> HandlerResult:
    """The SDK looks for a traceparent only in the message's _meta, which still comes first."""
    with telemetry.continuing(ctx.request.headers if ctx.request else {}):
        return await call_next(ctx)
