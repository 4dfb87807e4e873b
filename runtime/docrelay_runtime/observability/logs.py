"""JSON logs on standard error. They never hold a document's text or a password."""

import json
import logging
import sys
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

from docrelay_runtime.flags import Flags
from docrelay_runtime.observability import telemetry

# Who the current call is from, where a token says so.
caller: ContextVar[str | None] = ContextVar("caller", default=None)
STANDARD_ATTRIBUTES = {*vars(logging.makeLogRecord({})), "message", "color_message"}


def trace_without_values(error: BaseException) -> str:
    """Where an exception came from, without its message, which may quote the document."""
    return "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__


class _JsonLines(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "logger": record.name,
            "message": record.getMessage(),
            **telemetry.current_ids(),
            **({"caller": who} if (who := caller.get()) else {}),
            **{name: value for name, value in vars(record).items() if name not in STANDARD_ATTRIBUTES},
        }
        if record.exc_info and record.exc_info[1]:
            line["stack"] = trace_without_values(record.exc_info[1])
        return json.dumps(line, default=str)


def add_flags(flags: Flags) -> None:
    flags.flag("--log-level", "least level to log", default="info", choices=["debug", "info", "warning", "error"])


def start(service: str, level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_JsonLines(service))
    # Libraries stay at warning: their debug lines quote whole requests.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    for package in ("docrelay_runtime", "docrelay_gateway", "docrelay_docx", "docrelay_pdf"):
        logging.getLogger(package).setLevel(level.upper())
