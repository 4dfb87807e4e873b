"""The flags for serving MCP over HTTP."""

import argparse
import codecs
import ipaddress
import os
import re
import secrets
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from docrelay_runtime.flags import Flags, file_bytes

HIGHEST_PORT = 65535
MOST_LINK_MINUTES = 24 * 60
PUBLIC_URL = re.compile(r"https?://([\w.-]+|\[[\da-f:]+])(:\d+)?(/[^\s?#]*)?", re.IGNORECASE)
PRINTABLE_ASCII = range(ord("!"), ord("~") + 1)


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
    public_url: str | None
    link_minutes: int
    token: bytes = field(repr=False)
    link_secret: bytes = field(repr=False)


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
    flags.flag("--public-url", "where clients reach the gateway behind a proxy, without /mcp", metavar="URL")
    flags.flag("--link-minutes", "how long a transfer link is good for", default=15, type=int, metavar="N")
    flags.flag(
        "--link-key-file",
        "a file with the secret that signs transfer links; or set DOCRELAY_LINK_KEY (default: the bearer token)",
        metavar="FILE",
        type=file_bytes,
    )


def read(flags: Flags, given: argparse.Namespace) -> HttpSettings | None:
    """None for stdio."""
    if given.transport == "stdio":
        return None
    token = _secret(flags, given.token_file, "DOCRELAY_TOKEN", "the bearer token")
    link_key = _secret(flags, given.link_key_file, "DOCRELAY_LINK_KEY", "the link key")
    jwt = _jwt(flags, given)
    if not (token or jwt or is_loopback(given.host) or given.allow_unauthenticated):
        flags.error(
            f"on {given.host}, anyone on the network could read and write your files. Set DOCRELAY_TOKEN, "
            "--token-file or --jwt-issuer; or, if something else guards it, pass --allow-unauthenticated"
        )
    if not 0 <= given.port <= HIGHEST_PORT:
        flags.error(f"--port must be from 0 to {HIGHEST_PORT}")
    if not 1 <= given.link_minutes <= MOST_LINK_MINUTES:
        flags.error(f"--link-minutes must be from 1 to {MOST_LINK_MINUTES}")
    public_url = _public_url(flags, given)
    public_host = urlsplit(public_url or "").hostname
    hosts = [name.lower() for name in (given.host, public_host, *given.allowed_host) if name]
    origins = [origin.lower().rstrip("/") for origin in given.allowed_origin]
    link_secret = link_key or token or secrets.token_bytes()
    return HttpSettings(
        given.transport, given.host, given.port, hosts, origins, jwt, public_url, given.link_minutes, token, link_secret
    )


def _secret(flags: Flags, from_file: bytes | None, variable: str, what: str) -> bytes:
    text = from_file or os.fsencode(os.environ.get(variable, ""))
    secret = text.removeprefix(codecs.BOM_UTF8).strip()
    if not all(byte in PRINTABLE_ASCII for byte in secret):
        flags.error(f"{what} must be one word of printable ASCII")
    return secret


def _public_url(flags: Flags, given: argparse.Namespace) -> str | None:
    if not given.public_url:
        return None
    if not PUBLIC_URL.fullmatch(given.public_url):
        flags.error("--public-url must look like https://docs.example or https://example.org/docrelay")
    return str(given.public_url).rstrip("/")


def _jwt(flags: Flags, given: argparse.Namespace) -> JwtSettings | None:
    if not (given.jwt_issuer or given.jwt_audience or given.jwt_jwks_url):
        return None
    if not (given.jwt_issuer and given.jwt_audience):
        flags.error("JWTs need both --jwt-issuer and --jwt-audience")
    if not is_trustworthy(given.jwt_jwks_url or given.jwt_issuer):
        flags.error("the issuer's keys must come over https, or from loopback")
    return JwtSettings(given.jwt_issuer, given.jwt_audience, given.jwt_jwks_url)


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
