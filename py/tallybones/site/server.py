"""Serves a site from memory, compressed as a static host would."""

import gzip
import sys
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from socketserver import TCPServer
from typing import Any

from tallybones.site.checkout import Files

# Spelled out, because the system's own table is often wrong about .mjs and .wasm.
COMPRESSIBLE = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
TYPES = COMPRESSIBLE | {".png": "image/png", ".woff2": "font/woff2"}


@lru_cache(maxsize=128)
def compressed(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6, mtime=0)


class Handler(BaseHTTPRequestHandler):
    server: "SiteServer"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path = self.path.partition("?")[0].removeprefix("/")
        if not path or path.endswith("/"):
            path += "index.html"
        content = self.server.files.get(path)
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        suffix = PurePosixPath(path).suffix
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", TYPES.get(suffix, "application/octet-stream"))
        self.send_header("Cache-Control", self.cache_control(path))
        if suffix in COMPRESSIBLE and "gzip" in self.headers.get("Accept-Encoding", ""):
            content = compressed(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.command == "GET":
            self.send_body(content)

    def do_HEAD(self) -> None:
        self.do_GET()

    def cache_control(self, path: str) -> str:
        named_by_contents = PurePosixPath(path).parent.name.startswith(("app-", "vendor-"))
        return "max-age=31536000, immutable" if named_by_contents else "no-cache"

    def send_body(self, content: bytes) -> None:
        self.wfile.write(content)

    def log_message(self, *_: Any) -> None:
        """Log nothing, so that the address stays in sight on the terminal."""


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64  # A table of phones opens six connections each.

    def __init__(
        self, files: Files, host: str, port: int, handler: type[Handler] = Handler
    ) -> None:
        self.files = files
        # On Windows this would let two servers share a port, with no error.
        self.allow_reuse_address = sys.platform != "win32"
        super().__init__((host, port), handler)

    def server_bind(self) -> None:
        """Bind without `HTTPServer`'s look-up of its own name, which can stall a Mac."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A phone that locks or reloads hangs up in mid-file.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)
