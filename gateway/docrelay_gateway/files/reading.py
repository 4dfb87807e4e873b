"""Reads a user's file through the fence."""

import errno
import hashlib
import os
import stat
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

from docrelay.errors import Code, DocrelayError
from docrelay_gateway.files import names
from docrelay_gateway.files.fence import Fence
from docrelay_runtime.cache import sha256_of
from docrelay_runtime.limits import check_file_size
from docrelay_runtime.memory import heap

PIECE_BYTES = 256 * 1024
Piece = bytes | memoryview


@dataclass
class Snapshot:
    """A file's bytes at one moment."""

    path: Path
    content: bytes = field(repr=False)

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


@dataclass
class OpenFile:
    """A file that is read a piece at a time, so that its size costs no memory. A `with` block closes it."""

    path: Path
    descriptor: int
    status: os.stat_result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self.descriptor)

    def pieces(self) -> Iterator[bytes]:
        return pieces_of(self.descriptor)

    @cached_property
    def sha256(self) -> str:
        return sha256_of(self.pieces())

    def holds(self, content: bytes) -> bool:
        start = 0
        for piece in self.pieces():
            if not content.startswith(piece, start):
                return False
            start += len(piece)
        return start == len(content)

    def has_changed(self) -> bool:
        """Whether some program has written into it since it was opened."""
        return version(os.fstat(self.descriptor)) != version(self.status)

    def snapshot(self) -> Snapshot:
        heap.note_file(self.status.st_size)
        with open(self.descriptor, "rb", buffering=0, closefd=False) as file:
            return Snapshot(self.path, file.readall())


def pieces_of(descriptor: int) -> Iterator[bytes]:
    start = 0
    while piece := os.pread(descriptor, PIECE_BYTES, start):
        yield piece
        start += len(piece)


def version(status: os.stat_result | None) -> object:
    return status and (status.st_ino, status.st_size, status.st_mtime_ns)


def read(fence: Fence, path: Path) -> Snapshot:
    """`path` comes from `Fence.resolve`."""
    with opened(fence, path) as file:
        try:
            return file.snapshot()
        except OSError as error:
            raise _unreadable(path, error) from None


def opened(fence: Fence, path: Path) -> OpenFile:
    """`path` comes from `Fence.resolve`."""
    if path in fence.roots:
        raise _not_a_file(path)
    try:
        with fence.folder(path.parent) as folder:
            file = open_in(fence, folder, path)
            near = [] if file else names.nearest(path.name, os.listdir(folder))
    except (FileNotFoundError, NotADirectoryError):
        file, near = None, []
    except OSError as error:
        raise _unreadable(path, error) from None
    if file is None:
        advice = f"Did you mean {' or '.join(near)}?" if near else "list_documents shows what is there."
        raise DocrelayError(Code.FILE_NOT_FOUND, f"{path} does not exist. {advice}", {"near": near})
    return file


def exists(path: Path) -> bool:
    """`path` comes from `Fence.resolve`."""
    return os.path.lexists(path)


def size_of(path: Path) -> int:
    """How many bytes `read` will hold. Whatever is wrong with the path is left for it to say."""
    try:
        size = os.lstat(path).st_size
    except OSError:
        return 0
    check_file_size(size)
    return size


def is_open_in_an_editor(fence: Fence, path: Path) -> bool:
    """Word and LibreOffice leave an owner file beside a document that they have open."""
    name = path.name
    owner_files = ("~$" + name, "~$" + name[1:], "~$" + name[2:], f".~lock.{name}#")
    try:
        with fence.folder(path.parent) as folder:
            return any(status_in(folder, owner_file) for owner_file in owner_files)
    except (OSError, DocrelayError):  # a dry run's folder need not exist
        return False


def status_in(folder: int, name: str) -> os.stat_result | None:
    try:
        return os.lstat(name, dir_fd=folder)
    except OSError:
        return None


def open_in(fence: Fence, folder: int, path: Path) -> OpenFile | None:
    try:
        descriptor = fence.open(folder, path, os.O_RDONLY | os.O_NONBLOCK)  # a named pipe must not block the open
    except FileNotFoundError:
        return None
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise _not_a_file(path)
        check_file_size(status.st_size)
    except BaseException:
        os.close(descriptor)
        raise
    return OpenFile(path, descriptor, status)


def _unreadable(path: Path, error: OSError) -> DocrelayError:
    code = Code.INVALID_PATH if error.errno == errno.ENAMETOOLONG else Code.FILE_NOT_READABLE
    return DocrelayError(code, f"Cannot read {path}: {error.strerror}. Check its name and permissions.")


def _not_a_file(path: Path) -> DocrelayError:
    return DocrelayError(Code.INVALID_PATH, f"{path} is a folder or a special file. list_documents shows the files.")
