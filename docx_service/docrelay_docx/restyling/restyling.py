"""Restyles a draft to a template. The draft's own package is changed, so whatever is not look stays as it is."""

from docrelay.errors import Code, DocrelayError
from docrelay.v1.docx_reformat_pb2 import ReformatDocxRequest, ReformatDocxResponse
from docrelay_docx.building import fitting
from docrelay_docx.building.copying.fonts import import_fonts
from docrelay_docx.building.copying.lists import import_lists
from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.building.styles.adding import ensure_style
from docrelay_docx.building.widths.headings import make_room_for_numbers
from docrelay_docx.editing import template_controls
from docrelay_docx.package.parts import Package
from docrelay_docx.restyling import definitions, lists, pages, room
from docrelay_docx.restyling.nesting import Nesting
from docrelay_docx.restyling.paragraphs import ParagraphRestyler
from docrelay_docx.restyling.placing import Placer
from docrelay_docx.restyling.report import Report
from docrelay_docx.restyling.roles.matching import StyleMap
from docrelay_docx.restyling.style_fields import StyleFields
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W
from docrelay_docx.wordml.lists.definitions import ListDefinitions
from docrelay_docx.wordml.sections import sections
from docrelay_docx.wordml.walk import members
from docrelay_runtime.cache import Source


def restyle(source: Source, request: ReformatDocxRequest) -> ReformatDocxResponse:
    draft = Document(Package(source.content))
    template = _open_template(request.template)
    style_map = StyleMap(draft, template, request.style_map)
    sheet = definitions.StyleSheet(draft, template, style_map)
    transplant = Transplant(template.package, draft.package)
    report = Report(draft)
    report.template(template)
    placer = Placer(style_map, sheet)

    replaces_headers = bool(pages.running_parts_to_take(template))
    has_first_page = pages.has_own_first_page(draft, template)
    old_headers = pages.stories_of(draft)
    staying = [draft.main, *filter(None, map(draft.part, ("footnotes", "endnotes", "comments")))]
    restyled = staying if replaces_headers else staying + old_headers
    roots = [part.root for part in restyled]
    old_width = _main_width(draft)
    nesting = Nesting(draft)
    old_stops = room.inherited_tab_stops(draft, roots)

    old_lists = ListDefinitions(draft)
    lists.release(draft, old_lists)
    list_ids = import_lists(draft, template, transplant)
    restyler = ParagraphRestyler(style_map, sheet, placer, old_lists, list_ids)
    restyler.restyle(roots)
    report.styles(style_map, sheet, placer)
    report.headings(style_map, sheet, placer)
    style_fields = StyleFields(style_map, sheet, placer)
    for root in roots:
        style_fields.respell(root)
    report.fields_naming(style_fields.lost)
    sheet.fit_tab_stops(old_width, _main_width(template))
    sheet.install(transplant, list_ids)
    definitions.import_theme(draft, template, transplant)
    import_fonts(draft, template, transplant)

    nesting.restore()
    room.keep_tab_stops(draft, old_stops)
    resized = pages.apply_page_setup(draft, template, transplant)
    room.free_lines(draft, roots)
    make_room_for_numbers(draft)
    tables = dict(room.fit_tables(draft))
    report.resized(len(resized | tables.keys()))
    report.tables(tables)
    if replaces_headers:
        report.headers_replaced(old_headers)
        pages.replace_running_parts(draft, template, transplant, list_ids, has_first_page)
        template_controls.show_own_values(draft, report.warnings)
        report.template_words(pages.stories_of(draft))
    else:
        for part in old_headers:
            for block in members(part.root, W.p, W.tbl):
                fitting.fit(block, old_width, _main_width(draft))
    in_use = (*staying, draft.ensure_part("styles"), *pages.stories_of(draft))
    lists.drop_unused(draft, [part.root for part in in_use])

    report.formatting_removed(restyler.cleaner.removed)
    report.missing(transplant.missing)
    report.paragraphs(style_map, placer)
    report.numbers()
    report.references()
    file, _ = draft.package.save(request.output.kind)
    report.response.file.CopyFrom(file)
    report.response.warnings.extend(report.warnings)
    return report.response


def _main_width(document: Document) -> int:
    return sections.text_width(sections.main_section(document))


def _open_template(content: bytes) -> Document:
    if not content:
        raise DocrelayError(Code.PARSE_ERROR, "The template is empty. Give a Word file.", {"file": "template"})
    try:
        template = Document(Package(content, editable=False))
        for kind in ("numbering", "settings", "fontTable"):
            template.part(kind)
        pages.stories_of(template)
        has_styles = bool(template.styles.by_id)
    except DocrelayError as error:
        raise DocrelayError(error.code, f"The template: {error.message}", {"file": "template"}) from None
    if not has_styles:
        message = "The template defines no styles, so it has no look to take. Save it from Word, or give another."
        raise DocrelayError(Code.REFORMAT_ERROR, message, {"file": "template"})
    if template.styles.default_id not in template.styles.by_id:
        template.styles.default_id = ensure_style(template, "Normal")
    return template
