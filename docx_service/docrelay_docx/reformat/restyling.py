"""Restyles a draft to a template. The draft's own package is changed, so whatever is not look stays as it is."""

from docrelay.errors import Code, DocrelayError
from docrelay.v1.docx_reformat_pb2 import ReformatDocxRequest, ReformatDocxResponse
from docrelay_docx.package.parts import Package
from docrelay_docx.reformat import definitions, lists, pages
from docrelay_docx.reformat.direct_formatting import Cleaner, is_dark, let_rows_grow
from docrelay_docx.reformat.matching import KINDS, Matcher, StyleKey
from docrelay_docx.reformat.report import Report
from docrelay_docx.wordml import fitting, sections
from docrelay_docx.wordml.document import SEPARATOR_NOTES, Document
from docrelay_docx.wordml.elements import Element, W, child, detach, ensure, new, number, parent_of, put, value
from docrelay_docx.wordml.list_definitions import ListDefinitions, style_indent
from docrelay_docx.wordml.transplant import Transplant
from docrelay_docx.wordml.walk import members
from docrelay_runtime.cache import Source


def restyle(source: Source, request: ReformatDocxRequest) -> ReformatDocxResponse:
    draft, template = Document(Package(source.content)), _open_template(request.template)
    matcher = Matcher(draft.styles, template.styles, request.style_map)
    sheet, transplant = definitions.StyleSheet(draft, template, matcher), Transplant(template.package, draft.package)
    report = Report(draft)
    report.template(template)

    replaces_headers = bool(sections.file_running_parts(template))
    running = pages.stories_of(draft)
    others = [part for kind in ("footnotes", "endnotes", "comments") if (part := draft.part(kind))]
    roots = [part.root for part in (draft.main, *others, *([] if replaces_headers else running))]
    old_width = sections.text_width(sections.main_section(draft))

    old_lists = ListDefinitions(draft)
    lists.release(draft, old_lists)
    list_ids = definitions.import_lists(draft, template, transplant)
    cleaner = _restyle_paragraphs(draft, template, roots, sheet, old_lists, list_ids)
    for root in roots:
        _rename_styles(root, sheet, draft.styles.default_id, template.styles.default_id)
    report.styles(matcher, sheet)
    sheet.fit_tab_stops(old_width, sections.text_width(sections.main_section(template)))
    sheet.install(transplant, list_ids)
    definitions.import_theme(draft, template, transplant)
    definitions.import_fonts(draft, template, transplant)

    report.resized(pages.apply_page_setup(draft, template, transplant))
    if replaces_headers:
        report.headers_replaced(running)
        pages.replace_running_parts(draft, template, transplant, list_ids)
    else:
        for block in (block for part in running for block in members(part.root, W.p, W.tbl)):
            fitting.fit(block, old_width, sections.text_width(sections.main_section(draft)))
    in_use = (draft.main, draft.ensure_part("styles"), *others, *pages.stories_of(draft))
    lists.drop_unused(draft, [part.root for part in in_use])

    report.formatting_removed(cleaner.removed)
    report.missing(transplant.missing)
    report.layout()
    report.numbers()
    report.response.file.CopyFrom(draft.package.save(request.output.kind)[0])
    return report.response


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
        template.styles.default_id = template.styles.resolve("Normal")
    return template


def _restyle_paragraphs(
    draft: Document,
    template: Document,
    roots: list[Element],
    sheet: definitions.StyleSheet,
    old_lists: ListDefinitions,
    list_ids: dict[str, str],
) -> Cleaner:
    """Settles each paragraph's numbering and direct formatting, while it still names its old style."""
    background = child(draft.main.root, W.background)
    cleaner = Cleaner(draft, template.styles, background is not None and is_dark(background.get(W.color)))
    template_lists, all_lists, items = ListDefinitions(template), ListDefinitions(draft), []
    by_style: dict[str, tuple[lists.Item, str | None]] = {}

    def for_style(paragraph: Element, old: str) -> tuple[lists.Item, str | None]:
        key = StyleKey("paragraph", old)
        style_id = sheet.new_id(key)
        place = template_lists.of_style(style_id)
        copied = place and all_lists.place(int(list_ids[place.instance.get(W.numId, "")]), place.depth)
        is_heading = style_id in template.styles.by_id and template.styles.level_of(style_id) is not None
        own = old_lists.of_style(old)
        item = lists.Item(paragraph, own, own, style_indent(draft, old), copied, is_heading)
        return item, sheet.template_base(key)

    for root in roots:
        let_rows_grow(root)
        for paragraph in root.iter(W.p):
            if parent_of(paragraph).get(W.type) in SEPARATOR_NOTES:
                continue
            properties = child(paragraph, W.pPr)
            old = value(properties, W.pStyle) or draft.styles.default_id
            if old not in by_style:
                by_style[old] = for_style(paragraph, old)
            item, base = by_style[old]
            item = item._replace(paragraph=paragraph)
            if child(properties, W.numPr) is not None:
                item = item._replace(old=old_lists.of_paragraph(paragraph))
            if number(properties, W.numPr, W.numId) is not None:
                item = item._replace(old_indent=None)
            cleaner.clean(paragraph, old, base, item.is_heading, in_list=item.old is not None)
            if item.old or item.new_style:
                items.append(item)
    lists.assign(draft, items)
    return cleaner


def _rename_styles(root: Element, sheet: definitions.StyleSheet, old_default: str, new_default: str) -> None:
    unstyled = [paragraph for paragraph in root.iter(W.p) if not value(paragraph, W.pPr, W.pStyle)]
    for reference in list(root.iter(*KINDS)):
        old = reference.get(W.val)
        if style_id := old and sheet.new_id(StyleKey(KINDS[str(reference.tag)], old)):
            reference.set(W.val, style_id)
        else:
            detach(reference)
    if unstyled and (style_id := sheet.new_id(StyleKey("paragraph", old_default))) != new_default:
        for paragraph in unstyled:
            put(ensure(paragraph, W.pPr), new(W.pStyle, val=style_id))
