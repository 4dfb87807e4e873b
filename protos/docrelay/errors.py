"""The one exception that Docrelay raises, and its codes."""

from enum import StrEnum
from typing import Any


class Code(StrEnum):
    INVALID_ARGUMENT = "INVALID_ARGUMENT"
    INVALID_PATH = "INVALID_PATH"
    INVALID_SCHEMA = "INVALID_SCHEMA"
    FILE_NOT_FOUND = "FILE_NOT_FOUND"
    FILE_NOT_READABLE = "FILE_NOT_READABLE"
    FILE_EXISTS = "FILE_EXISTS"
    PATH_OUTSIDE_ROOTS = "PATH_OUTSIDE_ROOTS"
    FILE_NOT_WRITABLE = "FILE_NOT_WRITABLE"
    PARSE_ERROR = "PARSE_ERROR"
    PASSWORD_REQUIRED = "PASSWORD_REQUIRED"
    SCANNED_PDF = "SCANNED_PDF"
    BLANK_PAGE = "BLANK_PAGE"
    NO_MATCH = "NO_MATCH"
    STYLE_NOT_FOUND = "STYLE_NOT_FOUND"
    UNSUPPORTED_EDIT = "UNSUPPORTED_EDIT"
    REFORMAT_ERROR = "REFORMAT_ERROR"
    CONFLICT = "CONFLICT"
    LIMIT_EXCEEDED = "LIMIT_EXCEEDED"
    TIMEOUT = "TIMEOUT"
    UNAVAILABLE = "UNAVAILABLE"
    INTERNAL_ERROR = "INTERNAL_ERROR"
    NOT_CACHED = "NOT_CACHED"  # gRPC only: a hash was sent for a file that this replica does not hold


class DocrelayError(Exception):
    """A failure that is safe to show: the message names the cause and the next step; details are JSON values."""

    def __init__(self, code: Code, message: str, details: dict[str, Any] | None = None) -> None:
        super().__init__(code, message, details)
        self.code = code
        self.message = message
        self.details = details or {}

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


def invalid(message: str, **details: Any) -> DocrelayError:
    return DocrelayError(Code.INVALID_ARGUMENT, message, details)
