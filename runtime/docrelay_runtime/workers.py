"""Runs document code in child processes that can be killed, behind a bounded queue."""

import asyncio
import logging
import os
import pickle
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar

from docrelay.errors import Code, DocrelayError
from docrelay_runtime.cache import Source
from docrelay_runtime.observability import metrics, telemetry
from docrelay_runtime.worker_process import ALREADY_HELD, REPLY_HEADER, REQUEST_HEADER

P = ParamSpec("P")
T = TypeVar("T")
# Native libraries leak and fragment; a fresh process now and then keeps memory level.
JOBS_PER_WORKER = 1000
# An idle worker still holds its last document, and a laptop has better uses for the memory.
IDLE_SECONDS = 300
log = logging.getLogger(__name__)


class _Worker:
    def __init__(self) -> None:
        self._socket, theirs = socket.socketpair()
        self._socket.setblocking(False)
        with theirs:
            self._process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-c",
                    "from docrelay_runtime.worker_process import main; main()",
                    str(theirs.fileno()),
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self.holds: str | None = None
        self.jobs = 0

    async def run(self, job: bytes, source: Source | None) -> Any:
        send = asyncio.get_running_loop().sock_sendall
        self.jobs += 1
        if source and source.sha256 != self.holds:
            await send(self._socket, REQUEST_HEADER.pack(len(job), len(source.content)) + job)
            await send(self._socket, source.content)
            self.holds = source.sha256
        else:
            await send(self._socket, REQUEST_HEADER.pack(len(job), ALREADY_HELD) + job)
        (size,) = REPLY_HEADER.unpack(await self._receive(REPLY_HEADER.size))
        return pickle.loads(await self._receive(size))

    async def _receive(self, size: int) -> bytearray:
        buffer = bytearray(size)
        rest = memoryview(buffer)
        while rest:
            count = await asyncio.get_running_loop().sock_recv_into(self._socket, rest)
            if not count:
                raise ConnectionResetError
            rest = rest[count:]
        return buffer

    def kill(self) -> int:
        """Ends the worker and whatever it started, and returns its exit status."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._socket.close()
        self._process.communicate()
        return self._process.returncode


class Workers:
    """Starts workers on demand. Cancelling a job kills its worker; a crash costs that job only."""

    def __init__(self, size: int, max_queue: int) -> None:
        self.size = size
        self.waiting = 0
        self._max_queue = max_queue
        self._turns = asyncio.Semaphore(size)
        self._idle: list[_Worker] = []
        self._retirement: asyncio.TimerHandle | None = None

    async def run(self, function: Callable[P, T], /, *arguments: P.args, **keywords: P.kwargs) -> T:
        """Calls a module-level function, with positional arguments only, in a worker.

        If the first argument is a Source, its bytes travel only to a worker that does not hold them yet.
        """
        if keywords:
            raise TypeError("jobs take positional arguments only")
        source = arguments[0] if arguments and isinstance(arguments[0], Source) else None
        job = pickle.dumps((function, source and source.key, arguments[1:] if source else arguments))
        await self._take_turn()
        try:
            with telemetry.span(f"worker {function.__name__}"):
                outcome = await self._run_twice_at_most(job, source)
        finally:
            self._turns.release()
            if self._retirement:
                self._retirement.cancel()
            self._retirement = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.close)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome  # type: ignore[no-any-return]

    async def _take_turn(self) -> None:
        if self._turns.locked() and self.waiting >= self._max_queue:
            raise DocrelayError(Code.UNAVAILABLE, "The service is busy: its queue is full. Try again in a moment.")
        self.waiting += 1
        metrics.add("docrelay.queue.depth", 1)
        try:
            await self._turns.acquire()
        finally:
            self.waiting -= 1
            metrics.add("docrelay.queue.depth", -1)

    async def _run_twice_at_most(self, job: bytes, source: Source | None) -> Any:
        """A worker may die for reasons of its own, so only the death of a fresh one is blamed on the file."""
        for fresh in (False, True):
            worker = _Worker() if fresh or not self._idle else self._best_idle(source)
            try:
                outcome = await worker.run(job, source)
            except OSError:
                log.warning("worker died", extra={"status": worker.kill()})
                continue
            except BaseException:
                worker.kill()
                raise
            self._idle.append(worker)
            if worker.jobs >= JOBS_PER_WORKER or len(self._idle) > self.size:
                self._idle.pop().kill()
            return outcome
        raise DocrelayError(
            Code.PARSE_ERROR,
            "The parser crashed on this file, twice: it is damaged, or needs more than --worker-memory-mb. "
            "Try another copy, or fewer pages.",
        )

    def _best_idle(self, source: Source | None) -> _Worker:
        worker = next((idle for idle in self._idle if source and idle.holds == source.sha256), self._idle[-1])
        self._idle.remove(worker)
        return worker

    def close(self) -> None:
        """Ends the idle workers. A later job starts new ones."""
        while self._idle:
            self._idle.pop().kill()
