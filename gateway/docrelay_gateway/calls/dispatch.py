"""Runs a tool by name, whoever asks: an MCP client or the terminal."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from docrelay.errors import Code, DocrelayError
from docrelay_gateway.calls.bounds import brief_error
from docrelay_gateway.calls.call import Call, Environment
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import Tool
from docrelay_gateway.schema.arguments import not_one_of
from docrelay_runtime.calls import guarded_call
from docrelay_runtime.limits import limits
from docrelay_runtime.memory.budget import Budget, Share

Notify = Callable[[float, float | None, str], Awaitable[None]]
HEARTBEAT_SECONDS = 1


@dataclass
class Failure:
    envelope: dict[str, Any]

    @property
    def text(self) -> str:
        return json.dumps(self.envelope, ensure_ascii=False).encode(errors="backslashreplace").decode()


class _Progress:
    """Passes a service's progress on, and shows life while there is none. MCP wants every value above the last."""

    SMALLEST_STEP = 0.001

    def __init__(self, notify: Notify | None) -> None:
        self._notify = notify
        self._done = 0.0
        self._total: int | None = None

    async def report(self, done: int, total: int) -> None:
        self._total = total
        if self._notify and done > self._done:
            self._done = done
            await self._notify(done, total, f"{done} of {total}")

    async def beat(self) -> None:
        for seconds in count(HEARTBEAT_SECONDS, HEARTBEAT_SECONDS):
            await asyncio.sleep(HEARTBEAT_SECONDS)
            if self._notify and self._done != self._total:
                self._done += self.SMALLEST_STEP
                await self._notify(self._done, self._total, f"Working, {seconds} s so far")


class Dispatcher:
    def __init__(self, tools: Iterable[Tool], environment: Environment) -> None:
        self.tools = {tool.name: tool for tool in tools}
        self.environment = environment
        self.budget = Budget.for_files()
        self.under_way = 0

    async def call(
        self, name: str, given: Mapping[str, Any], notify: Notify | None = None, address: str = ""
    ) -> Reply | Failure:
        tool = self.tools.get(name)
        progress = _Progress(notify)
        heartbeat = asyncio.create_task(progress.beat())
        self.under_way += 1
        try:
            async with guarded_call(tool.name if tool else "unknown"):
                if tool is None:
                    raise not_one_of(f"There is no tool {name} here", name, self.tools)
                if self.under_way > limits().max_calls:
                    raise DocrelayError(Code.UNAVAILABLE, "The gateway is busy. Try again in a moment.")
                request, own = tool.read_arguments(given)
                with Share(self.budget) as share:
                    return await tool.run(Call(name, request, own, self.environment, progress.report, share, address))
        except DocrelayError as whole:
            error = brief_error(whole)
            envelope = {"code": error.code.value, "message": error.message, "details": error.details}
            return Failure(envelope | (tool.error_fields(error) if tool else {}))
        finally:
            self.under_way -= 1
            heartbeat.cancel()
