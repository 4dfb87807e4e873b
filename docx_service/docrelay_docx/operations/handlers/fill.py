"""fill."""

import difflib

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.status import plain_json
from docrelay.v1.docx_edit_pb2 import OperationResult
from docrelay.v1.docx_fill_pb2 import Fill
from docrelay_docx.editing.batch import Batch
from docrelay_docx.filling.fields import find_fields
from docrelay_docx.filling.filler import MOST_NAMES, Filler
from docrelay_docx.filling.unreached import unreached
from docrelay_docx.filling.values import Values
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import listed

# How like a field's name an unused value's must be, to be taken for a slip.
LEAST_LIKENESS = 0.75


def fill(batch: Batch, edit: Fill, result: OperationResult) -> None:
    if not edit.values.fields:
        raise invalid("values is empty. docx_read with mode fields lists the names.")
    fields = find_fields(batch.document)
    values = Values(plain_json(edit.values))
    untouched = [field for field in fields if not all(map(batch.is_taken, field.paragraphs))]
    filler = Filler(batch, values, result)
    filler.fill(untouched, edit.drop_empty)
    left = unreached(batch.document, filler.untouched)
    names = list(dict.fromkeys(field.name for field in fields if field.is_listed))
    if not result.count:
        message = f"No value has a field of its name. The fields are: {listed(names, MOST_NAMES) or 'none'}."
        notes = "".join(f" {warning.message}" for warning in left)
        raise DocrelayError(Code.NO_MATCH, message + notes, {"candidates": names[:MOST_NAMES]})
    if unused := values.unused():
        hints = [_with_hint(name, names) for name in unused[:MOST_NAMES]] + unused[MOST_NAMES:]
        batch.warn(WarningCode.VALUE_NOT_USED, f"No field took: {listed(hints, MOST_NAMES)}.")
    batch.warnings.extend(left)


def _with_hint(name: str, names: list[str]) -> str:
    folded = {other.casefold(): other for other in names if other != name}
    near = difflib.get_close_matches(name.casefold(), folded, n=1, cutoff=LEAST_LIKENESS)
    return f"{name} (did you mean {folded[near[0]]}?)" if near else name
