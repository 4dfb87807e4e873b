import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support import word
from tests.support.product import start
from tests.support.servers import Servers

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# The shell may still hold settings from a quick start, such as a token, which every server here would take up.
for variable in [name for name in os.environ if name.startswith("DOCRELAY_")]:
    del os.environ[variable]


@pytest.fixture(scope="session")
def product(tmp_path_factory):
    """One gateway for all tests, whose root holds every tmp_path."""
    with start("--root", tmp_path_factory.getbasetemp()) as running:
        yield running


@pytest.fixture
def docx(tmp_path):
    """Writes a Word file from blocks; see `word.parts`."""
    return lambda *blocks, name="file.docx", **options: word.write(tmp_path / name, *blocks, **options)


@pytest.fixture
def servers(tmp_path_factory):
    with Servers(tmp_path_factory.mktemp("logs")) as started:
        yield started
