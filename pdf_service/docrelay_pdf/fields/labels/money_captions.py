"""Reads a caption from its labels' concepts: "Total VAT" is tax, "Total excl. VAT" net, "Total incl. VAT" gross."""

from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.phrases import Span

SUMS = ("gross", "total", "amount_due", "subtotal")
MONEY_CONCEPTS = (*SUMS, "net", "tax", "paid", "shipping", "discount")
NOT_MONEY = ("other_amount", "carried_balance", "tax_id", "tax_rate", "unit_price", "other_number", "quantity")
QUALIFIERS = ("including", "excluding")
MOST_SPECIFIC_FIRST = ("amount_due", "paid", "discount", "shipping", "net", "tax", *SUMS)


def kind_of_caption(printed: Printed, caption: Span) -> str | None:
    return kind_of_amount([label.concepts for label in printed.labels_in(caption)])


def kind_of_amount(parts: list[frozenset[str]]) -> str | None:
    """One of MONEY_CONCEPTS. `parts` are the concepts of each of a caption's labels."""
    concepts: set[str] = set().union(*parts)
    if concepts.isdisjoint(MONEY_CONCEPTS) or any(map(_names_something_else, parts)):
        return None
    if "plus" in concepts and "plus" not in parts[0]:  # "Total plus VAT" is the net, but "plus VAT" the tax
        concepts.add("excluding")
    lead = next(part for part in parts if part & {*MONEY_CONCEPTS, *QUALIFIERS, "amount", "unit_price"})
    is_a_sum = lead & {"amount", "net"} or concepts.intersection(SUMS)
    if is_a_sum and concepts.intersection(QUALIFIERS):
        return _kind_of_qualified_sum(lead, concepts)
    if "excluding" in lead and "tax" in concepts:
        return "net"
    if "tax" in lead and "discount" not in concepts:
        return "net" if "net" in concepts and len(parts) == 2 else "tax"
    return next(kind for kind in MOST_SPECIFIC_FIRST if kind in concepts)


def _names_something_else(part: frozenset[str]) -> bool:
    """As the labels of "Total weight" and "VAT number" do."""
    return not part.isdisjoint(NOT_MONEY) and part.isdisjoint(MONEY_CONCEPTS)


def _kind_of_qualified_sum(lead: frozenset[str], concepts: set[str]) -> str:
    """For a sum that is said to include or exclude something."""
    if concepts & {"discount", "shipping"} and "tax" not in concepts:
        return "subtotal" if concepts & {"excluding", "subtotal"} else "total"
    for kind in ("shipping", "discount"):
        if kind in lead:
            return kind
    if concepts & {"excluding", "net"}:
        return "net"
    return next((kind for kind in ("amount_due", "subtotal") if kind in concepts), "gross")
