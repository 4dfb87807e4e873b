"""What the batches of docx_edit and pdf_edit have in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from google.protobuf.message import Message

from docrelay.errors import DocrelayError, invalid
from docrelay_runtime.limits import exceeded, limits


def unpacked(operations: Sequence[Any]) -> list[tuple[str, Message]]:
    """Each operation's name and message."""
    if not operations:
        raise invalid("operations is empty. Give at least one.")
    if len(operations) > limits().max_operations:
        raise exceeded(f"The call has {len(operations)} operations", "max_operations")
    edits = []
    for position, item in enumerate(operations):
        name = item.WhichOneof("op")
        if not name:
            raise invalid(f"operations[{position}] names no operation that this service knows.", operation=position)
        edits.append((name, getattr(item, name)))
    return edits


@contextmanager
def blamed(position: int, name: str) -> Iterator[None]:
    """An error inside says which operation it came from."""
    try:
        yield
    except DocrelayError as error:
        message = f"operations[{position}] ({name}): {error.message} Nothing was written."
        raise DocrelayError(error.code, message, error.details | {"operation": position}) from None


def source_name(position: int, path: str) -> str:
    """How messages name one of the files that are being joined."""
    return path or f"sources[{position}]"


@contextmanager
def blamed_on_source(position: int, path: str) -> Iterator[None]:
    """An error inside says which of several files it came from."""
    try:
        yield
    except DocrelayError as error:
        message = f"{source_name(position, path)}: {error.message} Nothing was written."
        raise DocrelayError(error.code, message, error.details | {"source": position}) from None
