"""Labels as Word displays them, and the outline of a numbered contract."""

import pytest

from docrelay_docx.wordml.lists.number_formats import formatted
from tests.support.product import warning_codes
from tests.support.word import cell, deleted, level, list_of, mark, numbered, numbering, p, style, table, text_box

CONTRACT = numbering(1, level(0, "%1."), level(1, "%1.%2"), level(2, "(%3)", "lowerLetter"))


def item(depth, list_id=1, text="text", more=""):
    return p(text, properties=numbered(list_id, depth) + more)


@pytest.fixture
def labels(product, docx):
    return lambda *blocks, **parts: [found.get("label") for found in product.paragraphs(docx(*blocks, **parts))]


def test_deeper_levels_restart_and_a_skipped_level_counts_as_begun(labels):
    found = labels(*map(item, (0, 1, 2, 2, 1, 2, 0, 2, 1)), numbering=CONTRACT)
    assert found == ["1.", "1.1", "(a)", "(b)", "1.2", "(a)", "2.", "(a)", "2.2"]


def test_lists_of_one_definition_count_on_unless_one_restarts(labels):
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    other_look = f'<w:lvlOverride w:ilvl="0">{level(0, "%1)", "upperLetter")}</w:lvlOverride>'
    lists = CONTRACT + list_of(1, 2) + list_of(1, 3, restart) + list_of(1, 4, other_look)
    assert labels(*(item(0, n) for n in (1, 2, 4, 3, 3, 1)), numbering=lists) == ["1.", "2.", "C)", "7.", "8.", "9."]


def test_a_level_may_never_restart_and_legal_numbering_is_in_digits(labels):
    never, legal = '<w:lvlRestart w:val="0"/>', "<w:isLgl/>"
    lists = numbering(
        1, level(0, "Article %1", "upperRoman"), level(1, "Section %1.%2", "decimalZero", 1, never + legal)
    )
    assert labels(*map(item, (0, 1, 0, 1)), numbering=lists) == [
        "Article I",
        "Section 1.01",
        "Article II",
        "Section 2.02",
    ]


def test_numbers_come_from_styles_and_list_zero_takes_them_away(labels):
    styles = (
        style("Top", "Top", '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>')
        + style("Sub", "Sub", '<w:basedOn w:val="Top"/>')
        + style("Heir", "Heir", '<w:basedOn w:val="Top"/>')
    )
    lists = numbering(1, level(0, "%1."), level(1, "%1.%2", extra='<w:pStyle w:val="Sub"/>'))
    blocks = [p("x", style=name) for name in ("Top", "Sub", "Heir")] + [p("x", style="Top", properties=numbered(0))]
    assert labels(*blocks, styles=styles, numbering=lists) == ["1.", "1.1", "2.", None]


def test_a_list_linked_to_a_list_style_shares_its_levels_and_counts(labels):
    lists = numbering(1, '<w:styleLink w:val="Legal"/>', level(0, "§ %1")) + numbering(
        2, '<w:numStyleLink w:val="Legal"/>'
    )
    assert labels(item(0, 1), item(0, 2), numbering=lists) == ["§ 1", "§ 2"]


def test_section_breaks_pending_deletions_and_other_stories_are_not_counted(labels):
    struck = p(deleted("old"), properties=numbered(1) + f"<w:rPr>{mark('del')}</w:rPr>")
    section_break = p(properties=numbered(1) + "<w:sectPr/>")
    blocks = item(0), section_break, struck, p(text_box(item(0))), table([item(0)]), item(0)
    assert labels(*blocks, numbering=CONTRACT, header=item(0)) == ["1.", None, None, None, "1.", "2.", "3.", "1."]


def test_a_bullet_in_a_symbol_font_is_its_unicode_character(labels):
    bullet = level(0, "\uf0a7", "bullet").replace("</w:lvl>", '<w:rPr><w:rFonts w:ascii="Wingdings"/></w:rPr></w:lvl>')
    assert labels(item(0), item(1), item(0, 9), numbering=numbering(1, bullet, level(1, "\uf0b7", "bullet"))) == [
        "▪",
        "•",
        None,
    ]


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "upperRoman": {4: "IV", 1994: "MCMXCIV", 10**9: "1000000000"},
        "lowerLetter": {26: "z", 27: "aa", 28: "bb"},
        "ordinal": {1: "1st", 12: "12th", 23: "23rd"},
        "cardinalText": {21: "Twenty-one", 100: "One hundred"},
        "ordinalText": {2: "Second", 12: "Twelfth", 20: "Twentieth", 104: "One hundred fourth"},
        "chineseCounting": {10: "十", 11: "十一", 20: "二十"},
        "chineseCountingThousand": {12: "十二", 101: "一百零一", 110: "一百一十", 1001: "一千零一"},
        "chineseLegalSimplified": {2: "贰", 23: "贰拾叁"},
        "japaneseCounting": {10: "十", 111: "百十一"},
        "aiueoFullWidth": {1: "ア", 46: "ン"},
        "irohaFullWidth": {2: "ロ"},
        "decimalEnclosedCircle": {20: "⑳", 21: "21"},
        "russianLower": {6: "е", 7: "ж", 10: "к", 30: "аа"},
        "hebrew1": {15: "טו", 21: "כא"},
    }.items(),
)
def test_number_formats(name, expected):
    assert {count: formatted(count, name) for count in expected} == expected


def test_a_format_that_we_cannot_spell_is_named(product, docx):
    reply = product.call("docx_read", path=docx(item(0), numbering=numbering(1, level(0, "%1", "bahtText"))))
    assert (reply["paragraphs"][0]["label"], warning_codes(reply)) == ("1", {"NUMBER_FORMAT_APPROXIMATED"})


def outline(product, path):
    return [found["text"] for found in product.paragraphs(path, mode="outline")]


def test_without_headings_the_outline_is_the_title_and_the_top_clauses(product, docx):
    lists = CONTRACT + numbering(2, level(0, "(%1)", "lowerRoman")) + numbering(3, level(0, "•", "bullet"))
    blocks = item(0, text="Fees"), item(1), item(0, 2), item(0, 3), item(0, text="Term")
    assert outline(product, docx(p("Deal", style="Title"), *blocks, numbering=lists)) == ["Deal", "Fees", "Term"]
    assert outline(product, docx(p("Part", style="Heading1"), *blocks, numbering=lists)) == ["Part"]


def test_a_lone_heading_does_not_hide_a_contracts_clauses(product, docx):
    blocks = [item(0, text="Clause") + item(1)] * 4
    assert outline(product, docx(*blocks, p("Annex", style="Heading1"), numbering=CONTRACT)) == ["Clause"] * 4 + [
        "Annex"
    ]


def test_the_hidden_part_of_a_merged_cell_is_not_counted(labels):
    rows = [cell(item(0), '<w:vMerge w:val="restart"/>')], [cell(item(0, text=""), "<w:vMerge/>")], [item(0)]
    assert labels(table(*rows), numbering=CONTRACT) == ["1.", None, "2."]


def test_typed_numbers_make_clauses_too_but_amounts_do_not(product, docx):
    lines = [
        "1. Fees",
        "1.1 The Buyer pays:",
        "(h) rent;",
        "(i) tax;",
        "1.5 million is due.",
        "30 days pass.",
        "2.\tTerm",
    ]
    path = docx(*map(p, lines))
    assert outline(product, path) == ["1. Fees", "2.\tTerm"]
    assert [found.get("clause") for found in product.paragraphs(path)] == [
        "1",
        "1.1",
        "1.1(h)",
        "1.1(i)",
        None,
        None,
        "2",
    ]


def test_markdown_sees_a_list_styles_overrides_as_reading_does(product, docx):
    roman = f'<w:lvlOverride w:ilvl="0">{level(0, "%1)", "upperRoman")}</w:lvlOverride>'
    lists = numbering(1, level(0, "%1.")) + list_of(1, 2, roman)
    styles = style("ListNumber", "List Number", f"<w:pPr>{numbered(2)}</w:pPr>")
    path = docx(p("Old", style="ListNumber"), styles=styles, numbering=lists)
    product.edit(path, {"op": "insert_markdown_after", "index": 1, "markdown": "1. One\n2. Two"})
    labels = [item["label"] for item in product.call("docx_read", path=path)["paragraphs"]]
    assert labels == ["I)", "I)", "II)"]
