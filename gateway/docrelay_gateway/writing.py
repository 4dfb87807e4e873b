"""Writes a user's file: in turn with other gateways, whole or not at all, and keeping what was there."""

import asyncio
import errno
import fcntl
import logging
import os
import re
import secrets
import stat
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from enum import Enum, auto
from itertools import count
from pathlib import Path
from typing import TypeVar

from docrelay.errors import Code, DocrelayError
from docrelay_gateway.fence import Fence
from docrelay_gateway.reading import Snapshot, read_in

T = TypeVar("T")
BACKUP_STEM = re.compile(r".+\.orig\d*", re.IGNORECASE)
LOCK_POLL_SECONDS = 0.005
NO_HARD_LINKS = {errno.EPERM, errno.EOPNOTSUPP, errno.ENOSYS, errno.EMLINK}
audit = logging.getLogger("docrelay_gateway.audit")


class Backup(Enum):
    NONE = auto()
    FIRST = auto()  # an edit: keep the old bytes unless NAME.orig is already there
    ALWAYS = auto()  # a wholesale replacement: keep them under the next free name


class Turn:
    """The right to write one file, while its folder is locked."""

    def __init__(self, fence: Fence, folder: int, path: Path) -> None:
        self._fence = fence
        self._folder = folder
        self.path = path

    async def current(self) -> Snapshot | None:
        return await _to_the_end(lambda: read_in(self._fence, self._folder, self.path))

    async def write(self, content: bytes, sha256: str, old: Snapshot | None, backup: Backup, tool: str) -> Path | None:
        """Replaces `old`, which `current` gave, and returns the backup if one was made."""
        if old and old.content == content:
            return None
        return await _to_the_end(lambda: self._write(content, sha256, old, backup, tool))

    def exists(self) -> bool:
        return self._status(self.path.name) is not None

    def is_open_in_an_editor(self) -> bool:
        """Word and LibreOffice leave an owner file beside a document that they have open."""
        name = self.path.name
        owner_files = ("~$" + name, "~$" + name[1:], "~$" + name[2:], f".~lock.{name}#")
        return any(self._status(owner_file) for owner_file in owner_files)

    def _write(self, content: bytes, sha256: str, old: Snapshot | None, backup: Backup, tool: str) -> Path | None:
        if old:
            self._require_replaceable(old)
        kept = self._backup_name(backup) if old else None
        with ExitStack() as stack:
            # Both are on disk before either gets its name, so a full disk leaves the folder as it was.
            name_new = stack.enter_context(self._staged(content, old))
            name_backup = stack.enter_context(self._staged(old.content, old)) if old and kept else None
            self._require_unchanged(old)
            if name_backup and kept:
                self._rename_to_free_name(name_backup(), kept)
                os.fsync(self._folder)
            if old:
                os.rename(name_new(), self.path.name, src_dir_fd=self._folder, dst_dir_fd=self._folder)
            else:
                self._rename_to_free_name(name_new(), self.path.name)
        os.fsync(self._folder)
        kept_path = self.path.with_name(kept) if kept else None
        facts = {"tool": tool, "path": self.path, "bytes": len(content), "sha256": sha256}
        audit.info("write", extra=facts | {"replaced": old and old.sha256, "backup": kept_path})
        return kept_path

    def _require_replaceable(self, old: Snapshot) -> None:
        if BACKUP_STEM.fullmatch(self.path.stem):
            message = f"{self.path} is a backup, which no tool overwrites. Write to another path."
            raise DocrelayError(Code.FILE_NOT_WRITABLE, message)
        # A rename needs no permission on the file itself, but its owner's wish still counts.
        if not old.status.st_mode & 0o222 or not os.access(self.path.name, os.W_OK, dir_fd=self._folder):
            raise DocrelayError(Code.FILE_NOT_WRITABLE, f"{self.path} is read-only. Write to another path.")

    def _require_unchanged(self, old: Snapshot | None) -> None:
        """Other programs do not take our lock."""

        def version(status: os.stat_result | None) -> object:
            return status and (status.st_ino, status.st_size, status.st_mtime_ns)

        if version(self._status(self.path.name)) != version(old.status if old else None):
            raise DocrelayError(Code.CONFLICT, f"Another program changed {self.path} just now. Read it again.")

    def _backup_name(self, backup: Backup) -> str | None:
        if backup is not Backup.NONE:
            for number in count(1):
                name = f"{self.path.stem}.orig{number if number > 1 else ''}{self.path.suffix}"
                if (status := self._status(name)) is None:
                    return name
                if backup is Backup.FIRST and stat.S_ISREG(status.st_mode):
                    break
        return None

    def _status(self, name: str) -> os.stat_result | None:
        try:
            return os.lstat(name, dir_fd=self._folder)
        except OSError:
            return None

    @contextmanager
    def _staged(self, content: bytes, like: Snapshot | None) -> Iterator[Callable[[], str]]:
        """Puts the bytes on disk, and yields a function that gives their temporary name.

        On Linux they have no name until then, so a gateway that is killed in mid-write leaves nothing behind.
        """
        name, mode = f".docrelay-{secrets.token_hex(8)}.tmp", 0o600 if like else 0o666
        descriptor = self._open_nameless(mode)
        nameless = descriptor is not None
        if descriptor is None:
            descriptor = os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode, dir_fd=self._folder)

        def temporary_name() -> str:
            if nameless:
                os.link(f"/proc/self/fd/{descriptor}", name, dst_dir_fd=self._folder, follow_symlinks=True)
            return name

        try:
            with open(descriptor, "wb", closefd=False) as file:
                file.write(content)
            if like:
                _copy_ownership(like.status, descriptor)
                self._copy_attributes(descriptor)
            os.fsync(descriptor)
            yield temporary_name
        finally:
            os.close(descriptor)
            with suppress(FileNotFoundError):
                os.unlink(name, dir_fd=self._folder)

    def _copy_attributes(self, descriptor: int) -> None:
        """They hold the file's ACL. Without it, the mode alone could let in people whom it kept out."""
        if sys.platform == "linux":
            with suppress(OSError), ExitStack() as stack:  # not every file system has them
                source = self._fence.open(self._folder, self.path, os.O_RDONLY | os.O_NONBLOCK)
                stack.callback(os.close, source)
                for name in os.listxattr(source):
                    with suppress(PermissionError):  # some are the kernel's to set
                        os.setxattr(descriptor, name, os.getxattr(source, name))

    def _open_nameless(self, mode: int) -> int | None:
        if hasattr(os, "O_TMPFILE") and os.path.isdir("/proc/self/fd"):
            with suppress(OSError):
                return os.open(".", os.O_RDWR | os.O_TMPFILE, mode, dir_fd=self._folder)
        return None

    def _rename_to_free_name(self, temporary: str, name: str) -> None:
        """A link, unlike a rename, fails if another program has just taken the name."""
        try:
            os.link(temporary, name, src_dir_fd=self._folder, dst_dir_fd=self._folder, follow_symlinks=False)
        except OSError as error:
            if error.errno not in NO_HARD_LINKS or self._status(name):
                raise
            os.rename(temporary, name, src_dir_fd=self._folder, dst_dir_fd=self._folder)


@asynccontextmanager
async def turn(fence: Fence, path: Path) -> AsyncIterator[Turn]:
    """Waits for the lock on the file's folder, making the folder if need be.

    The folder is locked, not the file, because a rename replaces the file, and a lock file would be litter.
    """
    fence.require_writable(path)
    try:
        with fence.folder(path.parent, create=True) as folder:
            while not _try_lock(folder):
                await asyncio.sleep(LOCK_POLL_SECONDS)
            yield Turn(fence, folder, path)
    except OSError as error:
        code = Code.INVALID_PATH if error.errno in (errno.ENAMETOOLONG, errno.ENOTDIR) else Code.FILE_NOT_WRITABLE
        raise DocrelayError(code, f"Cannot write {path}: {error.strerror}. Mend that, or write elsewhere.") from None


def _try_lock(folder: int) -> bool:
    try:
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _copy_ownership(status: os.stat_result, descriptor: int) -> None:
    for owner in (status.st_uid, -1):  # only root can give a file away; the group may still be ours to set
        with suppress(PermissionError):
            os.fchown(descriptor, owner, status.st_gid)
            break
    with suppress(PermissionError):  # FAT and some network shares have no modes
        os.fchmod(descriptor, stat.S_IMODE(status.st_mode))


async def _to_the_end(work: Callable[[], T]) -> T:
    """Runs in a thread, and holds a cancellation back until it ends: the thread uses the locked folder."""
    running = asyncio.ensure_future(asyncio.to_thread(work))
    while not running.done():
        # Once a write has begun its outcome is reported, even past the deadline, so that nobody repeats it.
        with suppress(asyncio.CancelledError):
            await asyncio.wait([running])
    return running.result()
