"""Reads a user's file through the fence."""

import difflib
import errno
import hashlib
import os
import stat
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from docrelay.errors import Code, DocrelayError
from docrelay_gateway.fence import Fence
from docrelay_runtime import memory
from docrelay_runtime.limits import check_file_size


@dataclass
class Snapshot:
    """A file's bytes at one moment."""

    path: Path
    content: bytes = field(repr=False)
    status: os.stat_result

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


def read(fence: Fence, path: Path) -> Snapshot:
    """`path` comes from `Fence.resolve`."""
    if path in fence.roots:
        raise _not_a_file(path)
    try:
        with fence.folder(path.parent) as folder:
            snapshot = read_in(fence, folder, path)
            near = [] if snapshot else _near_names(path.name, folder)
    except (FileNotFoundError, NotADirectoryError):
        snapshot, near = None, []
    except OSError as error:
        code = Code.INVALID_PATH if error.errno == errno.ENAMETOOLONG else Code.FILE_NOT_READABLE
        raise DocrelayError(code, f"Cannot read {path}: {error.strerror}. Check its name and permissions.") from None
    if snapshot is None:
        advice = f"Did you mean {' or '.join(near)}?" if near else "list_documents shows what is there."
        raise DocrelayError(Code.FILE_NOT_FOUND, f"{path} does not exist. {advice}", {"near": near})
    return snapshot


def read_in(fence: Fence, folder: int, path: Path) -> Snapshot | None:
    try:
        descriptor = fence.open(folder, path, os.O_RDONLY | os.O_NONBLOCK)  # a named pipe must not block the open
    except FileNotFoundError:
        return None
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise _not_a_file(path)
        check_file_size(status.st_size)
        memory.note_file(status.st_size)
        with open(descriptor, "rb", buffering=0, closefd=False) as file:
            return Snapshot(path, file.readall(), status)
    finally:
        os.close(descriptor)


def _not_a_file(path: Path) -> DocrelayError:
    return DocrelayError(Code.INVALID_PATH, f"{path} is a folder or a special file. list_documents shows the files.")


def _near_names(name: str, folder: int) -> list[str]:
    names = {entry.casefold(): entry for entry in os.listdir(folder) if entry.isprintable()}
    return [names[match] for match in difflib.get_close_matches(name.casefold(), names, cutoff=0.7)]
