"""Admits work by the bytes that it holds.

Only a share that holds nothing ever waits, so no two can wait for each other. One that holds something and needs more,
such as a template after its draft, takes it at once or is refused. Half of the budget is kept for that.
"""

import asyncio
from collections import deque
from typing import Self

from docrelay.errors import Code, DocrelayError
from docrelay_runtime.limits import MB, exceeded, limits

# Not counted, so that small files never queue behind large ones. The limit on calls bounds their sum.
FREE_BYTES = MB
FIRST_FILES_SHARE = 0.5
# Of the deadline. A call that has waited longer has too little time left for a large file.
LONGEST_WAIT_SHARE = 0.5
BUSY = "Docrelay is busy with other large files. Try again in a moment."


class Budget:
    def __init__(self, size: int) -> None:
        self.size = size
        self.held = 0
        self._queue: deque[tuple[int, asyncio.Future[None]]] = deque()

    @classmethod
    def for_files(cls) -> Self:
        """It always has room for a document and a template."""
        return cls(max(limits().budget_mb, 2 * limits().max_file_mb) * MB)

    async def admit(self, size: int) -> None:
        """Waits until the bytes fit, in order of arrival, so that a large file is not passed for ever."""
        turn = asyncio.get_running_loop().create_future()
        self._queue.append((size, turn))
        self._admit_those_that_fit()
        try:
            async with asyncio.timeout(LONGEST_WAIT_SHARE * limits().timeout):
                await turn
        except (TimeoutError, asyncio.CancelledError) as error:
            was_admitted = not turn.cancelled()
            self.release(size if was_admitted else 0)
            if isinstance(error, TimeoutError):
                raise DocrelayError(Code.UNAVAILABLE, BUSY) from None
            raise

    def admit_now(self, size: int) -> None:
        if self.held + size > self.size:
            raise DocrelayError(Code.UNAVAILABLE, BUSY)
        self.held += size

    def release(self, size: int) -> None:
        self.held -= size
        self._admit_those_that_fit()

    def _admit_those_that_fit(self) -> None:
        while self._queue:
            size, turn = self._queue[0]
            if not turn.cancelled():
                if self.held and self.held + size > FIRST_FILES_SHARE * self.size:
                    return
                self.held += size
                turn.set_result(None)
            self._queue.popleft()


class Share:
    """What one piece of work holds of a budget, until its `with` block ends."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.counted = 0
        self._taken = 0
        self._taking = asyncio.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.budget.release(self.counted)

    async def take(self, size: int) -> None:
        """Before the bytes are read."""
        async with self._taking:
            if self.counted or not (more := self._counted_with(size)):
                self.take_now(size)
                return
            await self.budget.admit(more)
            self._taken += size
            self.counted = more

    def take_now(self, size: int) -> None:
        """Never waits: for bytes that have arrived already."""
        counted = self._counted_with(size)
        if counted > self.budget.size:
            raise exceeded(f"This call's files come to {(self._taken + size) / MB:.0f} MB", "budget_mb")
        if counted > self.counted:
            self.budget.admit_now(counted - self.counted)
        self._taken += size
        self.counted = counted

    def _counted_with(self, size: int) -> int:
        return max(0, self._taken + size - FREE_BYTES)
