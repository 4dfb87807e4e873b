"""Mends pdfminer's widths for the standard fonts, which a file may use without stating any."""

from pdfminer.fontmetrics import FONT_METRICS

# It gives these no width, and so misplaces the rest of their line. In a text font, each pair is equally wide.
AS_WIDE_AS = {"€": "0", "\xa0": " ", "\xad": "-"}


def complete() -> None:
    for _, widths in FONT_METRICS.values():
        for missing, other in AS_WIDE_AS.items():
            if other in widths:
                widths.setdefault(missing, widths[other])
