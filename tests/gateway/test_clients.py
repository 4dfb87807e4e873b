"""The habits of real agent clients, each by the name that it gives."""

import base64
import io
import json
import random

import httpx2
import pytest
from PIL import Image, ImageFilter
from reportlab.lib.utils import ImageReader

from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.serving import clients
from tests.support import pdfs, word
from tests.support.product import start, warning_codes
from tests.support.word import p


def picture_of(result):
    return Image.open(io.BytesIO(base64.b64decode(result.content[0].data)))


@pytest.fixture
def pdf(tmp_path):
    return pdfs.write(tmp_path / "a.pdf", pdfs.lines("Known words"))


def test_codex_gets_pictures_and_text_and_is_told_when_it_will_cut_a_reply(tmp_path, pdf, docx):
    with start("--root", tmp_path, name="codex-mcp-client") as codex:
        page = codex.result("pdf_render_page", path=pdf, page=1)
        long = codex.result("docx_read", path=docx(p("word " * 12_000)), max_chars=100_000)
    assert ([block.type for block in page.content], page.structured_content) == (["image", "text"], None)
    assert "lower max_chars" in long.content[0].text
    assert long.content[1].text.count("word") == 12_000


@pytest.mark.parametrize("name", ["codex-mcp-client", "claude-code"])
@pytest.mark.parametrize("chars", [49_000, 60_000])
def test_a_long_reply_of_either_form_is_warned_of_once(name, chars):
    page = {"text": "a" * chars, "truncated": False, "warnings": []}
    for reply in (Reply.json(page), Reply.readable(page, [page["text"]])):
        assert f"{clients.named(name).caution(reply)}{reply.text}".count("LARGE_REPLY") == 1


def test_a_long_text_brings_no_warning_to_a_client_that_loses_nothing():
    page = {"text": "a" * 60_000, "truncated": False, "warnings": []}
    reply = Reply.readable(page, [page["text"]])
    assert (clients.named("gemini-cli").caution(reply), reply.data, reply.text) == (None, page, page["text"])


@pytest.mark.parametrize(
    ("name", "by_default"),
    [
        ("claude-code", False),
        ("codex-mcp-client", False),
        ("Visual Studio Code", False),
        ("Visual Studio Code - Insiders", False),
        ("gemini-cli-mcp-client", True),
        ("claude-ai", True),
        ("", True),
    ],
)
def test_only_a_client_that_would_hide_the_text_goes_without_the_structured_reply(name, by_default):
    client = clients.named(name)
    assert [client.gets_structured(form) for form in ("auto", "both", "text")] == [by_default, True, False]


def test_claude_code_gets_both_forms_when_the_flag_says_so_and_read_only_marks_every_tool(tmp_path):
    with start("--root", tmp_path, "--replies", "both", "--read-only", name="claude-code") as agent:
        assert agent.call("list_documents")["files"] == []
        hints = {(tool.annotations.read_only_hint, tool.annotations.destructive_hint) for tool in agent.tools()}
    assert hints == {(True, False)}


def test_a_stateless_request_goes_by_its_user_agent(servers, tmp_path):
    gateway = servers.gateway(tmp_path).listening()
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "list_documents"}}

    def reply_to(user_agent):
        headers = {"User-Agent": user_agent, "Accept": "application/json, text/event-stream"}
        return httpx2.post(f"http://{gateway.address}/mcp", json=call, headers=headers, trust_env=False).text

    assert "structuredContent" in reply_to("curl/8.5")
    for user_agent in ("claude-code/2.1.0 (cli)", "codex-mcp-client/0.177.0"):
        reply = reply_to(user_agent)
        assert "No Word files" in reply
        assert "structuredContent" not in reply


def test_codex_and_vs_code_need_no_approval_of_damage_to_look_at_a_page(product):
    looks = [tool.annotations for tool in product.tools() if tool.name.endswith("render_page")]
    assert [hints.destructive_hint for hints in looks] == [False, False]


def test_gemini_cli_may_add_wait_for_previous(product, docx):
    assert product.call("docx_read", path=docx(p("a")), wait_for_previous=True)["total"] == 1


def test_claude_desktop_may_send_any_argument_as_json_text(product, docx):
    operations = json.dumps([{"op": "replace_paragraph", "index": "1", "text": "[1]"}])
    reply = product.call("docx_edit", path=docx(p("a")), operations=operations, dry_run="true", track_changes="null")
    assert (reply["dry_run"], reply["results"][0]["changes"][0]["after"]) == (True, "[1]")
    assert product.call("validate_against_schema", data='{"name": "A"}', schema="resume")["passed"] == ["name"]
    assert "array" in product.refusal("INVALID_ARGUMENT", "docx_edit", path="a.docx", operations="[{").message


@pytest.mark.parametrize("format", [None, "jpeg"])
def test_claude_desktop_can_take_the_default_picture_of_a_grainy_scan(product, tmp_path, format):
    grain = Image.frombytes("RGB", (400, 560), random.Random(1).randbytes(400 * 560 * 3))
    paper = grain.filter(ImageFilter.GaussianBlur(0.7)).point(lambda shade: 170 + shade // 3)

    def scan(canvas):
        canvas.drawImage(ImageReader(paper), 0, 0, 600, 840)
        canvas.drawString(60, 700, "Small print")

    result = product.result("pdf_render_page", path=pdfs.write(tmp_path / "a.pdf", scan), page=1, format=format)
    assert len(result.model_dump_json()) < 1_000_000
    assert picture_of(result).format == (format or "png").upper()
    assert result.structured_content["scale"] >= 1.5


def test_a_jpeg_is_saved_only_under_its_own_suffix(product, pdf, tmp_path):
    result = product.result("pdf_render_page", path=pdf, page=1, format="jpeg", out_path=tmp_path / "a.jpg")
    assert (result.content[0].mime_type, Image.open(tmp_path / "a.jpg").format) == ("image/jpeg", "JPEG")
    product.refusal("INVALID_PATH", "pdf_render_page", path=pdf, page=1, format="jpeg", out_path=tmp_path / "b.png")
    product.refusal("INVALID_PATH", "pdf_render_page", path=pdf, page=1, out_path=tmp_path / "b.jpg")


def test_a_side_that_models_refuse_is_warned_of(product, pdf):
    region = {"x": 0, "y": 0, "w": 0.15, "h": 1}
    assert "LARGE_IMAGE" in warning_codes(product.call("pdf_render_page", path=pdf, page=1, scale=11, region=region))


@pytest.mark.parametrize("budget", [1000, 9000])
def test_a_structured_reply_is_at_most_twice_its_budget(product, docx, budget):
    path = docx(word.table(*[['"1"'] * 6] * 60))
    for tool, more in (("docx_read", {}), ("docx_search", {"query": "1"})):
        reply = product.call(tool, path=path, max_chars=budget, **more)
        assert budget < len(json.dumps(reply, separators=(",", ":"))) <= 2 * budget


def test_a_short_file_whose_text_fits_a_small_budget_is_one_reply(product, docx):
    reply = product.call("docx_read", path=docx(word.table(*[['"1"'] * 6] * 6)), max_chars=1000)
    assert not reply["truncated"]
    assert len(json.dumps(reply, separators=(",", ":"))) > 2000
