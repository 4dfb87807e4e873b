"""The Kubernetes manifests agree with the product's own limits."""

from pathlib import Path

import pytest
import yaml

from docrelay_runtime.limits import MB, limits
from docrelay_runtime.memory.budget import Budget

BASE = Path(__file__).parents[2] / "deploy/base"
COPIES_OF_A_FILE = 3
OWN_MB = 256


@pytest.fixture
def forgets_limits():
    limits.cache_clear()
    yield
    limits.cache_clear()


@pytest.mark.parametrize("name", ["gateway", "docx", "pdf"])
def test_a_container_has_the_memory_that_the_manual_asks_for(name, monkeypatch, forgets_limits):
    (settings,) = yaml.safe_load((BASE / "kustomization.yaml").read_text())["configMapGenerator"]
    deployment = next(yaml.safe_load_all((BASE / f"{name}.yaml").read_text()))
    (container,) = deployment["spec"]["template"]["spec"]["containers"]
    for literal in settings["literals"]:
        monkeypatch.setenv(*literal.split("="))
    for variable in container["env"]:
        monkeypatch.setenv(variable["name"], variable.get("value", ""))

    needed_mb = COPIES_OF_A_FILE * Budget.for_files().size / MB + OWN_MB
    if name != "gateway":
        needed_mb += limits().cache_mb + limits().workers * limits().worker_memory_mb
    assert needed_mb <= 1024 * int(container["resources"]["limits"]["memory"].removesuffix("Gi"))
