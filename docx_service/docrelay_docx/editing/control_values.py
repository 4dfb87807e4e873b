"""Sets what a content control or a legacy form field holds: its tick, date, choice, or first text.

A `control` is a w:sdt, and a `form_field` is a legacy field's w:ffData.
"""

from datetime import datetime

from docrelay_docx.building import fields, runs
from docrelay_docx.editing import controls
from docrelay_docx.editing.text import existing_runs, looks
from docrelay_docx.wordml.elements import W14, Element, W, child, discard, ensure, insert_after, new, parent_of
from docrelay_docx.wordml.text.content import REMOVED
from docrelay_docx.wordml.text.symbols import PRIVATE_USE


def setting(control: Element, tag: str) -> Element:
    """The control's copy in a text box's fallback may lack it; then a change to it goes nowhere."""
    found = child(control, W.sdtPr, tag)
    return new(tag) if found is None else found


def allow_lines(control: Element) -> None:
    setting(control, W.text).set(W.multiLine, "1")


def check(checked: bool, glyph: controls.Glyph, control: Element) -> None:
    """The control's text must be the glyph already."""
    box = setting(control, W14.checkbox)
    if controls.is_checked(box) != checked:
        discard(box, W14.checked)
        box.insert(0, box.makeelement(W14.checked, {W14.val: str(int(checked))}))
    for text in list(control.iter(W.t)):
        run = parent_of(text)
        if text.text != glyph.text or not glyph.font or parent_of(run).tag in REMOVED:
            continue
        if glyph.text != chr(glyph.code) or glyph.code >= PRIVATE_USE:  # a symbol font, such as Wingdings
            run.replace(text, new(W.sym, font=glyph.font, char=f"{PRIVATE_USE | glyph.code:04X}"))
        else:
            fonts = ensure(run, W.rPr, W.rFonts)
            fonts.attrib.update(dict.fromkeys((W.ascii, W.eastAsia, W.hAnsi), glyph.font))


def check_form_field(checked: bool, form_field: Element) -> None:
    for box in form_field.iterchildren(W.checkBox):
        discard(box, W.checked)
        box.append(new(W.checked, val=int(checked)))


def set_date(moment: datetime | None, control: Element) -> None:
    picker = setting(control, W.date)
    if moment:
        picker.set(W.fullDate, moment.isoformat(timespec="seconds") + "Z")
    else:
        picker.attrib.pop(W.fullDate, None)


def choose(stored: str, control: Element) -> None:
    """Word shows a bound list's last value while the data has one that is not among the options."""
    for tag in (W.dropDownList, W.comboBox):
        if controls.binding(control) is not None or setting(control, tag).get(W.lastValue) is not None:
            setting(control, tag).set(W.lastValue, stored)


def choose_in_form_field(shown: str, form_field: Element) -> None:
    for entries in form_field.iterchildren(W.ddList):
        discard(entries, W.result)
        labels = [entry.get(W.val) for entry in entries.iterchildren(W.listEntry)]
        entries.insert(0, new(W.result, val=labels.index(shown)))


def write_first_text(field: Element, text: str) -> list[Element]:
    """For a control within a paragraph, or a form field, that has no text to replace. Returns the new runs."""
    if field.tag != W.sdt:
        return _write_result(parent_of(field), text)
    content = child(field, W.sdtContent)
    if content is None:
        content = new(W.sdtContent)
        field.append(content)
    added = runs.text_runs(text, looks.font_of(child(field, W.sdtPr)))
    content.extend(added)
    return added


def _write_result(begin: Element, text: str) -> list[Element]:
    marks = list(next(begin.iterancestors(W.p)).iter(W.fldChar))
    following = marks[marks.index(begin) + 1]
    added = runs.text_runs(text, looks.font_of(parent_of(begin)))
    if following.get(W.fldCharType) == "separate":
        insert_after(existing_runs.split_after(following), added)
    else:
        added.insert(0, fields.field_mark("separate"))
        existing_runs.insert_before(existing_runs.split_before(following), added)
    return added
