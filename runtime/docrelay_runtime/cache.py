"""A service's memory of files and results, under a byte budget."""

import asyncio
import hashlib
import pickle
import zlib
from collections import OrderedDict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1.document_pb2 import Document
from docrelay_runtime.limits import MB, check_file_size, limits
from docrelay_runtime.memory import heap
from docrelay_runtime.observability import metrics

ENTRY_OVERHEAD = 500
SHORTEST_SECRET = 16
SENT_AHEAD_SECONDS = 10
LARGE_FILE_SHARE = 0.75  # of the budget: it would push out its own results
# Of the budget, once it is full. Compressed results have the rest.
FILES_SHARE = 0.2
RESULTS_SHARE = 0.4
FILES_IN_USE = 2  # a file and its edited version, which are not dropped early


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


class _Shelf:
    """Values in the order of their last use, and their size."""

    def __init__(self) -> None:
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self.size = 0

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, key: Hashable) -> Any:
        if key not in self._entries:
            return None
        self._entries.move_to_end(key)
        return self._entries[key][0]

    def put(self, key: Hashable, value: Any, size: int) -> None:
        self.discard(key)
        self._entries[key] = (value, size + ENTRY_OVERHEAD)
        self.size += size + ENTRY_OVERHEAD

    def discard(self, key: Hashable) -> None:
        self.size -= self._entries.pop(key, (None, 0))[1]

    def pop_oldest(self) -> tuple[Hashable, Any, int]:
        """As `put` took them."""
        key, (value, size) = self._entries.popitem(last=False)
        self.size -= size
        return key, value, size - ENTRY_OVERHEAD


class Cache:
    """A search of a folder uses every result once, in order, so a cache that is a little too small would give none.

    So when it is full, old files go first, being cheaper to send again than a result is to make again. Then old results
    are compressed, and only then dropped. The latest file that is too large for the cache is kept apart, or each call
    about that file would send it again.
    """

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._files, self._results, self._compressed = _Shelf(), _Shelf(), _Shelf()
        self._large_file: dict[Hashable, tuple[bytes, None]] = {}
        self._sent_ahead: dict[tuple[str, str], bytes] = {}

    @property
    def size(self) -> int:
        return self._files.size + self._results.size + self._compressed.size

    def get(self, key: Hashable) -> Any:
        """The result, or None."""
        result = self._results.get(key)
        if result is None and (entry := self._compressed.get(key)):
            compressed, size = entry
            result = pickle.loads(zlib.decompress(compressed))
            self.put(key, result, size)
        return _counted(result)

    def put(self, key: Hashable, result: Any, size: int) -> None:
        self._results.discard(key)
        self._compressed.discard(key)
        if size + ENTRY_OVERHEAD <= self._budget:
            self._results.put(key, result, size)
            self._make_room()

    def _make_room(self) -> None:
        while self.size > self._budget:
            has_older_results = len(self._results) > 1
            if self._files.size > FILES_SHARE * self._budget and len(self._files) > FILES_IN_USE:
                self._files.pop_oldest()
            elif self._results.size > RESULTS_SHARE * self._budget and has_older_results:
                self._compress_oldest()
            elif self._compressed:
                self._compressed.pop_oldest()
            elif has_older_results and len(self._files) <= 1:
                self._compress_oldest()
            else:
                self._files.pop_oldest()

    def _compress_oldest(self) -> None:
        key, result, size = self._results.pop_oldest()
        compressed = zlib.compress(pickle.dumps(result), zlib.Z_BEST_SPEED)
        self._compressed.put(key, (compressed, size), len(compressed))

    async def source(self, document: Document, password: str = "") -> Source:
        """The request's file: as sent, or as remembered for the caller who holds the secret."""
        content, secret = document.content, document.cache_secret
        if secret:
            check_secret(secret)
        if document.sha256 and not content:
            key = (document.sha256, secret)
            if sent := self._sent_ahead.pop(key, None):
                return Source(document.sha256, secret, password, sent)
            if (remembered := _counted(self._large_file.get(key) or self._files.get(key))) is None:
                raise DocrelayError(Code.NOT_CACHED, "This replica does not hold the file. Send its content.")
            content, made_from = remembered
            self._files.discard((made_from, secret))  # the caller has moved on to this version
            return Source(document.sha256, secret, password, content)
        check_file_size(len(content))
        return Source(await self.remember(content, secret), secret, password, content)

    async def remember_for_next_call(self, content: bytes, secret: str) -> str:
        """A file that is sent ahead is also kept apart until its call comes, so that others cannot push it out."""
        key = (await self.remember(content, secret), secret)
        self._sent_ahead[key] = content
        while sum(map(len, self._sent_ahead.values())) > limits().max_file_mb * MB:
            del self._sent_ahead[next(iter(self._sent_ahead))]
        asyncio.get_running_loop().call_later(SENT_AHEAD_SECONDS, self._sent_ahead.pop, key, None)
        return key[0]

    def size_sent_ahead(self, document: Document) -> int:
        """What a call would take over, and so must count against the budget."""
        return len(self._sent_ahead.get((document.sha256, document.cache_secret), b""))

    async def remember_written(self, pieces: Sequence[bytes | memoryview], source: Source | None) -> str:
        """For a file made from `source`. A large one is only hashed, since joining it would hold it twice."""
        secret, made_from = (source.secret, source.sha256) if source else ("", None)
        if not self._is_large(sum(map(len, pieces))):
            return await self.remember(b"".join(pieces), secret, made_from)
        self._large_file.pop((made_from, secret), None)
        return await sha256(*pieces)

    def _is_large(self, size: int) -> bool:
        return size > self._budget * LARGE_FILE_SHARE

    async def remember(self, content: bytes, secret: str, made_from: str | None = None) -> str:
        """Keeps a file for later calls that send only its hash, and returns that hash."""
        digest = await sha256(content)
        heap.note_file(len(content))
        if secret and self._is_large(len(content)):
            self._large_file = {(digest, secret): (content, None)}
        elif secret:
            entry = (content, made_from if made_from != digest else None)
            self._files.put((digest, secret), entry, len(content))
            self._make_room()
        return digest


def _counted(found: Any) -> Any:
    metrics.add("docrelay.cache.lookups", 1, {"result": "miss" if found is None else "hit"})
    return found


def check_secret(secret: str) -> None:
    if len(secret) < SHORTEST_SECRET:
        raise invalid(f"cache_secret must be at least {SHORTEST_SECRET} random characters.")


async def sha256(*pieces: bytes | memoryview) -> str:
    """A thread costs more than hashing a small file."""
    return await asyncio.to_thread(sha256_of, pieces) if sum(map(len, pieces)) > MB else sha256_of(pieces)


def sha256_of(pieces: Iterable[bytes | memoryview]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()
