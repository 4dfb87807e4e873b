"""The gateway's URL as a client sees it, which behind a proxy is not the one that it listens on."""

from starlette.datastructures import Headers

from docrelay_gateway.serving.http.settings import HttpSettings


def public_address(settings: HttpSettings, headers: Headers) -> str:
    """A client can forge a proxy's headers, but misleads only itself: the address goes back in its own reply."""
    if settings.public_url:
        return settings.public_url
    forwarded = _forwarded(headers)
    scheme = forwarded.get("proto") or _first(headers, "x-forwarded-proto") or "http"
    host = forwarded.get("host") or _first(headers, "x-forwarded-host") or headers.get("host", "")
    return f"{scheme}://{host}/{_first(headers, 'x-forwarded-prefix').strip('/')}".rstrip("/")


def _forwarded(headers: Headers) -> dict[str, str]:
    """The header of RFC 7239."""
    pairs = (pair.partition("=") for pair in _first(headers, "forwarded").split(";"))
    return {name.strip().lower(): value.strip('" ') for name, _, value in pairs}


def _first(headers: Headers, name: str) -> str:
    """Each proxy adds to the list, and the first is the one that the client called."""
    return headers.get(name, "").partition(",")[0].strip()
