"""An attack, with either side or both on this device."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar

from htpy import Node

from tallybones.play.character import Character
from tallybones.play.log import NextStep, Tone
from tallybones.play.monster import OVERFLOW_LOST, STRICTLY_UNDER
from tallybones.play.monster.sheet import Sheet
from tallybones.rules.monster import skill
from tallybones.rules.monster.attack import EXTRA_OP, Attack, AttackOutcome, Blow, Impact, Lines
from tallybones.rules.monster.odds import attack_odds, hp_loss_odds
from tallybones.rules.monster.skill import SIDES, WoundState
from tallybones.rules.odds import mean
from tallybones.web.core import words
from tallybones.web.core.fields import Flag, Number
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Bar, Chart, Played, Roll, Scale, Verdict
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.games.monster.defender import (
    DEFENDER,
    DRAW,
    FRONT,
    HP,
    NUMBERS,
    REAR,
    WEAPON,
    Defender,
)
from tallybones.web.games.monster.effort import (
    MODIFIERS,
    ONE_OFFS,
    SPEND,
    TOTAL_MODIFIER,
    Effort,
    d10,
)

BASE = Number("base", "Base", skill.LEVEL)
EXTRA = Flag("extra", "Defender's extra OP")
USUAL_BASE = 3


class AttackRoll(Roll[Sheet]):
    route = "monster/attack"
    topic = "attacks"
    given = (*Roll.given, DRAW)
    one_offs = ONE_OFFS
    amendable = (Scale(TOTAL_MODIFIER, MODIFIERS.values),)
    verdicts: ClassVar[Mapping[str, Verdict]] = {
        AttackOutcome.PENETRATION: Verdict("Penetration", Tone.GREAT),
        AttackOutcome.HIT: Verdict("Hit", Tone.GOOD),
        AttackOutcome.MISS: Verdict("Miss", Tone.BAD),
    }
    # The same outcomes, as they feel to the one being shot at.
    _suffered: ClassVar[Mapping[str, Verdict]] = {
        AttackOutcome.MISS: Verdict("Miss", Tone.GOOD),
        AttackOutcome.HIT: Verdict("Hit", Tone.BAD),
        AttackOutcome.PENETRATION: Verdict("Penetration", Tone.DIRE),
    }

    def __init__(self, ask: RollFields[Sheet]) -> None:
        super().__init__(ask)
        self.defender = Defender(ask)
        target = self.defender.character
        self.defending = target is not None and target == ask.character
        # A link of bare numbers is nobody's attack, so no sheet's wounds come into it.
        claimed = self.defender.choice != NUMBERS or WEAPON in ask or SPEND in ask
        self.attacker = ask.sheet if claimed and not self.defending else None
        self.weapons = self.attacker.weapons if self.attacker else ()
        self.weapon = ask.pick(WEAPON, self.weapons, instead=BASE)
        self.base = ask.get(BASE, self.weapon.base if self.weapon else USUAL_BASE)
        self.extra = ask.get(EXTRA, default=False)
        self.effort = Effort(ask, self.attacker, EXTRA_OP * self.extra)
        self.attack = Attack(
            self.base, self.effort.total, ask.switched(STRICTLY_UNDER), ask.switched(OVERFLOW_LOST)
        )

    @property
    def felt(self) -> Mapping[str, Verdict]:
        return self._suffered if self.defending else self.verdicts

    @property
    def spent(self) -> tuple[str, ...]:
        """A sheet remembers its own split, and its lines change with every hit."""
        lines = (FRONT.name, REAR.name, HP.name) if self.defender.character else ()
        return (*self.one_offs, *lines)

    @property
    def lasting(self) -> tuple[str, ...]:
        return (BASE.name,) if self.defending else ()

    @property
    def implied(self) -> Mapping[str, str]:
        return {} if self.defender.character else {DEFENDER.name: self.defender.choice}

    @property
    def title(self) -> str:
        if self.defending:
            return "Under attack"
        name, target = self.weapon.name if self.weapon else "Attack", self.defender.character
        return f"{name} on {target.name}" if target else name

    def summary(self) -> str:
        self.effort.paid()
        return words.joined(
            f"attack level {words.number(self.attack.first.level)}",
            not self.defender.is_elsewhere and f"front {self.defender.lines.front}",
            self.attacker and self.effort.spend and f"pays {self.effort.spend} OP",
        )

    def command(self) -> str:
        return f"1d{SIDES}"

    def form(self) -> Node:
        return [
            (not self.weapon or BASE in self.ask)
            and inputs.stepper(self.ask, BASE, self.base, "The weapon's level"),
            (self.attacker is not None or SPEND in self.ask) and self.effort.spending(),
            not self.defending and self.defender.picker(),
            self.defender.form(),
            inputs.toggle(
                EXTRA, on=self.extra, note=f"Free: {words.signed(EXTRA_OP)} to this attack"
            ),
        ]

    def more(self) -> Node:
        weapons = [(each.name, each.name, str(each.base)) for each in self.weapons]
        chosen = self.weapon.name if self.weapon else ""
        return [
            inputs.choice(WEAPON, chosen, weapons, optional=True, also={BASE.name: ""}),
            self.effort.modifying(),
            self.defending and self.defender.picker(),
        ]

    def odds(self) -> Mapping[AttackOutcome, Fraction]:
        return attack_odds(self.attack)

    def more_odds(self) -> Mapping[str, Fraction]:
        if self.defender.is_elsewhere:
            return {}
        losses = hp_loss_odds(self.attack, self.defender.lines)
        return {f"hp-lost-{lost}": chance for lost, chance in losses.items()}

    def charts(self) -> Iterable[Chart]:
        if not self.defender.is_elsewhere:
            losses = hp_loss_odds(self.attack, self.defender.lines)
            yield Chart(
                "HP lost", [Bar.of(f"{lost} HP", chance) for lost, chance in losses.items()]
            )
            yield self._splits()
        other_way = "Without the extra OP" if self.extra else "With the extra OP"
        ways = {"Now": self, other_way: self.but(extra=int(not self.extra))}
        if not self.defending:
            ways["One more OP spent"] = self.but(spend=self.effort.spend + 1)
        yield self.compared("Chance to hit", ways)
        yield self.across(MODIFIERS, self.effort.modifier)

    def _splits(self) -> Chart:
        now = self.defender.lines
        ops = now.front + now.rear
        # No blow takes more than a d10 from the front line, so a deeper one gains nothing.
        fronts = sorted({*range(min(ops, SIDES) + 1), now.front})
        losses = {f: hp_loss_odds(self.attack, Lines(f, ops - f, now.hp)) for f in fronts}
        least = min(map(mean, losses.values()))
        bars = [
            Bar.of(
                f"Front {front}{' (safest)' * (mean(lost) == least)}",
                1 - lost.get(0, Fraction()),
                current=front == now.front,
            )
            for front, lost in losses.items()
        ]
        return Chart("Chance of losing HP, by split", bars)

    def perform(self, hand: Hand) -> Played:
        self.defender.check_alive()
        paid = self.effort.paid()
        dice = hand.dice()
        rolled = self.attack.roll(dice)
        blow = self.attack.overruled(rolled, self.ask.verdict(rolled.outcome), dice)
        report = self.report(
            blow.outcome,
            _damage(blow),
            rows=[d10(blow.first), d10(blow.second, "To penetrate") if blow.second else None],
            working=[
                self.effort.working(self.weapon.name if self.weapon else "base", self.base),
                blow.second and f"Penetration: against the unmodified {self.base}",
            ],
            effects=[self.effort.payment()],
        )
        terms: dict[str, object] = {"base": self.base, "modifier": self.effort.total}
        sheets = self.with_sheet(paid)
        if self.defender.is_elsewhere:
            # Only faces travel, so the other phone could not follow an overruled verdict.
            if blow.damage and blow == rolled and not self.ask.is_secret:
                report = replace(report, steps=(self._handing_over(blow),))
        else:
            impact = self.attack.impact(blow, self.defender.lines)
            draw = self.defender.draw(impact, hand)
            hurt = self._hurt(impact.after(draw))
            sheets += (hurt,) if hurt and hurt != self.defender.character else ()
            report = replace(
                report,
                draw=tuple(map(str, draw)),
                working=(*report.working, *_landing(blow, impact)),
                effects=(*report.effects, _left(impact.after(draw), hurt)),
            )
        return Played(report, link("#/monster/attack", terms | self.defender.terms), sheets)

    def _hurt(self, after: Lines) -> Character[Sheet] | None:
        target = self.defender.character
        if target is None:
            return None
        sheet = target.sheet.with_split(self.defender.lines.front).with_lines(after)
        return replace(target, sheet=sheet)

    def _handing_over(self, blow: Blow) -> NextStep:
        """The extra OP goes by name, so that the other phone cannot take it a second time."""
        request = link(
            "#/monster/attack",
            base=self.base,
            modifier=self.effort.total - EXTRA_OP * self.extra,
            extra=self.extra or None,
            dice=",".join(str(each.face) for each in (blow.first, blow.second) if each),
        )
        return NextStep("Send to the defender", link("#/share", request=request))


def _damage(blow: Blow) -> str:
    through = blow.penetration and f"{blow.penetration} penetrating"
    return words.joined(blow.damage and f"{blow.damage} damage", through)


def _landing(blow: Blow, impact: Impact) -> Iterator[str]:
    if impact.front_lost:
        yield f"Front line: loses {impact.front_lost} of {impact.lines.front} OP"
    if beyond := blow.damage - impact.front_lost:
        yield f"Past the front line: {beyond} {'carried on' if impact.overflow else 'lost'}"
    if impact.drawn:
        held = f"{impact.lines.rear} OP and {impact.lines.hp} HP"
        yield f"Second line: {impact.drawn} drawn from {held}"


def _left(after: Lines, hurt: Character[Sheet] | None) -> str:
    name = hurt.name if hurt else "The defender"
    told = f"{name} has {after.front + after.rear} OP and {after.hp} HP left"
    # Bare numbers do not say how many HP are full, so only death can be told from them.
    unknown = WoundState.UNHURT if after.hp else WoundState.DEAD
    state = hurt.sheet.wound_state if hurt else unknown
    return told if state is WoundState.UNHURT else f"{told}: {state}"
