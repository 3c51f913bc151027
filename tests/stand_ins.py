"""Relays on loopback that misbehave as public ones are reported to."""

import json
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

ALLOWANCE = 6  # the writes that a limiting relay takes from one address
MANNERS = "limiting", "work", "login to write", "login", "forgetful", "hanging", "dying"
REFUSALS = {
    "work": "pow: 28 bits needed",
    "login to write": "auth-required: log in to write",
}


def topic_of(event):
    return dict(event["tags"])["d"]


def matches(event, wanted):
    return event["id"] in wanted.get("ids", ()) or topic_of(event) in wanted.get("#d", ())


class StandIn:
    """Its `manner` is "good" or one of MANNERS, and can be changed while it runs."""

    def __init__(self, manner):
        self.manner = manner
        self.url = ""
        self.dials = 0
        self.writes = []
        self.held = {}
        self._listening = {}
        self._lock = threading.Lock()

    def talk(self, socket):
        self.dials += 1
        with suppress(ConnectionClosed):
            for frame in socket:
                if self.manner == "dying":
                    return
                if self.manner != "hanging":
                    with self._lock:
                        self._answer(socket, *json.loads(frame))

    def _answer(self, socket, verb, subject, wanted=None):
        if verb == "EVENT":
            self._write(socket, subject)
        elif verb == "CLOSE":
            self._listening.pop((socket, subject), None)
        elif self.manner == "login":
            socket.send(json.dumps(["CLOSED", subject, "auth-required: members only"]))
        else:
            self._listening[socket, subject] = wanted
            for event in self.held.values():
                if matches(event, wanted):
                    socket.send(json.dumps(["EVENT", subject, event]))
            socket.send(json.dumps(["EOSE", subject]))

    def _write(self, socket, event):
        self.writes.append(event)
        refusal = REFUSALS.get(self.manner, "")
        if self.manner == "limiting" and len(self.writes) > ALLOWANCE:  # all come from loopback
            refusal = "rate-limited: too many from this address"
        socket.send(json.dumps(["OK", event["id"], not refusal, refusal]))
        if refusal or self.manner == "forgetful":
            return
        self.held[event["pubkey"], topic_of(event)] = event
        for (other, name), wanted in self._listening.items():
            if matches(event, wanted):
                with suppress(ConnectionClosed):
                    other.send(json.dumps(["EVENT", name, event]))


@contextmanager
def standing_in(*manners) -> Iterator[list[StandIn]]:
    relays = [StandIn(each) for each in manners]
    with ExitStack() as running:
        for relay in relays:
            server = running.enter_context(serve(relay.talk, "127.0.0.1", 0, ping_interval=None))
            relay.url = f"ws://127.0.0.1:{server.socket.getsockname()[1]}"
            threading.Thread(target=server.serve_forever, daemon=True).start()
        yield relays
