"""`docrelay call`: one tool, for a person at a terminal."""

import json
import sys

from docrelay_gateway.calls.dispatch import Dispatcher, Failure
from docrelay_runtime.observability import telemetry


async def call(dispatcher: Dispatcher, name: str, given: dict[str, str], as_json: bool) -> int:
    """Prints the reply, and returns the exit status."""
    with telemetry.span(f"tools/call {name}"):
        outcome = await dispatcher.call(name, given)
    if isinstance(outcome, Failure):
        if as_json:
            print(outcome.text)
        else:
            print("{code}: {message}".format(**outcome.envelope), file=sys.stderr)
        return 1
    print(json.dumps(outcome.data, ensure_ascii=False, indent=2) if as_json else outcome.text, flush=True)
    if outcome.picture and "out_path" not in outcome.data:
        print("A terminal cannot show the picture. Add out_path=page.png to save it.", file=sys.stderr)
    return 0
