"""What a tool is, and what it works with."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import Any

from docrelay.errors import Code, DocrelayError, invalid
from docrelay_gateway import reading, shapes
from docrelay_gateway.arguments import checked, read_fields, refuse_unknown
from docrelay_gateway.backend import Backend, ReportProgress
from docrelay_gateway.fence import Fence
from docrelay_gateway.reading import Snapshot
from docrelay_gateway.shapes import Json
from docrelay_gateway.writing import Backup

# Request fields that the gateway fills in itself.
GATEWAY_FIELDS = ("document", "output")


@dataclass(frozen=True)
class Environment:
    fence: Fence
    docx: Backend
    pdf: Backend
    author: str
    keeps_backups: bool


@dataclass
class Call:
    """One call of a tool: `request` is its protobuf request, and `own` the arguments that stay in the gateway."""

    tool: str
    request: Any
    own: Json
    environment: Environment
    progress: ReportProgress

    @property
    def fence(self) -> Fence:
        return self.environment.fence

    async def read(self, argument: str = "path") -> Snapshot:
        """The file that one of the tool's own arguments names."""
        return await self.read_path(self.own[argument])

    async def read_path(self, given: str, start: Path | None = None) -> Snapshot:
        def load() -> Snapshot:
            snapshot = reading.read(self.fence, self.fence.resolve(given, start))
            _ = snapshot.sha256  # hashed here, off the event loop
            return snapshot

        return await asyncio.to_thread(load)

    def target(self, argument: str, suffixes: tuple[str, ...]) -> Path:
        """The path to write that an argument names. Both its name and where it leads need one of the suffixes."""
        given = self.own[argument]
        path = self.fence.resolve(given)
        if path in self.fence.roots or not all(name.lower().endswith(suffixes) for name in (given, path.name)):
            message = f"{self.tool} writes only {' '.join(suffixes)} files, which {given} is not. Give another path."
            raise DocrelayError(Code.INVALID_PATH, message)
        return path

    def backup(self, wanted: Backup) -> Backup:
        return wanted if self.environment.keeps_backups else Backup.NONE


@dataclass
class Reply:
    data: Json
    text: str
    png: bytes | None = None

    @classmethod
    def readable(cls, data: Json, lines: list[str], png: bytes | None = None) -> "Reply":
        """Ends the text with the warnings, and with how to go on."""
        closing = [f"Warning {warning['code']}: {warning['message']}" for warning in data.get("warnings", [])]
        if data.get("truncated"):
            closing.append(f"More follows. Call again, adding {json.dumps(data['next'])}")
        return cls(data, "\n".join(lines + closing), png)

    @classmethod
    def json(cls, data: Json) -> "Reply":
        return cls(data, json.dumps(data, ensure_ascii=False, separators=(",", ":")))


class Effect(Enum):
    """What a tool does to files, as (read-only, destructive, idempotent)."""

    READS = (True, False, True)
    CREATES = (False, False, True)
    REPLACES = (False, True, True)
    EDITS = (False, True, False)


@dataclass(frozen=True)
class Argument:
    """An argument that the gateway reads itself. `schema` adds to its JSON Schema; only the types are enforced."""

    name: str
    description: str = ""
    types: tuple[str, ...] = ("string",)
    required: bool = False
    schema: Mapping[str, Any] = field(default_factory=dict)

    def json_schema(self) -> Json:
        kinds: list[Json] = [{"type": kind} for kind in self.types]
        described = {"description": self.description} if self.description else {}
        return (kinds[0] if len(kinds) == 1 else {"anyOf": kinds}) | described | dict(self.schema)


PATH = Argument("path", required=True)


@dataclass(frozen=True)
class Tool:
    """Its arguments are `own`, then the request's fields, less those that are `hidden` or that `own` also names."""

    name: str
    title: str
    description: str
    effect: Effect
    request: type[Any]
    run: Callable[[Call], Awaitable[Reply]]
    own: tuple[Argument, ...] = (PATH,)
    hidden: tuple[str, ...] = ()
    error_fields: Callable[[DocrelayError], Json] = lambda _: {}

    @cached_property
    def _fields(self) -> list[Any]:
        left_out = {*GATEWAY_FIELDS, *self.hidden, *(argument.name for argument in self.own)}
        return [item for item in self.request.DESCRIPTOR.fields if item.name not in left_out]

    @cached_property
    def input_schema(self) -> Json:
        schema = shapes.object_schema(self._fields)
        leading = {argument.name: argument.json_schema() for argument in self.own if argument.required}
        trailing = {argument.name: argument.json_schema() for argument in self.own if not argument.required}
        required = [*leading, *schema.get("required", [])]
        return {
            "type": "object",
            "properties": leading | schema["properties"] | trailing,
            **({"required": required} if required else {}),
            "additionalProperties": False,
        }

    def read_arguments(self, given: Mapping[str, Any]) -> tuple[Any, Json]:
        refuse_unknown(given, self.input_schema["properties"])
        own = {}
        for argument in self.own:
            if given.get(argument.name) is not None:
                own[argument.name] = checked(given[argument.name], argument.name, *argument.types)
            elif argument.required:
                raise invalid(f"{argument.name} is required.", argument=argument.name)
        request = self.request()
        read_fields(given, request, self._fields)
        return request, own
