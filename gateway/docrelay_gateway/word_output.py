"""Saves the Word file that a service made: the steps that every Word writer shares."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from docrelay import segments
from docrelay.errors import Code, DocrelayError
from docrelay.v1.docx_file_pb2 import FileKind
from docrelay_gateway import writing
from docrelay_gateway.reading import Snapshot
from docrelay_gateway.replies import to_json
from docrelay_gateway.shapes import Json
from docrelay_gateway.tool import Argument, Call
from docrelay_gateway.writing import Backup

SUFFIXES = (".docx", ".docm", ".dotx", ".dotm")
OUTPUT_PATH = Argument("output_path", "Write here and leave the source alone.")
DRY_RUN = Argument("dry_run", "Report the result and write nothing.", ("boolean",))
EXPECTED_SHA256 = Argument("expected_sha256", "Refuse if the file is no longer this version.")

# Sends `call.request` for this version of the file, and gives a response that has `file` and `warnings`.
Make = Callable[[Snapshot], Awaitable[Any]]


@dataclass
class Saved:
    path: Path
    response: Any
    backup: Path | None = None
    warnings: list[Json] = field(default_factory=list)

    def data(self, path_key: str = "path") -> Json:
        data = {path_key: str(self.path), "sha256": self.response.file.sha256}
        data |= {"backup": str(self.backup)} if self.backup else {}
        reply = data | to_json(self.response, without=("file",))
        reply["warnings"] += self.warnings
        return reply


async def change(
    call: Call, make: Make | None = None, *, argument: str = "path", wholesale: bool = False, positional: bool = False
) -> Saved:
    """Changes the file that `argument` names, honouring `output_path`, `dry_run` and `expected_sha256`.

    `wholesale`: the old content is replaced rather than edited, so it is always backed up.
    `positional`: the request names indices or ids, which mean something else once the file has changed.
    """
    target = call.target("output_path" if "output_path" in call.own else argument, SUFFIXES)
    dry_run = call.own.get("dry_run", False)
    if not dry_run:
        call.fence.require_writable(target)
    source = await call.read(argument)
    _require_expected(call, source)
    if target.suffix.lower() != source.path.suffix.lower():
        call.request.output.kind = _kind(target)
    call.request.output.as_segments = True
    make = make or (lambda version: call.environment.docx.call(call.request, version))
    response = await make(source)
    if dry_run:
        return Saved(target, response)
    # The service worked outside the lock, so that edits of other files in the folder need not wait for it.
    async with writing.turn(call.fence, target) as turn:
        old, in_place = await turn.current(), target == source.path
        if in_place and old and old.content == source.content:
            old.sha256 = source.sha256
        elif in_place:
            if old is None or positional:
                message = f"{target} changed while this call waited its turn. Read it again: indices may have moved."
                raise DocrelayError(Code.CONFLICT, message, {"sha256": old and old.sha256})
            _require_expected(call, source := old)
            response = await make(source)
        content = await asyncio.to_thread(_content, response, source.content)
        backup = call.backup(Backup.FIRST if in_place and not wholesale else Backup.ALWAYS)
        saved = Saved(target, response, await turn.write(content, response.file.sha256, old, backup, call.tool))
        if turn.is_open_in_an_editor():
            message = "The file seems to be open in Word or LibreOffice. Close it there without saving, then reopen it."
            saved.warnings.append({"code": "FILE_OPEN_ELSEWHERE", "message": message})
        return saved


async def create(call: Call, target: Path, make: Callable[[], Awaitable[Any]]) -> Saved:
    """Writes a file that must not exist yet. `target` comes from `call.target`."""
    call.fence.require_writable(target)
    call.request.output.kind = _kind(target)
    response = await make()
    async with writing.turn(call.fence, target) as turn:
        if turn.exists():
            raise DocrelayError(Code.FILE_EXISTS, f"{target} exists. Change it with docx_edit, or pick another path.")
        await turn.write(_content(response, b""), response.file.sha256, None, Backup.NONE, call.tool)
    return Saved(target, response)


def _kind(path: Path) -> int:
    return FileKind.Value("FILE_KIND_" + path.name[-4:].upper())


def _require_expected(call: Call, source: Snapshot) -> None:
    if call.own.get("expected_sha256", source.sha256).lower() != source.sha256:
        message = f"{source.path} is no longer the version that expected_sha256 names. Read it again."
        raise DocrelayError(Code.CONFLICT, message, {"sha256": source.sha256})


def _content(response: Any, source: bytes) -> bytes:
    content: bytes = response.file.content or segments.join(response.file.segments, source)
    if hashlib.sha256(content).hexdigest() != response.file.sha256:
        raise DocrelayError(Code.INTERNAL_ERROR, "The new file arrived damaged, so nothing was written. Try again.")
    return content
