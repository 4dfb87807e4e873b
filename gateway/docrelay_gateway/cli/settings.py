"""The gateway's command line."""

import argparse
from pathlib import Path

from docrelay_gateway.files.fence import Fence, default_roots, real_folder
from docrelay_gateway.serving.http import settings as http_settings
from docrelay_gateway.tools.groups import GROUPS
from docrelay_runtime import limits
from docrelay_runtime.flags import Flags, file_bytes
from docrelay_runtime.observability import logs

USAGE = "%(prog)s [flags]\n       %(prog)s call TOOL [name=value ...] [--json] [flags]"
DESCRIPTION = """An MCP server for Word files and PDFs. `call` runs one tool and prints its reply; a value is JSON
where the argument is not a string."""


def read() -> argparse.Namespace:
    """The flags, with `services`, `fence`, `http` (None on stdio), and for `docrelay call`, `tool` and `arguments`."""
    flags = Flags("docrelay", DESCRIPTION, usage=USAGE)
    flags.add_argument("words", nargs="*", help=argparse.SUPPRESS)
    flags.add_argument("--json", action="store_true", help="with call: print the structured reply")
    flags.repeatable("--root", "a folder that tools can reach (default: the working directory)", "DIR")
    flags.repeatable("--allow-write", "write only under this folder, which is also readable", "DIR")
    flags.switch("--read-only", "write nothing")
    flags.switch("--no-backup", "leave no .orig copies")
    flags.flag("--author", "who tracked changes and comments are by", default="Docrelay", metavar="NAME")
    flags.flag("--tools", "the groups of tools to offer", default=",".join(GROUPS), metavar="GROUPS")
    flags.flag(
        "--replies",
        "text leaves structuredContent out; auto does so for clients that would show nothing else",
        default="auto",
        choices=("auto", "both", "text"),
    )
    flags.flag("--docx-service", "a running docx service to use", metavar="TARGET")
    flags.flag("--pdf-service", "a running pdf service to use", metavar="TARGET")
    flags.flag("--service-ca", "reach running services over TLS, trusting this CA", metavar="PEM", type=file_bytes)
    flags.flag("--service-cert", "the gateway's certificate, for mutual TLS", metavar="PEM", type=file_bytes)
    flags.flag("--service-key", "that certificate's key", metavar="PEM", type=file_bytes)
    http_settings.add_flags(flags)
    limits.add_flags(flags)
    logs.add_flags(flags)
    settings = flags.read()
    limits.adopt(flags, settings)
    settings.tools = [group.strip() for group in settings.tools.split(",")]
    if unknown := [group for group in settings.tools if group not in GROUPS]:
        flags.error(f"--tools takes {','.join(GROUPS)}; got {unknown[0]!r}")
    settings.services = sorted({GROUPS[group].service for group in settings.tools})
    settings.fence = _fence(flags, settings)
    settings.tool, settings.arguments = _call(flags, settings)
    if bool(settings.service_cert) != bool(settings.service_key):
        flags.error("--service-cert and --service-key go together")
    settings.http = None if settings.tool else http_settings.read(flags, settings)
    return settings


def _fence(flags: Flags, settings: argparse.Namespace) -> Fence:
    def folder(flag: str, given: str) -> Path:
        path = real_folder(given)
        if path is None:
            flags.error(f"{flag} {given}: there is no such folder")
        return path

    roots = [folder("--root", given) for given in settings.root] or default_roots()
    writable = [folder("--allow-write", given) for given in settings.allow_write]
    return Fence(roots, writable, settings.read_only)


def _call(flags: Flags, settings: argparse.Namespace) -> tuple[str | None, dict[str, str]]:
    match settings.words:
        case [] if not settings.json:
            return None, {}
        case ["call", tool, *pairs]:
            arguments: dict[str, str] = {}
            for name, equals, value in (pair.partition("=") for pair in pairs):
                if not equals or name in arguments:
                    flags.error(f"give each argument once, as name=value; got {name!r}")
                arguments[name] = value
            return tool, arguments
    flags.error("expected only flags, or: call TOOL [name=value ...]")
