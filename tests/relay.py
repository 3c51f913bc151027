"""A real relay on loopback, in a process of its own so that it can be killed."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tallybones.site.checkout import ROOT
from tallybones.site.relay import WRITES_A_MINUTE

SCRIPT = """
import sys
from tallybones.site.relay import running
with running("127.0.0.1", *map(int, sys.argv[1:])) as port:
    print(port, flush=True)
    sys.stdin.read()
"""


class Relay:
    port = 0

    def start(self, writes_a_minute=WRITES_A_MINUTE):
        """On the same port as before, and empty."""
        command = [sys.executable, "-c", SCRIPT, str(self.port), str(writes_a_minute)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(command, cwd=ROOT / "py", **pipes)
        self.port = int(self._process.stdout.readline())
        self.url = f"ws://127.0.0.1:{self.port}"

    def kill(self):
        with self._process:
            self._process.kill()


@contextmanager
def relaying() -> Iterator[Relay]:
    relay = Relay()
    relay.start()
    try:
        yield relay
    finally:
        relay.kill()
