"""What kind of document this is, and which role each of a schema's fields has in it."""

from docrelay_pdf.fields.identifiers import titles
from docrelay_pdf.fields.money_lines import kind_of
from docrelay_pdf.fields.printed import Printed
from docrelay_pdf.fields.vocabulary import key_of, tokens, vocabulary
from docrelay_pdf.fields.wanted import Field

INVOICE, ORDER, OTHER = "invoice", "order", "other"
TITLE_DEPTH, LARGE = 0.5, 1.3
MONEY_ROLES = ("total", "net", "tax", "amount_due", "subtotal", "paid", "shipping", "discount")
# A concept's role, where the two differ. The first that a field's name means is taken.
ROLE_OF_CONCEPT = {
    "invoice_number": "invoice_number",
    "issue_date": "issue_date",
    "date": "issue_date",
    "due_date": "due_date",
    "gross": "total",
    **{role: role for role in (*MONEY_ROLES, "tax_rate", "currency", "email", "phone", "skills")},
}


def kind_of_document(printed: Printed, fields: list[Field]) -> str:
    """The schema says what is expected, and a title that says otherwise overrules it."""

    def is_titled(concept: str, least_size: float = 0) -> bool:
        phrases = (label.phrase for label in titles(printed, concept))
        return any(printed.depth(at) < TITLE_DEPTH and at.size > least_size * printed.usual_size for at in phrases)

    concepts = set().union(*(field.concepts for field in fields))
    if is_titled("sellers_title", LARGE):
        return INVOICE  # a quotation or a delivery note has its parties in the same places
    is_invoice = is_titled("invoice_title") or is_titled("invoice_number")
    if "invoice_number" in concepts:
        return ORDER if is_titled("order_title", LARGE) and not is_invoice else INVOICE
    if "order_number" in concepts and (is_titled("order_title") or not is_invoice):
        return ORDER
    return INVOICE if is_invoice else ORDER if is_titled("order_title") else OTHER


def role_of(field: Field, kind: str) -> str | None:
    concepts = field.concepts
    if field.party:
        return field.party[0] if not field.party[1] or "name" in concepts else None
    if field.type == "boolean":
        return None
    if kind == ORDER and concepts & {"order_number", "order_date"}:
        return "order_number" if "order_number" in concepts else "issue_date"
    if "person" in concepts and kind == OTHER and not (field.parent and field.parent.name):
        return "person"
    if concepts & {"number", "document_number"} and kind != OTHER and not (field.parent and field.parent.name):
        return f"{kind}_number"
    if role := next((role for concept, role in ROLE_OF_CONCEPT.items() if concept in concepts), None):
        return role
    return None if concepts else _money_role(field.name)


def _money_role(name: str) -> str | None:
    """For a name made of a caption's parts, such as total_excl_vat."""
    words, known = tokens(name), vocabulary()
    parts = list(known.matches(words, bool))
    if "".join(part.key for part in parts) != key_of(name):
        return None
    meanings = [frozenset(known.concepts(part.key)) for part in parts]
    kind = kind_of(meanings)
    return "total" if kind == "gross" else kind
