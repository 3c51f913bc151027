"""Relays in memory, and a wire whose seals a test can see through.

Nothing moves until `deliver` or `flush`, so a test decides what is lost, repeated or late.
"""

import base64
import hashlib
import json

from tallybones.live.compression import inflated
from tallybones.live.wire import Load, Relay, Signed

RELAY = "ws://127.0.0.1:7"


def _hash(*parts):
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()


def _is_key(text):
    return len(text) == 64 and set(text) <= set("0123456789abcdef") and set(text) != {"0"}


def public(key):
    return _hash("public", key) if _is_key(key) else ""


def seal(secret, text):
    return f"{_hash('seal', secret)[:16]}:{text}"


def sign(key, topic, content, seconds):
    body = [public(key), topic, content, seconds]
    return json.dumps([*body, _hash(*body)])


def in_plain(event):
    """All that someone with the invite could read in it."""
    packed = json.loads(event)[2].partition(":")[2]
    return inflated(base64.b64decode(packed), 10**7, "Page")


class MemoryWire:
    public_key, seal, sign = map(staticmethod, (public, seal, sign))

    def __init__(self, network):
        self._network = network
        self.load = Load()
        self.has = set()  # events that it has been given since it connected
        self.reported = None

    def shared(self, key, other):
        return _hash(*sorted((public(key), other))) if _is_key(key) and _is_key(other) else ""

    def unseal(self, secret, sealed):
        mark, _, text = sealed.partition(":")
        return text if seal(secret, "") == f"{mark}:" else ""

    def verified(self, event):
        try:
            *body, signature = json.loads(event)
        except (TypeError, ValueError):
            return None
        return Signed(*body) if signature == _hash(*body) else None

    def listen(self, heard, changed):
        self.heard, self.changed = heard, changed

    def carry(self, load):
        if load.topics != self.load.topics:
            self.has, self.reported = set(), None
        if load.own != self.load.own:
            self.reported = None
        self.load = load
        self._network.contacted |= set(load.relays)
        self._network.written += [each for each in load.own if each not in self._network.written]


class Network:
    def __init__(self):
        self.wires = {}
        self.held = {}  # by author and topic, the latest event
        self.offline = set()
        self.contacted = set()
        self.written = []  # every event that any phone has offered

    def wire(self, phone):
        self.wires[phone] = MemoryWire(self)
        return self.wires[phone]

    def deliver(self, phone, event):
        self.wires[phone].heard(event)
        return phone.settle()

    def flush(self):
        """Until every phone that is online has written and heard all that there is."""
        for _ in range(200):
            if not [phone for phone in list(self.wires) if self.sync(phone)]:
                return
        raise AssertionError("The phones never fall silent")

    def sync(self, phone):
        """One phone's exchange with the relay. Says whether anything moved."""
        wire, moved = self.wires[phone], False
        load, is_open = wire.load, phone not in self.offline
        if not load.relays:
            return False
        for event in (*load.own, *load.kept) if is_open else ():
            author, topic, _, seconds, _ = json.loads(event)
            if (old := self.held.get((author, topic))) is None or json.loads(old)[3] < seconds:
                self.held[author, topic], moved = event, True
        report = [Relay(url, is_open, is_open) for url in load.relays]
        if report != wire.reported:
            wire.reported, moved = report, True
            wire.changed(report)
        for (_, topic), event in list(self.held.items()) if is_open else ():
            if topic in wire.load.topics and event not in wire.has:
                wire.has.add(event)
                wire.heard(event)
                moved = True
        phone.settle()
        return moved
