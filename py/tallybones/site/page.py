"""Fills in index.html. All that the first paint needs goes inline, so it takes one request."""

import base64
import hashlib
import html
import json
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from tallybones.site.checkout import ROOT, STATIC, SiteError
from tallybones.site.icons import sprite
from tallybones.web.shell import icons_at_start, prerendered
from tallybones.web.ui.icons import NAMES

RELEASE = "{{ release }}"
"""Left in the page, because the release is a hash of everything else."""
REACH = "'self' wss: ws://127.0.0.1:* ws://localhost:*"  # a linked table's relays


def render_page(modules: Iterable[str]) -> str:
    """Return the page, which preloads `modules` so that they need not be found one by one."""
    first_css, later_css = _css("[0-3]-*.css"), _css("[4-9]-*.css")
    first_icons = icons_at_start()
    page_js, system_js = _script(STATIC / "page.js"), _script(STATIC / "system.js")
    config = tomllib.loads(_text(ROOT / "pyscript.toml"))
    values = {
        "release": RELEASE,
        "policy": _policy([first_css, later_css], [page_js, system_js]),
        "first_css": first_css,
        "later_css": later_css,
        "first_icons": sprite(first_icons),
        "later_icons": sprite(set(NAMES) - first_icons),
        "prerendered": _inline("A first screen", prerendered()),
        "page_js": page_js,
        "system_js": system_js,
        "pyscript_config": html.escape(json.dumps(config)),
        "main_py": _script(ROOT / "py" / "main.py"),
        "preloads": "\n".join(f'<link rel="modulepreload" href="./{path}">' for path in modules),
    }
    template = re.sub(r"<!--.*?-->\n", "", _text(ROOT / "index.html"))
    return re.sub(r"\{\{ (\w+) \}\}", lambda match: values[match[1]], template)


def integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _policy(styles: Iterable[str], scripts: Iterable[str]) -> str:
    def hashes(texts: Iterable[str]) -> str:
        return " ".join(f"'{integrity(text.encode())}'" for text in texts)

    directives = (
        "default-src 'none'",
        f"script-src 'self' 'wasm-unsafe-eval' {hashes(scripts)}",
        f"style-src {hashes(styles)}",
        "font-src 'self'",
        "img-src 'self' data:",
        f"connect-src {REACH}",
        "worker-src 'self'",
        "manifest-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
    )
    return "; ".join(directives)


def _css(pattern: str) -> str:
    css = "".join(map(_text, sorted((STATIC / "css").glob(pattern))))
    return re.sub(r"\n\s+", "\n", re.sub(r"(?s)/\*.*?\*/", "", css)).strip()


def _script(path: Path) -> str:
    return _inline(path.name, _text(path))


def _inline(name: str, text: str) -> str:
    if re.search(r"(?i)</script|<!--", text):
        raise SiteError(f"{name} goes inline, so it cannot hold </script or <!--.")
    return text


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
