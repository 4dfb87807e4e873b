"""Which files may travel over HTTP, and signed links that let anyone send or fetch one of them for a while.

A link carries all that is needed to check it, so any gateway with the same key and roots accepts it.
"""

import hashlib
import hmac
import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, urlencode

from docrelay.errors import Code, DocrelayError
from docrelay_gateway.files import kinds
from docrelay_gateway.files.fence import Fence

ROUTE = "/files/"
SIGNATURE = "signature"
SIGNATURE_DIGITS = 32
# The secret may be the bearer token, which someone who holds a link must not be able to guess at speed.
KEY_ROUNDS = 100_000


class Direction(StrEnum):
    DOWNLOAD = "download"
    UPLOAD = "upload"


@dataclass(frozen=True)
class Grant:
    """What a valid link allows, and who made it."""

    path: Path
    maker: str | None


class BadLinkError(Exception):
    """Its message is for whoever followed the link."""


def transferable(fence: Fence, given: str) -> Path:
    """The resolved path, if both its name and where it leads are of a kind that some tool reads or writes."""
    path = fence.resolve(given)
    if path in fence.roots or not kinds.are_of(kinds.EVERY, given, path.name):
        message = f"Only {' '.join(kinds.EVERY)} files can be sent or fetched, and {given} is not one."
        raise DocrelayError(Code.INVALID_PATH, message)
    is_hidden = any(name.startswith(".") for name in path.relative_to(fence.root_of(path)).parts)
    if is_hidden and kinds.are_of(kinds.JSON, path.name):
        message = f"{given} is hidden JSON, which is where programs keep their settings. Keep a schema elsewhere."
        raise DocrelayError(Code.INVALID_PATH, message)
    return path


class Links:
    def __init__(self, fence: Fence, secret: bytes, minutes: int) -> None:
        self._fence = fence
        self._secret = secret
        self._minutes = minutes

    def make(self, path: Path, direction: Direction, maker: str | None) -> tuple[str, int]:
        """The link without the gateway's address, and when it expires, in seconds since 1970."""
        root = self._fence.root_of(path)
        name = str(path.relative_to(root))
        expires = int(time.time()) + 60 * self._minutes
        terms = {"expires": str(expires)}
        if root != self._fence.roots[0]:  # an absolute path would need two slashes, which proxies merge
            terms["root"] = str(self._fence.roots.index(root))
        if maker:
            terms["by"] = maker
        query = urlencode(terms | {SIGNATURE: self._signature(root / name, direction, terms)})
        return f"{ROUTE}{quote(name)}?{query}", expires

    def check(self, name: str, direction: Direction, query: Mapping[str, str]) -> Grant:
        """`name` is what follows the route. This does not touch the disk, so a stranger learns nothing of it."""
        roots = {str(number): root for number, root in enumerate(self._fence.roots)}
        path = roots.get(query.get("root", "0"), Path()) / name
        if not self._is_signed(path, direction, query):
            if self._is_signed(path, Direction.UPLOAD, query):
                raise BadLinkError("This link takes an upload. Send the file with: curl -T FILE 'LINK'")
            if self._is_signed(path, Direction.DOWNLOAD, query):
                raise BadLinkError("This link only gives a download. Ask transfer_link for an upload link.")
            raise BadLinkError("This link was changed or cut short, or made by a gateway with another key.")
        if int(query["expires"]) < time.time():
            raise BadLinkError("This link has expired. Ask transfer_link for a new one.")
        return Grant(path, query.get("by"))

    def _is_signed(self, path: Path, direction: Direction, query: Mapping[str, str]) -> bool:
        given = query.get(SIGNATURE, "").encode(errors="replace")
        return hmac.compare_digest(given, self._signature(path, direction, query).encode())

    def _signature(self, path: Path, direction: Direction, terms: Mapping[str, str]) -> str:
        signed = json.dumps([str(path), direction, terms.get("expires"), terms.get("by")])
        return hmac.digest(self._key, signed.encode(), "sha256").hex()[:SIGNATURE_DIGITS]

    @cached_property
    def _key(self) -> bytes:
        return hashlib.pbkdf2_hmac("sha256", self._secret, b"docrelay links", KEY_ROUNDS)
