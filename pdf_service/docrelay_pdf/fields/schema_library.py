"""The jsonschema library, loaded quickly, with the checks behind a schema's `format`."""

import re
import sys
from string import printable
from urllib.parse import quote

# jsonschema imports this optional package if it can, and building its IRI grammar takes seconds.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

from jsonschema import Draft202012Validator, FormatChecker, validators  # noqa: E402
from jsonschema.exceptions import ValidationError, best_match  # noqa: E402

__all__ = ["FORMATS", "Draft202012Validator", "FormatChecker", "ValidationError", "best_match", "validators"]

EMAIL_ADDRESS = re.compile(r"[^\s@]+@(?:[^\s@.]+\.)+[^\s@.]+")
FORMATS = FormatChecker()


@FORMATS.checks("email")
def _is_email(value: object) -> bool:
    """The library's own check asks only for an @."""
    return not isinstance(value, str) or bool(EMAIL_ADDRESS.fullmatch(value))


def _is_valid_as(uri_format: str, value: object) -> bool:
    """An IRI is a URI once its other letters are percent-encoded (RFC 3987, 3.1)."""
    return not isinstance(value, str) or FORMATS.conforms(quote(value, printable, errors="replace"), uri_format)


FORMATS.checks("iri")(lambda value: _is_valid_as("uri", value))
FORMATS.checks("iri-reference")(lambda value: _is_valid_as("uri-reference", value))
