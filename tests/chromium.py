"""Finds or installs a Chromium, and starts it as a phone."""

import fcntl
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright

SETTING = "TALLYBONES_CHROMIUM"
NAMES = ("chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "chrome")
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
ARGUMENTS = ["--disable-gpu", "--disable-quic"]


def find_chromium(playwright: Playwright) -> str:
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Test processes must not all install at once.
        if found := _installed(playwright):
            return found
        for installer in _installers():
            subprocess.run(installer, check=False)
            if found := _installed(playwright):
                return found
    raise RuntimeError(
        "The browser tests need Chromium. Install it (Debian: sudo apt-get install chromium), "
        f"or set {SETTING} to the path of a Chromium or Chrome."
    )


def without_omnibox_popups(playwright: Playwright, path: str) -> str:
    """A switch that spares every new window two hidden pages, which cost a second of CPU.

    Chromium heeds only the last such switch, so this one repeats Playwright's own.
    """
    with playwright.chromium.launch(executable_path=path, args=ARGUMENTS) as browser:
        command = browser.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    own = re.findall(r"--disable-features=\S+", command)[-1]
    return f"{own},WebUIOmniboxPopup,WebUIOmniboxAimPopup"


def _installed(playwright: Playwright) -> str | None:
    if chosen := os.environ.get(SETTING):
        if not shutil.which(chosen):
            raise RuntimeError(f"{SETTING} is {chosen}, which is not a program.")
        return shutil.which(chosen)
    candidates = (*NAMES, playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, candidates)), None)


def _installers() -> list[list[str]]:
    own = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        return [own]
    # As root the system's package goes first: it brings the libraries that it needs.
    apt = "apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium"
    return [["sh", "-c", apt], [*own, "--with-deps"]]
