"""Puts the site together.

    index.html  sw.js  manifest.webmanifest  NOTICES.txt  icons/
    vendor-<hash>/    Pyodide, PyScript and idiomorph
    app-<hash>/       the start-up modules, and Python in packs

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
)
from tallybones.site.icons import app_icons
from tallybones.site.notices import notices
from tallybones.site.packs import build_packs
from tallybones.site.page import RELEASE, integrity, render_page
from tallybones.site.vendor import vendor_files

# What gzip leaves of Pyodide's WebAssembly. It only weights the progress bar.
WASM_SENT = 0.37


def build_site() -> Files:
    install_npm_packages()
    vendor = vendor_files()
    vendor_folder = f"vendor-{fingerprint(vendor)}"
    app = build_packs()
    app["sizes.js"] = _sizes(vendor | app)
    for name, module in read_tree(STATIC / "start").items():
        app[name] = module.replace(b'"../vendor/', f'"../{vendor_folder}/'.encode())
    app_folder = f"app-{fingerprint(app)}"

    files = inside(app_folder, app) | inside(vendor_folder, vendor) | inside("icons", app_icons())
    files |= read_tree(STATIC, "manifest.webmanifest") | {"NOTICES.txt": notices().encode()}
    modules = [path for path in files if re.search(r"(?<!worker)\.m?js$", path)]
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


def _sizes(files: Files) -> bytes:
    shares = {"pyodide.asm.wasm": WASM_SENT, "stdlib.pack": 1, "app.pack": 1}
    sizes = {
        name: {"read": len(files[name]), "sent": round(len(files[name]) * share)}
        for name, share in shares.items()
    }
    return f"export default {json.dumps(sizes)};\n".encode()
