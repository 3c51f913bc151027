"""Random play, rulings, undo, redo and restarts, against a naive fold of what stands.

The test keeps its own account of which events stand, and of each roll's dice and verdict.
"""

import random
import re

import pytest

from tallybones.play.referee import judged, on_sheets
from tallybones.rules.dice import RealDice
from tests.web import naive, random_play
from tests.web.fights import started, with_foes
from tests.web.phone import Phone


class Evening:
    def __init__(self, game, seed):
        self.game, self.chance, phone = game, random.Random(f"{game} {seed}"), Phone(seed=seed)
        self.heroes = [random_play.equipped(phone.sample(game), game).character.id for _ in "ab"]
        self.phone = started(with_foes(phone, game, "Brute", count=1, **random_play.FOES[game]))
        self.foe = phone.named("Brute").id
        self.first = {each.id: each.sheet for each in phone.state.characters.newest_first()}
        self.seen = set(phone.state.events.ids)
        self.standing, self.verdicts = set(), {}
        self.past, self.future = [], []  # of (standing, verdicts), as undo and redo should give
        self.last_step = phone.state.steps.ids[-1]
        self.replays = 0

    def step(self):
        phone, chance, luck = self.phone, self.chance, self.chance.random()
        who, friend = chance.sample(self.heroes, 2)
        if luck < 0.25:
            random_play.roll(phone, chance, self.game, who=who, friend=friend, foe=self.foe)
        elif luck < 0.4:
            random_play.by_hand(phone, chance, self.game, chance.choice([who, who, self.foe]))
        elif luck < 0.52:
            random_play.take_an_offer(phone, chance)
            return self.note(ruled=phone.state.log.ids[-3:])  # an offer can settle a tie
        elif luck < 0.7:
            return self.note(ruled=[random_play.rule(phone, chance)])
        elif luck < 0.78:
            return self.note(struck=random_play.strike(phone, chance))
        elif luck < 0.82:
            phone.act("fight.next")
        elif luck < 0.85:
            phone.reload()
        else:
            return self.go_back() if luck < 0.94 else self.go_forward()
        return self.note()

    def note(self, ruled=(), struck=None):
        state = self.phone.state
        if state.steps.ids[-1] == self.last_step:
            return
        self.past.append((self.standing, self.verdicts))
        self.future, self.last_step = [], state.steps.ids[-1]
        new = {
            e
            for e in state.events.ids
            if e not in self.seen and state.events.get(e).kind != "release"
        }
        self.seen |= new
        self.standing = (self.standing | new) ^ ({struck} if struck else set())
        rolls = filter(None, (state.log.get(each) for each in (*new, *ruled) if each))
        self.verdicts = self.verdicts | {each.id: verdict_of(each) for each in rolls}
        self.replays += bool(struck or ruled)

    def go_back(self):
        if self.past and len(self.phone.state.steps.ids) > 1:
            self.future.append((self.standing, self.verdicts))
            self.standing, self.verdicts = self.past.pop()
            self.last_step = self.phone.act("undo.steps").state.steps.ids[-1]

    def go_forward(self):
        if self.future:
            self.past.append((self.standing, self.verdicts))
            self.standing, self.verdicts = self.future.pop()
            self.last_step = self.phone.act("undo.redo").state.steps.ids[-1]

    def check(self):
        state = self.phone.state
        events = [state.events.get(each) for each in sorted(self.standing)]
        sheets, trail = naive.folded(self.first, events)
        for who, first in self.first.items():
            sheet = state.characters.get(who).sheet
            assert sheet == sheets[who]
            assert naive.numbers_of(sheet) == naive.tallied(who, first, events)
        for event in events:
            for who, account in event.accounts.items():
                for told in re.findall(r"HP \S+ now (\S+)", " ".join(account.lines)):
                    assert told == str(trail[event.id][who].hp)
        for roll_id, verdict in self.verdicts.items():
            entry = state.log.get(roll_id)
            assert (verdict_of(entry), entry.undone) == (verdict, roll_id not in self.standing)
            if not (entry.undone or entry.unfinished):
                effects = on_sheets(judged(entry, RealDice(()))[0])
                assert state.events.get(roll_id).effects == effects


def verdict_of(entry):
    return entry.report.outcome, entry.report.rows, entry.given


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["rbf", "monster", "sof"])
def test_every_sheet_is_what_its_standing_events_give(game, seed):
    evening = Evening(game, seed)
    for _ in range(120):
        evening.step()
        evening.check()
    assert evening.replays > 10
