"""The manual keeps up with the product."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from docrelay.errors import Code
from docrelay.v1.docx_edit_pb2 import Operation
from docrelay_runtime.limits import Limits
from docrelay_runtime.warning_codes import WarningCode

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]


def test_the_tools_page_has_every_tool_operation_and_error(product):
    page = (PROJECT / "docs/tools.md").read_text()
    names = [item.name for item in (*product.tools(), *Operation.DESCRIPTOR.fields, *Code)]
    assert [name for name in names if f"`{name}`" not in page] == [Code.NOT_CACHED]  # which only gRPC has


def test_the_warnings_page_has_every_code_once():
    listed = re.findall(r"^\| `([A-Z_]+)` \| \S", (PROJECT / "docs/warnings.md").read_text(), re.MULTILINE)
    assert sorted(listed) == sorted(WarningCode)


def test_the_limits_table_has_every_limit_with_its_default():
    listed = dict(re.findall(r"^\| `--([\w-]+)` \| (\d+) \|", (PROJECT / "docs/security.md").read_text(), re.MULTILINE))
    fixed = {item.name.replace("_", "-"): f"{item.default:g}" for item in fields(Limits) if item.name != "workers"}
    assert listed == fixed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_a_quick_start_shows_the_token_that_it_makes():
    blocks = re.findall(r"```sh\n(.*?)```", "".join(page.read_text() for page in PAGES), re.DOTALL)
    making = [block for block in blocks if "openssl rand" in block]
    assert making
    assert [block for block in making if not re.search(r"echo .*\$DOCRELAY_TOKEN", block)] == []
