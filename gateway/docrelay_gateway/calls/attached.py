"""Supplies the further files that a request names: pictures, and sources to join. Each is read through the fence."""

from pathlib import Path
from typing import Any

from docrelay.errors import DocrelayError
from docrelay_gateway.calls.call import Call
from docrelay_gateway.files.reading import Snapshot
from docrelay_runtime.limits import MB, exceeded, limits


async def read_attached(call: Call, given: str, named_by: str, folder: Path | None = None, **details: str) -> bytes:
    """An error begins with `named_by`, since a request may name many files, and gains `details`."""
    try:
        return (await call.read_path(given, folder)).content
    except DocrelayError as error:
        message = f"{named_by}: {error.message} Nothing was written."
        raise DocrelayError(error.code, message, error.details | details) from None


async def call_with_pictures(call: Call, folder: Path, source: Snapshot | None = None) -> Any:
    """Sends `call.request`, again and again while the service names more pictures. Their paths start at `folder`."""
    pictures = call.request.pictures
    pictures.clear()
    total_bytes = 0
    while True:
        try:
            return await call.environment.docx.call(call.request, source)
        except DocrelayError as error:
            needed = [name for name in error.details.get("pictures_needed", ()) if name not in pictures]
            if not needed:
                raise
        for name in needed:
            content = await read_attached(call, name, f"The picture {name}", folder, picture=name)
            total_bytes += len(content)
            if total_bytes > limits().max_file_mb * MB:
                raise exceeded(f"The pictures come to {total_bytes / MB:.1f} MB", "max_file_mb")
            pictures[name] = content


async def attach_sources(call: Call) -> None:
    """Reads the `path` of each of the request's `sources` into its `document`. One named twice is sent twice."""
    total_bytes = 0
    for position, source in enumerate(call.request.sources):
        content = await read_attached(call, source.path, f"sources[{position}].path")
        total_bytes += len(content)
        if total_bytes > limits().max_file_mb * MB:
            raise exceeded(f"The sources come to {total_bytes / MB:.1f} MB", "max_file_mb")
        source.document.content = content
