"""Cracking, using and altering a network."""

from dataclasses import dataclass, replace
from typing import Annotated

from tallybones.games.rbf.effects import Track, UseVirus, WorkOn
from tallybones.games.rbf.items import Network, Tn
from tallybones.games.rbf.moves.checks import CheckMove, Terms, Waiver
from tallybones.games.rbf.offers import Reprisal, StrikeBack
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.moves import Bonuses, Effect, Lapsed, Resolution, total
from tallybones.play.roll_input import RollInput
from tallybones.play.shapes import Saved
from tallybones.play.values import Label, require
from tallybones.rules.rbf import hacking
from tallybones.rules.rbf.check import CheckResult, Outcome
from tallybones.rules.rbf.hacking import Task
from tallybones.rules.refusal import Range, Refusal, quoted

PRESSURE = Range(0, 20)  # how far one thing may move the TN
HOURS = Range(1, 999)


@dataclass(frozen=True)
class Hack(CheckMove):
    tag = "rbf/hack"
    task: Task
    base: Tn
    network: Label = ""
    raises: Bonuses = ()
    virus: Annotated[int, PRESSURE, Saved(0, 20)] = 0
    hours: Annotated[int, HOURS, Saved(1, 999)] = 1
    secret: bool = False
    new: Network | None = None  # the network as it starts, if it was named on the form

    @property
    def worked_tn(self) -> int:
        return hacking.hack_tn(self.base, total(self.raises), self.virus)

    def at_worked_tn(self) -> "Hack":
        simple = self.task is Task.USE and self.worked_tn == 0
        terms: Terms = replace(
            self.terms, tn=self.worked_tn, waiver=Waiver.SIMPLE if simple else None
        )
        return replace(self, terms=terms)

    @property
    def minutes(self) -> int:
        return hacking.MINUTES[self.task] * (self.hours if self.task is Task.ALTER else 1)

    def check(self, sheet: Sheet) -> None:
        if self.new:
            sheet = Track(self.who, self.new).apply(sheet)
        if self.network:
            network = require(sheet.networks, self.network, "Network")
            if network.locked:
                raise Lapsed("Network", f"{quoted(network.name)} has locked you out.")
            if self.task.needs_access and not network.access:
                raise Refusal("Task", "log in first, with credentials or a crack.")
        if self.virus:
            UseVirus(self.who).apply(sheet)

    def resolve(self, source: RollInput) -> Resolution[CheckResult]:
        result = self.thrown(source)
        outcome = result.outcome
        effects: list[Effect[Sheet]] = [Track(self.who, self.new)] if self.new else []
        if outcome is Outcome.IMPOSSIBLE:
            return self.resolved(outcome, result, effects)
        if self.virus:
            effects.append(UseVirus(self.who))
        if not self.network:
            return self.resolved(outcome, result, effects)
        opened = self.task is Task.CRACK and outcome.passed
        effects.append(WorkOn(self.who, self.network, self.minutes, opened, self.secret))
        offers = [StrikeBack(self.who, self.network, e) for e in Reprisal if not outcome.passed]
        return self.resolved(outcome, result, effects, offers)
