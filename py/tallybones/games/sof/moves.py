"""The rolls of Soldiers of Fortune: basic or extended, versus, and fate."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Self

from tallybones.games.sof.effects import Advance, Start, Wield
from tallybones.games.sof.offers import KeepResult, SettleTie, WoundLoser
from tallybones.games.sof.sheet import Difficulty, Health, Project, Sheet
from tallybones.games.sof.throws import FOE, Thrower
from tallybones.play.moves import (
    Bonuses,
    Clash,
    Figures,
    Lapsed,
    Move,
    Offer,
    Resolution,
    Shift,
    Total,
    total,
)
from tallybones.play.roll_input import RollInput
from tallybones.play.shapes import Saved
from tallybones.play.values import AtMost, Label, require
from tallybones.rules.notation import Expression, Term
from tallybones.rules.refusal import Refusal, quoted
from tallybones.rules.sof import condition, rolls
from tallybones.rules.sof.extended import Progress
from tallybones.rules.sof.odds import check_odds, versus_odds
from tallybones.rules.sof.rolls import (
    Check,
    CheckResult,
    Outcome,
    Pool,
    Side,
    Throw,
    Versus,
    VersusOutcome,
    VersusResult,
)

Handicap = Annotated[int, rolls.HANDICAP, Saved(0, 50)]


@dataclass(frozen=True)
class Terms:
    """One side's pool, and where its numbers came from."""

    size: Annotated[int, rolls.POOL, Saved(1, 50)]
    tn: Shift
    attribute: Label = ""
    weapon: Label = ""
    health: Health | None = None  # if that is what gave the TN
    more_dice: Bonuses = ()
    tn_shifts: Bonuses = ()
    explode: bool = False
    amended_tn: Annotated[int, rolls.TN, Saved(2, 10)] | None = None

    @property
    def final_tn(self) -> int:
        return self.amended_tn or condition.final_tn(self.tn, total(self.tn_shifts))

    @property
    def dice_left(self) -> int:
        return max(0, self.size + total(self.more_dice))

    @property
    def pool(self) -> Pool:
        if not self.dice_left:
            raise Refusal("Pool", f"its penalties leave none of its {self.size} to roll.")
        return Pool(self.dice_left, self.final_tn, self.explode)

    @property
    def side(self) -> Pool | int:
        """What it brings to a versus roll. With no dice left, that is no successes."""
        return self.pool if self.dice_left else 0


@dataclass(frozen=True)
class PoolMove(Move[Sheet]):
    terms: Terms

    @property
    def dice(self) -> Expression:
        size = self.terms.pool.size
        return Expression((Term(size, rolls.SIDES, size, explode=self.terms.explode),))

    def term(self, name: str) -> int | None:
        return self.terms.final_tn if name == "tn" else super().term(name)

    def amended(self, name: str, to: int) -> Self:
        if name == "tn":
            return replace(self, terms=replace(self.terms, amended_tn=to))
        return super().amended(name, to)

    @property
    def _wielding(self) -> tuple[Wield, ...]:
        return (
            (Wield(self.who, self.terms.weapon, self.terms.attribute),) if self.terms.weapon else ()
        )

    def _keeping(self, name: str, outcome: str, net: int) -> tuple[Offer[Sheet], ...]:
        return (KeepResult(self.who, name, str(outcome), net),) if self.who and name else ()


@dataclass(frozen=True)
class BasicRoll(PoolMove):
    """A pool against a difficulty. With a `project`, it is one step of an extended roll."""

    tag = "sof/check"
    difficulty: Difficulty
    factors: Annotated[tuple[Handicap, ...], AtMost(3)] = ()  # if they made up the difficulty
    net_one: bool = False
    project: Label = ""
    pin_as: Label = ""  # what the result is called, if it may be kept on the sheet
    secret: bool = False
    new: Project | None = None  # the project as it starts, if it was named on the form

    @property
    def rule(self) -> Check:
        return Check(self.terms.pool, self.difficulty, self.net_one)

    def odds(self) -> Mapping[Outcome, Fraction]:
        return check_odds(self.rule)

    def figures(self, resolution: Resolution[CheckResult]) -> Figures:
        return Figures(self.difficulty, resolution.result.throw.successes, resolution.result.net)

    def check(self, sheet: Sheet) -> None:
        if self.new:
            sheet = Start(self.who, self.new).apply(sheet)
        if self.project and require(sheet.projects, self.project, "Project").finished:
            raise Lapsed("Project", f"{quoted(self.project)} is finished.")

    def resolve(self, source: RollInput) -> Resolution[CheckResult]:
        rule = self.rule
        thrower = Thrower(source, rule.pool)
        throw = thrower.throw()
        if rule.verdict(throw) is not Outcome.SUCCESS:
            throw = thrower.with_ones(throw)
        result = rule.judge(throw)
        outcome, net = source.verdict(result.outcome), result.net
        result = replace(result, outcome=outcome)
        if not self.project:
            return Resolution(
                outcome, result, self._wielding, self._keeping(self.pin_as, outcome, net)
            )
        bonus_die = Progress().after(outcome, net).bonus_die
        step = Advance(
            self.who,
            self.project,
            outcome,
            net,
            bonus_die,
            self.terms.attribute,
            self.difficulty,
            self.secret,
        )
        starting = (Start(self.who, self.new),) if self.new else ()
        return Resolution(outcome, result, (*starting, step))


@dataclass(frozen=True)
class VersusRoll(PoolMove):
    """A pool against a foe's pool, or against a number of successes that the foe has `called`."""

    tag = "sof/versus"
    foe_terms: Terms
    called: Annotated[int, rolls.CALLED, Saved(0, 99)] | None = None
    difficulty: Handicap = 0
    foe_difficulty: Handicap = 0
    foe: Label = ""
    name: Label = ""
    foe_name: Label = ""
    pin_as: Label = ""
    by_foe: bool = False  # a foe rolls it against one of the party, so a win is bad news

    @property
    def dice(self) -> Expression:
        return super().dice if self.terms.dice_left else Expression()

    @property
    def rule(self) -> Versus:
        theirs = self.foe_terms.side if self.called is None else self.called
        return Versus(Side(self.terms.side, self.difficulty), Side(theirs, self.foe_difficulty))

    def thrown_by(self, name: str) -> str:
        return self.foe if name.startswith(FOE) else self.who

    @property
    def clash(self) -> Clash:
        return Clash(self.who, self.foe, self.terms.weapon, self.foe_terms.weapon)

    def odds(self) -> Mapping[VersusOutcome, Fraction]:
        return versus_odds(self.rule)

    def figures(self, resolution: Resolution[VersusResult]) -> Figures:
        """Its difficulty is the successes that would have tied."""
        own, margin = resolution.result.own.successes, resolution.result.margin
        return Figures(own - margin, own, margin)

    def is_per_target(self, name: str) -> bool:
        return name.startswith(FOE)

    def resolve(self, source: RollInput) -> Resolution[VersusResult]:
        rule = self.rule
        mine, theirs = (
            Thrower(source, side.pool, prefix) if isinstance(side.pool, Pool) else None
            for side, prefix in ((rule.own, ""), (rule.foe, FOE))
        )
        own = mine.throw() if mine else Throw(0, 0)
        foe = theirs.throw() if theirs else Throw(self.called or 0, 0)
        outcome = source.verdict(rule.judge(own, foe).outcome)
        if outcome is VersusOutcome.LOSS and mine:
            own = mine.with_ones(own)
        elif outcome is VersusOutcome.WIN and theirs:
            foe = theirs.with_ones(foe)
        result = replace(rule.judge(own, foe), outcome=outcome)
        offers = (*self._settling(outcome), *self._keeping(self.pin_as, outcome, result.margin))
        return Resolution(outcome, result, self._wielding, offers)

    def _settling(self, outcome: VersusOutcome) -> tuple[Offer[Sheet], ...]:
        if outcome is VersusOutcome.TIE:
            return SettleTie("", VersusOutcome.WIN), SettleTie("", VersusOutcome.LOSS)
        loser = self.foe if outcome is VersusOutcome.WIN else self.who
        return (WoundLoser(loser),) if loser and self.terms.weapon else ()


@dataclass(frozen=True)
class FateRoll(Total[Sheet]):
    tag = "sof/fate"
    count: Annotated[int, rolls.FATE_DICE, Saved(1, 2)]
    call: Label = ""

    @property
    def dice(self) -> Expression:
        return Expression((Term(self.count, rolls.FATE_SIDES, self.count),))
