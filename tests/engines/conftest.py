"""Firefox and WebKit under Selenium. Collected only with `scripts/test --all-browsers`."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.engines.player import Player
from tests.hosting import hosting


def program(*names, install):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        pytest.fail(f"--all-browsers needs {names[0]} on PATH. Install {install}.", pytrace=False)
    return found


@contextmanager
def firefox(_home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox", install="Debian's firefox-esr")
    options.add_argument("-headless")
    driver = program("geckodriver", install="it from conda-forge or from Mozilla")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@contextmanager
def virtual_screen():
    """WebKitGTK has no headless mode."""
    command = [program("Xvfb", install="Debian's xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit(home):
    driver = program("WebKitWebDriver", install="Debian's webkit2gtk-driver")
    with virtual_screen() as display:
        folders = {"XDG_CACHE_HOME": str(home), "XDG_DATA_HOME": str(home)}
        service = WebKitService(driver, env=os.environ | folders | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            yield browser


@pytest.fixture(params=[firefox, webkit])
def driver(request, tmp_path):
    with request.param(tmp_path) as browser:
        browser.set_window_size(500, 900)
        yield browser


@pytest.fixture
def other_driver(driver, tmp_path):
    """The other engine, as a second phone."""
    with (webkit if isinstance(driver, webdriver.Firefox) else firefox)(tmp_path) as browser:
        browser.set_window_size(500, 900)
        yield browser


@pytest.fixture
def host(site):
    with hosting(site) as host:
        yield host


@pytest.fixture
def player(driver, host):
    return Player(driver, host.url)
