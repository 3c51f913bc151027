"""Which of this computer's addresses a phone can reach, and what to tell its owner."""

import platform
import re
import sys
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import NamedTuple

import ifaddr
import segno

# What containers, virtual machines and VPNs call their adapters on Linux, macOS and Windows.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]br|podman|cni|vboxnet|vmnet|bridge1\d\d|u?tun|tap|wg|zt)"
    r"|virtualbox|vmware|hyper-v|tailscale|wireguard|zerotier|vpn",
    re.IGNORECASE,
)
# Where Docker and WSL 2 usually put their guests. A real network may use it too.
_GUESTS = IPv4Network("172.16.0.0/12")
_HOME = IPv4Network("192.168.0.0/16")
_FORWARD = (
    "Inside WSL 2 or a container, phones need the host's own address, with the port forwarded. "
    "See docs/hosting.md."
)


class Address(NamedTuple):
    ip: IPv4Address
    adapter: str
    virtual: bool


def is_guest() -> bool:
    """Whether this is WSL 2 or a container, whose one adapter looks like a real one."""
    marks = Path("/.dockerenv"), Path("/run/.containerenv")
    return "microsoft-standard" in platform.release() or any(mark.exists() for mark in marks)


def lan_addresses() -> list[Address]:
    """This computer's addresses, the likeliest first. Nothing is sent to find them out."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (ip.is_loopback or ip.is_link_local):
                virtual = bool(_VIRTUAL.search(adapter.nice_name)) or (is_guest() and ip in _GUESTS)
                found.append(Address(ip, adapter.nice_name, virtual))
    return sorted(found, key=lambda each: (each.virtual, each.ip not in _HOME, each.ip))


def invite_phones(port: int) -> None:
    addresses = lan_addresses()
    for ip, adapter, virtual in addresses:
        url = f"http://{ip}:{port}/"
        if virtual:
            print(f"Probably out of a phone's reach: {url} ({adapter})")
            continue
        print(f"On a phone on the same network: {url} ({adapter})")
        if sys.stdout.isatty():
            segno.make_qr(url).terminal(compact=True)
    if is_guest():
        print(_FORWARD)
    if all(each.virtual for each in addresses):
        print("Found no network that phones are likely to share with this computer.")
    else:
        print("Open that address on this computer too, or the links you share will not reach them.")
        print("Saves belong to the address, which may change: back up before you leave.")
