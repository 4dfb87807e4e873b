"""Keeps a reply or an error to a size that a client can take, and says what that leaves out."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from docrelay.errors import DocrelayError
from docrelay_gateway.schema.shapes import Json
from docrelay_runtime.ranges import as_ranges
from docrelay_runtime.warnings import listed

MOST_WARNINGS_OF_A_CODE = 20
MOST_MESSAGE_CHARS = 2400
MOST_DETAILS_CHARS = 2000
MOST_PLACES_CHARS = 400
# An object with more keys than this is a collection, such as a map of styles, and may lose entries as a list does.
MOST_RECORD_KEYS = 50
# A text is clipped only if it takes more than this share of the reply.
LEAST_TEXT_SHARE = 0.02
NOTE_CHARS = 40


def clipped(text: str, most: int = MOST_MESSAGE_CHARS) -> str:
    """Without its middle, since a message opens with the cause and ends with the next step."""
    if len(text) <= most:
        return text
    half = max(most - NOTE_CHARS, 2) // 2
    return f"{text[:half]}[… {len(text) - 2 * half:,} characters left out …]{text[-half:]}"


def brief_error(error: DocrelayError) -> DocrelayError:
    """An error may repeat an argument, which can be of any length."""
    details, left_out = shortened(error.details, MOST_DETAILS_CHARS)
    if left_out:
        details = details | {"left_out": left_out}
    return DocrelayError(error.code, clipped(error.message), details)


def fewer_warnings(warnings: list[Json]) -> list[Json]:
    """The first of each code, and one more of that code that counts the rest and says where they are."""
    kept = []
    counts: Counter[str] = Counter()
    rest = defaultdict(list)
    for warning in warnings:
        counts[warning["code"]] += 1
        if counts[warning["code"]] <= MOST_WARNINGS_OF_A_CODE:
            kept.append(warning | {"message": clipped(warning["message"])})
        else:
            rest[warning["code"]].append(warning)
    return kept + [{"code": code, "message": _summary(more)} for code, more in rest.items()]


def _summary(warnings: list[Json]) -> str:
    message = f"Not shown: {len(warnings):,} more of this kind"
    for key, unit in (("index", "paragraphs"), ("page", "pages")):
        if places := sorted({warning[key] for warning in warnings if key in warning}):
            message += f", at {unit} {clipped(as_ranges(places), MOST_PLACES_CHARS)}"
    return message + "."


def shortened(data: Json, most: int) -> tuple[Json, str]:
    """`data` in about `most` characters, and what was left out, if anything. Numbers, and so counts, all stay."""
    kept = _fitted(data, most, int(most * LEAST_TEXT_SHARE))
    losses: Counter[str] = Counter()
    for what, count in _losses(data, kept, ""):
        losses[what] += count
    return kept, listed(f"{count:,} {what}" for what, count in losses.items())


def _size(value: Any) -> int:
    """With what is not ASCII escaped, as some clients store it."""
    return len(json.dumps(value, separators=(",", ":")))


def _fitted(value: Any, room: int, least_text: int) -> Any:
    if not isinstance(value, str | list | dict) or _size(value) <= room:
        return value
    if isinstance(value, str):
        return clipped(value, max(room * len(value) // _size(value), least_text))
    if isinstance(value, list):
        return _first_items(value, room, least_text)
    if len(value) > MOST_RECORD_KEYS:
        return dict(_first_entries(value, room))
    shares = {}
    for done, key in enumerate(sorted(value, key=lambda key: _size(value[key]))):  # what one leaves, the larger share
        room -= _size(key) + len(":,")
        shares[key] = _fitted(value[key], room // (len(value) - done), least_text)
        room -= _size(shares[key])
    return {key: shares[key] for key in value}


def _first_items(items: list[Any], room: int, least_text: int) -> list[Any]:
    """As many as fit without their inner lists. The room that is left gives the first of them their details back."""
    kept = []
    for item in items:
        bare = _fitted(item, 0, least_text)
        if _size(bare) >= room:
            break
        room -= _size(bare) + 1
        kept.append(bare)
    for position, item in enumerate(islice(items, len(kept))):
        room += _size(kept[position])
        kept[position] = _fitted(item, room, least_text)
        room -= _size(kept[position])
    return kept


def _first_entries(entries: Json, room: int) -> Iterator[tuple[str, Any]]:
    for entry in entries.items():
        room -= _size(entry)
        if room < 0:
            return
        yield entry


def _losses(whole: Any, kept: Any, path: str) -> Iterator[tuple[str, int]]:
    if kept is whole:
        return
    if isinstance(whole, str):
        yield f"texts' middles in {path}", 1
        return
    if len(kept) < len(whole):
        yield f"items of {path}", len(whole) - len(kept)
    if isinstance(whole, list):
        for item, kept_item in zip(whole, kept, strict=False):
            yield from _losses(item, kept_item, f"{path}[]")
    else:
        for key in kept:
            yield from _losses(whole[key], kept[key], f"{path}.{key}".lstrip("."))
