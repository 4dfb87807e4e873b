"""Cuts a run of items into replies, and loses none of them: a `Pager` by their size, a `Batch` by their number."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any

from google.protobuf.message import Message

from docrelay.errors import invalid
from docrelay_runtime.json_size import json_size

DEFAULT_BUDGET = 9000
MOST_BUDGET = 200_000
# What an item's address and markers add to its text. It also bounds a reply made of empty items.
ITEM_OVERHEAD = 20
MOST_BATCH_ITEMS = 200
# A structured reply is at most twice the budget. What its items may not take is for `next` and late warnings.
JSON_PER_BUDGET = 1.9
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
    So it counts items that are never cut, and rows in `take_rows`.
    """

    def __init__(self, request: Any, response: Any) -> None:
        self._budget = request.max_chars if request.HasField("max_chars") else DEFAULT_BUDGET
        if not 1 <= self._budget <= MOST_BUDGET:
            raise invalid(f"max_chars must be from 1 to {MOST_BUDGET}; got {self._budget}.")
        if request.offset < 0:
            raise invalid("offset cannot be negative. Pass the value from the last reply's next.")
        self._response = response
        self._to_skip: int = request.offset
        self._passed = 0
        self._spent = 0
        # The gateway shortens a long list of warnings, so they cannot crowd the items out.
        self._json_room = JSON_PER_BUDGET * self._budget - min(json_size(response), self._budget)

    @property
    def budget(self) -> int:
        return self._budget

    @property
    def room(self) -> int:
        return self._budget - self._spent

    @property
    def to_skip(self) -> int:
        """How much of `offset` is yet to be passed."""
        return self._to_skip

    def most_items(self, least_cost: int) -> int:
        """How many more items a search need find: those that may fit, one that may be too large, and one to stop at."""
        if self._response.truncated:
            return 0
        return max(self.room, 0) // least_cost + 2

    def keep_together(self, sizes: Iterable[int]) -> None:
        """If a whole file's texts fit a small budget, their JSON may take the room that the default budget gives it.

        Programs count on such a file coming in one reply, and no client minds a reply of that size.
        """
        totals = accumulate(size + ITEM_OVERHEAD for size in sizes)
        if self._budget < DEFAULT_BUDGET and all(total <= self._budget for total in totals):
            self._json_room += JSON_PER_BUDGET * (DEFAULT_BUDGET - self._budget)

    def skip(self, count: int) -> None:
        """Passes up to `count` uncut items that lie before `offset`, for a caller that has not made them."""
        skipped = min(count, self._to_skip)
        self._to_skip -= skipped
        self._passed += skipped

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
        start = self._to_skip
        self._to_skip = 0
        cost = len(text) - start + extra + ITEM_OVERHEAD
        size = json_size(item) - start if isinstance(item, Message) else cost
        if self._spent and (cost > self.room or size >= self._json_room):
            return self._stop(at, 0)
        end = _cut(text, start, self._budget)
        into.append(item)
        if (start, end) != (0, len(text)):
            _keep_only(into[-1], field, start, end)
        if end < len(text):
            return self._stop(at, end)
        self._spent += cost
        self._json_room -= size + 1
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

    def take_rows(self, costs: Sequence[int], *, at: int, above: int, extra: int) -> range:
        """Which of a table's rows to give. Only a reply's first table is cut, and it gives at least one row.

        `costs` has each row's size, and `extra` the rest of the table's. A range from `at` has `above` rows before it.
        """
        start = min(self._to_skip, len(costs))
        self._to_skip -= start
        if start == len(costs):
            return range(0)
        is_first = not self._spent
        self._spent += extra
        end = start
        for cost in costs[start:]:
            self._spent += cost
            if self.room < 0:
                end = max(end, start + 1) if is_first else start
                break
            end += 1
        if end < len(costs):
            self._stop(at, above + end)
        return range(start, end)

    def stop_before(self, at: int) -> None:
        """Ends the reply although it has room, because time is short. The next one starts its range at `at`."""
        self._stop(at, 0)

    def finish(self) -> None:
        """Call when the items have run out."""
        if self._to_skip:
            raise invalid("offset is past the end. Pass the values from the last reply's next, or leave it out.")

    def _stop(self, at: int | None, inside: int) -> bool:
        self._response.truncated = True
        if at is None:
            self._response.next.offset = self._passed + inside
        else:
            self._response.next.first = at
            self._response.next.offset = inside
        return False


class Batch:
    """For a request with `offset` and `limit`, whose response repeats them beside `total` and `has_more`."""

    def __init__(self, request: Any, default_limit: int) -> None:
        self._limit = request.limit if request.HasField("limit") else default_limit
        if not 1 <= self._limit <= MOST_BATCH_ITEMS:
            raise invalid(f"limit must be from 1 to {MOST_BATCH_ITEMS}; got {self._limit}.", argument="limit")
        if request.offset < 0:
            raise invalid(f"offset must be 0 or more; got {request.offset}.", argument="offset")
        self.positions = slice(request.offset, request.offset + self._limit)

    def describe(self, response: Any, total: int) -> None:
        response.total = total
        response.offset = self.positions.start
        response.limit = self._limit
        response.has_more = self.positions.stop < total


def _places(item: Any, field: str | Texts | None) -> list[tuple[Any, str]]:
    if field is None:
        return []
    return field(item) if callable(field) else [(item, field)]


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
