"""Files as people name, replace and list them."""

import difflib
import shutil
import unicodedata
from unittest import mock

import pytest

from docrelay.errors import DocrelayError
from docrelay_gateway.files import names
from docrelay_gateway.files.fence import Fence
from tests.support.product import warning_codes
from tests.support.word import p

APPEND = {"op": "insert_paragraph_after", "index": 1, "text": "more"}


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def listed(product, folder, **arguments):
    files = product.collect("files", "list_documents", folder=folder, **arguments)
    return [file["path"].removeprefix(f"{folder.name}/") for file in files]


@pytest.mark.parametrize("stored", ["Prüfung é", decomposed("Prüfung é"), decomposed("Prüfung") + " é"])
@pytest.mark.parametrize("typed", ["Prüfung é", decomposed("Prüfung é")])
def test_accents_match_however_they_are_stored(product, docx, tmp_path, stored, typed):
    (tmp_path / stored).mkdir()
    path = docx(p("a"), name=f"{stored}/{stored}.docx")
    assert product.edit(tmp_path / typed / f"{typed}.docx", APPEND, dry_run=True)["path"] == str(path)
    assert len(listed(product, tmp_path, pattern=typed.upper())) == 1
    product.refusal("FILE_EXISTS", "docx_create", path=tmp_path / typed / f"{typed}.docx")


def test_another_spelling_does_not_lead_out_of_the_root(tmp_path):
    (tmp_path / "root").mkdir()
    (tmp_path / "root" / decomposed("é")).symlink_to(tmp_path)
    with pytest.raises(DocrelayError, match="PATH_OUTSIDE_ROOTS"):
        Fence([tmp_path / "root"]).resolve("é/a.docx")


def test_brackets_are_part_of_a_name_or_a_choice_of_letters(product, docx, tmp_path):
    docx(name="Lease [signed].docx")
    docx(name="v1.docx")
    for pattern in ("Lease [signed].docx", "[signed]", "*[signed].docx"):
        assert listed(product, tmp_path, pattern=pattern) == ["Lease [signed].docx"]
    assert listed(product, tmp_path, pattern="v[12].docx") == ["v1.docx"]


def test_near_names_compare_only_a_few_of_many_closely():
    others = [f"Invoice {number:05}.docx" for number in range(20_000)]
    with mock.patch("difflib.get_close_matches", wraps=difflib.get_close_matches) as closely:
        assert names.nearest("invoice 12345.doc", others)[0] == "Invoice 12345.docx"
    assert len(closely.call_args.args[1]) < 100


def test_editing_while_paging_lists_each_file_once_and_no_new_backup(product, docx, tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "b").mkdir()
    paths = [docx(p("a"), name=f"{folder}{number}.docx") for folder in ("", "a/", "b/") for number in range(3)]
    seen, page = [], {}
    while page is not None:
        reply = product.call("list_documents", folder=tmp_path, max_chars=220, **page)
        seen += [product.edit(file["path"], APPEND)["path"] for file in reply["files"]]
        page = reply.get("next")
    assert seen == list(map(str, paths))


def test_a_listing_goes_on_by_offset_alone_or_from_a_file_that_is_gone(product, docx, tmp_path):
    _, second, _ = (docx(name=f"{name}.docx") for name in "abc")
    page = product.call("list_documents", folder=tmp_path, max_chars=1)["next"]
    assert listed(product, tmp_path, offset=page["offset"]) == ["b.docx", "c.docx"]
    second.unlink()
    assert listed(product, tmp_path, **page) == ["c.docx"]
    product.refusal("INVALID_ARGUMENT", "list_documents", folder=tmp_path, start="/elsewhere/a.docx")


def test_a_listing_counts_the_files_that_it_skips_and_does_not_name(product, tmp_path):
    for number in range(25):
        (tmp_path / f"{number}.docx").symlink_to(tmp_path / "gone")
    warnings = product.call("list_documents", folder=tmp_path)["warnings"]
    assert (len(warnings), warnings[-1]["message"]) == (21, "Not shown: 5 more of this kind.")


def test_a_new_file_under_an_old_name_is_backed_up_once(product, docx, tmp_path):
    product.edit(docx(p("spring")), APPEND)
    path = docx(p("autumn"))
    backups = [product.edit(path, APPEND).get("backup") for _ in range(3)]
    assert backups == [str(tmp_path / "file.orig2.docx"), None, None]
    assert product.texts(backups[0]) == ["autumn"]


def test_a_file_that_we_made_under_an_old_name_is_backed_up_too(product, docx):
    path = docx(p("spring"))
    product.edit(path, APPEND)
    path.unlink()
    product.call("docx_create", path=path, markdown="autumn")
    assert product.texts(product.edit(path, APPEND)["backup"])[0] == "autumn"


def test_a_file_restored_from_its_backup_needs_no_other(product, docx):
    path = docx(p("a"))
    shutil.copyfile(product.edit(path, APPEND)["backup"], path)
    assert "backup" not in product.edit(path, APPEND)


def test_the_longest_names_get_backups_of_their_own(product, docx):
    for last in "一二":
        path = docx(p(last), name=f"{'報' * 82}{last}.docx")
        assert product.texts(product.edit(path, APPEND)["backup"]) == [last]
        assert "backup" not in product.edit(path, APPEND)


def test_a_refused_write_leaves_no_folder(product, tmp_path):
    (tmp_path / "old").mkdir()
    product.refusal("INVALID_PATH", "docx_create", path=tmp_path / "old/new/inner" / f"{'n' * 300}.docx")
    assert list(tmp_path.rglob("*")) == [tmp_path / "old"]


def test_a_dry_run_says_that_the_file_is_open_in_word(product, docx, tmp_path):
    (tmp_path / "~$file.docx").touch()
    assert warning_codes(product.edit(docx(p("a")), APPEND, dry_run=True)) == {"FILE_OPEN_ELSEWHERE"}
