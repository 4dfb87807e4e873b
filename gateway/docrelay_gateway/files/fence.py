"""Decides which paths may be read or written, and opens them so that a swapped link cannot lead elsewhere."""

import errno
import os
import stat
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import unquote

from docrelay.errors import Code, DocrelayError
from docrelay_gateway.files.names import composed

FOLDER_FLAGS = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW | os.O_CLOEXEC
MOST_PATH_BYTES = 4096


class Fence:
    def __init__(self, roots: Sequence[Path], writable: Sequence[Path] = (), read_only: bool = False) -> None:
        """All folders are already resolved. With no `writable`, anything under the roots may be written."""
        outside = [folder for folder in writable if not _under(folder, roots)]
        self.roots = list(dict.fromkeys([*roots, *outside]))
        self._writable = list(writable or roots)
        self.read_only = read_only

    def resolve(self, given: str, start: Path | None = None) -> Path:
        """The real location of a path, links followed. A relative one starts at `start`, or at the first root."""
        if not self.roots:
            raise DocrelayError(
                Code.PATH_OUTSIDE_ROOTS,
                "Docrelay was started in / with no root, so it refuses every path. Start it with --root FOLDER.",
                {"roots": []},
            )
        path = Path(os.path.realpath((start or self.roots[0]) / _local_path(given)))
        if not str(path).isascii() and not os.path.lexists(path):
            path = self._as_stored(path)
        if not _under(path, self.roots):
            raise self.outside(given)
        return path

    def _as_stored(self, path: Path) -> Path:
        """With each name's accents as the disk has them. A name that could be either of two is left as it is."""
        reached = Path(path.anchor)
        for name in path.parts[1:]:
            if not name.isascii() and not os.path.lexists(reached / name):
                spellings = self._spellings(reached, name)
                name = spellings.pop() if len(spellings) == 1 else name
            reached = Path(os.path.realpath(reached / name))
        return reached

    def _spellings(self, folder: Path, name: str) -> set[str]:
        others = [unicodedata.normalize(form, name) for form in ("NFC", "NFD")]
        if _under(folder, self.roots):  # one name may mix both forms
            with suppress(OSError):
                others = os.listdir(folder)
        wanted = composed(name)
        return {other for other in others if composed(other) == wanted and os.path.lexists(folder / other)}

    def outside(self, given: object) -> DocrelayError:
        roots = [str(root) for root in self.roots]
        return DocrelayError(
            Code.PATH_OUTSIDE_ROOTS,
            f"{given} is outside the roots, once links are followed. Use a file under {', '.join(roots)}, "
            "or start Docrelay with another --root.",
            {"roots": roots},
        )

    def require_writable(self, path: Path) -> None:
        if self.read_only:
            raise DocrelayError(Code.FILE_NOT_WRITABLE, "Docrelay runs with --read-only. A dry_run still works.")
        if not _under(path.parent, self._writable):
            folders = [str(folder) for folder in self._writable]
            raise DocrelayError(
                Code.FILE_NOT_WRITABLE,
                f"{path} is outside the write fence. Write under {', '.join(folders)}, or add --allow-write.",
                {"writable": folders},
            )

    def root_of(self, path: Path) -> Path:
        """The outermost root that holds a resolved path."""
        above = [root for root in self.roots if path.is_relative_to(root)]
        if not above:
            raise self.outside(path)
        return min(above, key=lambda each: len(each.parts))

    @contextmanager
    def folder(self, path: Path, create: bool = False) -> Iterator[int]:
        """A descriptor for a resolved folder, reached from its root one name at a time.

        A resolved path has no links, so a link on the way was put there after the check, and is refused. Folders
        that `create` made go again if they are still empty at the end.
        """
        root = self.root_of(path)
        with ExitStack() as stack:
            current = self.open(None, root, FOLDER_FLAGS)
            stack.callback(os.close, current)
            reached = root
            for name in path.relative_to(root).parts:
                reached /= name
                if create and _under(reached, self._writable):
                    with suppress(FileExistsError):
                        os.mkdir(name, dir_fd=current)
                        stack.callback(_remove_if_empty, current, name)
                current = self.open(current, reached, FOLDER_FLAGS)
                stack.callback(os.close, current)
            yield current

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


def real_folder(given: str) -> Path | None:
    """Where a folder that a flag names really is. None if there is no such folder."""
    path = Path(given).expanduser().resolve()
    return path if given and path.is_dir() else None


def default_roots() -> list[Path]:
    """The working directory. Desktop clients start servers in /, which nobody means to expose."""
    here = Path.cwd().resolve()
    return [] if here == Path("/") else [here]


def _remove_if_empty(parent: int, name: str) -> None:
    with suppress(OSError):
        os.rmdir(name, dir_fd=parent)


def _under(path: Path, folders: Sequence[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


def _local_path(given: str) -> str:
    if given.lower().startswith("file:"):
        text = _path_of_file_url(given)
    elif "://" in given:
        message = "Docrelay fetches no URLs. Save the file under a root, and give its path."
        raise DocrelayError(Code.INVALID_PATH, message)
    else:
        text = given
    try:
        usable = text.strip() and "\0" not in text and len(os.fsencode(text)) <= MOST_PATH_BYTES
    except UnicodeError:
        usable = False
    if not usable:
        raise DocrelayError(Code.INVALID_PATH, "The path is empty, too long, or has a character that no path can have.")
    return os.path.expanduser(text)


def _path_of_file_url(url: str) -> str:
    """Not by urlsplit, which would drop the end of a name that has a bare # or ?."""
    rest = url.partition(":")[2]
    if not rest.startswith("//"):
        return "/" + unquote(rest.lstrip("/"))
    host, _, path = rest.removeprefix("//").partition("/")
    if host not in ("", "localhost"):
        raise DocrelayError(Code.INVALID_PATH, f"{url} names another host. Give a local path.")
    return "/" + unquote(path)
