"""Six phones play on a network that loses, repeats, delays and reorders their pages.

The test keeps its own ledger of what stands, so it knows what every sheet should come to.
"""

import random

import pytest

from tests.live.network import in_plain
from tests.live.table import Evening, hp, link_of, log, status, waiting
from tests.web.fights import next_turn, now, order

FULL, FOE_HP, ARMOUR = 900, 987, 2
YEAR = 365 * 86_400_000
SECRET = "hush"


class Night:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.evening = evening = Evening(5)
        self.gm, self.players, self.network = evening.gm, evening.players, evening.network
        for phone in self.players:
            phone.act(f"sheet.set?field=hp&full=1&label=HP&to={FULL}")
            phone.open("#/edit").fill("Notes", SECRET).open("#/")
        self.gm.tap("Set up the table").fill("GM's notes", SECRET)
        evening.flush().fight("Ogre", count=1, tn=5, hp=FOE_HP, armour=ARMOUR)
        self.ogre = self.gm.named("Ogre").id
        self.names = {phone: phone.character.name for phone in self.players}
        self.lost = dict.fromkeys((*self.names.values(), "Ogre"), 0)
        self.rolls = 0
        self.own = {}  # by phone: the step that it took last, whom that hurt, and how much
        self.network.offline |= set(evening.phones)

    def _did(self, phone, name, amount):
        self.lost[name] += amount
        self.own[phone] = phone.state.steps.ids[-1], name, amount

    def gm_hurts(self):
        name, amount = self.random.choice(list(self.names.values())), self.random.randint(1, 9)
        self._did(
            self.gm.act(f"rbf.damage?who={self.gm.named(name).id}&amount={amount}"), name, amount
        )

    def player_is_hurt(self):
        phone, amount = self.random.choice(self.players), self.random.randint(1, 9)
        self._did(phone.act(f"rbf.damage?amount={amount}"), self.names[phone], amount)

    def player_strikes(self):
        phone, damage = self.random.choice(self.players), self.random.randint(3, 8)
        phone.dice.queue(4, 4, damage)
        phone.act(f"live.attack?target={self.ogre}").act("roll.now")
        self.rolls += 1
        self._did(phone, "Ogre", damage - ARMOUR)

    def undo(self):
        """Only of a phone's own last step: then the ledger need not know what has arrived."""
        phone = self.random.choice(self.evening.phones)
        step, name, amount = self.own.pop(phone, ("", "", 0))
        if step and phone.state.steps.ids[-1] == step:
            phone.act("undo.steps")
            self.lost[name] -= amount
            if self.random.random() < 0.3:
                self._did(phone.act("undo.redo"), name, amount)

    def secret_roll(self):
        phone = self.random.choice(self.evening.phones)
        phone.open(f"#/rbf/check?who=none&skill=1&tn=9&secret=1&intent={SECRET}").act("roll.now")

    def turn_passes(self):
        phone = self.random.choice(self.evening.phones)
        next_turn(phone.open("#/table")) if phone is self.gm else phone.act("live.end-turn")

    def restart(self):
        self.random.choice(self.evening.phones).reload()

    def clock_jumps(self):
        self.random.choice(self.evening.phones).time += self.random.choice((-YEAR, YEAR, -60_000))

    def page_arrives(self):
        """Any that was ever written, though more often a recent one. Many never do."""
        written = self.network.written
        for _ in range(6):
            back = min(int(self.random.expovariate(1 / 6)), len(written) - 1)
            self.network.deliver(self.random.choice(self.evening.phones), written[-1 - back])

    def play(self, steps):
        happenings = {
            self.gm_hurts: 4,
            self.player_is_hurt: 2,
            self.player_strikes: 4,
            self.undo: 5,
            self.secret_roll: 1,
            self.turn_passes: 2,
            self.restart: 1,
            self.clock_jumps: 1,
            self.page_arrives: 8,
        }
        for happening in self.random.choices(list(happenings), list(happenings.values()), k=steps):
            happening()
        self.network.offline.clear()
        self.network.held.clear()
        self.evening.flush()


@pytest.mark.parametrize("seed", range(3))
def test_all_agree_every_effect_lands_once_and_no_secret_gets_out(seed):
    night = Night(seed)
    night.play(150)
    gm, phones = night.gm, night.evening.phones
    assert hp(gm, "Ogre") == FOE_HP - night.lost["Ogre"] < FOE_HP
    for phone in phones:
        phone.open("#/table")
        assert (status(phone), waiting(phone), link_of(phone).missed) == ("current", [], 0)
        assert (order(phone), now(phone)) == (order(gm), now(gm))
        for name in night.names.values():
            shown = phone.text(f'[data-fighter="{name}"] .label small')
            assert f"HP {FULL - night.lost[name]}/{FULL}" in shown
    told = [
        sorted((e.name, e.report.rows[-1].faces, e.undone) for e in log(phone) if not e.secret)
        for phone in phones
    ]
    assert told == [told[0]] * 6
    assert len(told[0]) == night.rolls
    pages = " ".join(map(in_plain, night.network.written))
    assert SECRET not in pages
    assert f'"full":{FOE_HP}' not in pages
    assert f'"armour":{ARMOUR}' not in pages


@pytest.mark.parametrize("game", ["rbf", "monster", "sof"])
def test_any_tap_on_any_phone_leaves_the_gms_copies_true(game):
    chance, evening = random.Random(game), Evening(2, game).fight("Brute", count=2)
    for _ in range(120):
        phone = chance.choice(evening.phones)
        if chance.random() < 0.15:
            phone.open(chance.choice(("#/table", "#/table", "#/", "#/log")))
        within = "#pad" if phone.page.select("#pad") else ":is(#lead, #main, #dock, #top)"
        able = [e for e in phone.controls(within) if not e.get("aria-disabled")]
        ending = {"live.end", "live.remove"}
        staying = [e for e in able if e.get("data-act", "").partition("?")[0] not in ending]
        phone.press(chance.choice(staying))
        if chance.random() < 0.4:
            evening.flush()
    evening.flush()
    for phone in evening.players:
        who = link_of(phone).who
        own, copy = (each.state.characters.get(who) for each in (phone, evening.gm))
        assert (copy.name, copy.sheet) == (own.name, own.sheet.public())
