"""Runs LibreOffice on one file. Only workers call this: it joins their process group, and is killed with it."""

import hashlib
import json
import os
import secrets
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from docrelay.errors import Code, DocrelayError
from docrelay_docx.rendering import profile
from docrelay_runtime.limits import limits

PROGRAM_NAMES = ("soffice", "libreoffice", "/Applications/LibreOffice.app/Contents/MacOS/soffice")
INSTALL = "apt install libreoffice-writer libreoffice-math (Debian, Ubuntu) or brew install --cask libreoffice (macOS)"
PASSED_VARIABLES = ("PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "FONTCONFIG_FILE", "FONTCONFIG_PATH", "HOME", "TZ")
PDF_TAIL_BYTES = 32  # a whole PDF has its end marker within these
SIGNAL_STATUS = 128  # its launcher exits with this plus the signal that ended it
SOCKET_FOLDERS = ("/tmp", "/var/tmp")
WITH_COMMENTS = "ExportNotesInMargin"  # LibreOffice 7.4 lacks this switch, and takes it from the profile
WITHOUT_BLANK_PAGES = "IsSkipEmptyPages"  # those that it adds itself
PDF_SWITCHES = {
    WITHOUT_BLANK_PAGES: False,
    "ExportFormFields": False,  # as widgets, they would be drawn in another font
    "ExportBookmarks": False,
    "ExportNotes": False,  # comments stand in the margin, and their icons would cover the text
}


class Format(NamedTuple):
    suffix: str
    filter: str  # LibreOffice's name for it


DOCX = Format("docx", "MS Word 2007 XML")


@contextmanager
def workspace(given: Path | None = None) -> Iterator[Path]:
    """The place of a folder for a job's runs, which the first run makes.

    The service gives a worker one, since a worker that is killed cannot clear up after itself.
    """
    if given:
        yield given
        return
    folder = Path(tempfile.gettempdir(), f"docrelay-layout-{secrets.token_hex(8)}")
    try:
        yield folder
    finally:
        if folder.exists():
            shutil.rmtree(folder, ignore_errors=True)
            for path in sockets(folder):
                with suppress(OSError):
                    path.unlink()


def sockets(folder: Path) -> list[Path]:
    """Where a run may have its socket, which is named after its profile. LibreOffice ignores TMPDIR for this."""
    address = (folder.resolve() / "profile").as_uri()
    digest = hashlib.md5(address.encode("utf-16-le"), usedforsecurity=False).digest()
    name = f"OSL_PIPE_{os.getuid()}_SingleOfficeIPC_" + "".join(f"{byte:x}" for byte in digest)
    return [Path(place, name) for place in SOCKET_FOLDERS]


def to_pdf(sealed: bytes, folder: Path | None, *options: str) -> bytes:
    """Of a Word file that `sealing` has made. `options` are the export's switches that are to be on."""
    switches = PDF_SWITCHES | dict.fromkeys(options, True)
    settings = {name: {"type": "boolean", "value": str(is_on).lower()} for name, is_on in switches.items()}
    target = Format("pdf", f"writer_pdf_Export:{json.dumps(settings)}")
    pdf, status = _run(sealed, DOCX, target, folder, with_comments=WITH_COMMENTS in options)
    if b"%%EOF" not in pdf[-PDF_TAIL_BYTES:]:
        raise _failure(status, "lay this file out; docx_read may still read it")
    return pdf


def to_docx(content: bytes, source: Format, folder: Path | None) -> bytes:
    docx, status = _run(content, source, DOCX, folder)
    if status or not docx:
        raise _failure(status, f"read this as .{source.suffix}: it is damaged, or has a password")
    return docx


def _run(
    content: bytes, source: Format, target: Format, given: Path | None, with_comments: bool = False
) -> tuple[bytes, int]:
    """What it wrote, and its exit status. Each job has its own profile, so that none joins the user's LibreOffice."""
    program = _program()
    with workspace(given) as folder:
        folder.mkdir(mode=0o700, exist_ok=True)
        copy, result = (folder / f"document.{kind.suffix}" for kind in (source, target))
        copy.write_bytes(content)
        result.unlink(missing_ok=True)
        profile.write(folder / "profile", with_comments)
        environment = {name: os.environ[name] for name in PASSED_VARIABLES if name in os.environ}
        run = subprocess.run(
            [
                program,
                f"-env:UserInstallation={(folder / 'profile').as_uri()}",
                *("--headless", "--norestore", "--nolockcheck"),
                f"--infilter={source.filter}",  # or it would pick one by the content, and read parts that we did not
                *("--convert-to", f"{target.suffix}:{target.filter}", "--outdir", folder, copy),
            ],
            env=environment | {"TMPDIR": str(folder)},
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        return result.read_bytes() if result.exists() else b"", run.returncode


def _failure(status: int, task: str) -> DocrelayError:
    if 0 <= status <= SIGNAL_STATUS:
        message = f"LibreOffice could not {task}. If that happens with every file, its Writer is missing: {INSTALL}."
        return DocrelayError(Code.PARSE_ERROR, message)
    limit = limits().worker_memory_mb
    message = (
        f"LibreOffice died, as it does when it runs out of memory. It may use {limit} MB: raise --worker-memory-mb, "
        "and the container's limit if there is one."
    )
    return DocrelayError(Code.LIMIT_EXCEEDED, message, {"flag": "--worker-memory-mb", "limit": limit})


def _program() -> Path:
    if found := next(filter(None, map(shutil.which, PROGRAM_NAMES)), None):
        return Path(found)
    message = f"Laying out or converting a Word file needs LibreOffice where the docx service runs: {INSTALL}."
    raise DocrelayError(Code.UNAVAILABLE, message)


def lacks_math() -> bool:
    """Linux distributions package it apart."""
    registry = _program().resolve().parent.parent / "share" / "registry"
    return (registry / "writer.xcd").exists() and not (registry / "math.xcd").exists()
