"""fill."""

import difflib
from collections import defaultdict

from google.protobuf.json_format import MessageToDict
from pikepdf import Name

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1.pdf_edit_pb2 import FillPdf
from docrelay_pdf.writing.batch import Batch, Outcome
from docrelay_pdf.writing.forms import appearances, flattening, values
from docrelay_pdf.writing.forms.appearances import Fit
from docrelay_pdf.writing.forms.fields import Field, Flag, Kind, fields_of
from docrelay_pdf.writing.objects import dictionary, discard, is_set
from docrelay_pdf.writing.protection import is_xfa_only, remove_xfa
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import listed

MOST_CANDIDATES, LEAST_LIKENESS = 5, 0.5
MISFITS = {
    Fit.MADE_SMALLER: "is too long for the field's type size, and is drawn smaller",
    Fit.CUT_OFF: "does not fit even in small type. It is stored whole, but only a part shows",
}


def fill(batch: Batch, edit: FillPdf) -> Outcome:
    if is_xfa_only(batch.pdf):
        message = "This is an XFA form, which has no fields that other programs can fill. Use Adobe Reader."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message)
    given = MessageToDict(edit.values)
    if not given and not edit.flatten:
        raise invalid("values is empty. Give at least one, or flatten.", argument="values")
    fields = fields_of(batch.pdf)
    if not fields:
        raise DocrelayError(Code.NO_MATCH, "This PDF has no form fields. To type on its pages, use add_text.")
    by_name = defaultdict(list)
    for field in fields:
        by_name[field.name].append(field)
    _require_known(sorted(given), [name for name in by_name if by_name[name][0].kind is not Kind.PUSH_BUTTON])
    filled = [field for field in fields if field.name in given]
    for field in filled:
        values.store(field, given[field.name])
    _draw(batch, fields, set(given), is_final=edit.flatten)
    _warn_of_scripts(batch, filled, fields)
    remove_xfa(batch.pdf, batch.warnings)
    if edit.flatten:
        _flatten(batch, fields)
    changed = fields if edit.flatten else filled
    return Outcome(len(given) or len(by_name), {page for field in changed for page in field.pages})


def _require_known(names: list[str], known: list[str]) -> None:
    if not (unknown := sorted(set(names) - set(known))):
        return
    wanted = unknown[0].casefold()
    spellings = {name.casefold(): name for name in known}
    # A full name is often a long path, of which a caller gives the last part.
    near = [name for name in spellings if wanted in name]
    near += difflib.get_close_matches(wanted, spellings, MOST_CANDIDATES, LEAST_LIKENESS)
    candidates = [spellings[name] for name in dict.fromkeys(near or spellings)][:MOST_CANDIDATES]
    message = f"No field is named {listed(map(repr, unknown))}. The nearest are: {listed(candidates)}."
    raise DocrelayError(Code.NO_MATCH, f"{message} pdf_read with mode fields lists all.", {"candidates": candidates})


def _draw(batch: Batch, fields: list[Field], filled: set[str], *, is_final: bool) -> None:
    """A form may ask viewers to draw its values, which they do in too few scripts. So all are drawn here."""
    form = dictionary(batch.pdf.Root, Name.AcroForm)
    are_stale = is_set(form, Name.NeedAppearances)
    discard(form, Name.NeedAppearances)
    for field in fields:
        if field.name in filled or ((is_final or are_stale) and _needs_drawing(field, are_stale)):
            try:
                fit = appearances.draw(batch.pdf, batch.typesetter, field)
            except DocrelayError as error:
                raise DocrelayError(error.code, f"{field.name}: {error.message}", {"field": field.name}) from None
            if problem := _misfit(field, fit, is_new=field.name in filled):
                page = min(field.pages, default=None)
                batch.warnings.add(WarningCode.VALUE_DOES_NOT_FIT, f"The value of {field.name} {problem}.", page=page)


def _needs_drawing(field: Field, are_stale: bool) -> bool:
    if field.kind in (Kind.CHECKBOX, Kind.RADIO):
        return True
    drawings = [flattening.normal_appearance(widget) for widget in field.widgets]
    if any(drawing is None for drawing in drawings):
        return True
    if not field.values:
        return False
    # Only the stored drawing has what a script made of the value, such as "$1,000.00".
    is_trusted = not are_stale or field.has_script(Name.F)
    return not is_trusted or not all(map(appearances.shows_something, drawings))


def _misfit(field: Field, fit: Fit, *, is_new: bool) -> str | None:
    text = "".join(field.values) if field.kind is Kind.TEXT and is_new else ""
    if 0 < field.most_letters < len(text):
        return f"has {len(text)} characters, and the form allows {field.most_letters}. A viewer may cut it short"
    if len(text.splitlines()) > 1 and not field.has(Flag.MULTILINE):
        return "has several lines, and is drawn on the field's one"
    return MISFITS.get(fit) if is_new or fit is Fit.CUT_OFF else None


def _warn_of_scripts(batch: Batch, filled: list[Field], fields: list[Field]) -> None:
    if formatted := [field.name for field in filled if field.has_script(Name.F) or field.has_script(Name.V)]:
        message = f"The form's scripts would format or check {listed(formatted)}. They are drawn as you gave them."
        batch.warnings.add(WarningCode.SCRIPTS_NOT_RUN, message)
    names = {field.name for field in filled}
    if filled and (sums := [field.name for field in fields if field.has_script(Name.C) and field.name not in names]):
        message = f"The form's scripts calculate {listed(sums)}. They were not run, so these keep their old values."
        batch.warnings.add(WarningCode.SCRIPTS_NOT_RUN, message)


def _flatten(batch: Batch, fields: list[Field]) -> None:
    unseen = [field for field in fields if not field.pages or not any(map(flattening.is_shown, field.widgets))]
    if lost := [field.name for field in unseen if field.values]:
        message = f"Flattening removed the values of hidden fields, which no page shows: {listed(lost)}."
        batch.warnings.add(WarningCode.HIDDEN_FIELDS_REMOVED, message)
    flattening.flatten(batch.pdf)
    batch.must_rewrite = True
