"""Optional programs: a test that needs one skips without it, except in CI."""

import json
import os
import shutil
import subprocess
from collections import Counter

import pytest


def require(name):
    return shutil.which(name) or lacking(name)


def lacking(name):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed; .ci/install-tools installs it")


def schema_errors(path):
    """What the Open XML SDK's validator finds wrong with a Word file."""
    report = subprocess.run([require("ooxml-validator"), str(path)], capture_output=True, text=True)
    return Counter(error["description"] for error in json.loads(report.stdout)["errors"])
