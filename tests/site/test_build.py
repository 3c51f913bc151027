"""What the built site holds."""

import io
import json
import lzma
import re
import zipfile

import pytest
from PIL import Image

from tallybones.site.build import build_site
from tallybones.site.checkout import SiteError, read_tree
from tallybones.site.icons import sprite
from tallybones.site.patches import PATCHES, patched
from tallybones.site.server import compressed
from tallybones.site.vendor import PYODIDE
from tests.web.element import Element

AFTER_THE_START = re.compile(
    r"icepool|segno|wire|charset_normalizer|markdown_it|html\.pack|^icons/|^fonts/|NOTICES|^sw\.js"
)


def modules(site, pack):
    content = next(site[path] for path in site if path.endswith(f"/{pack}.pack"))
    return set(zipfile.ZipFile(io.BytesIO(lzma.decompress(content))).namelist())


def test_the_page_links_only_to_its_own_files_by_relative_address(site):
    page = Element.parse(site["index.html"])
    links = [tag["href"] for tag in page.select("link")]
    links.append(page.select_one("[data-boot]")["data-boot"])
    links.append(json.loads(page.select_one("[type=py]")["config"])["interpreter"])
    assert {link.removeprefix("./") for link in links} <= set(site)


def test_the_policy_allows_no_eval_and_of_other_origins_only_relays(site):
    page = Element.parse(site["index.html"])
    policy = page.select_one("[http-equiv=Content-Security-Policy]")["content"]
    sources = {source for directive in policy.split(";") for source in directive.split()[1:]}
    allowed = {source for source in sources if not source.startswith("'sha256-")}
    relays = {"wss:", "ws://127.0.0.1:*", "ws://localhost:*"}
    assert allowed == {"'none'", "'self'", "'wasm-unsafe-eval'", "data:", *relays}


def test_the_start_downloads_at_most_4_3_mb(site):
    start = [site[path] for path in site if not AFTER_THE_START.search(path)]
    assert sum(len(compressed(content)) for content in start) <= 4_300_000


def test_packs_hold_what_the_app_can_reach_and_no_more(site):
    start = modules(site, "stdlib") | modules(site, "app")
    assert {"tallybones/web/browser.pyc", "encodings/cp1252.pyc", "_strptime.pyc"} <= start
    assert not [
        path
        for path in start
        if re.match(r"unittest|icepool|segno|charset|html|tallybones/site", path)
    ]
    assert "icepool/__init__.pyc" in modules(site, "icepool")
    assert "charset_normalizer/api.pyc" in modules(site, "charset_normalizer")
    assert not start & (modules(site, "icepool") | modules(site, "segno"))


def test_jekyll_would_drop_nothing(site):
    assert not [path for path in site if re.search(r"(^|/)[_.]", path)]


def test_icons_have_the_sizes_that_the_manifest_claims(site):
    for icon in json.loads(site["manifest.webmanifest"])["icons"]:
        image = Image.open(io.BytesIO(site[icon["src"]]))
        assert f"{image.width}x{image.height}" == icon["sizes"]
        assert image.getpixel((0, 0))[3] == (255 if icon.get("purpose") == "maskable" else 0)


@pytest.mark.parametrize(
    "name", ["Python", "pyodide", "@pyscript/core", "idiomorph", "lucide-static", "htpy", "segno"]
)
def test_the_notices_name_what_is_bundled(site, name):
    assert re.search(rf"^{name}( [\d.]+)?\n=+\n\n.", site["NOTICES.txt"].decode(), re.MULTILINE)


def test_the_notices_name_every_change_to_pyodide(site):
    text = " ".join(site["NOTICES.txt"].decode().split())
    changes = "lock file is emptied", "trimmed of the exports", "links to source maps"
    assert [e for e in (*changes, *(each.purpose for each in PATCHES)) if e not in text] == []


@pytest.mark.usefixtures("site")
@pytest.mark.parametrize("name", ["pyodide.mjs", "pyodide.asm.mjs"])
@pytest.mark.parametrize("copies", [0, 2])
def test_a_pyodide_that_a_patch_does_not_fit_stops_the_build(name, copies):
    files = read_tree(PYODIDE, "pyodide*.mjs")
    with pytest.raises(SiteError, match=f"{name} in {copies} places"):
        patched(files | {name: files[name] * copies})


def test_building_again_gives_the_same_release(site):
    assert build_site()["sw.js"] == site["sw.js"]


@pytest.mark.usefixtures("site")
def test_the_sprite_holds_shapes_only_and_refuses_an_unknown_icon():
    assert re.fullmatch(r'<symbol id="i-x" [^>]+>(<path d="[^"]+" />)+</symbol>', sprite(["x"]))
    with pytest.raises(SiteError, match="no-such-icon"):
        sprite(["no-such-icon"])
