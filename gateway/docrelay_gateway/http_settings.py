"""The flags for serving MCP over HTTP."""

import argparse
import ipaddress
import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from docrelay_runtime.flags import Flags, file_bytes


@dataclass(frozen=True)
class JwtSettings:
    issuer: str
    audience: str
    jwks_url: str | None


@dataclass(frozen=True)
class HttpSettings:
    transport: str
    host: str
    port: int
    allowed_hosts: list[str]
    allowed_origins: list[str]
    jwt: JwtSettings | None
    token: bytes = field(repr=False)


def add_flags(flags: Flags) -> None:
    flags.flag("--transport", "how clients connect", default="stdio", choices=["stdio", "streamable-http", "sse"])
    flags.flag("--host", "the address to serve HTTP on", default="127.0.0.1")
    flags.flag("--port", "the port to serve HTTP on", default=8000, type=int)
    flags.flag("--token-file", "a file with the bearer token; or set DOCRELAY_TOKEN", metavar="FILE", type=file_bytes)
    flags.flag("--jwt-issuer", "accept JWTs from this issuer", metavar="URL")
    flags.flag("--jwt-audience", "the audience that those JWTs must name", metavar="NAME")
    flags.flag("--jwt-jwks-url", "the issuer's keys (default: from its metadata)", metavar="URL")
    flags.switch("--allow-unauthenticated", "serve beyond loopback with no token")
    flags.repeatable("--allowed-host", "a host name that clients use, besides localhost and IP addresses", "NAME")
    flags.repeatable("--allowed-origin", "a web origin that may call, besides loopback ones", "ORIGIN")


def read(flags: Flags, given: argparse.Namespace) -> HttpSettings | None:
    """None for stdio."""
    if given.transport == "stdio":
        return None
    token = (
        (given.token_file or os.fsencode(os.environ.get("DOCRELAY_TOKEN", ""))).removeprefix(b"\xef\xbb\xbf").strip()
    )
    if not all(32 < byte < 127 for byte in token):
        flags.error("the bearer token must be one word of printable ASCII")
    jwt = None
    if given.jwt_issuer or given.jwt_audience or given.jwt_jwks_url:
        if not (given.jwt_issuer and given.jwt_audience):
            flags.error("JWTs need both --jwt-issuer and --jwt-audience")
        if not is_trustworthy(given.jwt_jwks_url or given.jwt_issuer):
            flags.error("the issuer's keys must come over https, or from loopback")
        jwt = JwtSettings(given.jwt_issuer, given.jwt_audience, given.jwt_jwks_url)
    if not (token or jwt or is_loopback(given.host) or given.allow_unauthenticated):
        flags.error(
            f"on {given.host}, anyone on the network could read and write your files. Set DOCRELAY_TOKEN, "
            "--token-file or --jwt-issuer; or, if something else guards it, pass --allow-unauthenticated"
        )
    if not 0 <= given.port < 2**16:
        flags.error("--port must be from 0 to 65535")
    hosts = [name.lower() for name in (given.host, *given.allowed_host)]
    origins = [origin.lower().rstrip("/") for origin in given.allowed_origin]
    return HttpSettings(given.transport, given.host, given.port, hosts, origins, jwt, token)


def ip_address(host: str | None) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host or "")
    except ValueError:
        return None


def is_loopback(host: str | None) -> bool:
    address = ip_address(host)
    return address.is_loopback if address else host == "localhost"


def is_trustworthy(url: str) -> bool:
    parts = urlsplit(url)
    return parts.scheme == "https" or (parts.scheme == "http" and is_loopback(parts.hostname))
