"""A redline of a long file is proved on an excerpt, which must catch whatever the whole file would."""

import pytest

from docrelay_docx.editing import application
from docrelay_docx.editing.tracking.tracker import Tracker
from docrelay_docx.operations import proof
from docrelay_docx.wordml.elements import W, new
from tests.support.batches import File
from tests.support.edits import accept, comment, delete, insert, insert_row, move, operation, reject, replace, restyle
from tests.support.word import footnote, note_reference, p, table, text_box

SPECIAL = {
    20: p("Cited", note_reference()),
    40: table(["cell"]),
    50: p("Host", text_box(p("boxed"))),
    70: p("Dear {name} and {name}"),
}
LONG = File.of(*(SPECIAL.get(n, p(f"Clause {n} stands.")) for n in range(1, 101)), footnotes=footnote("The source"))
NOTE = 102


@pytest.fixture
def whole_proofs(monkeypatch):
    calls, prove = [], proof.apply_and_prove
    monkeypatch.setattr(proof, "apply_and_prove", lambda *arguments: calls.append(prove(*arguments)))
    return calls


@pytest.mark.parametrize(
    "edits",
    [
        [replace("Clause 30", "Term 30")],
        [insert(0, "First"), insert(60, "New", like=10), delete(101)],
        [move(10, 80, through=12), restyle(30, through=33, bold=True), comment(90, "Why?")],
        [replace("source", "origin"), replace("boxed", "framed"), insert_row(40, "more")],
        [delete(20), replace("Clause 88", "Clause^[New] 88", as_markdown=True)],
    ],
)
def test_an_excerpt_is_enough(edits, whole_proofs):
    LONG.edit_both_ways(*edits)
    assert not whole_proofs


def test_what_an_excerpt_cannot_show_is_proved_on_the_whole_file(whole_proofs):
    filled = LONG.edit_both_ways(operation("fill", values={"#b71-2": "Bo"}))
    assert filled.texts[70] == "Dear {name} and Bo"
    assert len(whole_proofs) == 1


def retype(paragraph):
    next(paragraph.iter(W.t)).text = "Damaged"


def embolden(paragraph):
    next(paragraph.iter(W.r)).insert(0, new(W.rPr, new(W.b)))


def remove(paragraph):
    paragraph.getparent().remove(paragraph)


def swap(paragraph):
    paragraph.getprevious().addprevious(paragraph)


@pytest.mark.parametrize("index", [2, 4, 15, 26, 27, 29, 33, 34, 60, 98, 101])
@pytest.mark.parametrize("damage", [retype, embolden, remove, swap])
def test_an_untracked_change_is_caught_wherever_it_is(monkeypatch, index, damage):
    assert refusal_after(monkeypatch, index, damage).code == "UNSUPPORTED_EDIT"


def test_it_is_caught_in_a_note_whose_reference_is_left_out(monkeypatch):
    assert refusal_after(monkeypatch, NOTE, retype).code == "UNSUPPORTED_EDIT"


def refusal_after(monkeypatch, index, damage):
    apply = application.apply

    def apply_badly(batch):
        apply(batch)
        if batch.tracker:
            damage(batch.document.paragraph(index).element)

    monkeypatch.setattr(application, "apply", apply_badly)
    return LONG.refusal(replace("Clause 30", "Term 30"), track_changes=True)


def test_a_redline_that_does_less_than_was_asked_is_caught(monkeypatch):
    monkeypatch.setattr(Tracker, "delete_run", lambda *_: None)
    assert "accepting them" in LONG.refusal(delete(30), track_changes=True).message


def test_text_can_follow_a_table_that_ends_the_body():
    tracked = File.of(table(["cell"])).edit(insert(1, "Source", where="after_table"), track_changes=True)
    assert tracked.edit(accept()).texts == ["cell", "Source"]
    assert tracked.edit(reject()).texts == ["cell", ""]
