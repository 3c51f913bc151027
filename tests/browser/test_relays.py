"""The built wire, with no Python, against relays that misbehave. The clock moves only when told."""

import json
from contextlib import ExitStack

import pytest

from tests.stand_ins import ALLOWANCE, MANNERS, standing_in

START = 1_800_000_000  # seconds
STEP = 3  # seconds, and less than the wire gives a relay to answer
TOPIC = "7" * 64
PHONE = """async ([wireUrl, key, relays, topic]) => {
    // `answered` resolves once no relay but the silent ones owes an answer.
    const sockets = [];
    let check = () => {};
    window.WebSocket = class extends WebSocket {
        owed = 0;
        constructor(url) {
            super(url);
            sockets.push(this);
            this.addEventListener("message", ({ data }) => {
                this.owed -= /^\\["(OK|EOSE|CLOSED)"/.test(data);
            });
            for (const name of ["open", "message", "close"]) {
                this.addEventListener(name, () => check());
            }
        }
        send(text) {
            this.owed += /^\\["(EVENT|REQ)"/.test(text);
            super.send(text);
        }
    };
    window.answered = (silent) => new Promise((resolve) => {
        const owes = (each) => !silent.includes(each.url) && each.owed > 0;
        const isBusy = (each) => each.readyState === 0 || (each.readyState === 1 && owes(each));
        check = () => sockets.some(isBusy) || resolve();
        check();
    });
    const wire = await import(wireUrl);
    window.heard = [];
    wire.listen(
        (text) => heard.push(JSON.parse(text).content),
        (text) => (window.report = JSON.parse(text)),
    );
    let seconds = 0;
    window.write = (text) => {
        seconds = Math.max(seconds + 1, Math.floor(Date.now() / 1000));
        const own = [wire.sign(key, topic, text, seconds, seconds + 86400)];
        wire.carry(JSON.stringify({ relays, topics: [topic], own, kept: [] }));
    };
    write("here");
}"""


class Phone:
    def __init__(self, page, relays):
        self.page, self.relays = page, relays

    def settle(self):
        silent = [f"{each.url}/" for each in self.relays if each.manner == "hanging"]
        for _ in range(4):  # dial, read, write, and read back
            self.page.evaluate("answered", silent)
        return self

    def wait(self, seconds):
        for start in range(0, seconds, STEP):
            self.page.clock.run_for(1000 * min(STEP, seconds - start))
            self.settle()
        return self

    def write(self, text):
        self.page.evaluate("write", text)
        return self.settle()

    def wake(self):
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        return self.settle()

    def hears(self, text):
        self.page.wait_for_function("text => heard.includes(text)", arg=text)

    def state_of(self, relay):
        return next(each for each in self.page.evaluate("report") if each["url"] == relay.url)


@pytest.fixture
def relays_that():
    with ExitStack() as running:
        yield lambda *manners: running.enter_context(standing_in(*manners))


@pytest.fixture
def phone_on(new_phone, host, site):
    (wire,) = (name for name in site if name.endswith("/wire.js"))
    host.files["blank.html"] = b""
    keys = iter(range(1, 10))

    def make(relays):
        page = new_phone().new_page()
        page.clock.install(time=START - 60)
        page.goto(f"{host.origin}/blank.html")
        page.clock.pause_at(START)
        urls = [each.url for each in relays]
        page.evaluate(PHONE, [host.url + wire, str(next(keys)) * 64, urls, TOPIC])
        return Phone(page, relays).settle()

    return make


def test_one_good_relay_carries_six_phones_and_nobody_waits_for_the_bad(relays_that, phone_on):
    relays = relays_that(*MANNERS, "good")
    phones = [phone_on(relays) for _ in range(6)]
    for round_ in range(3):
        for number, phone in enumerate(phones):
            text = f"round {round_}, phone {number}"
            phone.wait(1).write(text)
            for other in phones:
                if other is not phone:
                    other.hears(text)  # with every clock standing still
    assert len(relays[0].writes) > ALLOWANCE
    assert all(each.state_of(relays[-1])["holds"] for each in phones)


def test_a_refusing_relay_gets_at_most_twenty_tries_an_hour(relays_that, phone_on):
    *bad, good = relays = relays_that(*MANNERS, "good")
    phone = phone_on(relays)
    for minute in range(60):
        phone.write(f"minute {minute}").wait(60)
        if minute % 3 == 0:
            phone.wake()
    tries = {each.manner: each.dials + len(each.writes) for each in bad}
    tries["limiting"] -= ALLOWANCE
    print(tries)
    assert max(tries.values()) <= 20, tries
    assert tries.pop("login") == 1
    assert min(tries.values()) > 2, "A relay that may recover is still tried"
    assert len(good.writes) == 61
    assert json.dumps(list(good.held.values())).count("minute 59") == 1


@pytest.mark.parametrize(
    ("manner", "reason"),
    [
        ("work", "pow: 28 bits needed"),
        ("login to write", "auth-required: log in to write"),
        ("login", "auth-required: members only"),
        ("forgetful", "it takes pages and does not keep them"),
        ("hanging", "no answer"),
    ],
)
def test_a_relay_that_does_not_hold_the_page_says_why(relays_that, phone_on, manner, reason):
    (relay,) = relays = relays_that(manner)
    state = phone_on(relays).wait(12).state_of(relay)
    assert (state["holds"], state["refusal"]) == (False, reason)


def test_a_write_with_no_answer_is_not_held_and_waking_starts_afresh(relays_that, phone_on):
    (relay,) = relays = relays_that("good")
    phone = phone_on(relays).wait(1)
    assert phone.state_of(relay)["holds"]
    relay.manner = "hanging"
    assert not phone.write("a blow").wait(5).state_of(relay)["open"]
    phone.wait(120)
    relay.manner = "good"
    assert phone.wake().state_of(relay)["holds"]
    assert [each["content"] for each in relay.held.values()] == ["a blow"]


def test_a_phone_that_only_listens_notices_a_dead_socket(relays_that, phone_on):
    (relay,) = relays = relays_that("good")
    phone = phone_on(relays)
    relay.manner = "hanging"
    assert not phone.wait(27).state_of(relay)["open"]


def test_a_resting_relay_is_taken_up_when_the_good_one_dies(relays_that, phone_on):
    resting, good = relays = relays_that("dying", "good")
    phone = phone_on(relays).wait(6)
    assert phone.state_of(resting)["is_resting"]
    resting.manner, good.manner = "good", "dying"
    assert phone.write("a blow").wait(3).state_of(resting)["holds"]


def test_a_page_asks_to_be_dropped_when_it_expires(relays_that, phone_on):
    (relay,) = relays = relays_that("good")
    phone_on(relays)
    assert relay.writes[0]["tags"] == [["d", TOPIC], ["expiration", str(START + 86400)]]
