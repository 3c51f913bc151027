"""Exporting and serving."""

import gzip
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tallybones.site.checkout import SiteError, read_tree, write_tree
from tallybones.site.command import main
from tallybones.site.export import export
from tallybones.site.relay import offering
from tallybones.site.server import SiteServer
from tests.hosting import hosting

FIRST = {"index.html": b"first", "app-000000000001/boot.js": b"1"}
SECOND = {"index.html": b"second", "app-000000000002/boot.js": b"2"}


def get(url, **headers):
    address = urlsplit(url)
    connection = HTTPConnection(address.netloc)
    connection.request("GET", url.partition(address.netloc)[2], headers=headers)
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response, body


def test_an_export_replaces_the_last_one_and_nothing_else(tmp_path):
    theirs = {"CNAME": b"dice.example", "app-notes/a.txt": b"mine"}
    write_tree(tmp_path, theirs)
    export(FIRST, tmp_path)
    export(SECOND, tmp_path)
    assert read_tree(tmp_path) == SECOND | theirs


def test_an_export_does_not_overwrite_another_site(tmp_path):
    write_tree(tmp_path, {"index.html": b"my blog"})
    with pytest.raises(SiteError, match="not from Tallybones"):
        export(FIRST, tmp_path)
    assert read_tree(tmp_path) == {"index.html": b"my blog"}


def test_an_export_onto_a_file_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SiteError, match="Cannot write"):
        export(FIRST, tmp_path / "file")


def test_the_server_compresses_on_request_and_names_types():
    with hosting(FIRST | {"a.wasm": b"wasm"}) as host:
        response, body = get(f"{host.url}a.wasm", **{"Accept-Encoding": "gzip"})
        assert response.headers["Content-Type"] == "application/wasm"
        assert gzip.decompress(body) == b"wasm"
        response, body = get(f"{host.url}?from=chat")
        assert (body, response.headers["Cache-Control"]) == (b"first", "no-cache")
        assert get(f"{host.url}../../pyproject.toml")[0].status == 404


def test_a_port_in_use_is_refused_and_not_swapped():
    with hosting(FIRST) as host, pytest.raises(SystemExit, match="Cannot use port"):
        main(["serve", "--port", str(urlsplit(host.url).port)])


def test_the_server_does_not_look_up_its_own_name(monkeypatch):
    monkeypatch.setattr(socket, "getfqdn", pytest.fail)
    with hosting(FIRST) as host:
        assert get(host.url)[1] == b"first"


@pytest.mark.parametrize(("system", "reused"), [("win32", False), ("linux", True)])
def test_windows_is_not_asked_to_share_the_port(monkeypatch, system, reused):
    monkeypatch.setattr("sys.platform", system)
    with SiteServer(FIRST, "127.0.0.1", 0) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == reused


def test_a_host_can_name_the_relays(site):
    page = offering(site, "wss://one.example/, wss://two.example")["index.html"]
    assert b'<html data-relays="wss://one.example wss://two.example" ' in page
    assert offering(site, "wss://one.example")["sw.js"] != site["sw.js"]


@pytest.mark.parametrize("relays", ["ws://far.example", 'wss://a.example"><script>', "https://a.b"])
def test_relays_that_a_page_could_not_use_are_refused(site, relays):
    with pytest.raises(SiteError, match=r"^--relays: "):
        offering(site, relays)
