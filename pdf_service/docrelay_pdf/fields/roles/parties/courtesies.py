"""Parties that only a courtesy names: "Dear Ada Example," and "Thank you for choosing Alder"."""

import re
from collections.abc import Iterator

from docrelay_pdf.fields.labels.names import name_in
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Span
from docrelay_pdf.fields.values.candidates import LEAST_SCORE, Candidate, text_candidate
from docrelay_pdf.fields.values.dates import find_dates
from docrelay_pdf.fields.vocabulary import vocabulary

CAPITALISED_WORDS = re.compile(r"(?: (?:[A-Z\dÀ-Þ][\w'’-]*(?:\.(?= [A-Z]\w*\.))?|&))+")
# What stands between each kind of label and the name.
LEAD_IN = {
    "greeting": re.compile(",?"),
    "thanks": re.compile(""),
    "invoice_title": re.compile(r" #?\S*\d\S* (?:for|to)"),
}
IN_A_SENTENCE = LEAST_SCORE + 0.04  # a score, under that of any other sign


def named_after(printed: Printed, concept: str) -> Iterator[Candidate]:
    for label in printed.labelled(concept):
        lead = LEAD_IN[concept].match(label.span.after)
        words = CAPITALISED_WORDS.match(label.span.after, lead.end()) if lead and label.leads else None
        name = name_in(printed, label.after.part(words.start() + 1, words.end())) if words else None
        if name and not _is_nobody(printed, name):
            yield text_candidate(name, "in_sentence", IN_A_SENTENCE)


def _is_nobody(printed: Printed, name: Span) -> bool:
    """As in "Dear Sir" and "Invoice 17 for March"."""
    return "nobody" in vocabulary().concepts(name.text) or bool(find_dates(f"1 {name.text.split()[0]} 2000"))
