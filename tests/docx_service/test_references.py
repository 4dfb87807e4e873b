"""update_fields, and the warnings of an edit that leaves a reference wrong. No page number is needed here."""

import pytest

from docrelay_docx.operations import upkeep
from tests.support import word
from tests.support.batches import File
from tests.support.edits import comment, delete, insert, move, operation, replace, restyle, update_fields
from tests.support.word import field, level, numbered, p

CLAUSES = word.numbering(1, level(0, "%1."), level(1, "%1.%2"), level(2, "(%3)", "lowerLetter"))


def clause(*items, depth=0):
    return p(*items, properties=numbered(1, depth))


def contract(*last_words):
    """Its clause 2.1(a), paragraph 4, has the bookmark `cap`."""
    clauses = [clause("Orders"), clause("Liability"), clause("Limits", depth=1)]
    clauses += [clause(word.bookmark("cap", "The cap"), depth=2), clause("Survival")]
    return File.of(*clauses, p(*last_words), numbering=CLAUSES)


def caption(number, title):
    return p(word.bookmark(f"at{title}", "Table ", field(r"SEQ Table \* ARABIC", number)), f": {title}")


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        (r"REF cap \r \h", "2.1(a)", "3.1(a)"),
        (r"REF CAP \w \p", "2.1(a) above", "3.1(a) above"),
        (r"REF cap \n", "(a)", "(a)"),
    ],
)
def test_a_field_follows_its_clause_and_stays_a_field(code, old, new):
    edited = contract("See ", field(code, old)).edit_both_ways(insert(1, "Prices"), update_fields())
    assert edited.texts[-1] == f"See {new}"
    assert edited.find("//w:instrText/text()") == [f" {code} "]
    assert not edited.warnings


def test_a_field_that_quotes_text_follows_it():
    file = contract(field(r"REF cap \* Upper", "THE CAP"))
    assert "'THE CAP' should be 'THE LIMIT'" in file.edit(replace("cap", "limit")).warnings["REFERENCES_STALE"]
    assert file.edit_both_ways(replace("cap", "limit"), update_fields()).texts[-1] == "THE LIMIT"


def test_a_reference_to_a_note_follows_its_number():
    file = File.of(
        p("First", word.note_reference(1)),
        p("Second", word.bookmark("note", word.note_reference(2))),
        p("See note ", field("NOTEREF note", "2")),
        footnotes=word.footnote("One", id=1) + word.footnote("Two", id=2),
    )
    assert file.edit(delete(1), update_fields()).texts[1] == "See note 1"


def test_captions_are_counted_again_with_the_references_to_them():
    last = p("See ", field("REF atCosts", "Table 2"), ". Table 2 shows it.")
    file = File.of(caption("1", "Sales"), caption("2", "Costs"), last)
    edited = file.edit_both_ways(delete(1), update_fields(typed=True))
    assert edited.texts == ["Table 1: Costs", "See Table 1. Table 1 shows it."]


def test_an_update_of_what_is_right_changes_nothing():
    file = contract("See ", field(r"REF cap \r", "2.1(a)"), " and Section 3.")
    assert file.edit(update_fields(typed=True)).content == file.content


@pytest.mark.parametrize(
    ("reference", "reason"),
    [
        (field(r"REF gone \r", "9"), "lost its target"),
        (field(r"REF cap \r", "9").replace('"begin"', '"begin" w:fldLock="1"'), "is locked"),
        (field(r"REF cap \r \* DollarText", "9"), "only Word applies"),
    ],
)
def test_a_field_that_cannot_be_updated_is_left_and_named(reference, reason):
    edited = contract(reference).edit(update_fields())
    assert edited.texts[-1] == "9"
    assert reason in edited.warnings["REFERENCE_LEFT"] and "paragraph 6" in edited.warnings["REFERENCE_LEFT"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Sections 2.1 and 3 last.", "Sections 3.1 and 4 last."),
        ("Clauses 1, 2 through 3, and § 2.1(a).", "Clauses 1, 3 through 4, and § 3.1(a)."),
        ("Section 2 and 3 days.", "Section 3 and 3 days."),
        ("Under Section 2, 3 boxes.", "Under Section 3, 3 boxes."),
        ("Section 2 of this Agreement.", "Section 3 of this Agreement."),
        ("Section 2 of the Terms. These Terms bind.", "Section 3 of the Terms. These Terms bind."),
        ("Section 2.7 does not exist.", "Section 2.7 does not exist."),
    ],
)
def test_typed_references_follow_on_request(old, new):
    file = contract(old)
    assert file.edit(insert(1, "Prices"), update_fields()).texts[-1] == old
    assert file.edit_both_ways(insert(1, "Prices"), update_fields(typed=True)).texts[-1] == new


@pytest.mark.parametrize(
    ("label", "list_format", "old", "new"),
    [
        ("Article %1", "upperRoman", "Article 2", "Article 3"),
        ("Article %1", "upperRoman", "Articles 1 and 2(c)", "Articles 1 and 3(c)"),
        ("Article %1", "upperRoman", "Article II", "Article III"),
        ("%1.", "upperRoman", "Section 2", "Section 3"),
        ("Article %1", "decimal", "Article II", "Article III"),
        ("Section 1.%1", "decimalZero", "Section 1.2", "Section 1.3"),
        ("Section 1.%1", "decimal", "Section 1.02", "Section 1.03"),
    ],
)
def test_a_typed_reference_follows_a_number_that_is_written_another_way(label, list_format, old, new):
    numbering = word.numbering(1, level(0, label, list_format))
    file = File.of(clause("Scope"), clause("Fees"), p(f"See {old}."), numbering=numbering)
    assert "REFERENCES_STALE" in file.edit(insert(1, "Prices")).warnings
    assert file.edit(insert(1, "Prices"), update_fields(typed=True)).texts[-1] == f"See {new}."


@pytest.mark.parametrize(
    ("label", "list_format"),
    [("(%1)", "lowerLetter"), ("(%1)", "lowerRoman"), ("(%1)", "upperRoman"), ("%1.", "upperLetter")],
)
def test_an_items_sign_is_not_taken_for_a_number(label, list_format):
    numbering = word.numbering(1, level(0, label, list_format))
    text = "See Sections 1, 2 and 100."
    file = File.of(*(clause(f"Item {number}") for number in range(9)), p(text), numbering=numbering)
    edited = file.edit(insert(1, "Prices"), update_fields(typed=True))
    assert (edited.texts[-1], edited.warnings) == (text, {})


def test_the_word_tells_an_article_from_a_section_of_the_same_number():
    numbering = word.numbering(1, level(0, "Article %1", "upperRoman")) + word.numbering(2, level(0, "%1."))
    steps = [p(text, properties=numbered(2)) for text in ("Ask", "Pay")]
    file = File.of(clause("Scope"), clause("Fees"), *steps, p("Article 2 and paragraph 2"), numbering=numbering)
    assert file.edit(insert(1, "Prices"), update_fields(typed=True)).texts[-1] == "Article 3 and paragraph 2"


@pytest.mark.parametrize("text", ["Section 2 of the Companies Act", "See Article 2 GDPR", "See 11 U.S.C. § 2"])
def test_a_reference_to_another_document_is_left_and_listed(text):
    edited = contract(text).edit(insert(1, "Prices"), update_fields(typed=True))
    assert edited.texts[-1] == text
    assert "another document" in edited.warnings["REFERENCE_LEFT"]


def test_a_reference_to_a_deleted_clause_is_left_and_listed():
    edited = contract("Sections 1 and 3").edit(delete(1), update_fields(typed=True))
    assert edited.texts[-1] == "Sections 1 and 2"
    assert "deleted" in edited.warnings["REFERENCE_LEFT"] and "1 in paragraph 6" in edited.warnings["REFERENCE_LEFT"]


def test_a_reference_that_the_same_call_writes_is_taken_as_meant():
    edited = contract("None").edit(insert(1, "Prices, but see Section 3"), update_fields(typed=True))
    assert edited.texts[1] == "Prices, but see Section 3"


@pytest.mark.parametrize("tracked", [False, True])
def test_a_moved_clause_takes_its_references_along(tracked):
    edited = contract("Sections 1 and 3").edit(move(1, 5), update_fields(typed=True), track_changes=tracked)
    assert edited.texts[-1] == "Sections 3 and 2"


def test_a_schedule_that_counts_again_makes_a_number_unclear_unless_its_title_is_given():
    again = word.numbering(2, level(0, "%1."))
    schedule = [p(text, properties=numbered(2)) for text in ("Scope", "Fees")]
    clauses = [clause("Orders"), clause("Liability"), clause("Survival")]
    file = File.of(*clauses, *schedule, p("Section 2; Section 2 (Liability)"), numbering=CLAUSES + again)
    edited = file.edit(insert(1, "Prices"), update_fields(typed=True))
    assert edited.texts[-1] == "Section 2; Section 3 (Liability)"
    assert "one of several" in edited.warnings["REFERENCE_LEFT"]


def test_an_edit_names_the_references_that_it_leaves_wrong_and_how_to_mend_them():
    edited = contract("Section 3 and clause ", field(r"REF cap \r", "2.1(a)")).edit(insert(1, "Prices"))
    fields, typed = (warning.message for warning in edited.reply.warnings)
    assert "in paragraph 6, '2.1(a)' should be '3.1(a)'" in fields and "update_fields" in fields
    assert "in paragraph 6, 3 is now 4" in typed and 'renumbered: {"3": "4"}' in typed
    assert edited.edit(update_fields(renumbered={"3": "4"})).texts[-1] == "Section 4 and clause 3.1(a)"


def test_retyping_a_clause_s_own_number_is_a_renumbering_too():
    file = File.of(p("1. Orders are placed by post."), p("2. Liability is capped."), p("As Section 2 says."))
    assert "2 is now 3" in file.edit(replace("2. L", "3. L")).warnings["REFERENCES_STALE"]


@pytest.mark.parametrize("edit", [insert(5, "Notices"), replace("Orders", "Sales"), comment(1, "Why?")])
def test_what_was_wrong_before_is_not_blamed_on_an_edit(edit):
    assert not contract("Section 2 and ", field(r"REF cap \r", "7")).edit(edit).warnings


def test_a_field_in_the_code_of_another_shows_nothing():
    inner = '<w:fldSimple w:instr="SEQ Table"><w:r><w:instrText>1</w:instrText></w:r></w:fldSimple>'
    code = "<w:r><w:instrText>TC </w:instrText></w:r>"
    file = File.of(p("Text", word.field_mark("begin"), code, inner, word.field_mark("end")))
    assert file.edit(update_fields()).content == file.content


def test_bad_calls_are_refused():
    file = contract("Section 2")
    assert "no clause number" in file.refusal(update_fields(renumbered={"2": "next"})).message
    assert "Keep one" in file.refusal(update_fields(), operation("update_fields", typed=True)).message


def test_formatting_that_changes_no_number_or_word_surveys_nothing(monkeypatch):
    surveyed = []
    monkeypatch.setattr(upkeep, "Survey", surveyed.append)
    contract("See Section 3").edit(restyle(2, bold=True, font="Arial"))
    assert not surveyed


@pytest.mark.parametrize(
    "edit", [restyle(2, list_level=2), restyle(5, restart=True), restyle(4, font="Symbol")], ids=str
)
def test_formatting_that_changes_a_number_or_a_word_is_warned_of(edit):
    assert "REFERENCES_STALE" in contract("See Section 3 on ", field("REF cap", "The cap")).edit(edit).warnings
