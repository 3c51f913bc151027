"""A static host for tests: on loopback, under a sub-path, as GitHub Pages would have it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tallybones.site.checkout import Files, inside
from tallybones.site.server import Handler, SiteServer

SUB_PATH = "games/tallybones"


class Host:
    def __init__(self, server: SiteServer):
        self.files = server.files
        self.origin = f"http://127.0.0.1:{server.server_port}"
        self.url = f"{self.origin}/{SUB_PATH}/"

    def publish(self, site: Files, path: str = SUB_PATH) -> str:
        """Replace whatever is at `path`, as a deployment does, and return its address."""
        for name in [name for name in self.files if name.startswith(f"{path}/")]:
            del self.files[name]
        self.files.update(inside(path, site))
        return f"{self.origin}/{path}/"


@contextmanager
def hosting(site: Files, handler: type[Handler] = Handler) -> Iterator[Host]:
    with SiteServer(inside(SUB_PATH, site), "127.0.0.1", 0, handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield Host(server)
        finally:
            server.shutdown()
