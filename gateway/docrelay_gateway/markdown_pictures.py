from pathlib import Path
from typing import Any

from docrelay_gateway.reading import Snapshot
from docrelay_gateway.tool import Call


async def call_with_pictures(call: Call, folder: Path, source: Snapshot | None = None) -> Any:
    return await call.environment.docx.call(call.request, source)
