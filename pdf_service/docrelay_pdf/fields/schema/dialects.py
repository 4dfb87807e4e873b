"""Which draft of JSON Schema a schema is in, and which of its keywords that draft would ignore."""

import json
from difflib import get_close_matches
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, validators
from jsonschema_specifications import REGISTRY  # type: ignore[import-untyped]

from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, shortened

# Ours, and those that only hold definitions or remarks, in any draft and in OpenAPI.
HARMLESS = {"x-labels", "$defs", "definitions", "components", "$comment", "example", "examples", "deprecated"}
# 2020-12 still describes these, but does not act on them.
RETIRED = {"dependencies", "$recursiveRef"}
LIKE_OUR_KEYWORD = 0.85


def dialect_of(node: dict[str, Any], warnings: Warnings) -> Any:
    """Its validator's class. People write a draft's address with either scheme."""
    address = node.get("$schema")
    if not isinstance(address, str):
        return Draft202012Validator
    for scheme in ("http", "https"):
        respelt = {"$schema": f"{scheme}:{address.partition(':')[2]}"}
        if draft := validators.validator_for(respelt, default=None):  # type: ignore[arg-type]
            return draft
    warnings.add(WarningCode.DIALECT_UNKNOWN, f"The $schema {_quoted(address)} is unknown, and is read as 2020-12.")
    return Draft202012Validator


def note_ignored_keywords(node: dict[str, Any], draft: Any, warnings: Warnings) -> None:
    known = _keywords(draft)
    for keyword in node:
        is_an_extension = keyword.startswith("x-") and not get_close_matches(keyword, ["x-labels"], 1, LIKE_OUR_KEYWORD)
        if keyword not in known and not is_an_extension:
            advice = "".join(f' Did you mean "{near}"?' for near in get_close_matches(keyword, known, 1))
            message = f"The schema's dialect has no keyword {_quoted(keyword)}, so it is ignored.{advice}"
            warnings.add(WarningCode.KEYWORD_IGNORED, message)


@cache
def _keywords(draft: Any) -> frozenset[str]:
    """Those that its meta-schema describes, in itself or in its vocabularies."""
    meta = draft.META_SCHEMA
    resolver = REGISTRY.resolver(draft.ID_OF(meta))
    parts = [meta, *(resolver.lookup(part["$ref"]).contents for part in meta.get("allOf", []))]
    described = {keyword for part in parts for keyword in part["properties"]}
    return frozenset((described - RETIRED) | set(draft.VALIDATORS) | HARMLESS)


def _quoted(text: str) -> str:
    return json.dumps(shortened(text), ensure_ascii=False)
