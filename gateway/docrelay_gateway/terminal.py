"""`docrelay call`: one tool, for a person at a terminal."""

import json
import sys
from typing import Any

from docrelay_gateway.dispatch import Dispatcher, Failure
from docrelay_gateway.shapes import Json
from docrelay_runtime import telemetry


async def call(dispatcher: Dispatcher, name: str, given: dict[str, str], as_json: bool) -> int:
    """Prints the reply, and returns the exit status."""
    tool = dispatcher.tools.get(name)
    schemas = tool.input_schema["properties"] if tool else {}
    arguments = {key: _value(text, schemas.get(key, {})) for key, text in given.items()}
    with telemetry.span(f"tools/call {name}"):
        outcome = await dispatcher.call(name, arguments)
    if isinstance(outcome, Failure):
        if as_json:
            print(outcome.text)
        else:
            print("{code}: {message}".format(**outcome.envelope), file=sys.stderr)
        return 1
    print(json.dumps(outcome.data, ensure_ascii=False, indent=2) if as_json else outcome.text, flush=True)
    if outcome.png and "out_path" not in outcome.data:
        print("A terminal cannot show the picture. Add out_path=page.png to save it.", file=sys.stderr)
    return 0


def _value(text: str, schema: Json) -> Any:
    if schema.get("type") == "string":
        return text
    try:
        return json.loads(text)
    except ValueError:
        return text  # the tool's own check then names the type that it wants
