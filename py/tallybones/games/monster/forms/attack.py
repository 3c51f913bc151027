"""An attack, with either side or both on this device."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from htpy import Node

from tallybones.games.monster.forms.defender import (
    DEAD,
    DRAW,
    FRONT,
    HP,
    NUMBERS,
    REAR,
    SENT,
    WEAPON,
    Defender,
)
from tallybones.games.monster.forms.effort import (
    MODIFIERS,
    SPEND,
    TOTAL_MODIFIER,
    Effort,
    d10,
    level_working,
)
from tallybones.games.monster.kit import OVERFLOW_LOST
from tallybones.games.monster.moves import Attack, Landed
from tallybones.games.monster.sheet import Sheet
from tallybones.games.monster.wording import left
from tallybones.play.log import Report, Tone
from tallybones.play.moves import Lapsed, Resolution
from tallybones.play.targets import is_against_the_party
from tallybones.rules.monster import skill
from tallybones.rules.monster.attack import EXTRA_OP, AttackOutcome, Blow, Impact, Lines
from tallybones.rules.monster.odds import hp_loss_odds
from tallybones.rules.monster.skill import SIDES, WoundState
from tallybones.rules.odds import mean
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.fields import Flag, Number
from tallybones.web.forms import inputs
from tallybones.web.forms.charts import Bar, Chart
from tallybones.web.forms.comparisons import across, compared
from tallybones.web.forms.roll_fields import DICE, PAID, RollFields
from tallybones.web.forms.roll_form import RollForm, Scale, Verdict, against, report

BASE = Number("base", "Base", skill.LEVEL)
EXTRA = Flag("extra", "Defender's extra OP")
UNDER = Flag("under", "Strictly under")  # the house rule of the phone that sent the attack
LOOK_BACK = 200  # rolls searched, to see whether a sent attack has landed already
USUAL_BASE = 3


VERDICTS: Mapping[str, Verdict] = {
    AttackOutcome.PENETRATION: Verdict("Penetration", Tone.GREAT),
    AttackOutcome.HIT: Verdict("Hit", Tone.GOOD),
    AttackOutcome.MISS: Verdict("Miss", Tone.BAD),
}
# The same outcomes, as news for the one being shot at.
SUFFERED: Mapping[str, Verdict] = {
    AttackOutcome.MISS: Verdict("Miss", Tone.GOOD),
    AttackOutcome.HIT: Verdict("Hit", Tone.BAD),
    AttackOutcome.PENETRATION: Verdict("Penetration", Tone.DIRE),
}


class AttackForm(RollForm[Sheet, Attack]):
    route = Attack.tag
    topic = "attacks"
    amendable = (Scale(TOTAL_MODIFIER, MODIFIERS.values),)
    verdicts = VERDICTS
    chance_fields = (DRAW,)

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields)
        self.defender = Defender(fields)
        target = self.defender.character
        self.defending = target is not None and target == fields.character
        # A link of bare numbers is nobody's attack, so no sheet's wounds come into it.
        claimed = self.defender.choice != NUMBERS or WEAPON in fields or SPEND in fields
        self.is_sent = bool(fields.get(SENT, ""))  # its modifier has the attacker's wounds in it
        self.attacker = fields.sheet if claimed and not (self.defending or self.is_sent) else None
        self.weapons = self.attacker.weapons if self.attacker else ()
        self.weapon = fields.pick(WEAPON, self.weapons, instead=BASE)
        self.base = fields.get(BASE, self.weapon.base if self.weapon else USUAL_BASE)
        self.extra = fields.get(EXTRA, default=False)
        self.effort = Effort(fields, self.attacker)
        self.by_foe = is_against_the_party(fields.character, target)
        if self.defending or self.by_foe:
            self.verdicts = SUFFERED
        if self.defending:
            fields.lasting.add(BASE.name)

    @property
    def title(self) -> str:
        if self.defending:
            return "Under attack"
        name, target = self.weapon.name if self.weapon else "Attack", self.defender.character
        return f"{name} on {target.name}" if target else name

    def parse(self) -> Attack:
        defender, name = self.defender, self.weapon.name if self.weapon else ""
        terms = self.effort.terms(self.base, name, extra=self.extra)
        if self.is_sent:
            self._check_not_landed()
            terms = replace(terms, strictly_under=self.fields.get(UNDER, terms.strictly_under))
        defender.check_alive()
        return Attack(
            self.fields.who if self.attacker or self.defending else "",
            terms,
            None if defender.is_elsewhere else defender.lines,
            defender.character.id if defender.character else "",
            self.fields.switched(OVERFLOW_LOST),
            defender.draw,
            paid=bool(self.fields.text(PAID)),
            sent=self.is_sent,
            resplit=bool(defender.character and defender.lines != defender.character.sheet.lines),
            by_foe=self.by_foe,
        )

    def _check_not_landed(self) -> None:
        sent = self.fields.text(SENT.name)
        recent = islice(self.fields.state.log.newest_first(), LOOK_BACK)
        if any(each.fields.get(SENT.name) == sent and not each.undone for each in recent):
            raise Lapsed("Attack", "this attack has landed already.")
        if DICE not in self.fields:
            raise Refusal(DICE.label, "a sent attack needs its own. Open its link again.")

    def summary(self) -> str:
        return words.joined(
            f"attack level {words.number(self.move.rule.first.level)}",
            not self.defender.is_elsewhere and f"front {self.defender.lines.front}",
            self.attacker and self.effort.spend and f"pays {self.effort.spend} OP",
        )

    def controls(self) -> Node:
        if self.is_sent:  # its verdict is settled, so only where it lands is left to say
            return [self.defender.picker(), self.defender.controls()]
        return [
            (not self.weapon or BASE in self.fields)
            and inputs.stepper(self.fields, BASE, self.base, "The weapon's level"),
            (self.attacker is not None or SPEND in self.fields) and self.effort.spending(),
            not self.defending and self.defender.picker(),
            self.defender.controls(),
            inputs.toggle(
                EXTRA,
                on=self.extra,
                note=f"Costs nothing: the attack's level {words.signed(EXTRA_OP)}",
            ),
        ]

    def more(self) -> Node:
        if self.is_sent:
            return None
        weapons = [(each.name, each.name, str(each.base)) for each in self.weapons]
        chosen = self.weapon.name if self.weapon else ""
        return [
            inputs.choice(WEAPON, chosen, weapons, optional=True, also={BASE.name: ""}),
            self.effort.modifying(),
            self.defending and self.defender.picker(),
        ]

    def odds(self) -> Mapping[str, Fraction]:
        losses = hp_loss_odds(self.move.rule, self.move.lines) if self.move.lines else {}
        marked: dict[str, Fraction] = {f"hp-lost-{n}": chance for n, chance in losses.items()}
        return {str(outcome): chance for outcome, chance in self.move.odds().items()} | marked

    def charts(self) -> Iterable[Chart]:
        if not self.defender.is_elsewhere:
            losses = hp_loss_odds(self.move.rule, self.defender.lines)
            yield Chart(
                "HP lost", [Bar.of(f"{lost} HP", chance) for lost, chance in losses.items()]
            )
            yield self._splits()
        other_way = "Without the extra OP" if self.extra else "With the extra OP"
        ways = {"Now": self, other_way: self.but(extra=int(not self.extra))}
        if not self.defending:
            ways["One more OP spent"] = self.but(spend=self.effort.spend + 1)
        yield compared("Chance to hit", ways)
        yield across(self, MODIFIERS, self.effort.modifier)

    def _splits(self) -> Chart:
        now = self.defender.lines
        ops = now.front + now.rear
        # No blow takes more than a d10 from the front line, so a deeper one gains nothing.
        fronts = sorted({*range(min(ops, SIDES) + 1), now.front})
        losses = {f: hp_loss_odds(self.move.rule, Lines(f, ops - f, now.hp)) for f in fronts}
        least = min(map(mean, losses.values()))
        bars = [
            Bar.of(
                f"Front {front} (safest)" if mean(lost) == least else f"Front {front}",
                1 - lost.get(0, Fraction()),
                current=front == now.front,
            )
            for front, lost in losses.items()
        ]
        return Chart("Chance of losing HP, by split", bars)

    @classmethod
    def describe(cls, move: Attack, resolution: Resolution[Landed]) -> Report:
        blow, impact, draw = (
            resolution.result.blow,
            resolution.result.impact,
            resolution.result.draw,
        )
        unwritten, is_suffered = "", move.defending or move.by_foe
        if impact and not move.defender:
            # Bare numbers do not say how many HP are full, so only death can be told from them.
            after = impact.after(draw)
            state = WoundState.UNHURT if after.hp else WoundState.DEAD
            unwritten = f"The defender has {left(after, state)}"
        text = report(
            blow.outcome,
            SUFFERED if is_suffered else VERDICTS,
            _damage(blow),
            rows=[d10(blow.first), d10(blow.second, "To penetrate") if blow.second else None],
            working=[
                level_working(move.terms, "base"),
                blow.second
                and f"To penetrate: the weapon's base of {move.terms.base}, with no modifiers",
                *(_landing(blow, impact) if impact else ()),
            ],
            effects=[unwritten],
        )
        rows = tuple(against(text.rows)) if is_suffered else text.rows
        return replace(text, rows=rows, draw=tuple(map(str, draw)))

    @classmethod
    def carried(cls, move: Attack, resolution: Resolution[Landed]) -> Mapping[str, str]:
        """With no sheet to hold the defender's losses, the form keeps them for the next attack."""
        impact = resolution.result.impact
        blow = resolution.result.blow
        faces = ",".join(str(each.face) for each in (blow.first, blow.second) if each)
        # A sent attack keeps its dice on the form, so that after an undo it is the same attack.
        dice = {DICE.name: faces} if move.sent else {}
        if move.defender or impact is None:
            return dice
        after = impact.after(resolution.result.draw)
        lines = dice | {FRONT.name: str(after.front), REAR.name: str(after.rear)}
        return lines | {HP.name: str(after.hp or ""), DEAD: "" if after.hp else "1"}


def _damage(blow: Blow) -> str:
    through = f", and {blow.penetration} more to the second line" if blow.penetration else ""
    return f"{blow.damage} damage{through}" if blow.damage else ""


def _landing(blow: Blow, impact: Impact) -> Iterator[str]:
    if impact.front_lost:
        yield f"Front line: loses {impact.front_lost} of {impact.lines.front} OP"
    if beyond := blow.damage - impact.front_lost:
        yield f"Past the front line: {beyond} {'carried on' if impact.overflow else 'lost'}"
    if impact.drawn:
        held = f"{impact.lines.rear} OP and {impact.lines.hp} HP"
        yield f"Second line: loses {impact.drawn}, drawn at random from {held}"
