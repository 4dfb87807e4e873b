"""Supplies the pictures that Markdown names. The service says which it needs, and each is read through the fence."""

from pathlib import Path
from typing import Any

from docrelay.errors import DocrelayError
from docrelay_gateway.reading import Snapshot
from docrelay_gateway.tool import Call
from docrelay_runtime.limits import MB, exceeded, limits


async def call_with_pictures(call: Call, folder: Path, source: Snapshot | None = None) -> Any:
    """Sends `call.request`, again and again while the service names more pictures. Their paths start at `folder`."""
    pictures, room = call.request.pictures, limits().max_file_mb * MB
    pictures.clear()
    while True:
        try:
            return await call.environment.docx.call(call.request, source)
        except DocrelayError as error:
            needed = [name for name in error.details.get("pictures_needed", ()) if name not in pictures]
            if not needed:
                raise
        for name in needed:
            pictures[name] = content = await _read(call, name, folder)
            if (room := room - len(content)) < 0:
                raise exceeded(f"The pictures come to {limits().max_file_mb - room / MB:.1f} MB", "max_file_mb")


async def _read(call: Call, name: str, folder: Path) -> bytes:
    try:
        return (await call.read_path(name, folder)).content
    except DocrelayError as error:
        message = f"The picture {name}: {error.message} Nothing was written."
        raise DocrelayError(error.code, message, error.details | {"picture": name}) from None
