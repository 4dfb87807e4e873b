"""The skills that a resume lists."""

import re
from collections.abc import Iterator
from itertools import groupby

from docrelay_pdf.fields.labels.neighbours import without_joiners
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Phrase, Span
from docrelay_pdf.fields.roles.sections import half_points, is_heading, section_under
from docrelay_pdf.fields.values.candidates import Candidate
from docrelay_pdf.fields.values.lists import BULLETS, split_list
from docrelay_pdf.fields.vocabulary import vocabulary

RATING = re.compile(r"[\d\W]*|\d+\+? ?(?:years?|yrs?)")
CATEGORY = re.compile(r"[^,:：]{1,45}[:：]")
HYPHENATION = re.compile(r"(?<=[a-z])-\n(?=[a-z])")
MOST_WORDS = 5  # in a skill
# A line with no more than this, and no comma, is one item and does not wrap.
SHORT_LINE_CHARACTERS = 20
SHORT_LINE_WORDS = 3
# In font sizes.
CATEGORY_GAP = 2.5
LARGER = 1.05
MOST_LEADING = 1.2
WRAPPED_GAP = 1

LISTED = 2.5  # a score

Lines = list[Span]  # of one list


def skills(printed: Printed) -> Iterator[Candidate]:
    if found := _in_sections(printed) or _after_a_caption(printed):
        yield found


def _in_sections(printed: Printed) -> Candidate | None:
    """From every section of skills."""
    lists: list[Lines] = []
    headings: list[Span] = []
    seen: set[Phrase] = set()
    for label in printed.labelled("skills"):
        phrase = label.phrase
        stands_out = phrase.bold or phrase.size > printed.usual_size or not printed.plain_words(phrase.span())
        if phrase not in seen and stands_out and is_heading(printed, phrase, "skills"):
            section = list(section_under(printed, phrase))
            seen.update(section, [phrase])
            lists += _lists(section)
            headings.append(label.span)
    return _candidate(lists, "section", headings[0]) if headings else None


def _after_a_caption(printed: Printed) -> Candidate | None:
    """From the first line such as "Skills: a, b"."""
    label = next((label for label in printed.labelled("skills") if label.has_colon and label.starts_its_phrase), None)
    if not label:
        return None
    lines = [without_joiners(label.after)]
    while lines[-1].text.endswith(",") and (under := lines[-1].phrase.below(WRAPPED_GAP)):
        lines.append(under.span())
    return _candidate([lines], "right_of_label", label.span)


def _candidate(lists: list[Lines], rule: str, label: Span) -> Candidate | None:
    items: dict[str, str] = {}
    spans: list[Span] = []
    for lines in lists:
        if found := _items(lines):
            items |= {item.casefold(): item for item in found}
            spans += lines
    return Candidate(list(items.values()), spans, rule, LISTED, label) if items else None


def _lists(section: list[Phrase]) -> list[Lines]:
    """Without the names of categories."""
    right_edge = max((phrase.x1 for phrase in section), default=0)
    lists: list[Lines] = []
    for _, group in groupby(section, key=lambda phrase: (phrase.page.number, phrase.row)):
        row = list(group)
        for phrase in row:
            if category := CATEGORY.match(phrase.text):
                lists.append([phrase.span(category.end()).stripped()])
            elif lists and phrase is row[0] and _carries_on(lists[-1][-1], phrase, right_edge):
                lists[-1].append(phrase.span())
            elif not _names_a_category(phrase, row, section):
                lists.append([phrase.span()])
    return lists


def _carries_on(last: Span, phrase: Phrase, right_edge: float) -> bool:
    """Whether the last line ran out of room, and this one goes on with it."""
    if phrase.text[0] in BULLETS or half_points(phrase) != half_points(last.phrase):
        return False
    is_next = 0 <= phrase.top - last.top - phrase.size / 2 < MOST_LEADING * phrase.size and phrase.x0 < last.x1
    if not is_next:
        return False
    first_word = phrase.span(0, len(phrase.text.split()[0]))
    is_full = last.x1 + first_word.x1 - first_word.x0 + phrase.size > right_edge
    has_several = len(last.text.split()) > SHORT_LINE_WORDS or "," in last.text
    return last.text.endswith(",") or (is_full and has_several and len(last.text) > SHORT_LINE_CHARACTERS)


def _names_a_category(phrase: Phrase, row: list[Phrase], section: list[Phrase]) -> bool:
    """As "Databases" does, beside or over "MySQL, Redis"."""
    if len(split_list(phrase.text)) > 1:
        return False
    if phrase is row[0] and len(row) == 2 and (phrase.bold > row[1].bold or "," in row[1].text):
        return not _is_rating(row[1].text)
    under = _list_under(phrase, section)
    if not under:
        return False
    stands_out = phrase.size > LARGER * under.size or phrase.text.isupper() > under.text.isupper()
    return phrase.bold > under.bold or (stands_out and len(split_list(under.text)) > 1)


def _list_under(phrase: Phrase, section: list[Phrase]) -> Phrase | None:
    """The section's next line that is no rating or caption."""
    under = phrase.below(CATEGORY_GAP)
    while under and under in section:
        if not _is_rating(under.text) and not under.text.endswith(":"):
            return under
        under = under.below(CATEGORY_GAP)
    return None


def _is_rating(text: str) -> bool:
    return bool(RATING.fullmatch(text)) or "level" in vocabulary().concepts(text)


def _without_level(item: str) -> str:
    skill, _, remark = item.partition(" (")
    return skill if remark and _is_rating(remark.rstrip(")")) else item


def _items(lines: Lines) -> list[str]:
    text = HYPHENATION.sub("", "\n".join(line.text for line in lines)).replace("\n", " ")
    items = [_without_level(item) for item in split_list(text)]
    short = [item for item in items if len(re.sub(r"\(.*\)", "", item).split()) <= MOST_WORDS]
    if 2 * len(short) <= len(items):
        return []  # a sentence
    if "," in text and ", and " not in text and "(" not in short[-1]:
        short[-1:] = short[-1].split(" and ", 1)
    return [item for item in short if not _is_rating(item)]
