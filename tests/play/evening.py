"""A table at play with no screen: moves, effects and rulings on a device's state."""

from dataclasses import replace

from tallybones.games import game_of
from tallybones.play import referee
from tallybones.play.character import Character
from tallybones.play.events import Event, EventKind
from tallybones.play.log import Entry, FollowUp, Report, Ruling, Tone
from tallybones.play.offers import open_offers
from tallybones.play.recorder import Recorder
from tallybones.play.roll_input import Answers
from tallybones.play.rulings import rule
from tallybones.play.state import Change
from tallybones.rules.dice import RealDice
from tests.play.device import Device


def describe(_, resolution):
    return Report(resolution.outcome, "", Tone.EVEN)


class Evening(Device):
    def seat(self, game, sheet=None, **more):
        who = self.new_id()
        self.do(
            Change(
                {who: Character(who, game, "Someone", sheet or game_of(game).kit.sample, **more)}
            )
        )
        return who

    def sheet(self, who):
        return self.state.characters.get(who).sheet

    def roll(self, move, *faces, after=None, **choices):
        recorder = Recorder(self.state, self.keeper)
        played = referee.played(
            self.state.characters.get, move, Answers(choices=choices), RealDice(faces)
        )
        entry = Entry(
            self.new_id(), 0, move.tag, "", describe(move, played.resolution), move, played.given
        )
        recorder.add(
            Event(
                entry.id, EventKind.ROLL, who=move.who, effects=referee.on_sheets(played.resolution)
            )
        )
        entry = replace(entry, offers=recorder.offers_left(played.resolution.offers, entry))
        recorder.put_roll(entry)
        self.do(recorder.change(), follow_up=after and FollowUp(*after))
        return entry

    def happen(self, *effects, after=None):
        recorder = Recorder(self.state, self.keeper)
        recorder.happen(EventKind.BY_HAND, effects[0].who, "", *effects)
        self.do(recorder.change(), follow_up=after and FollowUp(*after))

    def rule(self, entry, *faces, **ruling):
        recorder = Recorder(self.state, self.keeper)
        rule(recorder, self.state.log.get(entry.id), Ruling(**ruling), RealDice(faces), describe)
        self.do(recorder.change())
        return self.state.log.get(entry.id).report.outcome

    def offers(self, entry):
        return open_offers(self.state, self.state.log.get(entry.id))
