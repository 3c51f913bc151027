"""The `tallybones` command."""

import argparse
import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path

from tallybones.site import relay
from tallybones.site.checkout import Files, SiteError, read_tree
from tallybones.site.export import export
from tallybones.site.lan import invite_phones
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
            site = relay.offering(_site(), options.relays) if options.relays else _site()
            export(site, options.folder)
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
    write.add_argument(
        "--relays", metavar="URLS", help="relays to offer in place of the public ones, with commas"
    )
    return parser


def _site() -> Files:
    """The site's files: those that a wheel carries, or those that a checkout builds."""
    if BUILT.exists():
        return read_tree(BUILT)
    from tallybones.site.build import build_site

    print("Building the site…", file=sys.stderr)
    return build_site()


def _serve(site: Files, port: int, *, lan: bool) -> None:
    address = "0.0.0.0" if lan else "127.0.0.1"
    try:
        server = SiteServer(site, address, port)
    except (OSError, OverflowError) as error:
        raise SiteError(
            f"Cannot use port {port} ({error}). Stop what is using it, or pass --port.\n"
            "Saves belong to the address, so another port starts empty."
        ) from error
    with server, contextlib.ExitStack() as running, contextlib.suppress(KeyboardInterrupt):
        try:
            relay_port = running.enter_context(relay.running(address, port and port + 1))
            server.files = relay.announced(site, relay_port)
            text = f"Linked tables use its relay, on port {relay_port}."
        except SiteError as error:
            text = str(error)
        print(f"Tallybones is at http://127.0.0.1:{server.server_port}/\n{text}")
        if lan:
            invite_phones(server.server_port)
        print("Press Ctrl+C to stop.", flush=True)
        server.serve_forever()
