"""The `tallybones` command."""

import argparse
import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path

import ifaddr
import segno

from tallybones.site.checkout import Files, SiteError, read_tree
from tallybones.site.export import export
from tallybones.site.server import SiteServer

# Fixed, because a browser keeps saves by address.
PORT = 8642
BUILT = Path(__file__).parent / "built"


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    try:
        if options.command == "serve":
            _serve(_site(), options.port, lan=options.lan)
        else:
            export(_site(), options.folder)
            print(f"Wrote the site to {options.folder}")
    except SiteError as error:
        sys.exit(str(error))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "tallybones", description="Serve or export the Tallybones app."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="serve the app from this computer")
    serve.add_argument("--lan", action="store_true", help="open it to phones on the same network")
    serve.add_argument("--port", type=int, default=PORT, help="default: %(default)s")
    write = commands.add_parser("export", help="write the site for a static host")
    write.add_argument("folder", metavar="DIR", type=Path)
    return parser


def _site() -> Files:
    """A wheel carries the site. A checkout builds it."""
    if BUILT.exists():
        return read_tree(BUILT)
    from tallybones.site.build import build_site

    print("Building the site…", file=sys.stderr)
    return build_site()


def _serve(site: Files, port: int, *, lan: bool) -> None:
    try:
        server = SiteServer(site, "0.0.0.0" if lan else "127.0.0.1", port)
    except (OSError, OverflowError) as error:
        raise SiteError(
            f"Cannot use port {port} ({error}). Stop what is using it, or pass --port.\n"
            "Saves belong to the address, so another port starts empty."
        ) from error
    print(f"Tallybones is at http://127.0.0.1:{server.server_port}/")
    if lan:
        _invite_phones(server.server_port)
    print("Press Ctrl+C to stop.", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, with those of home routers ahead of VPNs and containers."""
    found = {str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = (address for address in found if not address.startswith(("127.", "169.254.")))
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), address))


def _invite_phones(port: int) -> None:
    urls = [f"http://{address}:{port}/" for address in lan_addresses()]
    if not urls:
        print("This computer is on no network, so phones cannot reach it yet.")
        return
    print("On a phone on the same network:", " or ".join(urls))
    if sys.stdout.isatty():
        segno.make_qr(urls[0]).terminal(compact=True)
    print("Saves belong to that address, which may change: back up before you leave.")
