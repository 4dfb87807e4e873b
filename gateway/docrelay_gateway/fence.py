"""Decides which paths may be read or written, and opens them so that a swapped link cannot lead elsewhere."""

import errno
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import unquote

from docrelay.errors import Code, DocrelayError

FOLDER_FLAGS = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW | os.O_CLOEXEC
MOST_PATH_BYTES = 4096


class Fence:
    def __init__(self, roots: Sequence[Path], writable: Sequence[Path] = (), read_only: bool = False) -> None:
        """All folders are already resolved. With no `writable`, anything under the roots may be written."""
        outside = [folder for folder in writable if not _under(folder, roots)]
        self.roots = list(dict.fromkeys([*roots, *outside]))
        self._writable = list(writable or roots)
        self._read_only = read_only

    def resolve(self, given: str, start: Path | None = None) -> Path:
        """The real location of a path, links followed. A relative one starts at `start`, or at the first root."""
        if not self.roots:
            raise DocrelayError(
                Code.PATH_OUTSIDE_ROOTS,
                "Docrelay was started in / with no root, so it refuses every path. Start it with --root FOLDER.",
                {"roots": []},
            )
        path = Path(os.path.realpath((start or self.roots[0]) / _local_path(given)))
        if not _under(path, self.roots):
            raise self.outside(given)
        return path

    def outside(self, given: object) -> DocrelayError:
        roots = [str(root) for root in self.roots]
        return DocrelayError(
            Code.PATH_OUTSIDE_ROOTS,
            f"{given} is outside the roots, once links are followed. Use a file under {', '.join(roots)}, "
            "or start Docrelay with another --root.",
            {"roots": roots},
        )

    def require_writable(self, path: Path) -> None:
        if self._read_only:
            raise DocrelayError(Code.FILE_NOT_WRITABLE, "Docrelay runs with --read-only. A dry_run still works.")
        if not _under(path.parent, self._writable):
            folders = [str(folder) for folder in self._writable]
            raise DocrelayError(
                Code.FILE_NOT_WRITABLE,
                f"{path} is outside the write fence. Write under {', '.join(folders)}, or add --allow-write.",
                {"writable": folders},
            )

    @contextmanager
    def folder(self, path: Path, create: bool = False) -> Iterator[int]:
        """A descriptor for a resolved folder, reached from its root one name at a time.

        A resolved path has no links, so a link on the way was put there after the check, and is refused.
        """
        root = min((root for root in self.roots if path.is_relative_to(root)), key=lambda r: len(r.parts), default=None)
        if root is None:
            raise self.outside(path)
        current = self.open(None, root, FOLDER_FLAGS)
        try:
            reached = root
            for name in path.relative_to(root).parts:
                reached /= name
                if create and _under(reached, self._writable):
                    with suppress(FileExistsError):
                        os.mkdir(name, dir_fd=current)
                inner = self.open(current, reached, FOLDER_FLAGS)
                os.close(current)
                current = inner
            yield current
        finally:
            os.close(current)

    def open(self, folder: int | None, path: Path, flags: int) -> int:
        name = path if folder is None else path.name
        try:
            return os.open(name, flags | os.O_NOFOLLOW, dir_fd=folder)
        except OSError as error:
            # Linux answers ENOTDIR for a link where a folder was asked for.
            if error.errno == errno.ELOOP or (
                error.errno == errno.ENOTDIR and stat.S_ISLNK(os.lstat(name, dir_fd=folder).st_mode)
            ):
                raise self.outside(path) from None
            raise


def _under(path: Path, folders: Sequence[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


def _local_path(given: str) -> str:
    text = given
    if given[:5].lower() == "file:":
        host, _, rest = given[7:].partition("/") if given[5:7] == "//" else ("", "", given[5:].lstrip("/"))
        if host not in ("", "localhost"):
            raise DocrelayError(Code.INVALID_PATH, f"{given} names another host. Give a local path.")
        text = "/" + unquote(rest)
    elif "://" in given:
        raise DocrelayError(
            Code.INVALID_PATH, "Docrelay fetches no URLs. Save the file under a root, and give its path."
        )
    try:
        usable = text.strip() and "\0" not in text and len(os.fsencode(text)) <= MOST_PATH_BYTES
    except UnicodeError:
        usable = False
    if not usable:
        raise DocrelayError(Code.INVALID_PATH, "The path is empty, too long, or has a character that no path can have.")
    return os.path.expanduser(text)
