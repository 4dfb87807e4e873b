"""The one way to tell a caller what was skipped, guessed, removed or left unread."""

from collections.abc import Iterable, Iterator

from docrelay.v1.document_pb2 import Warning
from docrelay_runtime.warning_codes import WarningCode

MOST_LISTED = 12
MOST_QUOTED_CHARS = 60


def warning(code: WarningCode, message: str, *, index: int | None = None, page: int | None = None) -> Warning:
    """`index` is the paragraph concerned, and `page` the page."""
    return Warning(code=code, message=message, index=index, page=page)


class Warnings:
    """Gathers the warnings of a job that has many steps, in order and each once."""

    def __init__(self) -> None:
        self._seen: dict[tuple[str, str, int, int], Warning] = {}

    def add(self, code: WarningCode, message: str, *, index: int | None = None, page: int | None = None) -> None:
        self.extend([warning(code, message, index=index, page=page)])

    def extend(self, warnings: Iterable[Warning]) -> None:
        for item in warnings:
            self._seen.setdefault((item.code, item.message, item.index, item.page), item)

    def __iter__(self) -> Iterator[Warning]:
        return iter(self._seen.values())

    def __len__(self) -> int:
        return len(self._seen)


def listed(things: Iterable[object], most: int = MOST_LISTED, separator: str = ", ") -> str:
    """Names the first few for a message, and counts the rest: "a, b and 3 more"."""
    names = [str(thing) for thing in things]
    shown = separator.join(names[:most])
    if len(names) > most:
        return f"{shown} and {len(names) - most} more"
    return shown


def shortened(text: str, most: int = MOST_QUOTED_CHARS) -> str:
    """A document's text for a message. It shows where it was cut, since the start of an address is another address."""
    return text if len(text) <= most else text[:most] + "…"
