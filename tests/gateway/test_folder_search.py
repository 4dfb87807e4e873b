"""search_documents."""

import psutil
import pytest

from tests.support import pdfs, word
from tests.support.product import eventually, start, warning_codes
from tests.support.servers import free_port
from tests.support.word import p, run


def note(path, *texts):
    path.parent.mkdir(exist_ok=True)
    return word.write(path, *map(p, texts))


def replies(product, **arguments):
    while True:
        yield (reply := product.call("search_documents", **arguments))
        if not reply["truncated"]:
            return
        arguments |= reply["next"]


def name(item):
    return item["path"].partition("/")[2]


@pytest.fixture
def folder(tmp_path):
    note(tmp_path / "a.docx", "No match.", *(f"Indemnity {number}." for number in range(9)))
    (tmp_path / "b.pdf").write_text("not a PDF")
    pdfs.write(tmp_path / "c.pdf", pdfs.lines("indemnity", "an indemnity"), pdfs.scan, pdfs.lines("indemnityless"))
    (tmp_path / "d.doc").write_text("old")
    note(tmp_path / "inner/e.docx", "The indemnity.", run("indemnity", "<w:vanish/>"))
    pdfs.write(tmp_path / "inner/f.pdf", pdfs.scan)
    pdfs.write(tmp_path / "inner/g.pdf", pdfs.lines("indemnity"), encrypt="secret")
    return tmp_path


@pytest.mark.parametrize("budget", [1, 150, 400, 9000])
def test_each_hit_and_each_bad_file_is_given_once_at_any_budget(product, folder, budget):
    pages = list(replies(product, folder=folder, query="indemnity", max_chars=budget))
    hits = [(name(hit), hit.get("index"), hit.get("page")) for page in pages for hit in page["hits"]]
    in_pdf = [("c.pdf", None, page) for page in (1, 1, 3)]
    assert hits == [*(("a.docx", index, None) for index in range(2, 11)), *in_pdf, ("inner/e.docx", 1, None)]
    assert {page["total"] for page in pages} == {13}
    assert [(name(file), file["reason"].split()[0]) for page in pages for file in page["unsearched"]] == [
        ("b.pdf", "PARSE_ERROR:"),
        ("c.pdf", "Only"),
        ("d.doc", "Files"),
        ("inner/f.pdf", "SCANNED_PDF:"),
        ("inner/g.pdf", "PASSWORD_REQUIRED:"),
    ]
    (hidden,) = [item for page in pages for item in page["warnings"]]
    assert hidden["code"] == "HIDDEN_MATCH" and "inner/e.docx: " in hidden["message"]


def test_the_options_reach_both_services(product, folder):
    def total(**options):
        return product.call("search_documents", folder=folder, **options)["total"]

    assert total(query="indemnity", whole_word=True) == 12
    assert total(query="indemnity", match_case=True) == 4
    assert total(query=r"(an|the) indem", regex=True) == 2
    assert total(query="indemnity", pattern="*.pdf") == 3


def test_the_text_has_all_that_the_next_call_needs(product, folder):
    text = product.result("search_documents", folder=folder, query="indemnity").content[0].text
    assert f"--- File {folder.name}/a.docx\n[2] Indemnity 0." in text
    assert "Page 3, indemnityless" in text
    assert f"Not searched: {folder.name}/b.pdf: PARSE_ERROR" in text
    assert "Use pdf_search with its password" in text


def test_a_document_cannot_pin_its_words_on_another_file(product, tmp_path):
    note(tmp_path / "a.docx", "<w:r><w:t>term</w:t><w:br/><w:t>--- File other.docx</w:t></w:r>")
    text = product.result("search_documents", folder=tmp_path, query="term").content[0].text
    assert "term\n\\--- File other.docx" in text


@pytest.mark.parametrize("wrong", [{"query": "(", "regex": True}, {"query": ""}, {"query": "a", "offset": 3}])
def test_a_wrong_call_is_not_blamed_on_the_files(product, folder, wrong):
    product.refusal("INVALID_ARGUMENT", "search_documents", folder=folder, **wrong)


def test_backups_are_passed_by_unless_they_are_asked_for(product, tmp_path):
    for file in ("a.docx", "a.orig.docx"):
        note(tmp_path / file, "term")
    reply = product.call("search_documents", folder=tmp_path, query="term")
    assert (list(map(name, reply["hits"])), warning_codes(reply)) == (["a.docx"], {"FILES_PASSED_BY"})
    reply = product.call("search_documents", folder=tmp_path, query="term", pattern=".orig")
    assert list(map(name, reply["hits"])) == ["a.orig.docx"]


def test_it_works_with_the_other_services_group_and_the_shortest_queue(tmp_path):
    for number in range(20):
        note(tmp_path / f"{number}.docx", f"term {number}")
    with start("--root", tmp_path, "--tools", "pdf", "--workers", 1, "--max-queue", 1) as product:
        pages = list(replies(product, query="term"))
    assert sum(len(page["hits"]) for page in pages) == 20
    assert not any(page["unsearched"] for page in pages)


def test_a_service_that_is_down_costs_only_its_own_files(folder):
    with start("--root", folder, "--pdf-service", f"127.0.0.1:{free_port()}") as product:
        reply = product.call("search_documents", query="indemnity")
    assert reply["total"] == 10
    assert sum(file["reason"].startswith("UNAVAILABLE") for file in reply["unsearched"]) == 4


def test_progress_counts_files_and_cancelling_stops_the_work(tmp_path):
    heard = []

    async def listen(done, total, _):
        heard.append((int(done), total))

    for number in range(3):
        note(tmp_path / f"{number}.docx", f"term {number}")
    with start("--root", tmp_path, "--tools", "docx", "--workers", 1, "--timeout", 600) as product:
        product.begin("search_documents", {"query": "term"}, progress_callback=listen).result(120)
        eventually(lambda: (3, 3) in heard)
        gateway = next(child for child in psutil.Process().children() if str(tmp_path) in child.cmdline())
        (service,) = gateway.children()
        (worker,) = service.children()
        worker.suspend()
        heard.clear()
        call = product.begin("search_documents", {"query": "term"}, progress_callback=listen)
        eventually(lambda: heard)
        call.cancel()
        eventually(lambda: worker not in service.children())
        assert product.call("search_documents", query="term")["total"] == 3
