"""Finds the documents in a folder and its subfolders, through the fence."""

import os
import stat
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from itertools import dropwhile
from pathlib import Path

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_gateway.files.fence import Fence
from docrelay_gateway.files.kinds import Kind
from docrelay_gateway.files.names import folded
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings

# Hidden files and folders, Word's owner files, and packages.
NOT_DOCUMENTS = (".", "~$", "node_modules", "site-packages")
WILDCARDS = set("*?")
# Sorts in the order of a walk: for each name in a path, whether it is a folder's, and the name.
Place = tuple[tuple[bool, str], ...]


@dataclass(frozen=True)
class FoundFile:
    path: str  # as a tool takes it
    size: int
    modified: datetime


class Walk:
    """It blocks, so run it in a thread, and set `abandoned` if the call ends first."""

    def __init__(self, fence: Fence, kind: Kind, pattern: str) -> None:
        self._fence = fence
        self._kind = kind
        self._globs = _globs(pattern)
        self.warnings = Warnings()
        self.abandoned = threading.Event()

    def files(self, folder: str | None, start: str | None = None) -> Iterator[FoundFile]:
        """By name, and a folder's files before its subfolders'. None stands for all the roots.

        `start` is the `path` of a file found earlier. The walk goes on from where that is or was, so files that come
        and go meanwhile shift nothing.
        """
        tops = self._tops(folder)
        first: Place = ()
        if start is not None:
            path = self._fence.roots[0] / start
            tops = list(dropwhile(lambda top: top not in path.parents, tops))
            if not tops:
                raise invalid("start is not in this folder. Pass the values from the last reply's next.")
            first = _place(path.relative_to(tops[0]), is_folder=False)
        for top in tops:
            yield from self._files_under(top, first)
            first = ()

    def _tops(self, given: str | None) -> list[Path]:
        roots = self._fence.roots
        if roots and given is None:
            return [root for root in roots if not any(other in root.parents for other in roots)]
        folder = self._fence.resolve(given or ".")
        if not os.path.isdir(folder):
            code = Code.INVALID_PATH if os.path.exists(folder) else Code.FILE_NOT_FOUND
            raise DocrelayError(code, f"{folder} is not a folder. Leave folder out to list everything.")
        return [folder]

    def _files_under(self, top: Path, first: Place) -> Iterator[FoundFile]:
        pending = [top]
        while pending and not self.abandoned.is_set():
            folder = pending.pop()
            above = _place(folder.relative_to(top), is_folder=True)
            subfolders = []
            try:
                with self._fence.folder(folder) as descriptor, os.scandir(descriptor) as entries:
                    for entry in sorted(entries, key=lambda entry: entry.name):
                        is_folder = entry.is_dir(follow_symlinks=False)
                        place = (*above, (is_folder, entry.name))
                        if entry.name.startswith(NOT_DOCUMENTS) or place < first[: len(place)]:
                            continue
                        path = folder / entry.name
                        if is_folder:
                            subfolders.append(path)
                        elif self._is_wanted(path, top) and (file := self._describe(entry, path)):
                            yield file
            except (OSError, DocrelayError):
                self._warn_of_skipping(folder, "it cannot be opened")
            pending += reversed(subfolders)

    def _is_wanted(self, path: Path, top: Path) -> bool:
        if not path.name.lower().endswith(self._kind):
            return False
        names = (path.name, str(path.relative_to(top)))
        return any(fnmatchcase(folded(name), glob) for name in names for glob in self._globs)

    def _describe(self, entry: os.DirEntry[str], path: Path) -> FoundFile | None:
        try:
            if entry.is_symlink():
                self._fence.resolve(str(path))
            status = entry.stat()
            if stat.S_ISREG(status.st_mode):
                return FoundFile(self._as_argument(path), status.st_size, datetime.fromtimestamp(status.st_mtime, UTC))
        except (OSError, DocrelayError):
            self._warn_of_skipping(path, "it is a link that leads nowhere, or out of the roots")
        except UnicodeError:
            self._warn_of_skipping(path, "its name is not valid UTF-8")
        except ValueError:
            self._warn_of_skipping(path, "its date is out of range")
        return None

    def _as_argument(self, path: Path) -> str:
        """Raises UnicodeError for a name that JSON cannot carry."""
        first_root = self._fence.roots[0]
        name = str(path.relative_to(first_root) if path.is_relative_to(first_root) else path)
        name.encode()
        return f"./{name}" if name.startswith("~") else name  # or it would be read as a home folder

    def _warn_of_skipping(self, path: Path, reason: str) -> None:
        name = os.fsencode(path).decode(errors="replace")
        self.warnings.add(WarningCode.NOT_LISTED, f"{name} is not listed: {reason}.")


def _globs(pattern: str) -> set[str]:
    """Brackets may be a choice of letters or part of a name. Without * or ?, a pattern may be any part of a path."""
    pattern = folded(pattern).removeprefix("**/")
    literal = pattern.replace("[", "[[]")
    return {pattern, literal if WILDCARDS & set(pattern) else f"*{literal}*"}


def _place(relative: Path, *, is_folder: bool) -> Place:
    if is_folder:
        return tuple((True, name) for name in relative.parts)
    return (*_place(relative.parent, is_folder=True), (False, relative.name))
