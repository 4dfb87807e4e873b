"""Cuts a run of items into replies that fit a budget of characters, and loses none of them."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from docrelay.errors import invalid

DEFAULT_BUDGET = 9000
MOST_BUDGET = 200_000
# What an item's address and markers add to its text. It also bounds a reply made of empty items.
ITEM_OVERHEAD = 20
UP_TO_LAST_SPACE = re.compile(r".*\s", re.DOTALL)
# Gives the texts of an item that has several, each as a message and one of its fields.
Texts = Callable[[Any], list[tuple[Any, str]]]


def requested_range(request: Any, count: int, unit: str) -> range:
    """The positions, from 1, that `first` and `last` name among `count` items."""
    first = request.first if request.HasField("first") else 1
    last = request.last if request.HasField("last") else max(count, first)
    if first < 1 or last < first:
        raise invalid(f"from must be 1 or more, and to no less than from; got from={first}, to={last}.")
    if first > max(count, 1):
        raise invalid(f"from={first} is past the end: the last {unit} is {count}.", last=count)
    return range(first, min(last, count) + 1)


class Pager:
    """Fills one reply. The request has `max_chars` and `offset`; the response has `truncated` and `next`.

    `offset` counts characters from the start of the range, where each item takes its text's length plus one.
    """

    def __init__(self, request: Any, response: Any) -> None:
        self._budget = request.max_chars if request.HasField("max_chars") else DEFAULT_BUDGET
        if not 1 <= self._budget <= MOST_BUDGET:
            raise invalid(f"max_chars must be from 1 to {MOST_BUDGET}; got {self._budget}.")
        if request.offset < 0:
            raise invalid("offset cannot be negative. Pass the value from the last reply's next.")
        self._response = response
        self._to_skip = request.offset
        self._passed = 0
        self._spent = 0

    @property
    def room(self) -> int:
        return self._budget - self._spent

    def add(
        self, into: Any, item: Any, field: str | Texts | None = "text", *, at: int | None = None, extra: int = 0
    ) -> bool:
        """Copies the item into the repeated field `into` if it fits. False means that the reply is full.

        `field` names the text to cut if the item alone is too large; None never cuts. `extra` is the size of the
        item's other content. `at` is the `first` that would start a range at this item, where the request has one.
        """
        text = "".join(getattr(*place) for place in _places(item, field))
        if self._to_skip > len(text):
            self._to_skip -= len(text) + 1
            self._passed += len(text) + 1
            return True
        start, self._to_skip = self._to_skip, 0
        cost = len(text) - start + extra + ITEM_OVERHEAD
        if self._spent and cost > self.room:
            return self._stop(at, 0)
        end = _cut(text, start, self._budget)
        into.append(item)
        if (start, end) != (0, len(text)):
            _keep_only(into[-1], field, start, end)
        if end < len(text):
            return self._stop(at, end)
        self._spent += cost
        self._passed += len(text) + 1
        return True

    def fill(
        self,
        into: Any,
        items: Iterable[Any],
        field: str | Texts | None = "text",
        *,
        at: Callable[[Any], int] | None = None,
        extra: Callable[[Any], int] | None = None,
    ) -> None:
        for item in items:
            if not self.add(into, item, field, at=at(item) if at else None, extra=extra(item) if extra else 0):
                return
        self.finish()

    def finish(self) -> None:
        """Call when the items have run out."""
        if self._to_skip:
            raise invalid("offset is past the end. Pass the values from the last reply's next, or leave it out.")

    def _stop(self, at: int | None, inside: int) -> bool:
        self._response.truncated = True
        self._response.next.offset = inside if at is not None else self._passed + inside
        if at is not None:
            self._response.next.first = at
        return False


def _places(item: Any, field: str | Texts | None) -> list[tuple[Any, str]]:
    return field(item) if callable(field) else [(item, field)] if field else []


def _keep_only(item: Any, field: str | Texts | None, start: int, end: int) -> None:
    """`start` and `end` count through the item's texts, one after another."""
    item.partial = True
    for message, name in _places(item, field):
        if text := getattr(message, name):
            setattr(message, name, text[max(0, start) : max(0, end)])
            start, end = start - len(text), end - len(text)


def _cut(text: str, start: int, budget: int) -> int:
    end = start + budget
    if end >= len(text):
        return len(text)
    if text[end].isspace():
        return end
    words = UP_TO_LAST_SPACE.match(text, start, end)
    return words.end() if words else end
