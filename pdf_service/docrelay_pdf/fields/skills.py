"""The skills that a resume lists, in a section or a sidebar."""

import re
from collections.abc import Iterator
from itertools import groupby

from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.page import Phrase, Span
from docrelay_pdf.fields.places import without_joiners
from docrelay_pdf.fields.printed import Printed
from docrelay_pdf.fields.vocabulary import vocabulary

# Commas in brackets belong to their item: "AWS (S3, Lambda)".
SEPARATOR = re.compile(r"(?:[,;，、；|•·∙⋅●▪■◦○★☆]|\s[/–-]\s)(?![^()]*\))")
BULLETS = " -–*•·●▪■◦○✓✔>"
RATING = re.compile(r"[\d\W]*|\d+\+? ?(?:years?|yrs?)")
LEAST_WRAPPED = 20  # characters
MOST_WORDS = 5
MOST_GAP = 5  # font sizes
FOOT = 0.93


def split_list(text: str) -> list[str]:
    items = (item.lstrip(BULLETS).rstrip(" .") for item in SEPARATOR.split(text))
    return [re.sub(r"^(?:and|&) ", "", item) for item in items if item]


def _is_heading(printed: Printed, phrase: Phrase, *concepts: str) -> bool:
    labels = printed.labels[phrase]
    has_few_words = len(printed.plain_words(phrase.span())) <= 2 and not re.search(r"[,\d]|:.", phrase.text)
    return has_few_words and any(label.means(*concepts) for label in labels[:2])


def _style(phrase: Phrase) -> tuple[int, bool, bool]:
    return round(phrase.size * 2), phrase.bold, phrase.text.isupper()


def _ends_section(printed: Printed, heading: Phrase, phrase: Phrase) -> bool:
    """A heading of the same look does, unless it only names a category: "Languages:"."""
    is_known = _is_heading(printed, phrase, "section", "skills")
    is_category = phrase.text.endswith(":") and not heading.text.endswith(":")
    if _style(phrase) == _style(heading):
        is_larger = heading.size > printed.usual_size * 1.12
        is_whole = not printed.plain_words(phrase.span()) or heading.text.isupper() or heading.bold
        return (is_larger and heading.is_aligned_with(phrase)) or (is_known and is_whole and not is_category)
    is_as_strong = phrase.size >= heading.size and phrase.bold >= heading.bold and not heading.text.isupper()
    return phrase.size > heading.size * 1.15 or (is_known and is_as_strong and not is_category)


def _column(printed: Printed, heading: Phrase) -> tuple[float, float]:
    """The headings of other columns mark where this one ends."""
    others = [
        phrase
        for phrase in heading.page.phrases
        if printed.is_only_labels(phrase.span())
        and printed.has(phrase, "section")
        and phrase.size >= heading.size * 0.95
    ]
    left = heading.x0 - heading.size if any(other.x1 < heading.x0 for other in others) else 0
    right = min(
        (other.x0 - heading.size for other in others if other.x0 > heading.x1), default=heading.page.frame.width
    )
    following = [phrase for row in heading.page.rows[heading.row + 1 : heading.row + 4] for phrase in row]
    crosses = any(phrase.x0 < heading.x1 and phrase.x1 > right + 2 * heading.size for phrase in following)
    return left, heading.page.frame.width if crosses else right


def _section(printed: Printed, heading: Phrase) -> Iterator[Phrase]:
    left, right = _column(printed, heading)
    last = heading
    for phrase in printed.phrases[printed.order[heading] + 1 :]:
        if phrase.x1 <= left or phrase.x0 >= right:
            continue
        if phrase.page is last.page and phrase.top - last.bottom > MOST_GAP * last.size:
            if last.bottom < 0.8 * last.page.frame.height:
                return
            continue
        if phrase.page is not last.page and last.bottom < 0.8 * last.page.frame.height:
            return
        if _ends_section(printed, heading, phrase):
            return
        if phrase.top < FOOT * phrase.page.frame.height or phrase.top - last.bottom < last.size:
            yield phrase
            last = phrase


def _names_a_category(phrase: Phrase, row: list[Phrase], section: list[Phrase]) -> bool:
    """As "Databases" does, beside or over "MySQL, Redis"."""
    if len(split_list(phrase.text)) > 1:
        return False
    if phrase is row[0] and len(row) == 2 and (phrase.bold > row[1].bold or "," in row[1].text):
        return not _is_rating(row[1].text)
    under = phrase.span().below(2.5)
    while under in section and under and (_is_rating(under.text) or under.text.endswith(":")):
        under = under.span().below(2.5)
    if not under or under not in section:
        return False
    is_list = len(split_list(under.text)) > 1
    stands_out = phrase.bold > under.bold or phrase.size > 1.05 * under.size
    return (is_list and (stands_out or phrase.text.isupper() > under.text.isupper())) or phrase.bold > under.bold


def _is_rating(text: str) -> bool:
    return bool(RATING.fullmatch(text)) or "level" in vocabulary().concepts(text)


def _lists(section: list[Phrase]) -> list[list[Span]]:
    """Each list as its lines, without the names of categories."""
    right_edge = max(phrase.x1 for phrase in section)
    lists: list[list[Span]] = []
    for _, group in groupby(section, key=lambda phrase: (phrase.page.number, phrase.row)):
        row = list(group)
        for phrase in row:
            if category := re.match(r"[^,:：]{1,45}[:：]", phrase.text):
                lists.append([phrase.span(category.end()).stripped()])
            elif phrase is row[0] and _continues(lists, phrase, right_edge):
                lists[-1].append(phrase.span())
            elif not _names_a_category(phrase, row, section):
                lists.append([phrase.span()])
    return lists


def _continues(lists: list[list[Span]], phrase: Phrase, right_edge: float) -> bool:
    """Whether the last line ran out of room, and this one carries it on."""
    if not lists or phrase.text[0] in BULLETS:
        return False
    last = lists[-1][-1]
    first_word = phrase.span(0, len(phrase.text.split()[0]))
    is_full = last.x1 + first_word.x1 - first_word.x0 + phrase.size > right_edge
    is_text = len(last.text) > LEAST_WRAPPED and (len(last.text.split()) > 3 or "," in last.text)
    is_next = 0 <= phrase.top - last.top - phrase.size / 2 < 1.2 * phrase.size and phrase.x0 < last.x1
    return (
        is_next and _style(phrase)[0] == _style(last.phrase)[0] and (last.text.endswith(",") or (is_full and is_text))
    )


def _without_level(item: str) -> str:
    skill, _, remark = item.partition(" (")
    return skill if remark and _is_rating(remark.rstrip(")")) else item


def _items(lines: list[Span]) -> list[str]:
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(line.text for line in lines)).replace("\n", " ")
    items = [_without_level(item) for item in split_list(text)]
    short = [item for item in items if len(re.sub(r"\(.*\)", "", item).split()) <= MOST_WORDS]
    if 2 * len(short) <= len(items):
        return []  # a sentence
    if "," in text and ", and " not in text and "(" not in short[-1]:
        short[-1:] = short[-1].split(" and ", 1)
    return [item for item in short if not _is_rating(item)]


def _candidate(lists: list[list[Span]], rule: str, label: Span) -> Iterator[Candidate]:
    lists = [lines for lines in lists if _items(lines)]
    if items := {item.casefold(): item for lines in lists for item in _items(lines)}:
        yield Candidate(list(items.values()), [span for lines in lists for span in lines], rule, 2.5, label)


def skills(printed: Printed) -> Iterator[Candidate]:
    """From every section of skills; with none, from the first line such as "Skills: a, b"."""
    labels = printed.labelled("skills")
    lists: list[list[Span]] = []
    headings: list[Span] = []
    seen: set[Phrase] = set()
    for label in labels:
        phrase = label.phrase
        stands_out = phrase.bold or phrase.size > printed.usual_size or not printed.plain_words(phrase.span())
        if phrase not in seen and stands_out and _is_heading(printed, phrase, "skills"):
            section = list(_section(printed, phrase))
            seen.update(section, [phrase])
            lists += _lists(section) if section else []
            headings.append(label.span)
    if any(map(_items, lists)):
        yield from _candidate(lists, "section", headings[0])
        return
    for label in [label for label in labels if label.has_colon and not label.span.start][:1]:
        lines = [without_joiners(label.phrase.span(label.span.end))]
        while lines[-1].text.endswith(",") and (under := lines[-1].phrase.span().below(1)):
            lines.append(under.span())
        yield from _candidate([lines], "right_of_label", label.span)
