"""Loads a user's JSON Schema, and refuses one that cannot be used. No reference is ever fetched."""

import json
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, NoReturn

from jsonschema import FormatChecker, validators
from jsonschema.exceptions import ValidationError, best_match
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import specification_with

from docrelay.errors import Code, DocrelayError
from docrelay_pdf.fields.schema.dialects import dialect_of, note_ignored_keywords
from docrelay_pdf.fields.schema.formats import FORMATS
from docrelay_runtime.warnings import Warnings

Json = dict[str, Any]
# Where the tools and reply formats of model APIs keep their schema.
WRAPPERS = ("schema", "input_schema", "inputSchema", "json_schema", "parameters", "function")


def _multiple_of(validator: Any, step: float, value: Any, schema: Json) -> Iterator[ValidationError]:
    """In decimal: as binary floats, 19.99 is no multiple of 0.01."""
    if validator.is_type(value, "number") and Fraction(str(value)) % Fraction(str(step)):
        yield ValidationError(f"{value} is not a multiple of {step}")


def refuse(problem: str, where: str = "") -> NoReturn:
    place = f" at {where}" if where else ""
    message = f"The schema is invalid{place}: {problem}".encode(errors="backslashreplace").decode()
    raise DocrelayError(Code.INVALID_SCHEMA, message, {"where": where} if where else {})


def path_of(steps: Iterable[str | int]) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).removeprefix(".")


class Schema:
    def __init__(self, root: Json) -> None:
        self.root = root
        self.warnings = Warnings()
        self._draft = draft = dialect_of(root, self.warnings)
        self._checker = draft(draft.META_SCHEMA, format_checker=FormatChecker(["regex"]))
        self._check(root, "")
        root.pop("$schema", None)
        self._specification = specification_with(draft.ID_OF(draft.META_SCHEMA))
        resource = self._specification.create_resource(root)
        self._targets: dict[int, Any] = {}
        self.unknown_formats: set[str] = set()
        self._survey(resource, Registry().resolver_with_root(resource))
        for target in self._targets.values():
            self.flattened(target)  # a circle of references shows now, whatever the data
        exact = validators.extend(draft, {"multipleOf": _multiple_of})  # type: ignore[no-untyped-call]
        self._validator = exact(root, registry=Registry(), format_checker=FORMATS)
        if not self.flattened(root).get("properties"):
            refuse('it names no field. Add one, as in {"properties": {"total": {"type": "number"}}}.', "properties")

    def _check(self, node: Any, where: str) -> None:
        if error := best_match(self._checker.iter_errors(node)):
            problem = (error.context[0] if error.context else error).message  # for `type`, the first lists the types
            refuse(f"{problem[:300]}.", f"{where} {path_of(error.absolute_path)}".strip() or "the top")

    def _survey(self, resource: Resource[Any], resolver: Any) -> None:
        """Follows each reference once, and checks our own keywords."""
        node = resource.contents
        if not isinstance(node, dict):
            return
        if "$schema" in node and dialect_of(node, self.warnings) is self._draft:
            del node["$schema"]  # on meeting it, the library would change back to its own multipleOf
        note_ignored_keywords(node, self._draft, self.warnings)
        if "$ref" in node and id(node) not in self._targets:
            try:
                target = resolver.lookup(node["$ref"])
            except (Unresolvable, ValueError, TypeError, AttributeError):
                refuse("it points to nothing in this schema, and none is fetched. Copy it into $defs.", _ref(node))
            is_new = not any(target.contents is known for known in self._targets.values())
            self._targets[id(node)] = target.contents
            if is_new:  # it may lie under a key that the draft does not know, such as "components"
                self._check(target.contents, _ref(node))
                self._survey(self._specification.create_resource(target.contents), target.resolver)
        labels = node.get("x-labels", [])
        if not isinstance(labels, list) or not all(isinstance(label, str) and label.strip() for label in labels):
            refuse(f'give a list of labels, as in ["Policy no"], not {json.dumps(labels)[:80]}.', "x-labels")
        if "format" in node and node["format"] not in FORMATS.checkers:
            self.unknown_formats.add(node["format"])
        for inner in resource.subresources():
            self._survey(inner, resolver.in_subresource(inner))

    def flattened(self, node: Any) -> Json:
        """A subschema with what it refers to and its branches folded in, to learn its type, labels and fields."""
        if not isinstance(node, dict):
            return {}
        branches = [branch for keyword in ("allOf", "anyOf", "oneOf") for branch in node.get(keyword, [])]
        merged: Json = {}
        for part in [node, *map(self.flattened, [self._targets.get(id(node)), *branches])]:
            if part is node or part.get("type") != "null":
                known = merged.get("properties", {})
                added = {name: inner for name, inner in part.get("properties", {}).items() if name not in known}
                merged = part | merged | {"properties": known | added}
        return merged

    def errors(self, value: Any, node: Any = None) -> list[ValidationError]:
        try:
            return list((self._validator if node is None else self._validator.evolve(schema=node)).iter_errors(value))
        except Unresolvable as error:
            refuse("it points to nothing in this schema, and none is fetched.", f"$ref {error.ref}")
        except RecursionError:
            refuse("its references go round in a circle, or the data is nested too deeply.", "$ref")


def _ref(node: Json) -> str:
    return f"$ref {json.dumps(node['$ref'])[:200]}"


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    members: Json = {}
    for name, value in pairs:
        if name in members:
            refuse("it is given twice in one object, so one would be ignored.", json.dumps(name))
        members[name] = value
    return members


def _unwrapped(root: Json) -> Json:
    if root.keys().isdisjoint(("properties", "$ref", "allOf", "anyOf", "oneOf")):
        for key in WRAPPERS:
            if isinstance(root.get(key), dict):
                return _unwrapped(root[key])
    return root


@lru_cache(maxsize=8)
def load(content: bytes) -> Schema:
    if not content.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        refuse("it is empty. list_supported_document_types has schemas to start from.")
    try:
        root = json.loads(
            content,
            object_pairs_hook=_without_repeats,
            parse_constant=lambda name: refuse(f"JSON has no {name}."),
        )
        if not isinstance(root, dict):
            refuse("it must be a JSON object with properties.", "the top")
        json.dumps(root, ensure_ascii=False, allow_nan=False).encode()
        return Schema(_unwrapped(root))
    except json.JSONDecodeError as error:
        refuse(f"it is not JSON ({error.msg}).", f"line {error.lineno}, column {error.colno}")
    except UnicodeError as error:
        refuse("it is not Unicode text. Save it as UTF-8.", f"position {getattr(error, 'start', 0)}")
    except ValueError as error:
        refuse(f"{error}.")
    except RecursionError:
        refuse("its references go round in a circle, or it is nested too deeply.", "$ref")
