"""Looks a field's keys up in the caller's values, and remembers which were used."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

Path = tuple[str | int, ...]
# The item of each list that is being written.
Choices = Mapping[Path, int]


class Found(NamedTuple):
    """If `value` is a list, no item of it is chosen yet, and `rest` is the part of the key that lies within one."""

    path: Path
    value: Any
    rest: str = ""


def spelled(path: Path, positions: bool = True) -> str:
    """As in `items[2].price`."""
    text = ""
    for step in path:
        if isinstance(step, str):
            text += f".{step}"
        elif positions:
            text += f"[{step}]"
    return text.removeprefix(".")


class Values:
    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values
        self._used: set[Path] = set()

    def find(self, keys: Iterable[str], choices: Choices) -> Found | None:
        return next(filter(None, (_descend(self._values, (), key, choices) for key in keys)), None)

    def use(self, path: Path) -> None:
        self._used.update(path[:length] for length in range(1, len(path) + 1))

    def unused(self) -> list[str]:
        return list(dict.fromkeys(spelled(path, positions=False) for path in self._unused(self._values, ())))

    def _unused(self, node: Any, path: Path) -> Iterator[Path]:
        steps: Iterable[tuple[str | int, Any]] = ()
        if isinstance(node, dict | list):
            steps = sorted(node.items()) if isinstance(node, dict) else enumerate(node)
        for step, inner in steps:
            if (*path, step) in self._used:
                yield from self._unused(inner, (*path, step))
            else:
                yield (*path, step)


def _descend(node: Any, path: Path, key: str, choices: Choices) -> Found | None:
    """A dot in a key leads into an object, unless the object has a name with that dot in it."""
    if isinstance(node, list):
        if path in choices:
            return _descend(node[choices[path]], (*path, choices[path]), key, choices)
        digits, _, rest = key.partition(".")
        if not digits.isdecimal():
            return Found(path, node, key)
        position = int(digits)
        return _descend(node[position], (*path, position), rest, choices) if position < len(node) else None
    if not key:
        return Found(path, node)
    if isinstance(node, dict):
        for end in range(len(key), 0, -1):
            is_name = key[end : end + 1] in ("", ".") and key[:end] in node
            if is_name and (found := _descend(node[key[:end]], (*path, key[:end]), key[end + 1 :], choices)):
                return found
    return None
