"""clean, and docx_read's mode properties."""

import io
import zipfile
from types import SimpleNamespace

import pytest
from PIL import Image

from docrelay_docx.building.core_properties import CORE, DUBLIN_CORE
from docrelay_docx.reading.properties import list_properties
from tests.support import word
from tests.support.batches import File
from tests.support.edits import accept, comment, move, operation, reject, replace
from tests.support.programs import schema_errors
from tests.support.word import NAMESPACES, control, field, p, run

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
OLD_PEOPLE = "http://schemas.microsoft.com/office/word/2010/11/wordml"
CLEAN = operation("clean")


def relationships(*items):
    listed = "".join(
        f'<Relationship Id="{kind}" Type="{OFFICE}/relationships/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if ":" in target else "/>")
        for kind, target in items
    )
    return (
        f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{listed}</Relationships>'
    )


def photo():
    tags, content = Image.Exif(), io.BytesIO()
    tags[0x013B] = "Pat"
    Image.new("RGB", (4, 4)).save(content, "JPEG", exif=tags)
    return content.getvalue()


def with_history(*blocks):
    """Each thing that is to go says "secret"."""
    settings = (
        '<w:attachedTemplate r:id="attachedTemplate"/><w:docVars><w:docVar w:name="Deal" w:val="secret deal"/>'
        '</w:docVars><w:rsids><w:rsidRoot w:val="00AA0001"/></w:rsids>'
    )
    others = {
        "people.xml": ("people", f'<x:people xmlns:x="{OLD_PEOPLE}"><x:person x:author="secret reviewer"/></x:people>'),
        "item1.xml": ("customXml", '<properties xmlns="http://www.imanage.com/w"><by>secret id</by></properties>'),
        "glossary/document.xml": (
            "glossaryDocument",
            f'<w:glossaryDocument {NAMESPACES}><w:p w:rsidR="00AA0002"/></w:glossaryDocument>',
        ),
        "media/photo.jpg": ("image", photo()),
        "sums.xlsx": ("package", b"PK"),
    }
    editable = '<w:permStart w:id="5" w:ed="secret@example.com"/><w:permEnd w:id="5"/>'
    first = f'<w:p w:rsidR="00AA0001">{editable}{run("Shown")}{run("Ask Bo", "<w:vanish/>")}</w:p>'
    styles = word.style("Normal", "Normal", '<w:rsid w:val="00AA0003"/>')
    parts = word.parts(first, *blocks, settings=settings, styles=styles, others=others)
    parts |= {
        "_rels/.rels": relationships(
            ("officeDocument", word.MAIN),
            ("core-properties", "core.xml"),
            ("extended-properties", "app.xml"),
            ("custom-properties", "custom.xml"),
            ("thumbnail", "first.png"),
        ),
        "word/_rels/settings.xml.rels": relationships(("attachedTemplate", "file:///C:/secret/Firm.dotm")),
        "core.xml": f'<coreProperties xmlns="{CORE}" xmlns:dc="{DUBLIN_CORE}"><dc:title>Lease</dc:title>'
        "<dc:creator>secret author</dc:creator><lastModifiedBy>secret editor</lastModifiedBy></coreProperties>",
        "app.xml": f'<Properties xmlns="{OFFICE}/extended-properties"><Company>secret firm</Company></Properties>',
        "custom.xml": f'<Properties xmlns="{OFFICE}/custom-properties"><property name="Matter"><v>secret 7</v>'
        "</property></Properties>",
        "first.png": b"secret page",
        "[trash]/0000.dat": b"secret draft",
    }
    return File(word.zipped(parts))


def everything(file):
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        return b"".join(name.encode() + archive.read(name) for name in archive.namelist())


def properties(file):
    return {item.name: item.value for item in list_properties(SimpleNamespace(content=file.content)).properties}


STAYING = {
    "title": "Lease",
    "hidden text": "paragraph 1: Ask Bo",
    "data in a picture": "artist Pat (word/media/photo.jpg)",
    "embedded file": "word/sums.xlsx",
}


def test_what_is_listed_either_goes_or_is_named_as_staying():
    file = with_history().edit(comment(1, "secret note"), author="secret critic")
    cleaned = file.edit(CLEAN)
    going = {
        "creator": "secret author",
        "lastModifiedBy": "secret editor",
        "Company": "secret firm",
        "custom property Matter": "secret 7",
        "comments": "1",
        "comment author": "secret critic",
        "editing sessions": "3",
        "permitted editor": "secret@example.com",
        "document variable Deal": "secret deal",
        "attached template": "file:///C:/secret/Firm.dotm",
        "reviewer": "secret reviewer",
        "iManage record": "secret id",
        "discarded parts": "1",
        "preview picture": "first.png",
    }
    assert properties(file) == going | STAYING
    assert properties(cleaned) == STAYING
    assert {item.before for item in cleaned.reply.results[0].changes} == {f"{n}: {v}" for n, v in going.items()}
    assert all(value in cleaned.warnings["NOT_CLEANED"] for value in STAYING.values())
    assert [sign for sign in (b"secret", b"rsid", b"comment", b"people", b"perm") if sign in everything(cleaned)] == []
    assert cleaned.texts == file.texts
    assert not cleaned.edit(CLEAN).reply.changed_parts


def test_it_comes_last_wherever_it_stands():
    file = File.of(p("a", word.inserted("b", author="secret")))
    cleaned = file.edit(CLEAN, comment(1, "secret"), operation("set_metadata", creator="secret"), accept())
    assert b"secret" not in everything(cleaned)
    assert cleaned.texts == ["ab"]


def test_pending_changes_are_refused():
    error = File.of(p("a", word.deleted("b", author="Ann"))).refusal(CLEAN)
    assert (error.code, "by Ann" in error.message) == ("UNSUPPORTED_EDIT", True)
    assert File.of(p("a")).refusal(replace("a", "b"), CLEAN, track_changes=True).code == "UNSUPPORTED_EDIT"


def test_kept_changes_have_no_name_or_date(tmp_path):
    file = File.of(p("One"), p("Two"), p("Three"), p("Four"))
    edits = (replace("Four", "4"), move(1, 2), comment(3, "Why?"), operation("clean", keep_changes=True))
    cleaned = file.edit(*edits, track_changes=True, author="secret")
    assert set(cleaned.find("//@w:author")) == {""}
    assert set(cleaned.find("//@w:date")) == {"1900-01-01T00:00:00Z"}
    assert properties(cleaned) == {}
    assert cleaned.edit(accept()).texts == ["Two", "One", "Three", "4"]
    assert cleaned.edit(reject()).texts == file.texts
    (path := tmp_path / "clean.docx").write_bytes(cleaned.content)
    assert not schema_errors(path)


@pytest.mark.parametrize(("name", "is_cut"), [("creator", True), ("title", False)])
def test_text_that_showed_a_property_stays_as_it_is(name, is_cut):
    binding = (
        f"<w:dataBinding w:prefixMappings=\"xmlns:a='{DUBLIN_CORE}' xmlns:b='{CORE}'\" "
        f'w:xpath="/b:coreProperties[1]/a:{name}[1]" w:storeItemID="{{6C3C8BC8-F283-45AE-878A-BAB7291924A1}}"/>'
    )
    code = "DOCPROPERTY Matter" if is_cut else "DOCPROPERTY Title"
    cleaned = with_history(p(control("Ann", properties=binding), field(code, "M-7"))).edit(CLEAN)
    assert bool(cleaned.find("//w:dataBinding")) != is_cut
    assert bool(cleaned.find("//@w:fldLock")) == is_cut
    assert ("'Ann', 'M-7'" in cleaned.warnings["NOT_CLEANED"]) == is_cut


def test_a_damaged_part_is_named():
    file = File.of(p("a"), others={"item.xml": ("customXml", "<cut")})
    assert "word/item.xml" in file.edit(CLEAN).warnings["NOT_CLEANED"]


def test_the_backup_is_named_and_properties_are_paged(product, tmp_path):
    (path := tmp_path / "lease.docx").write_bytes(with_history().content)
    first = product.call("docx_read", path=path, mode="properties", max_chars=200)
    assert first["truncated"]
    assert {"name": "creator", "value": "secret author"} in first["properties"]
    elsewhere = product.call("docx_edit", path=path, operations=[CLEAN], output_path=tmp_path / "final.docx")
    in_place = product.call("docx_edit", path=path, operations=[CLEAN])
    assert [item["code"] for item in elsewhere["warnings"]] == ["NOT_CLEANED"]
    assert [item["code"] for item in in_place["warnings"]] == ["NOT_CLEANED", "BACKUP_NOT_CLEANED"]
