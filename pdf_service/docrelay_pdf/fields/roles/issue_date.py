"""The day on which a document was issued."""

import re
from collections.abc import Iterator

from docrelay_pdf.fields.labels.date_reader import DateReader
from docrelay_pdf.fields.labels.money_lines import heads_line_items
from docrelay_pdf.fields.labels.printed import DEEPEST, Label, Printed
from docrelay_pdf.fields.phrases import Phrase, Span, present
from docrelay_pdf.fields.values.candidates import LEAST_SCORE, Candidate
from docrelay_pdf.fields.values.dates import PrintedDate
from docrelay_pdf.fields.vocabulary import DIGIT

TIME_OF_DAY = re.compile(r"\d\d:\d\d")
TIME_AFTER_A_DATE = re.compile(r"[ ,T]*\d\d?:[\d:]+ ?(?:[APap][Mm])?(?: [A-Z]{3,4})?")
TOWN = re.compile(r"^\d{4,5} ([^\W\d]+)$")
PLACE_BEFORE_A_DATE = re.compile(r"[^\d,:]{2,30}, ?(\w{1,4}\.? ?)?")
WEEKDAY = re.compile(r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?:[a-z]*day)?,? ")
RANGE_MARKS = ("-", "–", "~")
OTHER_DATES = ("order_date", "due_date", "delivery_date", "other_date", "by", "payment_terms")
SMALL_PRINT = 0.65  # of the usual size
CAPTION_GAP = 1.5  # font sizes
HEADING_DEPTH = 0.5
LONGEST_SMALL_WORD = 3
MOST_WORDS_IN_A_CAPTION = 3
MOST_CHARACTERS_AFTER = 2  # the "r." that ends a Polish date

# Scores.
OWN_LABEL = 3.2
IN_THE_TITLE = 2.7
PLAIN_LABEL = 2.3  # "Date"
PLACE_AND_DATE = 2.0
DATE_ALONE = 1.6
UNCLAIMED = 1.1
# Weights.
CITED_INVOICE = -1.2
PER_DEPTH = -0.4
PER_DEPTH_WHEN_ALONE = -1.0
PRINT_STAMP = -0.6
WORDS_BETWEEN = -0.3
IN_A_ROW = -1.0
TIMED = -0.3


def issue_dates(printed: Printed, dates: DateReader, is_order: bool) -> Iterator[Candidate]:
    found = [
        *_labelled(printed, dates, is_order),
        *_in_the_title(printed, dates, is_order),
        *_in_the_heading(printed, dates),
    ]
    yield from found
    if all(candidate.score < LEAST_SCORE for candidate in found):
        yield from _unclaimed(printed, dates)


def _unclaimed(printed: Printed, dates: DateReader) -> Iterator[Candidate]:
    """A date in the heading that no known label claims, as after "Raised on". Of two, neither is chosen."""
    for phrase in printed.pages[0].phrases:
        if (
            printed.depth(phrase) >= HEADING_DEPTH
            or len(printed.dates[phrase]) != 1
            or printed.has_money(phrase.whole_row)
        ):
            continue
        (day,) = printed.dates[phrase]
        before, captions = _surroundings(printed, phrase, day)
        captions = [caption for caption in captions if not heads_line_items(printed, caption.phrase)]
        is_claimed = any(
            printed.has(caption, *OTHER_DATES) and not printed.has(caption, "sale_date") for caption in captions
        )
        if (
            captions
            and not is_claimed
            and _ends_its_line(phrase, day)
            and len(printed.plain_words(before)) <= MOST_WORDS_IN_A_CAPTION
        ):
            yield dates.candidate(phrase, day, "date_alone", UNCLAIMED)


def _labelled(printed: Printed, dates: DateReader, is_order: bool) -> Iterator[Candidate]:
    own = ("order_date", "issue_date") if is_order else ("issue_date",)
    is_a_credit_note = bool(printed.labelled("credit_number"))
    for label in printed.labelled(*own, "date"):
        is_plain = not label.means(*own)
        if is_plain and (_heads_a_column(printed, label) or _dates_something_else(printed, label, is_order)):
            continue
        if found := dates.beside(label, PLAIN_LABEL if is_plain else OWN_LABEL):
            is_cited = is_a_credit_note and _follows_the_invoice_number(printed, label)
            is_a_stamp = is_plain and _is_a_print_stamp(printed, label)
            spaces_between = found.spans[0].before.count(" ") - label.span.before.count(" ")
            found.score += CITED_INVOICE * is_cited
            found.score += PER_DEPTH * printed.depth(label.phrase, DEEPEST) + PRINT_STAMP * is_a_stamp
            found.score += WORDS_BETWEEN * (is_plain and spaces_between > 1)
            yield found


def _follows_the_invoice_number(printed: Printed, label: Label) -> bool:
    near = present(label.phrase, *label.phrase.to_the_left()[:2], label.span.above(CAPTION_GAP))
    return any(printed.has(phrase, "invoice_number") for phrase in near)


def _is_a_print_stamp(printed: Printed, label: Label) -> bool:
    """The day on which a copy was printed has a time, or is in small print."""
    return bool(TIME_OF_DAY.search(label.phrase.text)) or label.phrase.size < SMALL_PRINT * printed.usual_size


def _dates_something_else(printed: Printed, label: Label, is_order: bool) -> bool:
    """As in "Renewal date", "Date shipped:" and "Order no./Date"."""
    if not label.leads or re.match(r" [^\d:/(]+:", label.span.after):
        return True
    earlier = printed.labels_in(label.before)
    if not earlier or not label.span.before.rstrip().endswith(("/", "&")):
        return False
    return earlier[-1].means("other_number", "customer_number", "invoice_number" if is_order else "order_number")


def _heads_a_column(printed: Printed, label: Label) -> bool:
    """The "Date" over line items dates each item."""
    row = label.phrase.whole_row
    if label.has_colon or not printed.is_only_labels(label.phrase.span()):
        return False
    has_headings = any(printed.has(phrase, "description", "quantity") for phrase in row)
    return has_headings and not any(printed.dates[phrase] for phrase in row)


def _in_the_title(printed: Printed, dates: DateReader, is_order: bool) -> Iterator[Candidate]:
    """As in "Invoice 17 of 31 January 2030"."""
    titles = printed.titles("order_title" if is_order else "invoice_title")
    numbers = [label for label in printed.labelled("order_number" if is_order else "invoice_number") if label.leads]
    for label in [*titles, *numbers]:
        for rest in [label.after, *(phrase.span() for phrase in label.phrase.to_the_right()[:2])]:
            dated = _word_for_dated(printed, rest)
            if dated and (found := dates.beside(dated, IN_THE_TITLE)):
                found.rule = "in_title"
                found.score += PER_DEPTH * printed.depth(rest.phrase, DEEPEST)
                yield found


def _word_for_dated(printed: Printed, rest: Span) -> Label | None:
    """The "of" that follows a title, if only the number stands between them."""
    label = next((label for label in printed.labels_in(rest) if not label.means("number")), None)
    if not label or not label.means("dated"):
        return None
    between = rest.phrase.text[rest.start : label.span.start].split()
    return None if any(len(word) > LONGEST_SMALL_WORD and word.isalpha() for word in between) else label


def _in_the_heading(printed: Printed, dates: DateReader) -> Iterator[Candidate]:
    """A letter is dated by "Lyon, 31 January 2030" or by a date alone."""
    phrases = list(printed.pages[0].phrases)
    towns = {town for phrase in phrases for town in TOWN.findall(phrase.text)}
    for phrase in phrases:
        found = next(iter(printed.dates[phrase]), None)
        if not found or not _ends_its_line(phrase, found):
            continue
        before, captions = _surroundings(printed, phrase, found)
        if any(_names_another_date(printed, caption) for caption in captions):
            continue
        depth = printed.depth(phrase)
        if PLACE_BEFORE_A_DATE.fullmatch(before.text) or before.text.strip() in towns:
            yield dates.candidate(phrase, found, "place_and_date", PLACE_AND_DATE + PER_DEPTH * depth)
        elif not printed.plain_words(before) and not DIGIT.search(before.text) and depth < HEADING_DEPTH:
            is_in_a_row = len(phrase.to_the_right()) > 1
            is_timed = bool(TIME_AFTER_A_DATE.fullmatch(phrase.text, found.end))
            score = DATE_ALONE + PER_DEPTH_WHEN_ALONE * depth + IN_A_ROW * is_in_a_row + TIMED * is_timed
            yield dates.candidate(phrase, found, "date_alone", score)


def _ends_its_line(phrase: Phrase, found: PrintedDate) -> bool:
    """A time may follow it, but no words, and no dash that makes it the start of a period."""
    after = phrase.text[found.end :]
    if after.strip().startswith(RANGE_MARKS):
        return False
    return len(after.strip(" .,")) <= MOST_CHARACTERS_AFTER or bool(TIME_AFTER_A_DATE.fullmatch(after))


def _surroundings(printed: Printed, phrase: Phrase, found: PrintedDate) -> tuple[Span, list[Span]]:
    """The words that lead up to a date, and all that could be its caption."""
    before = phrase.span(0, 0 if WEEKDAY.fullmatch(phrase.text, 0, found.start) else found.start)
    if before.text:
        return before, [before]
    left = phrase.left()
    if left and re.search(r", \w{2,4}$", left.text) and printed.has(left, "dated"):  # "Köln, den", then a gap
        return left.span(), [left.span()]
    return before, [other.span() for other in present(left, phrase.above(CAPTION_GAP))]


def _names_another_date(printed: Printed, caption: Span) -> bool:
    if not caption.after and (printed.dates[caption.phrase] or ": " in caption.text.strip()):
        return False  # it has a value of its own
    return caption.text.endswith(":") or printed.has(caption, *OTHER_DATES)
