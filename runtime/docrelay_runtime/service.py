"""What a service's RPC handlers work with."""

import pickle
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from docrelay import segments
from docrelay.v1.docx_file_pb2 import OutputFile, OutputOptions
from docrelay_runtime.cache import Cache, Source
from docrelay_runtime.limits import MB, limits
from docrelay_runtime.memory.budget import Budget
from docrelay_runtime.workers import Workers

T = TypeVar("T")
# Parsed messages and strings take more room than their pickles.
IN_MEMORY_FACTOR = 3


class Service:
    def __init__(self) -> None:
        self.cache = Cache(limits().cache_mb * MB)
        self.budget = Budget.for_files()
        self.workers = Workers(limits().workers, limits().max_queue)

    async def cached(self, function: Callable[..., T], source: Source, *arguments: Hashable) -> T:
        """`function(source, *arguments)` from a worker, remembered. The caller must not change the result."""
        key = (source.key, function, arguments)
        result: T | None = self.cache.get(key)
        if result is None:
            result = await self.workers.run(function, source, *arguments)
            self.keep(key, result)
        return result

    def keep(self, key: Hashable, result: Any) -> None:
        """Remembers a result. The key must hold `source.key`, which keeps callers and passwords apart."""
        self.cache.put(key, result, IN_MEMORY_FACTOR * len(pickle.dumps(result)))

    async def deliver(self, file: OutputFile, options: OutputOptions, source: Source | None = None) -> None:
        """Completes a file that a worker gave as segments of `source`. It is cached, as the next call is about it."""
        pieces = segments.pieces(file.segments, source.content if source else b"")
        file.sha256 = await self.cache.remember_written(pieces, source)
        if not options.as_segments:
            del file.segments[:]
            file.content = b"".join(pieces)
