"""Variations on the built site: its next release, and releases that are broken."""

import io
import lzma
import re
import zipfile

from tallybones.site.build import stamp
from tallybones.site.checkout import STATIC, Files, read_tree
from tallybones.site.page import RELEASE


def release_of(site: Files) -> str:
    return re.search(r'data-release="(\w+)"', site["index.html"].decode())[1]


def path_of(site: Files, name: str) -> str:
    return next(path for path in site if path.endswith(f"/{name}"))


def next_release(site: Files) -> Files:
    """The same app as a new build, whose app folder has another name."""
    old, new = path_of(site, "boot.js").partition("/")[0], "app-000000000002"
    page = site["index.html"].decode().replace(old, new).replace(release_of(site), RELEASE)
    files = {path.replace(old, new): content for path, content in site.items()}
    return stamp(files | {"index.html": page.encode(), **read_tree(STATIC, "sw.js")})


def without_module(site: Files, module: str) -> Files:
    """A site whose Python raises as it starts."""
    path, packed = path_of(site, "app.pack"), io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(lzma.decompress(site[path]))) as whole,
        zipfile.ZipFile(packed, "w") as broken,
    ):
        for name in set(whole.namelist()) - {module}:
            broken.writestr(name, whole.read(name))
    return site | {path: lzma.compress(packed.getvalue(), check=lzma.CHECK_CRC32, preset=0)}
