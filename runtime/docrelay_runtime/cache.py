"""A service's memory of files and results, under a byte budget."""

import asyncio
import hashlib
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1.document_pb2 import Document
from docrelay_runtime import memory, metrics
from docrelay_runtime.limits import MB, check_file_size

ENTRY_OVERHEAD = 500
SHORTEST_SECRET = 16
LARGE_FILE_SHARE = 0.75  # of the budget: it would push out its own results


@dataclass(frozen=True)
class Source:
    """A file as one caller may open it. Equal sources give equal results, so a source is the root of a cache key."""

    sha256: str
    secret: str = field(repr=False)
    password: str = field(repr=False)
    content: bytes = field(repr=False, compare=False)

    @property
    def key(self) -> tuple[str, str, str]:
        return self.sha256, self.secret, self.password


class Cache:
    """Drops what was used longest ago.

    The latest file that is too large for it is kept apart, or each call about that file would send it again.
    """

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._large_file: dict[Hashable, tuple[bytes, None]] = {}
        self.size = 0

    def get(self, key: Hashable) -> Any:
        """The value, or None."""
        metrics.add("docrelay.cache.lookups", 1, {"result": "hit" if key in self._entries else "miss"})
        if key not in self._entries:
            return None
        self._entries.move_to_end(key)
        return self._entries[key][0]

    def put(self, key: Hashable, value: Any, size: int) -> None:
        self.discard(key)
        size += ENTRY_OVERHEAD
        if size > self._budget:
            return
        self._entries[key] = (value, size)
        self.size += size
        while self.size > self._budget:
            self.discard(next(iter(self._entries)))

    def discard(self, key: Hashable) -> None:
        self.size -= self._entries.pop(key, (None, 0))[1]

    async def source(self, document: Document, password: str = "") -> Source:
        """The request's file: as sent, or as remembered for the caller who holds the secret."""
        content, secret = document.content, document.cache_secret
        if secret and len(secret) < SHORTEST_SECRET:
            raise invalid(f"cache_secret must be at least {SHORTEST_SECRET} random characters.")
        if document.sha256 and not content:
            key = (document.sha256, secret)
            if (remembered := self._large_file.get(key) or self.get(key)) is None:
                raise DocrelayError(Code.NOT_CACHED, "This replica does not hold the file. Send its content.")
            content, made_from = remembered
            self.discard((made_from, secret))  # the caller has moved on to this version
            return Source(document.sha256, secret, password, content)
        check_file_size(len(content))
        return Source(await self.remember(content, secret), secret, password, content)

    async def remember(self, content: bytes, secret: str, made_from: str | None = None) -> str:
        """Keeps a file for later calls that send only its hash, and returns that hash."""
        digest = await sha256(content)
        memory.note_file(len(content))
        if secret and len(content) > self._budget * LARGE_FILE_SHARE:
            self._large_file = {(digest, secret): (content, None)}
        elif secret:
            self.put((digest, secret), (content, made_from if made_from != digest else None), len(content))
        return digest


async def sha256(content: bytes) -> str:
    digest = await asyncio.to_thread(hashlib.sha256, content) if len(content) > MB else hashlib.sha256(content)
    return digest.hexdigest()
