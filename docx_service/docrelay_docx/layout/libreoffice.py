"""Runs LibreOffice on one file. Only workers call this: it joins their process group, and is killed with it."""

import os
import shutil
import subprocess
from pathlib import Path

from docrelay.errors import Code, DocrelayError
from docrelay.v1.docx_layout_pb2 import LayOutDocxResponse
from docrelay_docx.layout.sealing import seal
from docrelay_runtime.cache import Source

PROGRAM_NAMES = ("soffice", "libreoffice", "/Applications/LibreOffice.app/Contents/MacOS/soffice")
INSTALL = "apt install libreoffice-writer libreoffice-math (Debian, Ubuntu) or brew install --cask libreoffice (macOS)"
PASSED_VARIABLES = ("PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "FONTCONFIG_FILE", "FONTCONFIG_PATH", "HOME", "TZ")
SETTINGS = {
    "Common/Security/Scripting": {
        "DisableMacrosExecution": "true",
        "MacroSecurityLevel": "3",
        "DisableActiveContent": "true",
        "BlockUntrustedRefererLinks": "true",
    },
    "Common/Filter/PDF/Export": {
        "IsSkipEmptyPages": "false",  # Word counts the blank page before a section that starts on an odd one
        "ExportFormFields": "false",  # as widgets, they would be drawn in another font
        "ExportBookmarks": "false",
    },
}


def lay_out(source: Source, folder: Path) -> LayOutDocxResponse:
    """`folder` is empty, and takes the copy, the profile and whatever else LibreOffice writes."""
    sealed = seal(source.content)  # first, so that nobody installs LibreOffice for a file that is no Word file
    program = _program()
    (copy := folder / "document.docx").write_bytes(sealed.content)
    environment = {name: os.environ[name] for name in PASSED_VARIABLES if name in os.environ}
    subprocess.run(
        [
            program,
            f"-env:UserInstallation={_new_profile(folder).as_uri()}",
            *("--headless", "--norestore", "--nolockcheck"),
            "--infilter=MS Word 2007 XML",  # or it would pick a format by the content, and read parts that we did not
            *("--convert-to", "pdf:writer_pdf_Export", "--outdir", folder, copy),
        ],
        env=environment | {"TMPDIR": str(folder)},
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    result = copy.with_suffix(".pdf")
    if not result.exists() or b"%%EOF" not in (pdf := result.read_bytes())[-32:]:
        message = (
            "LibreOffice could not lay this file out; docx_read may still read it. If that happens with every "
            f"file, its Writer is missing: {INSTALL}."
        )
        raise DocrelayError(Code.PARSE_ERROR, message)
    response = LayOutDocxResponse(pdf=pdf, warnings=sealed.warnings)
    if sealed.has_equations and _lacks_math(program):
        message = "Equations are not drawn, since LibreOffice Math is missing: apt install libreoffice-math."
        response.warnings.add(code="EQUATION_NOT_DRAWN", message=message)
    return response


def _program() -> Path:
    if found := next(filter(None, map(shutil.which, PROGRAM_NAMES)), None):
        return Path(found)
    raise DocrelayError(
        Code.UNAVAILABLE, f"Drawing a Word page needs LibreOffice where the docx service runs: {INSTALL}."
    )


def _lacks_math(program: Path) -> bool:
    """Linux distributions package it apart."""
    registry = program.resolve().parent.parent / "share" / "registry"
    return (registry / "writer.xcd").exists() and not (registry / "math.xcd").exists()


def _new_profile(folder: Path) -> Path:
    """One for each run, so that no run sees another's file, or joins the user's own LibreOffice."""
    items = "".join(
        f'<item oor:path="/org.openoffice.Office.{path}"><prop oor:name="{name}"><value>{value}</value></prop></item>'
        for path, settings in SETTINGS.items()
        for name, value in settings.items()
    )
    (user := folder / "profile" / "user").mkdir(parents=True, exist_ok=True)
    xml = f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>'
    (user / "registrymodifications.xcu").write_text(xml)
    return user.parent
