"""The rate of tax: a percentage beside a word for tax."""

from collections.abc import Iterator

from docrelay_pdf.fields.labels.neighbours import cell_under, right_of
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import present
from docrelay_pdf.fields.values.candidates import Candidate

BESIDE_ITS_LABEL = 2.5  # a score


def tax_rates(printed: Printed) -> Iterator[Candidate]:
    for label in printed.labelled("tax", "tax_rate"):
        for phrase in present(label.phrase, *right_of(label.phrase)[:1], cell_under(label.span)):
            if phrase is not label.phrase and printed.labels[phrase]:
                continue  # it has a caption of its own
            rule = "right_of_label" if phrase.row == label.phrase.row else "under_label"
            for amount in printed.amounts(phrase):
                if amount.is_percent:
                    span = phrase.span(amount.start, phrase.text.index("%", amount.end) + 1)
                    yield Candidate(amount.value, [span], rule, BESIDE_ITS_LABEL, label.span)
