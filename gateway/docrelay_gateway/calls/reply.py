"""What a tool gives back."""

import json
import re
from dataclasses import dataclass
from typing import NamedTuple

from docrelay_gateway.calls import bounds
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.schema.shapes import Json
from docrelay_runtime.paging import MOST_BUDGET
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import warning

LARGE_REPLY_CHARS = 48_000  # the lowest limit among the clients that we know
# For a reply that is not paged: the text, which a model reads, and the structured reply, which a program does.
MOST_SHOWN_CHARS = 36_000
MOST_DATA_CHARS = 150_000
MOST_PAGED_CHARS = 5 * MOST_BUDGET // 2  # reached only by one huge item that the pager cannot cut

LINE_BREAKS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
UNSEEN = "\xad\u200b-\u200f\u2060\ufeff"
# How our own lines begin: an index, a row of indices, a page, table or file, a figure, a hit, a warning and so on.
MARKERS = (
    r"\[\d+[],]|\| ?\[\d+[],]|-{2,} *(Page|Table|File)\b|\[Figure at|Page \d+, |Not searched:|Warning [A-Z_]+:"
    r"|More follows\.|\[Watermark:|\[Lines are numbered|Merged cells \(rows"
)
BLANKS = rf"(?:[^\S{LINE_BREAKS}]|[{UNSEEN}])*+"


def escaped(line: str, markers: str = MARKERS) -> str:
    """Puts a backslash wherever a document's text goes on after a line break with what looks like our own marker."""
    return re.sub(rf"(?<=[{LINE_BREAKS}])(?={BLANKS}(?:{markers}))", r"\\", line)


class Picture(NamedTuple):
    content: bytes
    media_type: str


@dataclass
class Reply:
    """Both ways to make one keep it within bounds."""

    data: Json
    text: str
    picture: Picture | None = None
    caution: str | None = None  # for a client that would cut the text, unless the reply warns of that itself

    @classmethod
    def readable(cls, data: Json, lines: list[str], picture: Picture | None = None) -> "Reply":
        """Ends the text with the warnings, and with how to go on.

        Each of `lines` begins with our own words, and any line break in it is the document's.
        """
        data = _with_fewer_warnings(data)
        closing = [f"Warning {warning['code']}: {warning['message']}" for warning in data.get("warnings", [])]
        if data.get("truncated"):
            closing.append(f"More follows. Call again, adding {json.dumps(data['next'], ensure_ascii=False)}")
        if _is_paged(data):
            lines = _first_lines(lines, MOST_PAGED_CHARS)
            if len(_compact(data)) > MOST_PAGED_CHARS:
                data = _shortened(data, MOST_DATA_CHARS)
        else:
            lines = _first_lines(lines, MOST_SHOWN_CHARS)
            data = _shortened(data, MOST_DATA_CHARS)
        text = "\n".join(map(escaped, lines + closing))
        message = _too_long(data, text)
        return cls(data, text, picture, message and f"Warning {WarningCode.LARGE_REPLY}: {message}")

    @classmethod
    def json(cls, data: Json) -> "Reply":
        """A paged reply is never shortened, since blocks are read in order to be written again."""
        data = _with_fewer_warnings(data)
        if not _is_paged(data):
            data = _shortened(data, MOST_SHOWN_CHARS)
        text = _compact(data)
        if message := _too_long(data, text):
            data = _with_warning(data, WarningCode.LARGE_REPLY, message)
            text = _compact(data)
        return cls(data, text)


def _compact(data: Json) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _is_paged(data: Json) -> bool:
    return "truncated" in data or "has_more" in data


def _too_long(data: Json, text: str) -> str | None:
    if len(text) <= LARGE_REPLY_CHARS:
        return None
    budget = "limit" if "has_more" in data else "max_chars"
    advice = f"If part is missing, repeat the call with a lower {budget}." if _is_paged(data) else "It cannot be paged."
    return f"This reply has {len(text):,} characters, and some clients show about {LARGE_REPLY_CHARS:,}. {advice}"


def _with_fewer_warnings(data: Json) -> Json:
    if not data.get("warnings"):
        return data
    return data | {"warnings": bounds.fewer_warnings(data["warnings"])}


def _with_warning(data: Json, code: WarningCode, message: str) -> Json:
    return data | {"warnings": [*data.get("warnings", []), to_json(warning(code, message))]}


def _shortened(data: Json, most_chars: int) -> Json:
    kept, left_out = bounds.shortened({key: data[key] for key in data if key != "warnings"}, most_chars)
    if not left_out:
        return data
    message = f"To keep this reply short, it leaves out {left_out}. The work was done whole, and counts are true."
    return _with_warning(data | kept, WarningCode.REPLY_SHORTENED, message)


def _first_lines(lines: list[str], room: int) -> list[str]:
    if sum(map(len, lines)) + len(lines) <= room:
        return lines
    kept: list[str] = []
    for line in map(bounds.clipped, lines):
        room -= len(line) + 1
        if room < 0:
            left_out = len(lines) - len(kept)
            return [*kept, f"Warning {WarningCode.REPLY_SHORTENED}: This text leaves out its last {left_out:,} lines."]
        kept.append(line)
    return kept
