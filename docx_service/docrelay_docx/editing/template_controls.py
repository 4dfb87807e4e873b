"""Makes the controls that came with a template's headers and footers speak of the file, and not of the template."""

from typing import NamedTuple

from docrelay_docx.building.core_properties import set_properties, title_of
from docrelay_docx.editing import bound_controls, control_values, controls
from docrelay_docx.wordml.document import BODY, Document
from docrelay_docx.wordml.elements import Element, W, child
from docrelay_docx.wordml.styles.sheet import TITLE_LEVEL
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, listed


class _Control(NamedTuple):
    element: Element
    old_text: str


def show_own_values(document: Document, warnings: Warnings) -> None:
    """Call when the body is complete. A property that the file lacks, or the template's own date, is left blank."""
    names = document.package.related(document.main.name, "header", "footer")
    elements = (control for name in names for control in document.package.xml(name).root.iter(W.sdt))
    found = [_Control(element, controls.text_of(element)) for element in elements]
    if not found:
        return
    if any(_shows_title(control.element) for control in found) and not title_of(document.package):
        _take_title_from_text(document, warnings)
    stale = [control for control in found if _speaks_of_the_template(document, control)]
    blanked = {control.element for control in stale}
    bound_controls.refresh(document, (control.element for control in found), blanked)
    for control in stale:
        control_values.set_date(None, control.element)
    if stale:
        texts = listed(dict.fromkeys(f'"{control.old_text}"' for control in stale))
        message = f"Controls in the headers and footers showed the template's own {texts}, and are now blank."
        warnings.add(WarningCode.UNFILLED, f"{message} docx_edit's fill takes them.")


def _shows_title(control: Element) -> bool:
    return controls.shows_property(control) and ":title" in controls.bound_path(control)


def _take_title_from_text(document: Document, warnings: Warnings) -> None:
    """Word shows the property in the control, whatever text we write there."""
    if title := _title_in_text(Document(document.package)):
        set_properties(document.package, {"title": title})
        message = f'The template shows the title on its pages. The file had none, so it is now "{title}".'
        warnings.add(WarningCode.BOUND_VALUE_UPDATED, message)


def _title_in_text(document: Document) -> str:
    """A title, or a first heading that no other equals in rank."""
    written = (item for item in document.paragraphs if item.story == BODY)
    levels = ((item, document.styles.heading_level(item.element)) for item in written)
    headings = [(item.text, level) for item, level in levels if level is not None and item.text.strip()]
    if not headings:
        return ""
    (text, level), *others = headings
    is_title = level == TITLE_LEVEL or all(other > level for _, other in others)
    return " ".join(text.split()) if is_title else ""


def _speaks_of_the_template(document: Document, control: _Control) -> bool:
    element = control.element
    if not control.old_text.strip() or child(element, W.sdtPr, W.showingPlcHdr) is not None:
        return False
    if controls.bound_nodes(document, element) or next(element.iterdescendants(W.sdt, W.instrText), None) is not None:
        return False
    return controls.shows_property(element) or child(element, W.sdtPr, W.date) is not None
