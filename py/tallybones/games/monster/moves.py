"""The rolls of Space Monster: skills, the free OP, and attacks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Self

from tallybones.games.monster.effects import GainOp, Hit, HitElsewhere, Spend, Split
from tallybones.games.monster.offers import SendHit, TryForOp
from tallybones.games.monster.sheet import Sheet
from tallybones.play import moves
from tallybones.play.moves import Bonuses, Effect, Move, Resolution, Shift, total
from tallybones.play.roll_input import RollInput
from tallybones.play.shapes import Saved
from tallybones.play.values import LIST, Count, Label
from tallybones.rules.monster import attack as rules
from tallybones.rules.monster import skill
from tallybones.rules.monster.attack import AttackOutcome, Blow, Draw, Impact, Lines, Point
from tallybones.rules.monster.odds import D10, attack_odds, skill_odds
from tallybones.rules.monster.skill import Outcome, SkillResult
from tallybones.rules.refusal import Refusal

DRAW = "draw"  # the name of the throw that picks which points are lost


@dataclass(frozen=True)
class Terms:
    """A level: its base, and all that moves it."""

    base: Annotated[int, skill.LEVEL, Saved(1, 9)]
    name: Label = ""  # of the skill or the weapon
    spend: Count = 0
    flavour: Label = ""
    extra: bool = False  # the defender's extra OP
    bonuses: Bonuses = ()
    amended: Shift = 0
    strictly_under: bool = False

    @property
    def modifier(self) -> int:
        extra = rules.EXTRA_OP if self.extra else 0
        return self.spend + extra + total(self.bonuses) + self.amended


@dataclass(frozen=True)
class LevelMove(Move[Sheet]):
    dice = D10
    terms: Terms

    @property
    def costs(self) -> tuple[Effect[Sheet], ...]:
        return (Spend(self.who, self.terms.spend, self.terms.flavour),) if self.terms.spend else ()

    def check(self, sheet: Sheet) -> None:
        for cost in self.costs:
            cost.apply(sheet)

    def term(self, name: str) -> int:
        return self.terms.base if name == "level" else self.terms.modifier

    def amended(self, name: str, to: int) -> Self:
        """The move with a new modifier: the sum of all that moved the level. OPs stay spent."""
        if name == "level":
            return replace(self, terms=replace(self.terms, base=to))
        amended = self.terms.amended + to - self.terms.modifier
        return replace(self, terms=replace(self.terms, amended=amended))


def _under(rule: skill.SkillRoll, face: int) -> moves.Figures:
    """The level to roll under, the face, and how far under it was."""
    return moves.Figures(rule.level, face, rule.level - face)


@dataclass(frozen=True)
class UnderMove(LevelMove):
    @property
    def rule(self) -> skill.SkillRoll:
        return skill.SkillRoll(self.terms.base, self.terms.modifier, self.terms.strictly_under)

    def odds(self) -> Mapping[Outcome, Fraction]:
        return skill_odds(self.rule)

    def figures(self, resolution: Resolution[SkillResult]) -> moves.Figures:
        return _under(self.rule, resolution.result.face)

    def thrown(self, source: RollInput) -> SkillResult:
        result = self.rule.roll(source.dice())
        return replace(result, outcome=source.verdict(result.outcome))


@dataclass(frozen=True)
class UseSkill(UnderMove):
    tag = "monster/skill"

    def resolve(self, source: RollInput) -> Resolution[SkillResult]:
        result = self.thrown(source)
        offers = (TryForOp(self.who),) if result.rolls_again else ()
        return Resolution(result.outcome, result, self.costs, offers)


@dataclass(frozen=True)
class FreeOp(UnderMove):
    tag = "monster/free-op"

    def resolve(self, source: RollInput) -> Resolution[SkillResult]:
        result = self.thrown(source)
        return Resolution(result.outcome, result, (GainOp(self.who),) if result.degree else ())


@dataclass(frozen=True)
class Landed:
    blow: Blow
    impact: Impact | None = None  # None when the defender is elsewhere
    draw: Draw = ()


@dataclass(frozen=True)
class Attack(LevelMove):
    """An attack by `who`, unless they defend. With no `lines`, the defender is elsewhere."""

    tag = "monster/attack"
    lines: Annotated[Lines, Saved(0, 99)] | None = None
    defender: Label = ""
    overflow_lost: bool = False
    named_draw: Annotated[tuple[Point, ...], LIST] = ()  # made at the table, with real dice
    paid: bool = False  # the same blow has already cost its OPs, against another defender
    sent: bool = False  # it was rolled on another phone
    resplit: bool = False  # the defender shared out their static OPs anew for it
    by_foe: bool = False  # a foe makes it on one of the party, so a hit is bad news

    @property
    def clash(self) -> moves.Clash:
        return moves.Clash("" if self.defending else self.who, self.defender, self.terms.name)

    @property
    def defending(self) -> bool:
        return bool(self.who) and self.who == self.defender

    @property
    def costs(self) -> tuple[Effect[Sheet], ...]:
        return () if self.defending or self.paid else super().costs

    def figures(self, resolution: Resolution[Landed]) -> moves.Figures:
        return _under(self.rule.first, resolution.result.blow.first.face)

    def aimed_at(self, who: str, sheet: Sheet) -> Self:
        is_unaimed = self.lines is None and self.defender == who
        return replace(self, lines=sheet.lines) if is_unaimed else self

    @property
    def rule(self) -> rules.Attack:
        terms = self.terms
        return rules.Attack(terms.base, terms.modifier, terms.strictly_under, self.overflow_lost)

    def odds(self) -> Mapping[AttackOutcome, Fraction]:
        return attack_odds(self.rule)

    def resolve(self, source: RollInput) -> Resolution[Landed]:
        rule, dice = self.rule, source.dice()
        rolled = rule.roll(dice)
        blow = rule.overruled(rolled, source.verdict(rolled.outcome), dice)
        if self.lines is None and self.defender:
            passed_on = (HitElsewhere(self.defender),) if blow.damage else ()
            return Resolution(blow.outcome, Landed(blow), (*self.costs, *passed_on))
        if self.lines is None:
            # Only faces travel, so the other phone could not follow an overruled verdict.
            offers = (self._sending(blow),) if blow.damage and blow == rolled else ()
            return Resolution(blow.outcome, Landed(blow), self.costs, offers)
        impact = rule.impact(blow, self.lines)
        draw = self._draw(impact, source)
        effects = list(self.costs)
        if self.resplit:
            effects.append(Split(self.defender, self.lines.front))
        if impact.front_lost or draw:
            effects.append(Hit(self.defender, impact.front_lost, draw))
        return Resolution(blow.outcome, Landed(blow, impact, draw), tuple(effects))

    def _sending(self, blow: Blow) -> SendHit:
        faces = tuple(each.face for each in (blow.first, blow.second) if each)
        unaided = replace(self.terms, extra=False).modifier
        return SendHit("", self.terms.base, unaided, self.terms.extra, faces)

    def is_per_target(self, name: str) -> bool:
        return name == DRAW

    def _draw(self, impact: Impact, source: RollInput) -> Draw:
        lines, named = impact.lines, self.named_draw
        if named and not source.was_real:
            raise Refusal("Draw", "goes with real dice: give the dice too.")
        if named and len(named) != impact.drawn and not source.again:
            taken = "1 point" if impact.drawn == 1 else f"{impact.drawn} points"
            raise Refusal("Draw", f"names {len(named)}, but these dice take {taken}.")
        named = named[: impact.drawn]
        if named.count(Point.OP) > lines.rear or named.count(Point.HP) > lines.hp:
            raise Refusal("Draw", f"the second line holds only {lines.rear} OP and {lines.hp} HP.")
        chance = source.dice(DRAW, real=False)
        return named + lines.without(named).draw(impact.drawn - len(named), chance)
