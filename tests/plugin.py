"""What every test shares: Hypothesis's settings, the --all-browsers option and the built site."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tallybones.site.checkout import Files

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


def pytest_ignore_collect(collection_path, config):
    return True if collection_path == ENGINES and not config.getoption("--all-browsers") else None


@pytest.fixture(scope="session")
def site() -> Files:
    from tallybones.site.build import build_site

    return build_site()
