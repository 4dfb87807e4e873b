"""What comes with a template's headers and footers, in a restyled file and in a new one."""

import docx as python_docx
import pytest
from docx.oxml import parse_xml

from tests.support import word
from tests.support.product import warning_codes
from tests.support.programs import schema_errors

PROSE = "The committee met twice in the spring, and agreed on the plan that is set out in the pages below."
CORE = (
    "xmlns:d='http://purl.org/dc/elements/1.1/' "
    "xmlns:c='http://schemas.openxmlformats.org/package/2006/metadata/core-properties'"
)


def bound(name):
    place = f'w:xpath="/c:coreProperties[1]/d:{name}[1]" w:storeItemID="{{6C3C8BC8-F283-45AE-878A-BAB7291924A1}}"'
    return f'<w:dataBinding w:prefixMappings="{CORE}" {place}/>'


def saved(document, path):
    document.save(path)
    return path


@pytest.fixture
def with_control(tmp_path):
    def make(properties, text):
        template = python_docx.Document()
        control = word.control(text, properties=properties).replace("<w:sdt>", f'<w:sdt xmlns:w="{word.W}">')
        line = template.sections[0].footer.paragraphs[0]
        line.text = "House: "
        line._p.append(parse_xml(control))
        return saved(template, tmp_path / "template.docx")

    return make


@pytest.fixture
def two_pages(tmp_path):
    def make(name, first_line, style, second_line):
        document = python_docx.Document()
        document.add_paragraph(first_line, style)
        document.add_page_break()
        document.add_paragraph(second_line)
        section = document.sections[0]
        section.different_first_page_header_footer = True
        section.first_page_header.paragraphs[0].text = "First"
        section.header.paragraphs[0].text = "Later"
        return saved(document, tmp_path / name)

    return make


@pytest.fixture
def draft(tmp_path):
    def make(*headings, **properties):
        document = python_docx.Document()
        for name, text in {"title": "", **properties}.items():
            setattr(document.core_properties, name, text)
        for text in headings:
            document.add_heading(text)
        document.add_paragraph(PROSE)
        return saved(document, tmp_path / "draft.docx")

    return make


def running_text(product, path):
    return sorted(item["text"] for item in product.paragraphs(path) if "story" in item)


@pytest.mark.parametrize(
    ("headings", "title", "shown"),
    [(["Plan"], "Budget", "Budget"), (["Plan"], "", "Plan"), (["Aims", "Means"], "", "")],
)
def test_a_bound_title_is_the_drafts(product, draft, with_control, headings, title, shown):
    path = draft(*headings, title=title)
    reply = product.call("docx_reformat", path=path, template_path=with_control(bound("title"), "Travel Policy"))
    assert running_text(product, path) == [f"House: {shown}"]
    assert python_docx.Document(path).core_properties.title == shown
    assert f'"House: {shown}'.strip() in str(reply["warnings"])


@pytest.mark.parametrize(("options", "shown"), [({"title": "Budget"}, "Budget"), ({}, "")])
def test_a_bound_title_is_the_new_files(product, with_control, tmp_path, options, shown):
    path, template = tmp_path / "new.docx", with_control(bound("title"), "Travel Policy")
    reply = product.call("docx_create", path=path, markdown="For {{name}}", template_path=template, **options)
    assert running_text(product, path) == [f"House: {shown}"]
    assert ("UNFILLED" in warning_codes(reply)) == (not shown)
    assert not schema_errors(path) - schema_errors(template)


def test_the_templates_own_date_is_left_blank_and_named(product, draft, with_control):
    path, template = draft(), with_control('<w:date w:fullDate="2006-08-28T00:00:00Z"/>', "8/28/2006")
    reply = product.call("docx_reformat", path=path, template_path=template)
    assert running_text(product, path) == ["House: "]
    assert "8/28/2006" in str(reply["warnings"])
    assert not word.find(path, "//@w:fullDate", "word/footer1.xml")


def test_a_bound_date_is_the_drafts_in_the_templates_format(product, draft, with_control):
    picker = '<w:date><w:dateFormat w:val="d MMMM yyyy"/></w:date>'
    path = draft(subject="2026-03-04T00:00:00")
    product.call("docx_reformat", path=path, template_path=with_control(bound("subject") + picker, "1 May 2009"))
    assert running_text(product, path) == ["House: 4 March 2026"]


@pytest.mark.parametrize(
    ("first_page", "second_line", "is_cover"),
    [(("Policy", "Title"), "", True), (("Policy", None), PROSE, True), (("Dear Sir", None), "", False)],
)
def test_a_covers_header_is_left_out_and_a_letterheads_is_used(
    product, draft, two_pages, tmp_path, first_page, second_line, is_cover
):
    template, restyled, created = two_pages("template.docx", *first_page, second_line), draft(), tmp_path / "new.docx"
    replies = {
        restyled: product.call("docx_reformat", path=restyled, template_path=template),
        created: product.call("docx_create", path=created, markdown=PROSE, template_path=template),
    }
    for path, reply in replies.items():
        assert running_text(product, path) == (["Later"] if is_cover else ["First", "Later"])
        assert python_docx.Document(path).sections[0].different_first_page_header_footer != is_cover
        assert ("COVER_LEFT_OUT" in warning_codes(reply)) == is_cover


def test_the_drafts_own_cover_shows_no_header(product, two_pages):
    path = two_pages("draft.docx", "Plan", "Title", PROSE)
    product.call("docx_reformat", path=path, template_path=two_pages("template.docx", "Policy", "Title", PROSE))
    assert running_text(product, path) == ["Later"]
    assert python_docx.Document(path).sections[0].different_first_page_header_footer
