"""A table at play with no screen: moves, effects and rulings on a device's state."""

from dataclasses import replace

from tallybones.play import rolling
from tallybones.play.character import Character
from tallybones.play.games import game_of
from tallybones.play.history import open_offers
from tallybones.play.log import Entry, FollowUp, Report, Ruling, Tone
from tallybones.play.source import Given
from tallybones.play.state import Change
from tallybones.rules.dice import RealDice
from tests.play.device import Device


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
        played = rolling.played(
            self.state.characters.get, move, Given(choices=choices), RealDice(faces)
        )
        report = Report(played.resolution.outcome, "", Tone.EVEN)
        entry = Entry(
            self.new_id(), 0, move.tag, "", report, move, played.given, offers=played.offers
        )
        self.do(Change(played.sheets, {entry.id: entry}), follow_up=after and FollowUp(*after))
        return entry

    def happen(self, *effects, after=None):
        sheets = rolling.applied(self.state.characters.get, effects)
        self.do(Change(sheets), follow_up=after and FollowUp(*after))

    def rule(self, entry, *faces, **ruling):
        ruled = rolling.ruled(
            self.state, self.state.log.get(entry.id), Ruling(**ruling), RealDice(faces)
        )
        report = replace(entry.report, outcome=ruled.resolution.outcome)
        self.do(Change(ruled.sheets, {entry.id: replace(ruled.entry, report=report)}))
        return ruled.resolution.outcome

    def offers(self, entry):
        return open_offers(self.state, self.state.log.get(entry.id))
