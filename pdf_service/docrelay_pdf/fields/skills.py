"""The skills that a resume lists, in a section or a sidebar."""

import re
from collections.abc import Iterator
from itertools import groupby

from docrelay_pdf.fields.candidates import Candidate
from docrelay_pdf.fields.page import Phrase, Span
from docrelay_pdf.fields.places import without_joiners
from docrelay_pdf.fields.printed import Printed
from docrelay_pdf.fields.vocabulary import key_of, vocabulary

# Commas in brackets belong to their item: "AWS (S3, Lambda)".
SEPARATOR = re.compile(r"(?:[,;，、；|•·∙⋅●▪■◦○★☆]|\s[/–-]\s)(?![^()]*\))")
BULLETS = " -–*•·●▪■◦○✓✔>"
RATING = re.compile(r"[\d\W]*|\d+\+? ?(?:years?|yrs?)")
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


def _ends_section(printed: Printed, heading: Phrase, phrase: Phrase, stands_out: bool) -> bool:
    is_known = _is_heading(printed, phrase, "section", "skills")
    if _style(phrase) == _style(heading):
        is_own_line = not printed.plain_words(phrase.span()) and not phrase.text.endswith(":")
        return (stands_out and heading.is_aligned_with(phrase)) or (
            is_known and (is_own_line or heading.text.endswith(":"))
        )
    return phrase.size > heading.size * 1.15 or (
        is_known
        and phrase.size >= heading.size
        and phrase.bold >= heading.bold
        and not phrase.text.endswith(":")
        and not phrase.to_the_right()
    )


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
    stands_out = heading.size > printed.usual_size * 1.12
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
        if _ends_section(printed, heading, phrase, stands_out):
            return
        if phrase.top < FOOT * phrase.page.frame.height or phrase.top - last.bottom < last.size:
            yield phrase
            last = phrase


def _lists(printed: Printed, phrases: list[Phrase]) -> list[list[Span]]:
    """Each list as its lines, without the names of categories."""
    has_commas = any(len(split_list(phrase.text)) > 1 for phrase in phrases)
    right_edge = max(phrase.x1 for phrase in phrases)
    lists: list[list[Span]] = []
    for _, group in groupby(phrases, key=lambda phrase: (phrase.page.number, phrase.row)):
        row = list(group)
        for phrase in row:
            span = phrase.span()
            if category := re.match(r"[^,:：]{1,45}[:：]", phrase.text):
                span = phrase.span(category.end()).stripped()
            elif has_commas and len(split_list(phrase.text)) == 1:
                under, is_first = span.below(2.5), phrase is row[0] and len(row) == 2
                is_plain = not phrase.bold and not phrase.text.isupper()
                heads_a_list = (
                    under in phrases and under and (under.size < phrase.size or not under.bold) and not is_plain
                )
                if (is_first and (phrase.bold or "," in row[1].text)) or (
                    heads_a_list and not _continues(lists, phrase, right_edge)
                ):
                    continue
            if not span.text:
                continue
            if not span.start and _continues(lists, phrase, right_edge):
                lists[-1].append(span)
            else:
                lists.append([span])
    return lists


def _continues(lists: list[list[Span]], phrase: Phrase, right_edge: float) -> bool:
    """Whether the last line ran out of room, and this one carries it on."""
    if not lists or phrase.text[0] in BULLETS:
        return False
    last = lists[-1][-1]
    first_word = phrase.span(0, len(phrase.text.split()[0]))
    is_full = last.x1 + first_word.x1 - first_word.x0 + phrase.size > right_edge
    is_text = len(last.text.split()) > 3 or "," in last.text
    is_next = 0 <= phrase.top - last.top - phrase.size / 2 < 1.2 * phrase.size and phrase.x0 < last.x1
    return (
        is_next and _style(phrase)[0] == _style(last.phrase)[0] and (last.text.endswith(",") or (is_full and is_text))
    )


def _items(lines: list[Span]) -> list[str]:
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(line.text for line in lines)).replace("\n", " ")
    items = split_list(text)
    short = [item for item in items if len(re.sub(r"\(.*\)", "", item).split()) <= MOST_WORDS]
    if 2 * len(short) <= len(items):
        return []  # a sentence
    return [item for item in short if not RATING.fullmatch(item) and "level" not in vocabulary().concepts(item)]


def skills(printed: Printed) -> Iterator[Candidate]:
    found: list[tuple[Span, list[list[Span]]]] = []
    inline: list[tuple[Span, list[list[Span]]]] = []
    for label in printed.labelled("skills"):
        phrase = label.phrase
        if _is_heading(printed, phrase, "skills") and (
            not printed.plain_words(phrase.span()) or phrase.bold or phrase.size > printed.usual_size
        ):
            if (section := list(_section(printed, phrase))) and not any(
                phrase is s.phrase for _, lists in found for lines in lists for s in lines
            ):
                found.append((label.span, _lists(printed, section)))
        elif label.has_colon and not label.span.start:
            lines = [without_joiners(phrase.span(label.span.end))]
            while (under := lines[-1].phrase.span().below(1)) and lines[-1].text.endswith(","):
                lines.append(under.span())
            inline.append((label.span, [lines]))
    for sections in (found, inline[:1]):
        lists = [lines for _, section in sections for lines in section if _items(lines)]
        if items := {key_of(item) + re.sub(r"[^+#]", "", item): item for lines in lists for item in _items(lines)}:
            spans = [span for lines in lists for span in lines]
            yield Candidate(
                list(items.values()), spans, "section" if sections is found else "right_of_label", 2.5, sections[0][0]
            )
            return
