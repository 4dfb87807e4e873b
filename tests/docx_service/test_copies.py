"""A copy shares no id with what its document already holds."""

from docrelay_docx.building.copying.annotations import AnnotationCopier
from docrelay_docx.building.copying.bookmarks import BookmarkNames
from docrelay_docx.building.copying.copies import FreshIds, copy_within
from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W, duplicate
from tests.support import word
from tests.support.looks import NORMAL
from tests.support.word import control, deleted, find, inserted, note_reference, p, picture

START, END = '<w:bookmarkStart w:id="1" w:name="Here"/>', '<w:bookmarkEnd w:id="1"/>'
CONTROL = control("Name", properties='<w:id w:val="1"/>')


def opened(*blocks):
    return Document(Package(word.zipped(word.parts(*blocks))))


def values(root, xpath):
    return root.xpath(xpath, namespaces=word.PREFIXES)


def test_a_copy_within_a_document_has_no_history_notes_or_bookmarks():
    document = opened(p(START, inserted("new"), deleted("old"), CONTROL, picture(id=1), note_reference(), END))
    original = document.body[0]
    copy = copy_within(document, [original])
    assert copy.by_original[original] is copy.holder[0]
    assert copy.lost_references
    assert "".join(copy.holder.itertext()) == "newName"
    assert values(copy.holder, ".//@w:id") == []
    assert values(copy.holder, ".//w:id/@w:val | .//wp:docPr/@id") == ["2", "2"]


def test_changes_that_are_kept_get_ids_of_their_own():
    document = opened(p(inserted("new", id=7), deleted("old", id=8)))
    copy = copy_within(document, [document.body[0]], keep_changes=True)
    assert values(copy.holder, ".//@w:id") == ["9", "10"]


def test_a_bookmark_that_spans_copied_blocks_stays_one():
    document = opened(p(START, "One"), p(inserted("Two", id=2), END))
    fresh = FreshIds(document)
    copies = [duplicate(block) for block in document.body.iterchildren(W.p)]
    for block in copies:
        fresh.give(block)
    assert [values(block, ".//@w:id") for block in copies] == [["3"], ["4", "3"]]


def test_a_templates_header_shares_no_id_with_the_draft(product, docx):
    content = p(START, inserted("Text", id=2), END, CONTROL)
    draft = docx(content, styles=NORMAL)
    template = docx(p("Sample"), name="template.docx", styles=NORMAL, header=content)
    product.call("docx_reformat", path=draft, template_path=template)
    assert find(draft, "//@w:id", "word/header.xml") == ["3", "4", "3"]
    assert find(draft, "//w:id/@w:val", "word/header.xml") == ["2"]


def test_a_clashing_bookmark_is_renamed_with_all_that_refers_to_it():
    split = "<w:r><w:instrText> REF he</w:instrText></w:r><w:r><w:instrText>re \\h</w:instrText></w:r>"
    copied = opened(
        p(START, END, '<w:bookmarkStart w:id="2" w:name="Here_2"/><w:bookmarkEnd w:id="2"/>'),
        p(word.field_mark("begin"), split, word.field_mark("end"), '<w:hyperlink w:anchor="Here"/>'),
        p(word.field('HYPERLINK \\l "Here"', "x"), word.field('HYPERLINK "a.docx" \\l "Here"', "x")),
        p('<w:fldSimple w:instr="PAGEREF Here"/><w:fldSimple w:instr="=Here*2"/><w:fldSimple w:instr="SEQ Here"/>'),
    ).body
    assert BookmarkNames(opened(p(START, END))).separate([copied]) == {"Here": "Here_3"}
    assert values(copied, ".//@w:name | .//@w:anchor") == ["Here_3", "Here_2", "Here_3"]
    assert values(copied, ".//@w:instr") == ["PAGEREF Here_3", "=Here_3*2", "SEQ Here"]
    codes = "".join(values(copied, ".//w:instrText/text()"))
    assert codes == ' REF Here_3 \\h HYPERLINK \\l "Here_3"  HYPERLINK "a.docx" \\l "Here" '


def test_notes_and_comments_come_along_under_new_ids():
    def noted(text):
        body = p(note_reference(), '<w:r><w:commentReference w:id="0"/></w:r>')
        comment = f'<w:comment w:id="0" w:author="A">{p(text)}</w:comment>'
        return Document(Package(word.zipped(word.parts(body, footnotes=word.footnote(text), comments=comment))))

    source, target = noted("Theirs"), noted("Ours")
    copier = AnnotationCopier(source, target, Transplant(source.package, target.package), FreshIds(target))
    copy = duplicate(source.body[0])
    brought = [*copier.copy_notes(copy), *copier.copy_comments([copy])]
    assert [("".join(item.itertext()), item.get(W.id)) for item in brought] == [("Theirs", "2"), ("Theirs", "3")]
    assert values(copy, ".//@w:id") == ["2", "3"]
