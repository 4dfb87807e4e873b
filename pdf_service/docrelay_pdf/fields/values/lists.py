"""Lists as they are printed: "Python, SQL • Excel"."""

import re

# Commas in brackets belong to their item: "AWS (S3, Lambda)".
SEPARATOR = re.compile(r"(?:[,;，、；|•·∙⋅●▪■◦○★☆]|\s[/–-]\s)(?![^()]*\))")
# A comma with no space after it is part of a number.
NUMBER_SEPARATOR = re.compile(r"[,;]\s+|\s*[;|]\s*")
BULLETS = " -–*•·●▪■◦○✓✔>"


def split_list(text: str) -> list[str]:
    items = (item.lstrip(BULLETS).rstrip(" .") for item in SEPARATOR.split(text))
    return [re.sub(r"^(?:and|&) ", "", item) for item in items if item]


def split_numbers(text: str) -> list[str]:
    return [part for part in NUMBER_SEPARATOR.split(text.rstrip(",")) if part]
