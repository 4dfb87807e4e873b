"""The one way to save a file of any kind.

A tool takes a `Destination` before it does any work, and ends with its `create`, `replace` or `change`. They keep to
the write fence, `dry_run` and `expected_sha256`, make backups, and write the audit log.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from docrelay import segments
from docrelay.errors import Code, DocrelayError
from docrelay.v1.document_pb2 import Warning
from docrelay.v1.docx_file_pb2 import OutputFile
from docrelay_gateway.calls.call import Call, Environment
from docrelay_gateway.calls.tool import Argument
from docrelay_gateway.files import kinds, reading, writing
from docrelay_gateway.files.backups import Backup
from docrelay_gateway.files.kinds import Kind
from docrelay_gateway.files.reading import OpenFile, Piece, Snapshot
from docrelay_gateway.files.writing import Turn
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.schema.shapes import Json
from docrelay_runtime import cache
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import warning

OUTPUT_PATH = Argument("output_path", "Write here and leave the source alone.")
DRY_RUN = Argument("dry_run", "Report the result and write nothing.", ("boolean",))
EXPECTED_SHA256 = Argument("expected_sha256", "Refuse if the file is no longer this version.")
EXPECTED_OUTPUT_SHA256 = Argument(EXPECTED_SHA256.name, "Refuse unless the file now at output_path is this version.")
OPEN_ELSEWHERE = "The file seems to be open in Word or LibreOffice. Close it there without saving, then reopen it."

# Has a service change this version of a file, and gives its response, whose `file` is an OutputFile.
Make = Callable[[Snapshot], Awaitable[Any]]


@dataclass(frozen=True)
class NewFile:
    pieces: Iterable[Piece] = field(repr=False)
    sha256: str

    @classmethod
    async def of(cls, content: bytes) -> Self:
        return cls([content], await cache.sha256(content))

    @classmethod
    async def received(cls, file: OutputFile, source: bytes = b"") -> Self:
        """What a service sent, whole or as segments of `source`."""
        pieces = segments.pieces(file.segments, source) if file.segments else [file.content]
        if await cache.sha256(*pieces) != file.sha256:
            raise DocrelayError(Code.INTERNAL_ERROR, "The new file arrived damaged, so nothing was written. Try again.")
        return cls(pieces, file.sha256)


@dataclass
class Saved:
    path: Path
    sha256: str
    backup: Path | None = None
    warnings: list[Warning] = field(default_factory=list)

    def data(self, response: Any = None, path_key: str = "path", without: tuple[str, ...] = ("file",)) -> Json:
        """A writer's structured reply: where the file is, then the rest of the service's response."""
        data: Json = {path_key: str(self.path), "sha256": self.sha256}
        if self.backup:
            data["backup"] = str(self.backup)
        data |= {"warnings": []} if response is None else to_json(response, without=without)
        data["warnings"] += map(to_json, self.warnings)
        return data


@dataclass(frozen=True)
class Destination:
    """A path that may be written, and the caller's terms. `writer` is the tool's name, for the audit log."""

    environment: Environment
    path: Path
    writer: str
    dry_run: bool = False
    expected_sha256: str | None = None
    versions_read: Mapping[Path, str] = field(default_factory=dict)  # the call's own, which grows as it reads

    def __post_init__(self) -> None:
        if not self.dry_run:
            self.environment.fence.require_writable(self.path)

    @classmethod
    def of(cls, call: Call, argument: str, kind: Kind) -> Self:
        """The path that one of the tool's own arguments names, with the call's `dry_run` and `expected_sha256`."""
        path = output_path(call, argument, kind)
        dry_run = call.own.get(DRY_RUN.name, False)
        return cls(call.environment, path, call.tool, dry_run, call.own.get(EXPECTED_SHA256.name), call.versions_read)

    def made_from(self, source: Snapshot) -> Self:
        """For a `replace` in which `expected_sha256` names the source, and not what is there."""
        self._require_expected(source)
        return replace(self, expected_sha256=None)

    async def exists(self) -> bool:
        return await asyncio.to_thread(reading.exists, self.path)

    async def create(self, new: NewFile, advice: str = "Pick another path.") -> Saved:
        """Saves a file that must not exist yet. `advice` is what to do if it does."""
        taken = self._taken(advice)
        if self.dry_run:
            if await self.exists():
                raise taken
            return self._saved(new.sha256)
        async with writing.turn(self.environment.fence, self.path) as turn:
            if turn.exists():
                raise taken
            return await self._write(turn, new, None, Backup.NONE)

    async def derive(self, source: Snapshot, make: Make, advice: str) -> tuple[Saved, Any]:
        """As `change`, but only into a file that does not exist yet."""
        self._require_expected(source)
        if await self.exists():
            raise self._taken(advice)
        response = await make(source)
        return await self.create(await NewFile.received(response.file, source.content), advice), response

    def _taken(self, advice: str) -> DocrelayError:
        return DocrelayError(Code.FILE_EXISTS, f"{self.path} exists. {advice}")

    async def replace(self, new: NewFile) -> Saved:
        """Saves over whatever is there, keeping that as a backup. `expected_sha256` names what is there.

        If the call has read that file, it must still be as it was, or `new` would undo the change.
        """
        if self.expected_sha256 is not None and not await self.exists():
            message = f"expected_sha256 names the file to replace, but there is none at {self.path}."
            raise DocrelayError(Code.CONFLICT, f"{message} Leave it out to make a new file.", {"sha256": None})
        if self.dry_run:
            if self.expected_sha256 is not None:
                self._require_expected(await asyncio.to_thread(reading.read, self.environment.fence, self.path))
            return self._saved(new.sha256)
        async with writing.turn(self.environment.fence, self.path) as turn:
            old = await turn.current()
            self._require_expected(old)
            if self.path in self.versions_read:
                self._require_still(self.versions_read[self.path], old)
            return await self._write(turn, new, old, Backup.ALWAYS)

    async def extend(self, old: Snapshot, more: bytes) -> Saved:
        """Adds to the end of the version that the caller read. Nothing is lost, so nothing is backed up."""
        new = await NewFile.of(old.content + more)
        async with writing.turn(self.environment.fence, self.path) as turn:
            current = await turn.current(likely=old)
            self._require_still(old.sha256, current)
            return await self._write(turn, new, current, Backup.NONE)

    def _require_still(self, sha256: str, current: OpenFile | None) -> None:
        if not current or current.sha256 != sha256:
            message = f"{self.path} changed while this call ran. Repeat the call."
            raise DocrelayError(Code.CONFLICT, message, {"sha256": current and current.sha256})

    async def change(
        self, source: Snapshot, make: Make, *, wholesale: bool = False, replayable: bool = False
    ) -> tuple[Saved, Any]:
        """Saves a changed `source`, in place or elsewhere, and gives `make`'s response too.

        `expected_sha256` names the source.
        `wholesale`: the old content is replaced rather than edited, so it is always backed up.
        `replayable`: if the file changes while the call waits, `make` may be applied to the new version.
        """
        self._require_expected(source)
        # The service works outside the lock, so that edits of other files in the folder need not wait for it.
        response = await make(source)
        if self.dry_run:
            return self._saved(response.file.sha256), response
        in_place = self.path == source.path
        async with writing.turn(self.environment.fence, self.path) as turn:
            old = await turn.current(likely=source)
            if in_place and not (old and old.sha256 == source.sha256):
                source = await self._version_to_replay(old, replayable)
                response = await make(source)
            new = await NewFile.received(response.file, source.content)
            backup = Backup.FIRST if in_place and not wholesale else Backup.ALWAYS
            return await self._write(turn, new, old, backup), response

    async def _version_to_replay(self, current: OpenFile | None, replayable: bool) -> Snapshot:
        if current is None or not replayable:
            message = f"{self.path} changed while this call waited its turn. Read it again: indices may have moved."
            raise DocrelayError(Code.CONFLICT, message, {"sha256": current and current.sha256})
        self._require_expected(current)
        return await writing.to_the_end(current.snapshot, cancellable=True)

    def _require_expected(self, version: Snapshot | OpenFile | None) -> None:
        if self.expected_sha256 is None:
            return
        sha256 = version.sha256 if version else None
        if self.expected_sha256.lower() != sha256:
            path = version.path if version else self.path
            message = f"{path} is no longer the version that expected_sha256 names. Read it again."
            raise DocrelayError(Code.CONFLICT, message, {"sha256": sha256})

    async def _write(self, turn: Turn, new: NewFile, old: OpenFile | None, backup: Backup) -> Saved:
        if not self.environment.keeps_backups:
            backup = Backup.NONE
        kept = await turn.write(new.pieces, new.sha256, old, backup, self.writer)
        return self._saved(new.sha256, kept)

    def _saved(self, sha256: str, backup: Path | None = None) -> Saved:
        saved = Saved(self.path, sha256, backup)
        if reading.is_open_in_an_editor(self.environment.fence, self.path):
            saved.warnings.append(warning(WarningCode.FILE_OPEN_ELSEWHERE, OPEN_ELSEWHERE))
        return saved


def output_path(call: Call, argument: str, kind: Kind) -> Path:
    """The path that an argument names for writing. Both its name and where it leads must be of the kind."""
    given = call.own[argument]
    path = call.fence.resolve(given)
    if path in call.fence.roots or not kinds.are_of(kind, given, path.name):
        message = f"{call.tool} writes only {' '.join(kind)} files, which {given} is not. Give another path."
        raise DocrelayError(Code.INVALID_PATH, message)
    return path
