"""Stands before the MCP endpoints: checks Host, Origin and the bearer token."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from docrelay_gateway.http_settings import HttpSettings, ip_address, is_loopback
from docrelay_gateway.mcp_server import CALLER_KEY
from docrelay_gateway.tokens import IssuerUnreachableError, Tokens

RESOURCE_METADATA = "/.well-known/oauth-protected-resource"


def refusal(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"error": message}, status, headers)


class Guard:
    def __init__(self, app: ASGIApp, settings: HttpSettings) -> None:
        self._app = app
        self._settings = settings
        self._tokens = Tokens(settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        refused = self._check_site(headers) or await self._check_token(headers, scope)
        await (refused or self._app)(scope, receive, send)

    def _check_site(self, headers: Headers) -> Response | None:
        """A web page can point a name of its own at this server (DNS rebinding), but never a bare address."""
        host, origin = headers.get("host", "").lower(), headers.get("origin", "").lower()
        name = _host_name("//" + host)
        if not (is_loopback(name) or ip_address(name) or {name, host} & set(self._settings.allowed_hosts)):
            return refusal(421, "This host name is not allowed. Add it with --allowed-host.")
        if origin and not is_loopback(_host_name(origin)) and origin not in self._settings.allowed_origins:
            return refusal(403, "This origin is not allowed. Add it with --allowed-origin.")
        return None

    async def _check_token(self, headers: Headers, scope: Scope) -> Response | None:
        if not self._tokens.required:
            return None
        scheme, _, token = headers.get("authorization", "").partition(" ")
        try:
            caller = await self._tokens.caller(token.strip().encode()) if scheme.lower() == "bearer" else None
        except IssuerUnreachableError:
            return refusal(503, "The token cannot be checked, because its issuer cannot be reached.")
        if caller is not None:
            scope[CALLER_KEY] = caller
            return None
        challenge = 'Bearer realm="docrelay"' + ', error="invalid_token"' * bool(token)
        if self._settings.jwt:
            challenge += f', resource_metadata="{public_origin(self._settings, headers)}{RESOURCE_METADATA}"'
        return refusal(401, "Send a valid bearer token in the Authorization header.", {"WWW-Authenticate": challenge})


def public_origin(settings: HttpSettings, headers: Headers) -> str:
    """Where clients see this server. Behind a proxy, only an audience that is a URL can say."""
    audience = urlsplit(settings.jwt.audience if settings.jwt else "")
    if audience.scheme in ("http", "https"):
        return f"{audience.scheme}://{audience.netloc}"
    return f"{headers.get('x-forwarded-proto', 'http')}://{headers.get('host', '')}"


def _host_name(url: str) -> str | None:
    try:
        return urlsplit(url).hostname
    except ValueError:
        return None
