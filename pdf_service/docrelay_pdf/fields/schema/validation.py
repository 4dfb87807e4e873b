"""Checks data against a schema, and says in plain words what is wrong with each field."""

import json
from typing import Any

from jsonschema import ValidationError

from docrelay.errors import invalid
from docrelay.v1 import fields_pb2 as pb
from docrelay_pdf.fields.schema.json_schema import load, path_of
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import shortened, warning

WHOLE = "$"
MOST_QUOTED = 120
TYPE_NAMES = {
    "string": "text",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
    "array": "a list",
    "object": "an object",
}
FORMAT_NAMES = {
    "date": "a date written as YYYY-MM-DD",
    "date-time": "a date and time such as 2030-01-31T09:00:00Z",
    "email": "an email address",
}
DEMANDS = {
    "enum": "must be one of {}",
    "const": "must be {}",
    "pattern": "must match the pattern {}",
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "exclusiveMinimum": "must be more than {}",
    "exclusiveMaximum": "must be less than {}",
    "multipleOf": "must be a multiple of {}",
    "minLength": "must have a length of at least {}",
    "maxLength": "must have a length of at most {}",
    "minItems": "must list at least {}",
    "maxItems": "must list at most {}",
    "uniqueItems": "must not repeat an item",
    "anyOf": "must fit one of the schema's alternatives",
    "oneOf": "must fit exactly one of the schema's alternatives",
    "not": "must not fit {}",
}

Steps = tuple[str | int, ...]  # the way to a field


def _printable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _quoted(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return shortened(text, MOST_QUOTED)


def reason(error: ValidationError) -> str:
    keyword: Any = error.validator
    wanted: Any = error.validator_value
    real_branches = [inner for inner in error.context if inner.validator_value != "null"]
    if len(real_branches) == 1 and not real_branches[0].path:
        return reason(real_branches[0])  # "this or null"
    if keyword == "type":
        kinds = [wanted] if isinstance(wanted, str) else wanted
        demand = "must be " + " or ".join(TYPE_NAMES.get(str(kind), str(kind)) for kind in kinds)
    elif keyword == "format":
        demand = f"must be {FORMAT_NAMES.get(wanted, f'a valid {wanted}')}"
    elif keyword in DEMANDS:
        demand = DEMANDS[keyword].format(wanted if keyword == "pattern" else _quoted(wanted))
    else:
        return _printable(error.message[: 3 * MOST_QUOTED])
    return _printable(f"{demand}; got {_quoted(error.instance)}")


def _parse(data_json: str) -> dict[str, Any]:
    try:
        data = json.loads(data_json)
        json.dumps(data, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise invalid(f"data is not JSON: {error}.", argument="data") from None
    if not isinstance(data, dict):
        raise invalid("data must be a JSON object.", argument="data")
    return data


def _unexpected(error: ValidationError) -> list[str]:
    """The library reports all the fields that are not allowed as one error of their parent."""
    parent: Any = error.schema
    members: Any = error.instance
    if error.validator != "additionalProperties" or "patternProperties" in parent:
        return []
    return [name for name in members if name not in parent.get("properties", {})]


def _faults(errors: list[ValidationError]) -> tuple[dict[Steps, list[str]], list[Steps]]:
    """The reasons against each field that is wrong, and the fields that are absent."""
    reasons: dict[Steps, list[str]] = {}
    absent: list[Steps] = []
    for error in errors:
        steps = tuple(error.absolute_path)
        required: Any = error.validator_value
        members: Any = error.instance
        if error.validator == "required" and isinstance(required, list):
            absent += [(*steps, name) for name in required if name not in members]
        elif names := _unexpected(error):
            reasons |= {(*steps, name): ["is not a field that the schema allows"] for name in names}
        else:
            reasons.setdefault(steps, []).append(reason(error))
    return reasons, list(dict.fromkeys(absent))


def validate(data_json: str, schema_json: bytes) -> pb.ValidateFieldsResponse:
    schema = load(schema_json)
    data = _parse(data_json)
    reasons, absent = _faults(schema.errors(data))
    faulty = {steps[0] for steps in [*reasons, *absent] if steps}
    sound = [name for name in data if name not in faulty]
    described = schema.flattened(schema.root)["properties"]
    response = pb.ValidateFieldsResponse(
        valid=not reasons and not absent,
        passed=sorted(name for name in sound if name in described),
        missing=map(path_of, absent),
        properties=map(_printable, described),
    )
    for steps, found in reasons.items():
        response.failed.add(field=_printable(path_of(steps)) or WHOLE, reason=". It also ".join(dict.fromkeys(found)))
    response.summary = (
        f"{'Valid' if response.valid else 'Not valid'}: {len(response.passed)} passed, "
        f"{len(response.failed)} failed, {len(response.missing)} missing."
    )
    if others := [name for name in sound if name not in described]:
        message = _printable(f"The schema does not list {_quoted(others)}.")
        response.warnings.append(warning(WarningCode.NOT_IN_SCHEMA, message))
    response.warnings.extend(schema.warnings)
    for name in sorted(schema.unknown_formats):
        message = f"The format {name!r} is unknown, and not checked."
        response.warnings.append(warning(WarningCode.FORMAT_NOT_CHECKED, message))
    return response
