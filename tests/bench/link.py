"""A slow link, made in the server so that workers and service workers have to use it too."""

import threading
import time

from tallybones.site.server import Handler

LATENCY_S = 0.04
CHUNK = 16_000


class Link:
    def __init__(self, megabits: float):
        self.bytes_per_second = megabits * 1e6 / 8
        self.carried = 0
        self._free_at = 0.0
        self._lock = threading.Lock()

    def carry(self, size: int) -> None:
        """Wait until `size` more bytes have crossed. All connections share the one link."""
        with self._lock:
            # Catching up on a late wake-up keeps the rate true on a busy machine.
            start = max(self._free_at, time.monotonic() - 0.01)
            done = self._free_at = start + size / self.bytes_per_second
            self.carried += size
        time.sleep(max(0, done - time.monotonic()))

    def handler(self) -> type[Handler]:
        link = self

        class SlowHandler(Handler):
            def cache_control(self, path):
                return "max-age=600"  # As on GitHub Pages.

            def send_body(self, content):
                time.sleep(LATENCY_S)
                for start in range(0, len(content), CHUNK):
                    chunk = content[start : start + CHUNK]
                    link.carry(len(chunk))
                    self.wfile.write(chunk)

        return SlowHandler
