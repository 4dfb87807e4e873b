"""How far a service's running calls have come. A handler calls `report`, and its caller asks ProgressService."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from docrelay.v1.document_pb2 import Progress

_current_call: ContextVar[str | None] = ContextVar("call", default=None)
_running: dict[str, Progress | None] = {}


@contextmanager
def watched(call: str | None) -> Iterator[None]:
    """Around a handler. `call` is the name that its caller gave it, if any."""
    if call is None:
        yield
        return
    _current_call.set(call)
    _running[call] = None
    try:
        yield
    finally:
        _running.pop(call, None)


def report(done: int, total: int) -> None:
    call = _current_call.get()
    if call is not None and call in _running:
        _running[call] = Progress(done=done, total=total)


def of(call: str) -> Progress | None:
    return _running.get(call)
