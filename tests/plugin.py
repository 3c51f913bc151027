"""What every test shares: Hypothesis's settings, the choice of browsers, and the built site."""

import gc
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tallybones.site.checkout import Files

BROWSER = Path(__file__).parent / "browser"
ENGINES = Path(__file__).parent / "engines"

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption("--all-browsers", action="store_true", help="also test Firefox and WebKit")
    parser.addoption("--no-browser", action="store_true", help="leave out the browser tests")


def pytest_ignore_collect(collection_path, config):
    left_out = {
        BROWSER: config.getoption("--no-browser"),
        ENGINES: not config.getoption("--all-browsers"),
    }
    return left_out.get(collection_path) or None


def pytest_collection_finish():
    """The modules and the collected tests last to the end, so the collector need not walk them."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def site() -> Files:
    from tallybones.site.build import build_site

    return build_site()
