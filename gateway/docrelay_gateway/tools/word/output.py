"""What Word's writers add to saving: the kind of Word file, which must match the suffix."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from docrelay.v1.docx_file_pb2 import FileKind
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.saving import OUTPUT_PATH, Destination, Make, NewFile, Saved
from docrelay_gateway.files import kinds
from docrelay_gateway.files.reading import Snapshot

IF_IT_EXISTS = "Change it with docx_edit, or pick another path."


async def change(
    call: Call, make: Make | None = None, *, argument: str = "path", wholesale: bool = False, replayable: bool = False
) -> tuple[Saved, Any]:
    """Changes the file that `argument` names, as `Destination.change` does. By default it sends `call.request`."""
    written = OUTPUT_PATH.name if OUTPUT_PATH.name in call.own else argument
    destination = Destination.of(call, written, kinds.WORD)
    source = await call.read(argument)
    if destination.path.suffix.lower() != source.path.suffix.lower():
        call.request.output.kind = file_kind(destination.path)
    call.request.output.as_segments = True

    async def send(version: Snapshot) -> Any:
        return await call.environment.docx.call(call.request, version)

    return await destination.change(source, make or send, wholesale=wholesale, replayable=replayable)


async def create(call: Call, destination: Destination, make: Callable[[], Awaitable[Any]]) -> tuple[Saved, Any]:
    """`make` sends `call.request`, and gives the response."""
    call.request.output.kind = file_kind(destination.path)
    response = await make()
    return await destination.create(await NewFile.received(response.file), IF_IT_EXISTS), response


def file_kind(path: Path) -> int:
    return FileKind.Value("FILE_KIND_" + path.name.rpartition(".")[2].upper())
