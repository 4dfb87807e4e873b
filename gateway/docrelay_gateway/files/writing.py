"""Writes a user's file: in turn with other gateways, whole or not at all, and keeping what was there."""

import asyncio
import errno
import fcntl
import logging
import os
import secrets
import stat
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar

from docrelay.errors import Code, DocrelayError
from docrelay_gateway.files.backups import Backup, Backups, is_backup
from docrelay_gateway.files.fence import Fence
from docrelay_gateway.files.reading import OpenFile, Piece, Snapshot, open_in, status_in, version

T = TypeVar("T")
ANYONE_MAY_WRITE = 0o222
LOCK_POLL_SECONDS = 0.005
NO_HARD_LINKS = {errno.EPERM, errno.EOPNOTSUPP, errno.ENOSYS, errno.EMLINK}
audit = logging.getLogger("docrelay_gateway.audit")


class Turn:
    """The right to write one file, while its folder is locked."""

    def __init__(self, fence: Fence, folder: int, path: Path, open_files: ExitStack) -> None:
        self._fence = fence
        self._folder = folder
        self._open_files = open_files
        self.path = path

    async def current(self, likely: Snapshot | None = None) -> OpenFile | None:
        """What is there now, with its hash. Comparing it with a `likely` version is quicker than hashing it."""

        def look() -> OpenFile | None:
            file = open_in(self._fence, self._folder, self.path)
            if file:
                self._open_files.enter_context(file)
                file.sha256 = likely.sha256 if likely and file.holds(likely.content) else file.sha256
            return file

        return await to_the_end(look, cancellable=True)

    async def write(
        self, pieces: Iterable[Piece], sha256: str, old: OpenFile | None, backup: Backup, tool: str
    ) -> Path | None:
        """Replaces `old`, which `current` gave, and returns the backup if one was made."""
        if old and old.sha256 == sha256:
            return None
        return await to_the_end(lambda: self._write(pieces, sha256, old, backup, tool))

    def exists(self) -> bool:
        return status_in(self._folder, self.path.name) is not None

    def _write(
        self, pieces: Iterable[Piece], sha256: str, old: OpenFile | None, backup: Backup, tool: str
    ) -> Path | None:
        if old:
            self._require_replaceable(old)
        backups = Backups(self._fence, self._folder, self.path)
        kept = backups.name_for(old, backup) if old else None
        with ExitStack() as stack:
            # Both are on disk before either gets its name, so a full disk leaves the folder as it was.
            name_new, size = stack.enter_context(self._staged(pieces, old))
            name_backup, _ = stack.enter_context(self._staged(old.pieces(), old)) if old and kept else (None, 0)
            self._require_unchanged(old)
            if name_backup and kept:
                self._rename_to_free_name(name_backup(), kept)
                os.fsync(self._folder)
            if old:
                os.rename(name_new(), self.path.name, src_dir_fd=self._folder, dst_dir_fd=self._folder)
            else:
                self._rename_to_free_name(name_new(), self.path.name)
        if old and backup is not Backup.NONE:
            backups.mark_as_ours(kept)
        os.fsync(self._folder)
        kept_path = self.path.with_name(kept) if kept else None
        facts = {"tool": tool, "path": self.path, "bytes": size, "sha256": sha256}
        audit.info("write", extra=facts | {"replaced": old and old.sha256, "backup": kept_path})
        return kept_path

    def _require_replaceable(self, old: OpenFile) -> None:
        if is_backup(self.path):
            message = f"{self.path} is a backup, which no tool overwrites. Write to another path."
            raise DocrelayError(Code.FILE_NOT_WRITABLE, message)
        # A rename needs no permission on the file itself, but its owner's wish still counts.
        if not old.status.st_mode & ANYONE_MAY_WRITE or not os.access(self.path.name, os.W_OK, dir_fd=self._folder):
            raise DocrelayError(Code.FILE_NOT_WRITABLE, f"{self.path} is read-only. Write to another path.")

    def _require_unchanged(self, old: OpenFile | None) -> None:
        """Other programs do not take our lock."""
        if version(status_in(self._folder, self.path.name)) != version(old.status if old else None):
            raise DocrelayError(Code.CONFLICT, f"Another program changed {self.path} just now. Read it again.")

    @contextmanager
    def _staged(self, pieces: Iterable[Piece], like: OpenFile | None) -> Iterator[tuple[Callable[[], str], int]]:
        """Puts the bytes on disk, and yields a function that gives their temporary name, and their number.

        On Linux they have no name until then, so a gateway that is killed in mid-write leaves nothing behind.
        """
        name = f".docrelay-{secrets.token_hex(8)}.tmp"
        mode = 0o600 if like else 0o666  # a replacement is private until it has the old file's owner and mode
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
                size = sum(map(file.write, pieces))
            if like:
                _copy_ownership(like.status, descriptor)
                _copy_attributes(like.descriptor, descriptor)
            os.fsync(descriptor)
            yield temporary_name, size
        finally:
            os.close(descriptor)
            with suppress(FileNotFoundError):
                os.unlink(name, dir_fd=self._folder)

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
            if error.errno not in NO_HARD_LINKS or status_in(self._folder, name):
                raise
            os.rename(temporary, name, src_dir_fd=self._folder, dst_dir_fd=self._folder)


@asynccontextmanager
async def turn(fence: Fence, path: Path) -> AsyncIterator[Turn]:
    """Waits for the lock on the file's folder, making the folder if need be.

    The folder is locked, not the file, because a rename replaces the file, and a lock file would be litter.
    """
    fence.require_writable(path)
    try:
        with fence.folder(path.parent, create=True) as folder, ExitStack() as open_files:
            while not _try_lock(folder):
                await asyncio.sleep(LOCK_POLL_SECONDS)
            yield Turn(fence, folder, path, open_files)
    except OSError as error:
        raise _unwritable(path, error) from None


@contextmanager
def spool(fence: Fence, path: Path) -> Iterator[IO[bytes]]:
    """A file with no name, in which bytes that arrive slowly wait for their turn. It is on the disk of `path`."""
    fence.require_writable(path)
    try:
        with tempfile.TemporaryFile(dir=next(filter(os.path.isdir, path.parents))) as file:
            yield file
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: Path, error: OSError) -> DocrelayError:
    code = Code.INVALID_PATH if error.errno in (errno.ENAMETOOLONG, errno.ENOTDIR) else Code.FILE_NOT_WRITABLE
    return DocrelayError(code, f"Cannot write {path}: {error.strerror}. Mend that, or write elsewhere.")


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


def _copy_attributes(source: int, descriptor: int) -> None:
    """They hold the file's ACL. Without it, the mode alone could let in people whom it kept out."""
    if sys.platform == "linux":
        with suppress(OSError):  # not every file system has them
            for name in os.listxattr(source):
                with suppress(PermissionError):  # some are the kernel's to set
                    os.setxattr(descriptor, name, os.getxattr(source, name))


async def to_the_end(work: Callable[[], T], cancellable: bool = False) -> T:
    """Runs in a thread, and holds a cancellation back until it ends: the thread uses the caller's open files."""
    running = asyncio.ensure_future(asyncio.to_thread(work))
    cancellation = None
    while not running.done():
        try:
            await asyncio.wait([running])
        except asyncio.CancelledError as error:
            cancellation = error
    # Once a write has begun its outcome is reported, even past the deadline, so that nobody repeats it.
    if cancellation and cancellable:
        raise cancellation
    return running.result()
