"""Stands before the MCP endpoints and the files: checks Host, Origin and the bearer token."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from docrelay_gateway.serving.http.addresses import public_address
from docrelay_gateway.serving.http.settings import HttpSettings, ip_address, is_loopback
from docrelay_gateway.serving.http.tokens import IssuerUnreachableError, Tokens
from docrelay_gateway.serving.mcp_server import ADDRESS_KEY, CALLER_KEY

RESOURCE_METADATA = "/.well-known/oauth-protected-resource"


def refusal(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"error": message}, status, headers)


class Guard:
    def __init__(self, app: ASGIApp, settings: HttpSettings, tokens: Tokens | None) -> None:
        """Without `tokens`, the app decides who may call it."""
        self._app = app
        self._settings = settings
        self._tokens = tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        scope[ADDRESS_KEY] = public_address(self._settings, headers)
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
        if not (self._tokens and self._tokens.required):
            return None
        scheme, _, token = headers.get("authorization", "").partition(" ")
        try:
            caller = await self._tokens.caller(token.strip().encode()) if scheme.lower() == "bearer" else None
        except IssuerUnreachableError:
            return refusal(503, "The token cannot be checked, because its issuer cannot be reached.")
        if caller is not None:
            scope[CALLER_KEY] = caller
            return None
        challenge = 'Bearer realm="docrelay"'
        if token:
            challenge += ', error="invalid_token"'
        if self._settings.jwt:
            challenge += f', resource_metadata="{_metadata_address(self._settings, headers)}"'
        return refusal(401, "Send a valid bearer token in the Authorization header.", {"WWW-Authenticate": challenge})


def resource(settings: HttpSettings, headers: Headers) -> str:
    """What a client asks its issuer for, and so the audience. It must be a URL: for any other, the issuer maps ours."""
    if settings.jwt and urlsplit(settings.jwt.audience).scheme in ("http", "https"):
        return settings.jwt.audience
    return public_address(settings, headers) + _endpoint(settings)


def _endpoint(settings: HttpSettings) -> str:
    return "/sse" if settings.transport == "sse" else "/mcp"


def _metadata_address(settings: HttpSettings, headers: Headers) -> str:
    """Where a proxy gives the gateway a path of its own, that follows the well-known one, as in RFC 9728."""
    address = urlsplit(resource(settings, headers))
    path = "" if address.path in ("/", _endpoint(settings)) else address.path
    return f"{address.scheme}://{address.netloc}{RESOURCE_METADATA}{path}"


def _host_name(url: str) -> str | None:
    try:
        return urlsplit(url).hostname
    except ValueError:
        return None
