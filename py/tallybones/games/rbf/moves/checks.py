"""The check that every RBF procedure is built on, and the mishap that may follow one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Any, Self, TypeVar

from tallybones.games.rbf.items import Level, Tn
from tallybones.games.rbf.offers import RollMishap
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.moves import (
    PENDING,
    Bonuses,
    Effect,
    Figures,
    Move,
    Offer,
    Resolution,
    Shift,
    Total,
    total,
)
from tallybones.play.roll_input import RollInput
from tallybones.play.shapes import Saved
from tallybones.play.values import Label
from tallybones.rules.dice import RealDice
from tallybones.rules.notation import Expression, Term
from tallybones.rules.rbf.check import (
    MISHAP_DIE,
    USUAL_SET,
    Check,
    CheckResult,
    DiceSet,
    Kind,
    Outcome,
)
from tallybones.rules.rbf.odds import check_odds
from tallybones.rules.refusal import Range

R = TypeVar("R")


class Waiver(StrEnum):
    """A reason for which a check is settled with no dice."""

    ROUTINE = "routine"
    EXTRA_TIME = "extra-time"
    SIMPLE = "simple"
    DISRUPTED = "disrupted"

    @property
    def outcome(self) -> Outcome:
        return Outcome.FAILURE if self is Waiver.DISRUPTED else Outcome.SUCCESS


@dataclass(frozen=True)
class Terms:
    skill: Level
    tn: Tn
    name: Label = ""  # of the skill
    modifier: Shift = 0
    bonuses: Bonuses = ()
    advantage: Shift = 0
    advantages: Bonuses = ()  # dice that the sheet adds to `advantage`, or takes from it
    dice_set: Annotated[DiceSet, Saved(1, 100)] | None = None
    minimum_by_total: bool = False
    waiver: Waiver | None = None
    tn_shifts: Bonuses = ()  # parts of the TN that a foe's effects account for


@dataclass(frozen=True)
class CheckMove(Move[Sheet]):
    terms: Terms

    @property
    def kind(self) -> Kind:
        return Kind.PROFESSIONAL

    @property
    def rule(self) -> Check:
        terms = self.terms
        return Check(
            terms.skill,
            terms.tn,
            terms.modifier + total(terms.bonuses),
            terms.advantage + total(terms.advantages),
            terms.dice_set or USUAL_SET,
            self.kind is Kind.DEFENCE,
            terms.minimum_by_total,
        )

    @property
    def dice(self) -> Expression:
        return self.rule.expression

    def odds(self) -> Mapping[Outcome, Fraction]:
        return check_odds(self.rule)

    def term(self, name: str) -> int | None:
        return self.terms.tn if name == "tn" else self.rule.modifier

    def amended(self, name: str, to: int) -> Self:
        if name == "tn":
            return replace(self, terms=replace(self.terms, tn=to, tn_shifts=()))
        return replace(self, terms=replace(self.terms, modifier=to - total(self.terms.bonuses)))

    def thrown(self, source: RollInput) -> CheckResult:
        waiver = self.terms.waiver
        result = CheckResult(waiver.outcome) if waiver else self.rolled(source)
        return replace(result, outcome=source.verdict(result.outcome))

    def rolled(self, source: RollInput) -> CheckResult:
        rule, faces = self.rule, source.faces()
        # Once thrown, dice stay on show wherever the TN has gone.
        if rule.within_reach or (source.again and len(faces) >= rule.term.count):
            return rule.judge(rule.term.roll(source.dice()))
        # Faces given for a throw that is never made must still be ones it could have shown.
        source.dice().roll(min(len(faces), rule.term.count), rule.term.sides)
        source.was_real = False
        return rule.roll(RealDice(()))

    def figures(self, resolution: Resolution[Any]) -> Figures:
        result = resolution.result
        check: CheckResult = result if isinstance(result, CheckResult) else result.check
        if check.thrown is None:
            return Figures(self.terms.tn)
        if resolution.outcome == PENDING:  # its TN is secret
            return Figures(total=check.total)
        return Figures(self.terms.tn, check.total, check.margin)

    def resolved(
        self,
        outcome: Outcome,
        result: R,
        effects: Iterable[Effect[Sheet]] = (),
        offers: Iterable[Offer[Sheet]] = (),
    ) -> Resolution[R]:
        sides = MISHAP_DIE.get((self.kind, outcome))
        mishap = (RollMishap(self.who, sides),) if sides else ()
        return Resolution(outcome, result, tuple(effects), (*offers, *mishap))


@dataclass(frozen=True)
class Mishap(Total[Sheet]):
    tag = "rbf/mishap"
    sides: Annotated[int, Range(min(MISHAP_DIE.values()), max(MISHAP_DIE.values())), Saved(4, 6)]

    @property
    def dice(self) -> Expression:
        return Expression((Term(1, self.sides, 1),))
