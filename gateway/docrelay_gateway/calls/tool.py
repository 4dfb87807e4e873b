"""What a tool is: its description, its arguments and the function that runs it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any

from docrelay.errors import DocrelayError, invalid
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.schema import json_schema, shapes, unions
from docrelay_gateway.schema.arguments import checked, read_fields, refuse_unknown
from docrelay_gateway.schema.shapes import Json

# Gemini CLI adds this to every tool, acts on it itself, and still passes it on.
SCHEDULING_ARGUMENT = "wait_for_previous"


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
        schema: Json = kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
        if self.description:
            schema["description"] = self.description
        return schema | dict(self.schema)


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
    def _fields(self) -> dict[str, Any]:
        left_out = {*self.hidden, *(argument.name for argument in self.own)}
        fields = shapes.public_fields(self.request.DESCRIPTOR)
        return {name: item for name, item in fields.items() if name not in left_out}

    @cached_property
    def full_description(self) -> str:
        """With the signatures of its operations, or of any other union that it takes."""
        messages = [item.message_type for item in self._fields.values() if item.message_type]
        signatures = [unions.signatures(message) for message in messages if shapes.union_tag(message)]
        return "\n".join([self.description, *signatures])

    @cached_property
    def input_schema(self) -> Json:
        schema = json_schema.object_schema(self._fields)
        leading = {argument.name: argument.json_schema() for argument in self.own if argument.required}
        trailing = {argument.name: argument.json_schema() for argument in self.own if not argument.required}
        whole: Json = {"type": "object", "properties": leading | schema["properties"] | trailing}
        if required := [*leading, *schema.get("required", [])]:
            whole["required"] = required
        return whole | {"additionalProperties": False}

    def read_arguments(self, given: Mapping[str, Any]) -> tuple[Any, Json]:
        given = {name: value for name, value in given.items() if not self._is_absent(name, value)}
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

    def _is_absent(self, name: str, value: Any) -> bool:
        if name == SCHEDULING_ARGUMENT:
            return True
        schema = self.input_schema["properties"].get(name)
        return value == "null" and schema is not None and schema.get("type") != "string"
