"""Puts the site together.

    index.html  sw.js  manifest.webmanifest  NOTICES.txt  icons/  fonts/
    vendor-<hash>/    Pyodide, PyScript, idiomorph and an xz decoder
    app-<hash>/       the start-up modules, Python in packs, and what linking needs

A page names its folders by their contents, so no cache can make it mix two releases.
"""

import json
import re

from tallybones.site.checkout import (
    STATIC,
    Files,
    fingerprint,
    inside,
    install_npm_packages,
    read_tree,
    run_tool,
)
from tallybones.site.fonts import font_files
from tallybones.site.icons import app_icons
from tallybones.site.notices import notices
from tallybones.site.packs import app_sources, compile_packs
from tallybones.site.page import RELEASE, integrity, render_page
from tallybones.site.vendor import lock_file, vendor_files

PACKS_AT_START = ("wasm", "stdlib", "app")


def build_site() -> Files:
    install_npm_packages()
    vendor = vendor_files()
    vendor_folder = f"vendor-{fingerprint(vendor)}"
    app = compile_packs(app_sources())
    sizes = {name: len((vendor | app)[f"{name}.pack"]) for name in PACKS_AT_START}
    app |= {"sizes.js": _as_module(sizes), "lock.js": _as_module(lock_file())}
    for name, module in read_tree(STATIC / "start").items():
        app[name] = module.replace(b'"../vendor/', f'"../{vendor_folder}/'.encode())
    app |= run_tool("bundle", read_tree(STATIC / "live"))
    app_folder = f"app-{fingerprint(app)}"

    files = inside(app_folder, app) | inside(vendor_folder, vendor) | inside("icons", app_icons())
    files |= read_tree(STATIC, "manifest.webmanifest") | {"NOTICES.txt": notices().encode()}
    files |= inside("fonts", font_files())
    modules = [path for path in files if re.search(r"(?<!worker)(?<!wire)\.m?js$", path)]
    page = render_page(modules).replace("./app/", f"./{app_folder}/")
    return stamp(files | {"index.html": page.encode(), **read_tree(STATIC, "sw.js")})


def stamp(files: Files) -> Files:
    """Name the release after its files, and tell the page and the service worker."""
    release = fingerprint(files)
    page, worker = files["index.html"], files["sw.js"]
    others = {path: integrity(files[path]) for path in files if path not in {"index.html", "sw.js"}}
    header = f'const RELEASE = "{release}";\nconst FILES = {json.dumps(others, indent=2)};\n\n'
    return files | {
        "index.html": page.replace(RELEASE.encode(), release.encode()),
        "sw.js": header.encode() + worker,
    }


def _as_module(value: object) -> bytes:
    return f"export default {json.dumps(value)};\n".encode()
