import pytest

from tests.support import forms, word
from tests.support.forms import binding, blank, checkbox, choices, date, form_field, section, tagged
from tests.support.product import warning_codes
from tests.support.programs import schema_errors
from tests.support.word import control, p, run, table


def fill(product, path, values, **options):
    return product.edit(path, {"op": "fill", "values": values}, **options)


def refused(product, code, path, values):
    before = path.read_bytes()
    error = product.refusal(code, "docx_edit", path=path, operations=[{"op": "fill", "values": values}])
    assert path.read_bytes() == before
    return error


def message(reply, code):
    return next(warning["message"] for warning in reply["warnings"] if warning["code"] == code)


def rows(path):
    found = word.find(path, "//w:tr")
    return [["".join(cell.itertext()) for cell in row.findall("{*}tc")] for row in found]


def fields(product, path):
    return product.collect("fields", "docx_read", path=path, mode="fields")


def test_placeholders_are_filled_across_runs_and_in_every_story(product, docx):
    path = docx(
        p("Dear ", run("{{cli", "<w:i/>"), run("ent }}", "<w:i/>"), ",", word.note_reference()),
        p(word.text_box(p("{{client}}"))),
        header=p("For {{ client }}"),
        footnotes=word.footnote("{{address.city}}"),
    )
    reply = fill(product, path, {"client": "Ann", "address": {"city": "Oslo"}})
    assert product.texts(path) == ["Dear Ann,", "", "Ann", "For Ann", "Oslo"]
    assert word.find(path, "//w:r[w:rPr/w:i]/w:t/text()") == ["Ann"]
    assert word.find(path, "//mc:Fallback//w:t/text()") == ["Ann"]
    assert (reply["results"][0]["count"], reply["warnings"]) == (4, [])


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("<w:p/> & {{b}} \\1 **x**", "<w:p/> & {{b}} \\1 **x**"),
        ("one\r\ntwo\tthree", "one\ntwo\tthree"),
        (2, "2"),
        (1e-7, "0.0000001"),
        (0, "0"),
        (False, "false"),
        (None, ""),
    ],
)
def test_values_stay_text(product, docx, value, text):
    path = docx(p("{{a}}|{{b}}"))
    fill(product, path, {"a": value, "b": "B"})
    assert product.texts(path) == [f"{text}|B"]


def test_what_is_left_unfilled_or_unused_or_out_of_reach_is_named(product, docx):
    hidden = run("{{secret}}", "<w:vanish/>")
    path = docx(p("{{a}} {{client}}", hidden), p(blank("city"), word.field("MERGEFIELD Zip", "«Zip»")))
    reply = fill(product, path, {"a": "1", "Client": "Ann"})
    assert "client (paragraph 1), city (paragraph 2), Zip (paragraph 2)" in message(reply, "UNFILLED")
    assert "Client (did you mean client?)" in message(reply, "VALUE_NOT_USED")
    assert "{{secret}} in hidden text" in message(reply, "PLACEHOLDER_NOT_REACHED")


@pytest.mark.parametrize(
    ("code", "values", "words"),
    [
        ("INVALID_ARGUMENT", {}, "values is empty"),
        ("NO_MATCH", {"other": 1}, "The fields are: name, plan, due, ok, logo"),
        ("INVALID_ARGUMENT", {"name": "A", "plan": "Tin"}, "options are: 'Gold', 'Silver'"),
        ("INVALID_ARGUMENT", {"due": "01/02/2026"}, "due is a date"),
        ("INVALID_ARGUMENT", {"due": "2026-02-30"}, "due is a date"),
        ("INVALID_ARGUMENT", {"ok": "perhaps"}, "ok is a check box"),
        ("INVALID_ARGUMENT", {"name": "a\x01"}, "name has the character U+0001"),
        ("INVALID_ARGUMENT", {"name": {"first": "A"}}, "name is an object"),
        ("INVALID_ARGUMENT", {"name": ["A", "B"]}, "name is a list"),
        ("INVALID_ARGUMENT", {"name": 12345678901234567891}, "as a string"),
        ("UNSUPPORTED_EDIT", {"logo": "a.png"}, "logo names a picture"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_nothing_is_written(product, docx, code, values, words):
    plan, logo = blank("plan", choices(Gold="g", Silver="s")), tagged("logo", word.picture(), settings="<w:picture/>")
    path = docx(p("Hi {{name}}", plan, blank("due", date("d MMMM yyyy")), checkbox("ok"), logo))
    assert words in refused(product, code, path, values).message


def test_typed_controls_show_and_store_their_values(product, docx):
    path = docx(
        p(blank("name", bound=binding("/d/name"))),
        p(blank("due", date("d MMMM yyyy", stored="date"), bound=binding("/d/due"))),
        p(blank("plan", choices(Gold="g", Silver="s"), bound=binding("/d/@plan"))),
        p(checkbox("ok", bound=binding("/d/ok"))),
        p(blank("size", choices("comboBox", Small="s"))),
        header=p(blank("other name", bound=binding("/d[1]/name[1]"))),
        others=forms.data('<d plan=""><name/><due/><ok>false</ok></d>'),
    )
    before = schema_errors(path)
    reply = fill(product, path, {"name": "Ann", "due": "2026-03-05", "plan": "s", "ok": True, "size": "Huge"})
    assert product.texts(path) == ["Ann", "5 March 2026", "Silver", "☒", "Huge", "Ann"]
    assert word.part(path, "word/data.xml") == b'<d plan="s"><name>Ann</name><due>2026-03-05</due><ok>true</ok></d>'
    assert word.find(path, "//w:date/@w:fullDate | //w14:checked/@w14:val") == ["2026-03-05T00:00:00Z", "1"]
    assert not word.find(path, "//w:showingPlcHdr | //w:rStyle")
    assert reply["warnings"] == []
    assert not schema_errors(path) - before


@pytest.mark.parametrize(
    ("picture", "language", "text"),
    [
        ("M/d/yyyy", "en-US", "3/5/2026"),
        ("dddd, d. MMMM yyyy", "de-DE", "Donnerstag, 5. März 2026"),
        ("yyyy'年'M'月'd'日'", "zh-CN", "2026年3月5日"),
        ("d MMMM yyyy 'г.'", "ru-RU", "5 марта 2026 г."),
        ("MMMM yy", "ru-RU", "март 26"),
        ("DD.MM.YYYY h:mm am/pm", "en-US", "05.03.2026 2:30 PM"),
    ],
)
def test_a_date_is_shown_in_its_controls_format_and_language(product, docx, picture, language, text):
    path = docx(p(blank("due", date(picture, language))))
    assert fill(product, path, {"due": "2026-03-05T14:30"})["warnings"] == []
    assert product.texts(path) == [text]


def test_a_date_format_that_cannot_be_written_is_named(product, docx):
    path = docx(p(blank("due", date("ggge年M月d日", "ja-JP"))))
    assert warning_codes(fill(product, path, {"due": "2026-03-05"})) == {"DATE_FORMAT_APPROXIMATED"}
    assert product.texts(path) == ["2026年3月5日"]


def test_a_prompts_look_goes_and_the_controls_own_comes(product, docx):
    prompt = run("Name", '<w:color w:val="808080"/><w:sz w:val="30"/><w:highlight w:val="yellow"/>')
    path = docx(p(control(prompt, properties='<w:rPr><w:b/></w:rPr><w:alias w:val="Who"/><w:showingPlcHdr/>')))
    fill(product, path, {"Who": "Ann"})
    assert [item.tag.partition("}")[2] for item in word.find(path, "//w:r/w:rPr/*")] == ["b", "sz"]


def test_controls_of_every_shape_take_their_text_inside(product, docx):
    cell = tagged("cell", f"<w:tc>{p('old')}</w:tc>")
    path = docx(
        p("a", tagged("empty"), "b"),
        tagged("block", p("one"), p("two")),
        table(["x"]).replace("</w:tr>", f"{cell}</w:tr>"),
        p(word.text_box(p(checkbox("box", on="00FE", font="Wingdings")))),
        p(tagged("outer", "{{inner}}")),
    )
    fill(product, path, {"empty": "E", "block": "B", "cell": "C", "box": "yes", "inner": "I"})
    assert product.texts(path) == ["aEb", "B", "x", "C", "", "☑", "I"]
    assert word.find(path, "//w:sdtContent//w:t/text()") == ["E", "B", "C", "I"]
    assert word.find(path, "//w14:checked/@w14:val | //w:sym/@w:char") == ["1", "F0FE"] * 2


def test_legacy_form_fields_are_filled_and_stay_fields(product, docx):
    entries = '<w:ddList><w:listEntry w:val="A"/><w:listEntry w:val="B"/></w:ddList>'
    path = docx(
        p(form_field("Text1", "FORMTEXT", '<w:textInput><w:maxLength w:val="4"/></w:textInput>', "\u2002" * 5)),
        p(form_field("Text2", "FORMTEXT", "<w:textInput/>")),
        p(form_field("Check1", "FORMCHECKBOX", '<w:checkBox><w:sizeAuto/><w:default w:val="0"/></w:checkBox>')),
        p(form_field("Drop1", "FORMDROPDOWN", entries)),
    )
    assert "takes 4" in refused(product, "INVALID_ARGUMENT", path, {"Text1": "Annie"}).message
    values = {"Text1": "Ann", "Text2": "Bo", "Check1": "true", "Drop1": "B"}
    fill(product, path, values)
    assert {field["name"]: field["value"] for field in fields(product, path)} == values


def test_fields_are_listed_with_a_key_that_fills_each(product, docx):
    unnamed = [control(text, properties="<w:showingPlcHdr/>") for text in ("[Your name]", "Type", "Type")]
    twice = [tagged("same", "x", settings=f'<w:alias w:val="Same"/><w:id w:val="{id}"/>') for id in (7, 8)]
    path = docx(p("{{a}}", blank("plan", choices(Gold="g"))), p(*unnamed), p(*twice), section("jobs", p(blank("role"))))
    assert fields(product, path) == [
        {"index": 1, "name": "a", "type": "placeholder", "value": "", "id": "#b1-1"},
        {"index": 1, "name": "plan", "type": "dropdown", "value": "", "options": ["Gold"], "prompt": "Click here"},
        {"index": 2, "name": "Your name", "type": "text", "value": "", "prompt": "[Your name]"},
        {"index": 2, "name": "#p2-2", "type": "text", "value": "", "prompt": "Type"},
        {"index": 2, "name": "#p2-3", "type": "text", "value": "", "prompt": "Type"},
        {"index": 3, "name": "same", "type": "text", "value": "x", "title": "Same", "id": "#7"},
        {"index": 3, "name": "same", "type": "text", "value": "x", "title": "Same", "id": "#8"},
        {"index": 4, "name": "jobs", "type": "repeating_section", "value": ""},
        {"index": 4, "name": "jobs.role", "type": "text", "value": "", "prompt": "Click here"},
    ]
    fill(product, path, {"Your name": "1", "#p2-3": "2", "Same": "3", "#8": "4", "jobs.role": "5"})
    assert product.texts(path)[1:] == ["1Type2", "34", "5"]


def test_a_list_repeats_its_rows_together_and_each_copy_is_valid(product, docx):
    marks = '<w:bookmarkStart w:id="1" w:name="here"/><w:bookmarkEnd w:id="1"/>'
    first = p(marks, "{{items.name}}", word.picture(), word.note_reference())
    price = p(tagged("items.price", "0", settings='<w:id w:val="1"/>'), " {{currency}}")
    grid = table(["Item", "Price"], [first, price], ["{{items.note}}", ""], ["Total", "{{total}}"])
    path = docx(grid, p(), footnotes=word.footnote("Net"))
    before = schema_errors(path)
    items = [{"name": "Bolt", "price": 2, "note": "M8"}, {"name": "Nut", "price": 1.5}]
    reply = fill(product, path, {"items": items, "currency": "€", "total": 3.5})
    expected = [["Bolt", "2 €"], ["M8", ""], ["Nut", "1.5 €"], ["{{items.note}}", ""], ["Total", "3.5"]]
    assert rows(path)[1:] == expected
    assert warning_codes(reply) == {"NOT_REPEATED", "UNFILLED"}
    assert len(word.find(path, "//w:bookmarkStart | //w:footnoteReference")) == 2
    assert len(set(word.find(path, "//wp:docPr/@id"))) == len(set(word.find(path, "//w:sdtPr/w:id/@w:val"))) == 2
    assert not schema_errors(path) - before


def test_lists_nest_and_repeat_paragraphs_outside_tables(product, docx):
    lines = table(["{{orders.lines.sku}}"]) + p("{{orders.tags}}")
    path = docx(table(["{{orders.id}}", lines]), p("{{steps}}"), p("Last: {{steps.1}}"))
    orders = [
        {"id": 1, "lines": [{"sku": "a"}, {"sku": "b"}], "tags": ["t"]},
        {"id": 2, "lines": [{"sku": "c"}, {"sku": "d"}], "tags": ["u", "v"]},
        {"id": 3, "lines": [], "tags": []},
    ]
    assert fill(product, path, {"orders": orders, "steps": ["x", "y"]})["warnings"] == []
    assert product.texts(path) == [*"1abt2cduv3", "", "x", "y", "Last: y"]


def test_an_empty_list_removes_its_row_or_its_only_table(product, docx):
    path = docx(table(["Head"], ["{{a.x}}"]), p("Between"), table(["{{b.x}}"]), p("End"))
    fill(product, path, {"a": [], "b": []})
    assert product.texts(path) == ["Head", "Between", "End"]
    assert len(word.find(path, "//w:tbl")) == 1


def test_two_lists_cannot_repeat_one_row(product, docx):
    path = docx(table(["{{a.x}}", "{{b.x}}"]), p())
    assert "a and b" in refused(product, "INVALID_ARGUMENT", path, {"a": [{"x": 1}], "b": [{"x": 2}]}).message


@pytest.mark.parametrize("shape", ["paragraphs", "rows"])
def test_a_bound_repeating_section_grows_and_shrinks_with_its_data(product, docx, shape):
    item = p(blank("role", bound=binding("/d[1]/job[1]/role[1]")), " at {{firm}}")
    item = f"<w:tr><w:tc>{item}</w:tc></w:tr>" if shape == "rows" else item
    repeating = section("jobs", item, bound=binding("/d[1]/job", "w15"))
    block = table(["Head"]).replace("</w:tbl>", f"{repeating}</w:tbl>") if shape == "rows" else p("Head") + repeating
    path = docx(block, p("End"), others=forms.data("<d><job><role/></job></d>"))
    before = schema_errors(path)
    reply = fill(product, path, {"firm": "Z", "jobs": [{"role": "A", "firm": "Y"}, {"role": "B"}, {"role": "C"}]})
    assert product.texts(path) == ["Head", "A at Y", "B at Z", "C at Z", "End"]
    assert word.find(path, "//role/text()", "word/data.xml") == ["A", "B", "C"]
    assert word.find(path, "//w:dataBinding/@w:xpath") == [f"/d[1]/job[{n}]/role[1]" for n in (1, 2, 3)]
    assert reply["warnings"] == []
    assert not schema_errors(path) - before

    fill(product, path, {"jobs": ["D", "E"]})
    assert product.texts(path) == ["Head", "D at Y", "E at Z", "End"]
    assert word.find(path, "//role/text()", "word/data.xml") == ["D", "E"]
    assert len(word.find(path, "//w15:repeatingSectionItem")) == 2


def test_controls_on_the_same_data_cannot_get_different_values(product, docx):
    path = docx(p(*(blank(tag, bound=binding("/d/x")) for tag in "ab")), others=forms.data("<d><x/></d>"))
    assert "same bound data" in refused(product, "INVALID_ARGUMENT", path, {"a": "1", "b": "2"}).message


def test_filling_changes_no_other_byte(product, docx):
    other = "<w:p  w:rsidR='00AB'><w:r><w:t>&#65;s it was</w:t></w:r></w:p>"
    path = docx(other, p("{{a}}"), header=p("Header"))
    before = word.part(path)
    assert fill(product, path, {"a": "b"})["changed_parts"] == ["word/document.xml"]
    assert word.part(path) == before.replace(b"{{a}}", b"b")


def test_a_paragraph_that_the_same_call_deletes_is_passed_by(product, docx):
    path = docx(p("{{a}}"), p("Optional {{a}} {{b}}"), p("End"))
    reply = product.edit(path, {"op": "fill", "values": {"a": "A"}}, {"op": "delete_paragraph", "index": 2})
    assert (product.texts(path), reply["warnings"]) == (["A", "End"], [])


def test_rows_repeat_in_a_text_box_and_in_its_fallback(product, docx):
    path = docx(p(word.text_box(table(["{{a.x}}"], ["{{b.x}}"]), p())))
    fill(product, path, {"a": [{"x": 1}, {"x": 2}], "b": []})
    assert rows(path) == [["1"], ["2"]] * 2


def test_a_tracked_fill_can_be_accepted_or_rejected(product, docx, tmp_path):
    path = docx(
        p("{{a}} ", blank("b"), tagged("c"), checkbox("d")),
        table(["Head"], ["{{rows.x}}"], ["{{none.x}}"]),
        section("jobs", p(blank("role"))),
        section("old", p(tagged("x", "1")), p(tagged("x", "2"))),
        p("{{lines}}"),
    )
    before, errors = product.texts(path), schema_errors(path)
    lists = {"rows": [{"x": 1}, {"x": 2}], "none": [], "jobs": ["J", "K"], "old": ["3"], "lines": ["L", "M"]}
    reply = fill(product, path, {"a": "A", "b": "B", "c": "C", "d": True} | lists, track_changes=True)
    assert "STATE_NOT_TRACKED" in warning_codes(reply)
    assert not schema_errors(path) - errors
    product.edit(path, {"op": "accept_changes"}, output_path=tmp_path / "accepted.docx")
    assert product.texts(tmp_path / "accepted.docx") == ["A BC☒", "Head", *"12JK3LM"]
    product.edit(path, {"op": "reject_changes"})
    assert product.texts(path) == before


def test_a_values_lines_are_paragraphs_in_rich_text_and_line_breaks_elsewhere(product, docx):
    justified = '<w:jc w:val="both"/>'
    body = tagged("body", p(run("Type", forms.PROMPT_STYLE), properties=justified), settings="<w:showingPlcHdr/>")
    path = docx(body, p(blank("plain"), properties=justified))
    reply = fill(product, path, {"body": "a\nb", "plain": "c\nd"})
    assert product.texts(path) == ["a", "b", "c\nd"]
    assert len(word.find(path, "//w:sdtContent/w:p/w:pPr/w:jc")) == 2
    assert not word.find(path, "//w:rStyle")
    assert word.find(path, "//w:text/@w:multiLine") == ["1"]
    assert warning_codes(reply) == {"CONTROL_MADE_MULTILINE", "LINE_STRETCHED"}
