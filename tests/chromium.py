"""Finds or installs a Chromium, and starts it as a phone."""

import fcntl
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright

SETTING = "TALLYBONES_CHROMIUM"
NAMES = ("chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "chrome")
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
ARGUMENTS = ["--disable-gpu", "--disable-quic"]
SHELL = "chromium-headless-shell"
# Optimising all the WebAssembly that is merely warm takes two fifths of a first start's CPU.
# Inlining and loop tricks take a fifth of what is left, and a test is over before they pay.
OPTIMISE_LESS = (
    "--js-flags=--wasm-tiering-budget=400000000"
    " --no-wasm-inlining --no-wasm-loop-unrolling --no-wasm-loop-peeling"
)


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


def launch_quickly(playwright: Playwright, *arguments: str, whole: bool = False) -> Browser:
    """A Chromium that spends as little CPU as it can, for tests that time nothing.

    It is the headless shell if there is one, unless the `whole` browser is needed.
    """
    path = find_chromium(playwright)
    shell = None if whole or SETTING in os.environ else shutil.which(SHELL)
    switches = [*ARGUMENTS, OPTIMISE_LESS, *arguments]
    if not shell:
        switches.append(_without_omnibox_popups(playwright, path))
    return playwright.chromium.launch(executable_path=shell or path, args=switches)


def _without_omnibox_popups(playwright: Playwright, path: str) -> str:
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
    install = "DEBIAN_FRONTEND=noninteractive apt-get install -y"
    apt = f"apt-get update && ({install} chromium {SHELL} || {install} chromium)"
    return [["sh", "-c", apt], [*own, "--with-deps"]]
