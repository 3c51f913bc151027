"""The wheel, built through the sdist and used outside the checkout, without Node."""

import os
import re
import shutil
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from tallybones.site.checkout import CACHE, ROOT, read_tree
from tallybones.site.relay import announced

# Slow steps of the build that are taken from the checkout. The app itself is compiled afresh.
REUSED = "python-libraries", "pack-*"


@pytest.fixture(scope="module")
def installed(tmp_path_factory, site):
    folder = tmp_path_factory.mktemp("package")
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(*command):
        subprocess.run([sys.executable, "-m", *command], cwd=folder, env=clean, check=True)

    run("build", "--no-isolation", "--sdist", "--outdir", folder, ROOT)
    shutil.unpack_archive(*folder.glob("*.tar.gz"), folder / "sdist")
    [source] = (folder / "sdist").iterdir()
    for pattern in REUSED:
        for step in CACHE.glob(pattern):
            shutil.copytree(step, source / step.relative_to(ROOT))
    run("build", "--no-isolation", "--wheel", "--outdir", folder, source)
    run("pip", "install", "--no-deps", "--no-index", "--target", "lib", *folder.glob("*.whl"))
    return folder / "lib"


@pytest.mark.parametrize("relay", [True, False])
def test_the_installed_command_exports_and_serves_this_very_release(
    installed, site, tmp_path, relay
):
    assert (installed / "tallybones" / "py.typed").exists()
    command = [sys.executable, installed / "bin" / "tallybones"]
    if not relay:  # as if the extra were not installed
        (tmp_path / "nostr_sdk.py").write_text("raise ImportError")
    elsewhere = {"cwd": tmp_path, "env": {"PYTHONPATH": f"{installed}:{tmp_path}", "PATH": ""}}

    subprocess.run([*command, "export", "out"], check=True, **elsewhere)
    exported = read_tree(tmp_path / "out")
    assert exported.keys() == site.keys()
    assert exported["sw.js"] == site["sw.js"]

    serve = [*command, "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **elsewhere) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            told = server.stdout.readline()
            served = announced(site, int(re.search(r"port (\d+)", told)[1])) if relay else site
            assert relay or "install tallybones[relay]" in told
            with build_opener(ProxyHandler({})).open(address) as response:
                assert response.read() == served["index.html"]
        finally:
            server.terminate()
