"""The YAML between two lines of dashes at the start of Markdown."""

import json
import re

import yaml

from docrelay.errors import DocrelayError, invalid
from docrelay_docx.building.runs import writable

# It must start with a key, since dashes are also a rule or a heading's underline.
FRONT_MATTER = re.compile(r"---[ \t]*\n([a-z][\w-]*:.*\n(?:(?:[\w-]+:|[ \t-]).*\n|\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)")
ONE_LINE_ENTRY = re.compile(r"^([\w-]+):[ \t]*(\S.*)$(?!\n+[ \t]+\S)", re.MULTILINE)
QUOTED_OR_LIST = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|\[[^][]*\]""")
FIRST_LINE = 2


def split(markdown: str) -> tuple[dict[str, str], str]:
    """Each key with its value as one line of text, and the rest of the Markdown, whose lines keep their numbers."""
    if not (found := FRONT_MATTER.match(markdown)):
        return {}, markdown
    entries = _load(ONE_LINE_ENTRY.sub(_quoted, found[1]))
    texts = {key: writable(_one_line(value), f"The front matter's {key}") for key, value in entries.items()}
    return texts, "\n" * found[0].count("\n") + markdown[found.end() :]


def _quoted(entry: re.Match[str]) -> str:
    """People type `title: Q3: a review` and `title: Order #4`, which YAML would refuse and cut short."""
    value = entry[2].rstrip()
    if not QUOTED_OR_LIST.fullmatch(value):
        value = json.dumps(value, ensure_ascii=False)
    return f"{entry[1]}: {value}"


def _load(source: str) -> dict[str, object]:
    """The base loader leaves every value as typed, so that 1.10 is no number and No is not false."""
    try:
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(source, yaml.BaseLoader)):
            raise _refusal("it has an alias")  # a few of them can stand for gigabytes
        entries = yaml.load(source, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        raise _refusal(str(error.problem), error.problem_mark.line if error.problem_mark else 0) from None
    except (yaml.YAMLError, RecursionError, ValueError):
        raise _refusal("it has a control character, or is nested too deeply") from None
    if not isinstance(entries, dict):
        raise _refusal("a key's colon needs a space after it")
    return entries


def _one_line(value: object) -> str:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return ", ".join(map(_one_line, value))
    return re.sub(r"\n+", " ", str(value)).strip()


def _refusal(problem: str, lines_before: int = 0) -> DocrelayError:
    line = FIRST_LINE + lines_before
    message = f"Markdown line {line}: the front matter cannot be read as YAML ({problem}). Put the value in 'quotes'."
    return invalid(message, line=line)
