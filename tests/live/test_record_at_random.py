"""Three phones play, undo, redo and rule, while their pages are lost, late and repeated."""

import random
from dataclasses import replace

import pytest

from tallybones.play.referee import judged, on_sheets
from tallybones.rules.dice import RealDice
from tests.live.table import Evening, link_of, log, status, waiting
from tests.web import naive, random_play


def unheld(sheet):
    """A caster elsewhere is followed only once their page arrives, so those wait for the end."""
    return replace(sheet, effects=tuple(each for each in sheet.effects if not each.held_by))


def shared(phone):
    return [each for each in phone.state.events.newest_first() if each.shared][::-1]


class Night:
    def __init__(self, game, seed):
        self.game, self.chance = game, random.Random(f"{game} {seed}")
        self.evening = evening = Evening(2, game)
        for phone in evening.players:
            random_play.equipped(phone, game)
        evening.flush().fight("Brute", count=1, **random_play.FOES[game])
        self.gm, self.network = evening.gm, evening.network
        self.kept = {phone: link_of(phone).who for phone in evening.players}
        self.heroes = list(self.kept.values())
        self.kept[self.gm] = self.foe = self.gm.named("Brute").id
        self.first = {who: self.sheet(phone) for phone, who in self.kept.items()}
        self.before = {phone: set(phone.state.events.ids) for phone in self.kept}
        self.setting_up = {phone: phone.state.steps.ids[-1] for phone in self.kept}
        self.network.offline |= set(evening.phones)

    def sheet(self, phone):
        return phone.state.characters.get(self.kept[phone]).sheet

    def step(self):
        chance, game, phone = self.chance, self.game, self.chance.choice(self.evening.phones)
        who = chance.choice(self.heroes) if phone is self.gm else self.kept[phone]
        [friend] = set(self.heroes) - {who}
        happenings = {
            lambda: random_play.roll(phone, chance, game, who=who, friend=friend, foe=self.foe): 6,
            lambda: random_play.by_hand(phone, chance, game, who): 3,
            lambda: random_play.take_an_offer(phone, chance): 3,
            lambda: random_play.rule(phone, chance): 4,
            lambda: random_play.strike(phone, chance): 3,
            lambda: self.blow_or_defence(phone, who): 3,
            lambda: phone.act("fight.next" if phone is self.gm else "live.end-turn"): 1,
            lambda: self.undo(phone): 4,
            lambda: phone.act("undo.redo"): 3,
            phone.reload: 1,
            self.pages_arrive: 10,
        }
        chance.choices(list(happenings), list(happenings.values()))[0]()

    def blow_or_defence(self, phone, who):
        if phone is self.gm:
            phone.open("#/table").act(f"table.attack?who={self.foe}&target={who}&anyway=1")
        elif request := phone.open("#/").page.select_one("#live-request [data-act^='live.answer']"):
            phone.press(request)
        random_play.answered(phone, self.chance)

    def undo(self, phone):
        own = [each.id for each in phone.state.steps.newest_first() if not each.theirs]
        if own and own[0] > self.setting_up[phone]:
            phone.act("undo.steps")

    def pages_arrive(self):
        """Any that was ever written, though more often a recent one. Many never do."""
        written = self.network.written
        for _ in range(4):
            back = min(int(self.chance.expovariate(1 / 4)), len(written) - 1)
            self.network.deliver(self.chance.choice(self.evening.phones), written[-1 - back])

    def standing(self, phone):
        events = {each.id: each for each in phone.state.events.newest_first()}
        for event_id in sorted(events.keys() - self.before[phone]):
            event, request = events[event_id], events.get(events[event_id].answers)
            is_void = request and request.undone and request.request and request.request.is_blow
            if not (event.undone or is_void or event.kind == "release"):
                yield event

    def check_each_keeper(self):
        for phone, who in self.kept.items():
            events, sheet = list(self.standing(phone)), self.sheet(phone)
            assert unheld(sheet) == unheld(naive.folded({who: self.first[who]}, events)[0][who])
            assert naive.numbers_of(sheet) == naive.tallied(who, self.first[who], events)
            origins = [each.shared.origin for each in shared(phone)]
            assert len(set(origins)) == len(origins)

    def check_that_all_agree(self):
        gm, phones = self.gm, self.evening.phones
        told = [
            {
                e.shared.origin: (
                    e.stands,
                    (roll := phone.state.log.get(e.id)) and (roll.report.outcome, roll.report.rows),
                )
                for e in shared(phone)
                if e.id not in self.before[phone]
            }
            for phone in phones
        ]
        assert told == [told[0]] * 3
        for phone in phones:
            assert (status(phone), waiting(phone), link_of(phone).missed) == ("current", [], 0)
            assert gm.state.characters.get(self.kept[phone]).sheet == self.sheet(phone).public()
            self.check_that_blows_landed_as_judged(phone)
        sheets = {who: self.sheet(phone) for phone, who in self.kept.items()}
        assert {who: naive.only_what_is_held(who, sheets) for who in sheets} == sheets

    def check_that_blows_landed_as_judged(self, author):
        """Each of this phone's rolls has, where it landed, the effects of its last verdict."""
        for entry in log(author):
            if entry.heard or entry.undone or entry.unfinished:
                continue
            origin, effects = entry.id, on_sheets(judged(entry, RealDice(()))[0])
            for phone, who in self.kept.items():
                [event] = (each for each in shared(phone) if each.shared.origin == origin)
                if not event.blow:  # its draw was made on the GM's phone
                    assert event.effects_on(who) == tuple(e for e in effects if e.who == who)
                if who in self.heroes and who in event.accounts:
                    # The GM's row says what the keeper's does.
                    [row] = (each for each in shared(self.gm) if each.shared.origin == origin)
                    assert row.accounts[who].lines == event.accounts[who].lines


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", ["rbf", "monster", "sof"])
def test_each_keeper_has_what_its_standing_events_give_and_in_the_end_all_agree(game, seed):
    night = Night(game, seed)
    for _ in range(150):
        night.step()
        night.check_each_keeper()
    night.network.offline.clear()
    night.network.held.clear()
    night.evening.flush()
    night.check_each_keeper()
    night.check_that_all_agree()
    assert sum(each.revision > 0 for each in shared(night.gm)) > 5
