"""What kind of document this is, and which role each of a schema's fields has in it."""

from docrelay_pdf.fields.labels.money_captions import kind_of_amount
from docrelay_pdf.fields.labels.printed import Printed
from docrelay_pdf.fields.schema.field import Field
from docrelay_pdf.fields.vocabulary import key_of, tokens, vocabulary

INVOICE = "invoice"
ORDER = "order"
OTHER = "other"
TITLE_DEPTH = 0.5
LARGE = 1.3  # times the usual size
MONEY_ROLES = ("total", "net", "tax", "amount_due", "subtotal", "paid", "shipping", "discount")
# The first of these concepts that a field's name means gives its role.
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
    if _is_titled(printed, "sellers_title", LARGE):
        return INVOICE  # a quotation or a delivery note has its parties in the same places
    concepts = set().union(*(field.concepts for field in fields))
    is_invoice = _is_titled(printed, "invoice_title") or _is_titled(printed, "invoice_number")
    if "invoice_number" in concepts:
        return ORDER if _is_titled(printed, "order_title", LARGE) and not is_invoice else INVOICE
    is_order = _is_titled(printed, "order_title")
    if "order_number" in concepts and (is_order or not is_invoice):
        return ORDER
    if is_invoice:
        return INVOICE
    return ORDER if is_order else OTHER


def _is_titled(printed: Printed, concept: str, least_size: float = 0) -> bool:
    titles = (label.phrase for label in printed.titles(concept))
    return any(printed.depth(title) < TITLE_DEPTH and title.size > least_size * printed.usual_size for title in titles)


def role_of(field: Field, kind: str) -> str | None:
    concepts = field.concepts
    if field.party:
        return field.party.role if not field.party.detail or "name" in concepts else None
    if field.type == "boolean" or "closing_balance" in concepts:
        return None
    if not concepts:
        return _money_role(field.name)
    roles = (role for concept, role in ROLE_OF_CONCEPT.items() if concept in concepts)
    return _role_in_this_kind(field, kind) or next(roles, None)


def _role_in_this_kind(field: Field, kind: str) -> str | None:
    """An order's date is its date of issue, and a bare "name", "number" or "amount" is the document's own."""
    concepts = field.concepts
    if kind == ORDER and "order_number" in concepts:
        return "order_number"
    if kind == ORDER and "order_date" in concepts:
        return "issue_date"
    if field.parent_name:
        return None
    if kind == OTHER:
        return "person" if "person" in concepts else None
    if key_of(field.name) == "amount":
        return "total"
    return f"{kind}_number" if concepts & {"number", "document_number"} else None


def _money_role(name: str) -> str | None:
    """For a name made of a caption's parts, such as total_excl_vat."""
    parts = list(vocabulary().matches(tokens(name), bool))
    if "".join(part.key for part in parts) != key_of(name):
        return None
    kind = kind_of_amount([frozenset(vocabulary().concepts(part.key)) for part in parts])
    return "total" if kind == "gross" else kind
