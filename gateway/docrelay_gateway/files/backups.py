"""Which name a backup gets, and whether an edit needs one.

A series of edits needs only its first backup. So after each write the file and its newest backup get the same
modified time. If the times differ later, someone else has saved or replaced the file, and no backup holds that version.
"""

import hashlib
import os
import re
import stat
import time
from contextlib import suppress
from enum import Enum, auto
from itertools import count
from pathlib import Path

from docrelay_gateway.files.fence import Fence
from docrelay_gateway.files.reading import OpenFile, open_in, status_in

BACKUP_STEM = re.compile(r".+\.orig\d*", re.IGNORECASE)
MOST_NAME_BYTES = 255


class Backup(Enum):
    NONE = auto()
    FIRST = auto()  # an edit: keep the old bytes unless they are the result of our own last write
    ALWAYS = auto()  # a wholesale replacement: keep them


def is_backup(path: Path) -> bool:
    return bool(BACKUP_STEM.fullmatch(path.stem))


def has_backup(fence: Fence, path: Path) -> bool:
    with fence.folder(path.parent) as folder:
        return status_in(folder, _name(path, 1)) is not None


class Backups:
    """Those of one file, whose folder is locked."""

    def __init__(self, fence: Fence, folder: int, path: Path) -> None:
        self._fence = fence
        self._folder = folder
        self._path = path
        self._newest: tuple[str, os.stat_result] | None = None
        for number in count(1):
            self._free_name = _name(path, number)
            status = status_in(folder, self._free_name)
            if status is None:
                break
            if stat.S_ISREG(status.st_mode):
                self._newest = (self._free_name, status)

    def name_for(self, old: OpenFile, backup: Backup) -> str | None:
        """None if `old` need not be kept."""
        if backup is Backup.NONE or (backup is Backup.FIRST and self._cover(old)):
            return None
        return self._free_name

    def mark_as_ours(self, just_made: str | None) -> None:
        """Where times cannot be set, the next edit makes a backup too many, never one too few."""
        newest = just_made or (self._newest and self._newest[0])
        if newest:
            now = time.time_ns()
            with suppress(OSError):
                for name in (newest, self._path.name):
                    os.utime(name, ns=(now, now), dir_fd=self._folder, follow_symlinks=False)

    def _cover(self, old: OpenFile) -> bool:
        if self._newest is None:
            return False
        name, status = self._newest
        if status.st_mtime_ns == old.status.st_mtime_ns:
            return True
        if status.st_size == old.status.st_size:  # it may have been restored from this backup
            with suppress(OSError):
                if kept := open_in(self._fence, self._folder, self._path.with_name(name)):
                    with kept:
                        return kept.sha256 == old.sha256
        return False


def _name(path: Path, number: int) -> str:
    """A name too long for the marker gives up its end, and a hash keeps it apart from others that begin alike."""
    ending = f".orig{number if number > 1 else ''}{path.suffix}"
    stem = os.fsencode(path.stem)
    if len(stem) + len(ending) <= MOST_NAME_BYTES:
        return path.stem + ending
    ending = f"~{hashlib.sha256(stem).hexdigest()[:8]}{ending}"
    return stem[: MOST_NAME_BYTES - len(ending)].decode(errors="ignore") + ending
