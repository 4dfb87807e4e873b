"""The schemas that ship in `builtin/`."""

from functools import cache
from importlib.resources import files

from docrelay.errors import Code, DocrelayError
from docrelay_runtime.warnings import shortened


@cache
def every() -> dict[str, bytes]:
    shipped = sorted(files(__package__).joinpath("builtin").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".json"): file.read_bytes() for file in shipped}


def named(name: str) -> bytes:
    if name not in every():
        message = (
            f"There is no built-in schema {shortened(name)!r}. Give one of {', '.join(every())}; "
            "a JSON Schema with properties; or the path of a .json file."
        )
        raise DocrelayError(Code.INVALID_SCHEMA, message, {"allowed": list(every())})
    return every()[name]
