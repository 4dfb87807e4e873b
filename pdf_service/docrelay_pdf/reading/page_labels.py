"""The numbers printed on pages, as the file declares them."""

import re

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.engines.document import page_count, page_label
from docrelay_runtime.cache import Source

COUNTER = re.compile(r"(.*?)(\d{1,9}|[ivxlcdm]+|[IVXLCDM]+|[a-zA-Z]|)", re.DOTALL)
ROMAN = dict(zip("ivxlcdm", (1, 5, 10, 50, 100, 500, 1000), strict=True))


def label_ranges(source: Source) -> list[pb.LabelRange]:
    """Nothing, where every label is the page's own number."""
    ranges: list[pb.LabelRange] = []
    for number in range(1, page_count(source) + 1):
        if not (label := page_label(source, number)):
            continue
        if ranges and ranges[-1].last_page == number - 1 and _follows(ranges[-1].last_label, label):
            ranges[-1].last_page, ranges[-1].last_label = number, label
        else:
            ranges.append(pb.LabelRange(page=number, last_page=number, label=label, last_label=label))
    return [] if all(run.label == str(run.page) for run in ranges) else ranges


def _follows(earlier: str, label: str) -> bool:
    return bool({(prefix, value + 1) for prefix, value in _readings(earlier)} & _readings(label))


def _readings(label: str) -> set[tuple[str, int]]:
    """A prefix and a count: "c" may be a letter or a hundred."""
    match = COUNTER.fullmatch(label)
    prefix, counter = (match[1], match[2].lower()) if match else (label, "")
    if counter.isdecimal():
        return {(prefix, int(counter))}
    readings = {(prefix + "a", ord(counter))} if len(counter) == 1 else set()
    if counter and set(counter) <= set(ROMAN):
        values = [ROMAN[letter] for letter in counter]
        signed = (-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
        readings.add((prefix + "i", sum(signed)))
    return readings
