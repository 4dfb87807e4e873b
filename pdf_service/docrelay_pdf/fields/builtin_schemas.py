"""The schemas that ship in `schemas/`."""

from functools import cache
from importlib.resources import files

from docrelay.errors import Code, DocrelayError


@cache
def every() -> dict[str, bytes]:
    shipped = sorted(files(__package__).joinpath("schemas").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".json"): file.read_bytes() for file in shipped}


def named(name: str) -> bytes:
    if name not in every():
        message = (
            f"There is no built-in schema {name[:80]!r}. Give one of {', '.join(every())}; "
            "a JSON Schema with properties; or the path of a .json file."
        )
        raise DocrelayError(Code.INVALID_SCHEMA, message, {"allowed": list(every())})
    return every()[name]
