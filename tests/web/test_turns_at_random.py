"""Fights under random meddling, checked from the screen against a ledger kept here."""

import random
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field

import pytest

from tests.web.fights import (
    acted,
    down,
    effects_on,
    laid,
    moved,
    next_turn,
    now,
    opened,
    order,
    rats,
    with_foes,
)
from tests.web.steps import answer

STEPS = 120
FIELD_AND_VALUES = {"sof": ("down", 1, 0), "monster": ("hp", 0, 3), "rbf": ("hp", 0, 8)}


@dataclass
class Ledger:
    round: int = 1
    taken: set = field(default_factory=set)  # who has had this round's turn
    owed: dict = field(default_factory=dict)  # by bearer and effect, the turns still to cover

    def take(self, name, effects):
        assert name not in self.taken
        self.taken.add(name)
        own = {effect: turns for (bearer, effect), turns in self.owed.items() if bearer == name}
        assert set(effects) == {effect for effect, turns in own.items() if turns}
        for effect in effects:
            self.owed[name, effect] -= 1


class Meddler:
    def __init__(self, game, seed):
        self.game, self.chance = game, random.Random(seed)
        self.phone = rats(game, base=1, damage="0")
        self.ledger, self.earlier, self.count = Ledger(), [], 0
        self.out = []

    @property
    def turn(self):
        return now(self.phone)[1]

    def anyone(self):
        return self.chance.choice(order(self.phone))

    def offered(self, name, button):
        if any(each.startswith(button) for each in self.buttons(name)):
            self.phone.tap(button)

    def buttons(self, name):
        return [each.text for each in opened(self.phone, name).page.select("#main button")]

    def finish(self, name):
        self.ledger.take(name, effects_on(self.phone, name))

    def next(self):
        self.finish(self.turn)
        next_turn(self.phone)

    def move(self):
        name = self.anyone()
        moved(self.phone, name, -1 if order(self.phone).index(name) else 1)

    def add(self):
        self.count += 1
        with_foes(self.phone, self.game, f"Imp{self.count}", base=1, damage="0")

    def remove(self, action="fight.leave"):
        if len(order(self.phone)) > 2:
            name = self.chance.choice([self.turn, self.anyone()])
            if name == self.turn:
                self.finish(name)
            self.phone.act(f"{action}?who={self.phone.named(name).id}")

    def delete(self):
        self.remove("characters.delete")

    def rejoin(self):
        if joining := self.phone.page.select("[data-act^='fight.join']"):
            self.phone.press(self.chance.choice(joining))

    def fell_or_raise(self):
        name, (part, fallen, raised) = self.anyone(), FIELD_AND_VALUES[self.game]
        to = raised if name in down(self.phone) else fallen
        self.phone.act(f"sheet.set?who={self.phone.named(name).id}&field={part}&label=x&to={to}")

    def hide(self):
        self.offered(self.anyone(), "Hidden")

    def wait(self):
        self.offered(self.turn, "Wait")

    def hand(self):
        self.offered(self.anyone(), "Take the turn")

    def lay(self):
        self.count += 1
        name, effect, rounds = self.anyone(), f"E{self.count}", self.chance.randint(1, 3)
        laid(self.phone, name, effect, until="rounds", rounds=rounds)
        self.ledger.owed[name, effect] = rounds

    def volley(self):
        standing = set(order(self.phone)) - set(down(self.phone))
        buttons = self.phone.page.select("[data-act^='fight.volley']")
        if buttons and standing & {"Ann", "Bo"} and self.turn not in down(self.phone):
            before = {*acted(self.phone), self.turn}  # whose own turn goes on until Next
            self.phone.press(buttons[0])
            if self.phone.page.select("#pad"):
                answer(self.phone, min(standing & {"Ann", "Bo"}))
            for name in set(acted(self.phone)) - before:
                self.finish(name)

    def step(self):
        """One change, or an undo or a restart. Gives its name if anything came of it."""
        phone, what = self.phone, self.chance.choice(MEDDLING)
        if what == "restart":
            phone.reload()
        elif what == "undo":
            if not self.earlier:
                return None
            phone.tap("Undo")
            self.ledger = self.earlier.pop()
        else:
            before, last_step = deepcopy(self.ledger), phone.state.steps.ids[-1]
            getattr(self, what)()
            assert not phone.alert
            phone.open("#/table")
            if phone.state.steps.ids[-1] == last_step:
                return None
            self.earlier = [*self.earlier, before][-20:]
        self.check()
        return what

    def check(self):
        phone, ledger = self.phone, self.ledger
        present, (round_, turn) = set(order(phone)), now(phone)
        if round_ != ledger.round:
            assert round_ == ledger.round + 1
            assert present - set(down(phone)) <= ledger.taken
            ledger.round, ledger.taken = round_, set()
        assert turn not in ledger.taken
        assert set(acted(phone)) - {turn} == ledger.taken & present
        for (bearer, effect), turns in ledger.owed.items():
            if turns and bearer in present:
                assert effect in effects_on(phone, bearer)


MEDDLING = [
    *["next"] * 9,
    *["lay", "lay", "move", "volley", "wait"] * 2,
    *["add", "remove", "delete", "rejoin", "fell_or_raise", "hide", "hand", "undo", "restart"],
]


@pytest.mark.parametrize("game", ["sof", "monster", "rbf"])
def test_each_round_gives_one_turn_and_each_effect_covers_its_own(game):
    done, rounds, spent = Counter(), 0, 0
    for seed in range(3):
        meddler = Meddler(game, f"{game}{seed}")
        done.update(meddler.step() for _ in range(STEPS))
        rounds += meddler.ledger.round
        spent += list(meddler.ledger.owed.values()).count(0)
    assert (set(MEDDLING) - set(done), rounds > 15, spent > 8) == (set(), True, True)
