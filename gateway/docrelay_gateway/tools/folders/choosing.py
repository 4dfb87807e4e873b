"""Which of a folder's files a tool goes through. What it passes by is named."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from docrelay.v1.document_pb2 import Warning
from docrelay_gateway.calls.call import Call
from docrelay_gateway.files import kinds
from docrelay_gateway.files.backups import is_backup
from docrelay_gateway.files.kinds import Kind
from docrelay_gateway.files.walking import Walk
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import listed, warning

MOST_NAMED = 5
BACKUP_MARK = ".orig"


@dataclass
class Choice:
    paths: list[str]
    warnings: list[Warning]


async def choose(call: Call, kind: Kind, unread: Kind = ()) -> Choice:
    """By the request's `folder`, `pattern` and `start`. Files of the `unread` kind are only named."""
    request = call.request
    walk = Walk(call.fence, kind + unread, request.pattern)
    folder = request.folder if request.HasField("folder") else None
    start = request.start if request.HasField("start") else None
    try:
        found = await asyncio.to_thread(lambda: [file.path for file in walk.files(folder, start)])
    finally:
        walk.abandoned.set()
    paths, others, backups = [], [], []
    for path in found:
        if is_backup(Path(path)) and BACKUP_MARK not in request.pattern.lower():  # it would count its file twice
            backups.append(path)
        elif kinds.are_of(kind, path):
            paths.append(path)
        else:
            others.append(path)
    if start is not None:  # the first reply has said it all
        return Choice(paths, [])
    warnings = list(walk.warnings)
    if others:
        message = f"{call.tool} reads only {' '.join(kind)} files. Passed by: {listed(others, MOST_NAMED)}."
        warnings.append(warning(WarningCode.FILES_PASSED_BY, message))
    if backups:
        message = f"Backups are passed by, unless pattern has {BACKUP_MARK} in it: {listed(backups, MOST_NAMED)}."
        warnings.append(warning(WarningCode.FILES_PASSED_BY, message))
    return Choice(paths, warnings)


def about(path: str, item: Warning) -> Warning:
    """One file's warning, for a reply about many."""
    return warning(WarningCode(item.code), f"{path}: {item.message}", index=item.index or None, page=item.page or None)
