"""New text takes its look from the text around it, by one rule in every operation."""

from tests.support.edits import insert, insert_row, operation
from tests.support.word import control, find, inserted, link, mark, p, run, table

SMALL = '<w:sz w:val="16"/>'


def test_a_values_further_lines_continue_the_paragraph_as_an_inserted_one_does(product, docx):
    history = f'<w:numPr><w:numId w:val="0"/>{mark("ins")}</w:numPr>'
    prompt = p(
        run("Terms", SMALL), properties=f'<w:pageBreakBefore/>{history}<w:jc w:val="center"/><w:rPr>{SMALL}</w:rPr>'
    )
    path = docx(control(prompt, properties='<w:tag w:val="terms"/>'), p("End."))
    product.edit(path, operation("fill", values={"terms": "one\n\ntwo"}))
    assert len(find(path, "//w:pPr[w:jc]/w:rPr/w:sz")) == 3  # so the empty line is as low as the others
    assert len(find(path, "//w:pageBreakBefore")) == len(find(path, "//w:numPr/w:ins")) == 1
    assert find(path, "//w:r[w:rPr/w:sz]/w:t/text()") == ["one", "two"]


def test_a_neighbour_that_is_all_link_or_control_gives_its_size_but_not_a_links_look(product, docx):
    address = link(run("example.org", f'<w:color w:val="0000FF"/>{SMALL}<w:u w:val="single"/>'))
    path = docx(table([p(control(run("Name", SMALL)))]), p(address))
    product.edit(path, insert_row(1, "row"), insert(2, "paragraph"))
    assert find(path, "//w:r[w:rPr/w:sz][not(w:rPr/w:u | w:rPr/w:color)]/w:t/text()") == ["Name", "row", "paragraph"]


def test_the_body_texts_look_is_that_of_what_a_reader_sees(product, docx):
    unseen = run("A long instruction to the writer, which is hidden.", '<w:vanish/><w:sz w:val="40"/>')
    path = docx(p(inserted(run("A pending insertion.", SMALL)), unseen))
    product.edit(path, operation("insert_markdown_after", index=1, markdown="New."))
    assert find(path, "//w:r[w:t='New.']/w:rPr/w:sz/@w:val") == ["16"]
