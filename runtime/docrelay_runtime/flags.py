"""Command-line flags that each have an environment variable: --no-backup is DOCRELAY_NO_BACKUP."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from docrelay import __version__

SWITCH_VALUES = {
    "1": True,
    "true": True,
    "yes": True,
    "on": True,
    "0": False,
    "false": False,
    "no": False,
    "off": False,
}


def variable(name: str) -> str:
    return "DOCRELAY_" + name.upper()


def file_bytes(path: str) -> bytes:
    """The type of a flag that names a file to read at start-up."""
    try:
        content = Path(path).expanduser().read_bytes()
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot read {path}: {error.strerror}") from None
    if not content.strip():
        raise argparse.ArgumentTypeError(f"{path} is empty")
    return content


class Flags(argparse.ArgumentParser):
    """A flag on the command line wins over its variable. A list in a variable has commas, or colons for folders."""

    def __init__(self, prog: str, description: str, **options: Any) -> None:
        epilog = "Each flag has an environment variable: --log-level is DOCRELAY_LOG_LEVEL."
        super().__init__(prog=prog, description=description, epilog=epilog, allow_abbrev=False, **options)
        self.add_argument("--version", action="version", version=f"{prog} {__version__}")
        self._defaults_by_action: dict[argparse.Action, Any] = {}

    def flag(self, name: str, help: str, default: Any = None, **options: Any) -> None:
        shown = f" (default {default})" if default else ""
        self._defaults_by_action[self.add_argument(name, help=help + shown, default=None, **options)] = default

    def switch(self, name: str, help: str) -> None:
        self.flag(name, help, default=False, action="store_true")

    def repeatable(self, name: str, help: str, metavar: str) -> None:
        self.flag(name, help + "; repeatable", default=[], action="append", metavar=metavar)

    def read(self, arguments: Sequence[str] | None = None) -> argparse.Namespace:
        values = self.parse_intermixed_args(arguments)
        for action, default in self._defaults_by_action.items():
            if getattr(values, action.dest) is None:
                text = os.environ.get(variable(action.dest), "")
                setattr(values, action.dest, self._from_variable(action, default, text) if text else default)
        return values

    def _from_variable(self, action: argparse.Action, default: Any, text: str) -> Any:
        try:
            if isinstance(default, bool):
                return SWITCH_VALUES[text.lower()]
            if isinstance(default, list):
                separator = os.pathsep if action.metavar == "DIR" else ","
                return [item.strip() for item in text.split(separator) if item.strip()]
            value = action.type(text) if callable(action.type) else text
            if not action.choices or value in action.choices:
                return value
        except argparse.ArgumentTypeError as error:
            self.error(f"{variable(action.dest)}: {error}")
        except (KeyError, ValueError):
            pass
        self.error(f"{variable(action.dest)}={text!r} is not a valid value for {action.option_strings[0]}")
