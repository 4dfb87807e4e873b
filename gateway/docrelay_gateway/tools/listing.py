"""list_documents."""

import asyncio
import os
import stat
import threading
from collections.abc import Iterator
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from pathlib import Path

from docrelay.errors import Code, DocrelayError
from docrelay.v1.listing_pb2 import ListDocumentsRequest, ListDocumentsResponse, ListedFile
from docrelay_gateway import word_output
from docrelay_gateway.fence import Fence
from docrelay_gateway.replies import to_json
from docrelay_gateway.tool import Call, Effect, Reply, Tool
from docrelay_runtime.paging import Pager

SUFFIXES = (*word_output.SUFFIXES, ".pdf")
# Hidden files and folders, Word's owner files, and packages.
NOT_DOCUMENTS = (".", "~$", "node_modules", "site-packages")
SIZE_AND_DATE_CHARS = 30
MOST_WARNINGS = 20


class _Listing:
    def __init__(self, fence: Fence, request: ListDocumentsRequest) -> None:
        self._fence = fence
        self._request = request
        pattern = request.pattern.casefold().removeprefix("**/")
        self._pattern = pattern if set(pattern) & set("*?[") else f"*{pattern}*"
        self.response = ListDocumentsResponse(roots=map(str, fence.roots))
        self.abandoned = threading.Event()

    def run(self) -> None:
        files = (file for start in self._starts() for file in self._walk(start))
        Pager(self._request, self.response).fill(
            self.response.files, files, None, extra=lambda file: len(file.path) + SIZE_AND_DATE_CHARS
        )

    def _starts(self) -> list[Path]:
        roots = self._fence.roots
        if roots and not self._request.HasField("folder"):
            return [root for root in roots if not any(other in root.parents for other in roots)]
        folder = self._fence.resolve(self._request.folder or ".")
        if not os.path.isdir(folder):
            code = Code.INVALID_PATH if os.path.exists(folder) else Code.FILE_NOT_FOUND
            raise DocrelayError(code, f"{folder} is not a folder. Leave folder out to list everything.")
        return [folder]

    def _walk(self, start: Path) -> Iterator[ListedFile]:
        pending = [start]
        while pending and not self.abandoned.is_set():
            folder, inner = pending.pop(), []
            try:
                with self._fence.folder(folder) as descriptor, os.scandir(descriptor) as entries:
                    for entry in sorted(entries, key=lambda entry: entry.name):
                        path = folder / entry.name
                        if entry.name.startswith(NOT_DOCUMENTS):
                            continue
                        if entry.is_dir(follow_symlinks=False):
                            inner.append(path)
                        elif self._wanted(path, start) and (file := self._describe(entry, path)):
                            yield file
            except (OSError, DocrelayError):
                self._skipped(folder, "it cannot be opened")
            pending += reversed(inner)

    def _wanted(self, path: Path, start: Path) -> bool:
        names = (path.name, str(path.relative_to(start)))
        return path.name.lower().endswith(SUFFIXES) and any(fnmatchcase(n.casefold(), self._pattern) for n in names)

    def _describe(self, entry: os.DirEntry[str], path: Path) -> ListedFile | None:
        first_root = self._fence.roots[0]
        shown = str(path.relative_to(first_root) if path.is_relative_to(first_root) else path)
        try:
            if entry.is_symlink():
                self._fence.resolve(str(path))
            status = entry.stat()
            if not stat.S_ISREG(status.st_mode):
                return None
            modified = datetime.fromtimestamp(status.st_mtime, UTC).isoformat(timespec="seconds")
            return ListedFile(path="./" * shown.startswith("~") + shown, bytes=status.st_size, modified=modified)
        except (OSError, DocrelayError):
            self._skipped(path, "it is a link that leads nowhere, or out of the roots")
        except ValueError:
            self._skipped(path, "its name is not valid UTF-8")
        return None

    def _skipped(self, path: Path, reason: str) -> None:
        if len(self.response.warnings) < MOST_WARNINGS:
            name = os.fsencode(path).decode(errors="replace")
            self.response.warnings.add(code="NOT_LISTED", message=f"{name} is not listed: {reason}.")


async def list_documents(call: Call) -> Reply:
    listing = _Listing(call.fence, call.request)
    try:
        await asyncio.to_thread(listing.run)
    finally:
        listing.abandoned.set()
    data = to_json(listing.response)
    lines = [f"{file['path']}  {file['bytes']} bytes  {file['modified']}" for file in data["files"]]
    return Reply.readable(data, [f"Roots: {', '.join(data['roots'])}", *(lines or ["No Word files or PDFs found."])])


TOOLS = [
    Tool(
        "list_documents",
        "List documents",
        "List the Word files and PDFs under the roots, subfolders included (hidden and package folders are not). "
        "Every tool takes these paths; relative ones start at the first root.",
        Effect.READS,
        ListDocumentsRequest,
        list_documents,
        own=(),
    )
]
