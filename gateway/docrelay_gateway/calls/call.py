"""One call of a tool, and what it works with."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from docrelay_gateway.files import reading
from docrelay_gateway.files.fence import Fence
from docrelay_gateway.files.links import Links
from docrelay_gateway.files.reading import Snapshot
from docrelay_gateway.schema.shapes import Json
from docrelay_gateway.services.backend import Backend, ReportProgress
from docrelay_runtime.memory.budget import Share


@dataclass(frozen=True)
class Environment:
    fence: Fence
    docx: Backend
    pdf: Backend
    author: str
    keeps_backups: bool
    links: Links | None = None  # over HTTP


@dataclass
class Call:
    """One call of a tool: `request` is its protobuf request, and `own` the arguments that stay in the gateway."""

    tool: str
    request: Any
    own: Json
    environment: Environment
    progress: ReportProgress
    share: Share  # of the gateway's budget for files in memory
    address: str = ""  # over HTTP: the gateway's URL, as this caller reaches it
    versions_read: dict[Path, str] = field(default_factory=dict)  # each file's sha256 when `read_path` first read it

    @property
    def fence(self) -> Fence:
        return self.environment.fence

    async def read(self, argument: str = "path") -> Snapshot:
        """The file that one of the tool's own arguments names."""
        return await self.read_path(self.own[argument])

    async def read_path(self, given: str, start: Path | None = None) -> Snapshot:
        """The file counts against the budget until the call ends."""
        path, size = await self._locate(given, start)
        await self.share.take(size)
        snapshot = await self._load(path)
        self.versions_read.setdefault(path, snapshot.sha256)
        return snapshot

    @asynccontextmanager
    async def borrow(self, given: str, start: Path | None = None) -> AsyncIterator[Snapshot]:
        """For going through many files: this one counts only within the block. Blocks may run side by side.

        Read nothing else inside one, since that could wait for the room which the block itself holds.
        """
        path, size = await self._locate(given, start)
        with Share(self.share.budget) as share:
            if self.share.counted:
                share.take_now(size)
            else:
                await share.take(size)
            yield await self._load(path)

    async def _locate(self, given: str, start: Path | None) -> tuple[Path, int]:
        def locate() -> tuple[Path, int]:
            path = self.fence.resolve(given, start)
            return path, reading.size_of(path)

        return await asyncio.to_thread(locate)

    async def _load(self, path: Path) -> Snapshot:
        def load() -> Snapshot:
            snapshot = reading.read(self.fence, path)
            _ = snapshot.sha256  # hashed here, off the event loop
            return snapshot

        return await asyncio.to_thread(load)
