"""The checks behind a schema's `format`."""

import re
from string import printable
from urllib.parse import quote

from jsonschema import Draft202012Validator, FormatChecker

EMAIL_ADDRESS = re.compile(r"[^\s@]+@(?:[^\s@.]+\.)+[^\s@.]+")
FORMATS = FormatChecker()
FORMATS.checkers |= (
    Draft202012Validator.FORMAT_CHECKER.checkers
)  # left alone, "time" would be draft 3's, with no offset


@FORMATS.checks("email")
def _is_email(value: object) -> bool:
    """The library's own check asks only for an @."""
    return not isinstance(value, str) or bool(EMAIL_ADDRESS.fullmatch(value))


def _is_valid_as(uri_format: str, value: object) -> bool:
    """An IRI is a URI once its other letters are percent-encoded (RFC 3987, 3.1)."""
    return not isinstance(value, str) or FORMATS.conforms(quote(value, printable, errors="replace"), uri_format)


FORMATS.checks("iri")(lambda value: _is_valid_as("uri", value))
FORMATS.checks("iri-reference")(lambda value: _is_valid_as("uri-reference", value))
