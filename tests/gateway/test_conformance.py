"""The MCP project's conformance suite, against the HTTP gateway."""

import json
import re
import subprocess
from fnmatch import fnmatch

from tests.support.programs import require

# The suite is written for a server with every optional capability, and with test tools of fixed names.
# These patterns, of `scenario/check`, are what cannot apply.
NO_SUCH_CAPABILITY = [
    "logging-set-level/*",
    "completion-complete/*",
    "prompts-*",
    "resources-*",
    "caching/*-prompts-*",
    "caching/*-resources-*",
    "elicitation-*",
    "input-required-result-*",
    "tasks-*",
]
NEEDS_A_TEST_TOOL = [
    *(f"tools-call-{name}/*" for name in ("image", "audio", "embedded-resource", "mixed-content")),
    *(f"tools-call-{name}/*" for name in ("with-logging", "with-progress", "sampling", "elicitation")),
    "json-schema-2020-12/*",
    "server-sse-polling/*",
    "http-custom-header-server-validation/*",
    "server-stateless/*-undeclared-capability",
    "server-stateless/*-missing-capability-*",
]


def test_every_scenario_that_applies_passes(servers, tmp_path):
    command = [require("conformance"), "server", "--suite", "all", "--output-dir", tmp_path]
    gateway = servers.gateway(tmp_path).listening()
    subprocess.run([*command, "--url", f"http://{gateway.address}/mcp"], capture_output=True, timeout=600)
    results = [
        (re.fullmatch(r"server-(.*)-\d{4}-\d\d-\d\dT.*", path.parent.name)[1], check)
        for path in tmp_path.glob("*/checks.json")
        for check in json.loads(path.read_text())
    ]
    passed = {scenario for scenario, check in results if check["status"] == "SUCCESS"}
    assert passed >= {"server-initialize", "server-stateless", "tools-list", "dns-rebinding-protection"}
    failed = [f"{scenario}/{check['id']}" for scenario, check in results if check["status"] == "FAILURE"]
    skipped = NO_SUCH_CAPABILITY + NEEDS_A_TEST_TOOL
    assert [name for name in failed if not any(fnmatch(name, pattern) for pattern in skipped)] == []
