"""The pictures that Markdown names. The service has no files, so it asks its caller for them."""

import base64
import binascii
import re
from collections.abc import Iterable, Mapping
from itertools import accumulate, takewhile
from urllib.parse import unquote, unquote_to_bytes

from docrelay.errors import Code, DocrelayError
from docrelay.status import MOST_DETAILS_BYTES
from docrelay_docx.building.drawings import pictures
from docrelay_docx.markdown.parsing import Node, line_of, refusal
from docrelay_docx.wordml.measures import measure

# Leaves room for the other details of the error.
MOST_NAME_BYTES = MOST_DETAILS_BYTES - 200
BYTES_AROUND_A_NAME = 8
WEB_ADDRESS = re.compile(r"(?!file:)([a-z][a-z0-9+.-]+:)?//", re.IGNORECASE)
SHARE_OR_PIXELS = re.compile(r"(\d{1,6}(?:\.\d+)?)(%|px|)")
TWIPS_PER_PIXEL = 15
DATA_ADDRESS = re.compile(r"data:[^,]*;base64,(.*)", re.IGNORECASE | re.DOTALL)


def path_of(image: Node) -> str:
    """A file:// address stays encoded, as the gateway takes it."""
    source = str(image.attrs["src"])
    return source if source.lower().startswith(("file:", "data:")) else unquote(source)


class Pictures:
    def __init__(self, given: Mapping[str, bytes], images: Iterable[Node]) -> None:
        """Fails, naming the paths that `given` lacks, before any work is done."""
        self._given = given
        self._loaded: dict[str, pictures.Picture] = {}
        paths = (_checked_path(image) for image in images if not DATA_ADDRESS.match(path_of(image)))
        if missing := list(dict.fromkeys(path for path in paths if path not in given)):
            sizes = accumulate(len(path.encode()) + BYTES_AROUND_A_NAME for path in missing)
            named = missing[: len(list(takewhile(lambda size: size <= MOST_NAME_BYTES, sizes)))]
            message = f"The Markdown names pictures that the request's `pictures` lacks, first {missing[0]}."
            raise DocrelayError(Code.FILE_NOT_FOUND, message, {"pictures_needed": named})

    def picture(self, image: Node) -> pictures.Picture:
        if (path := path_of(image)) not in self._loaded:
            if data := DATA_ADDRESS.match(path):
                try:
                    content = base64.b64decode(unquote_to_bytes(data[1]))
                except binascii.Error:
                    raise refusal(image, "the picture's base64 data is cut off or damaged.") from None
                self._loaded[path] = pictures.load(content, f"on Markdown line {line_of(image)}")
            else:
                self._loaded[path] = pictures.load(self._given[path], path)
        return self._loaded[path]


def wanted_width(image: Node, room: int) -> int | None:
    """In twips, as `room` is, which is 100%."""
    if (text := image.meta.get("width")) is None:
        return None
    if found := SHARE_OR_PIXELS.fullmatch(text):
        width = round(float(found[1]) * (room / 100 if found[2] == "%" else TWIPS_PER_PIXEL))
    else:
        width = measure(text) or 0
    if width <= 0:
        raise refusal(image, f"{text!r} is no width for a picture. Write it as 50%, 8cm, 3in or 300px.")
    return width


def path_problem(path: str) -> str | None:
    if WEB_ADDRESS.match(path):
        return f"the picture {path[:200]} is a URL, which is never fetched. Save it under a root, and give its path."
    if not path.strip() or len(path.encode()) + BYTES_AROUND_A_NAME > MOST_NAME_BYTES:
        return "the picture's path is empty or too long."
    return None


def _checked_path(image: Node) -> str:
    path = path_of(image)
    if not (problem := path_problem(path)):
        return path
    raise DocrelayError(Code.INVALID_PATH, f"Markdown line {line_of(image)}: {problem}", {"picture": path[:200]})
