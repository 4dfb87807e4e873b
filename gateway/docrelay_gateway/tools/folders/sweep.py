"""Works on many files side by side, and gives the outcomes in order, for as long as the call has time."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from itertools import islice
from typing import Generic, Self, TypeVar

from docrelay.errors import Code, DocrelayError
from docrelay_gateway.services.backend import ReportProgress
from docrelay_runtime.limits import limits

T = TypeVar("T")
# Shares of the deadline. No file is begun after the first, and none is waited for after the second.
LAST_BEGINNING = 0.5
LAST_OUTCOME = 0.85
# A file that has held the sweep up for this share is given up. Any other is the first of the next call.
FAIR_CHANCE = 0.6
# While one file is slow, the work runs this many times --files-at-once ahead of it.
ROUNDS_AHEAD = 8
# Cancelling a job costs its worker, so a reply first waits a little for jobs that it no longer needs.
WINDING_DOWN_SECONDS = 1.0
PROGRESS_SECONDS = 0.1
# These would be the same for every file.
FAULTS_OF_THE_CALL = (Code.INVALID_ARGUMENT, Code.INVALID_SCHEMA)
TOO_SLOW = "This file did not finish in time. Try it alone, or raise --timeout."


class Sweep(Generic[T]):
    """Make it when the call begins, and go through `outcomes` inside `async with`. A file's error is its outcome."""

    def __init__(self, job: Callable[[str], Awaitable[T]], progress: ReportProgress) -> None:
        self._job = job
        self._progress = progress
        self._clock = asyncio.get_running_loop().time
        self._began = self._reported = self._clock()
        self._turns = asyncio.Semaphore(limits().files_at_once)
        self._ahead: deque[asyncio.Task[T | DocrelayError]] = deque()
        self._is_over = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, failure: object, *_: object) -> None:
        self._is_over = True
        try:
            if self._ahead and not failure and not self._is_past(LAST_OUTCOME):
                await asyncio.wait(self._ahead, timeout=min(WINDING_DOWN_SECONDS, self._seconds_to(LAST_OUTCOME)))
        finally:
            for task in self._ahead:
                task.cancel()

    async def outcomes(self, paths: Sequence[str]) -> AsyncIterator[tuple[str, T | DocrelayError]]:
        """It may end before the paths do, but gives at least one outcome or fails."""
        unbegun = iter(paths)
        for done, path in enumerate(paths):
            room = ROUNDS_AHEAD * limits().files_at_once - len(self._ahead)
            for each in islice(unbegun, room):
                self._ahead.append(asyncio.create_task(self._run(each, is_first=each is paths[0])))
            outcome = await self._next_outcome(path, is_first=not done)
            if outcome is None:
                return
            if isinstance(outcome, DocrelayError) and outcome.code in FAULTS_OF_THE_CALL:
                raise outcome
            await self._report(done + 1, len(paths))
            yield path, outcome

    async def _next_outcome(self, path: str, *, is_first: bool) -> T | DocrelayError | None:
        """None leaves the file to the next call."""
        waiting_since = self._clock()
        await self._wait(self._ahead[0])
        if _is_refused(self._ahead[0]) and not self._is_past(LAST_BEGINNING):
            await self._wait(*self._ahead)  # the crowd may have been our own, so it tries once more alone
            self._ahead[0] = asyncio.create_task(self._run(path, is_first=is_first))
            await self._wait(self._ahead[0])
        if not self._ahead[0].done():
            had_its_chance = is_first or self._clock() - waiting_since > FAIR_CHANCE * limits().timeout
            if not had_its_chance:
                return None
            self._ahead.popleft().cancel()
            return DocrelayError(Code.TIMEOUT, TOO_SLOW)
        task = self._ahead.popleft()
        outcome = task.result()
        if isinstance(outcome, DocrelayError) and _is_refused(task):
            if is_first:
                raise outcome
            return None
        return outcome

    async def _run(self, path: str, *, is_first: bool) -> T | DocrelayError:
        async with self._turns:
            if self._is_over or (self._is_past(LAST_BEGINNING) and not is_first):
                return DocrelayError(Code.UNAVAILABLE, "This file was not begun.")
            try:
                return await self._job(path)
            except DocrelayError as error:
                # A new one, since the traceback would keep the file in memory.
                return DocrelayError(error.code, error.message, error.details)

    async def _wait(self, *tasks: asyncio.Task[T | DocrelayError]) -> None:
        if unfinished := [task for task in tasks if not task.done()]:
            await asyncio.wait(unfinished, timeout=self._seconds_to(LAST_OUTCOME))

    async def _report(self, done: int, total: int) -> None:
        if done == total or self._clock() - self._reported > PROGRESS_SECONDS:
            self._reported = self._clock()
            await self._progress(done, total)

    def _seconds_to(self, share: float) -> float:
        return self._began + share * limits().timeout - self._clock()

    def _is_past(self, share: float) -> bool:
        return self._seconds_to(share) <= 0


def _is_refused(task: asyncio.Task[T | DocrelayError]) -> bool:
    """That says nothing about the file, so it is never the file's outcome."""
    outcome = task.result() if task.done() else None
    return isinstance(outcome, DocrelayError) and outcome.code is Code.UNAVAILABLE


def reason(error: DocrelayError, advice: Mapping[Code, str]) -> str:
    """`advice` replaces a message that would name an argument which only the tools for one file have."""
    return f"{error.code}: {advice.get(error.code, error.message)}"
