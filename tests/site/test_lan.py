"""The addresses that `serve --lan` offers to phones."""

import ifaddr
import pytest

from tallybones.site import lan


@pytest.fixture
def invited(monkeypatch, capsys):
    """What is printed on a computer with these adapters. A QR code shows as QR and its text."""

    def invite(adapters, *, guest=False):
        made = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
        monkeypatch.setattr(lan, "is_guest", lambda: guest)
        monkeypatch.setattr("sys.stdout.isatty", lambda: True)
        monkeypatch.setattr("segno.QRCode.terminal", lambda *_, **__: print("QR"))
        lan.invite_phones(8642)
        return capsys.readouterr().out.splitlines()

    return invite


@pytest.mark.parametrize(
    "other",
    [
        ("docker0", "172.17.0.1"),
        ("vboxnet0", "192.168.56.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.0.1"),
        ("utun3", "10.0.0.2"),
        ("lo", "127.0.0.1"),
        ("eth0", "169.254.0.9"),
        ("eth0", ("fe80::1", 0, 2)),
    ],
)
def test_only_a_real_network_gets_a_qr_code(invited, other):
    lines = invited([other, ("wlan0", "172.20.10.2")])
    assert lines[:2] == ["On a phone on the same network: http://172.20.10.2:8642/ (wlan0)", "QR"]
    assert lines.count("QR") == 1


def test_each_real_network_gets_one_and_a_home_network_comes_first(invited):
    lines = invited([("eth0", "10.1.2.3"), ("en0", "192.168.1.20")])
    assert "192.168.1.20" in lines[0]
    assert lines.count("QR") == 2


def test_a_guest_is_told_that_its_own_address_will_not_do(invited):
    lines = invited([("eth0", "172.28.1.5")], guest=True)
    assert "QR" not in lines
    assert "WSL 2" in lines[1]
