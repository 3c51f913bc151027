"""Defending against an attack or a hazard, with the damage taken in the same action."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from htpy import Node

from tallybones.play.log import NextStep
from tallybones.play.rbf.sheet import Sheet
from tallybones.play.values import COUNT
from tallybones.rules.notation import Sum
from tallybones.rules.odds import within_reach
from tallybones.rules.rbf.check import Kind, Outcome
from tallybones.rules.rbf.defence import Defence, Loss, Threat
from tallybones.rules.rbf.odds import expected_loss
from tallybones.web.core import words
from tallybones.web.core.fields import Choice, FaceList, Flag, Number
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import Hand, leave_to_app
from tallybones.web.forms.roll import Bar, Chart, Played
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.totals import rows_of
from tallybones.web.games.rbf.base import SKILL, TN, TNS, USE, USUAL_TN, SkillRoll
from tallybones.web.games.rbf.changes import changes
from tallybones.web.games.rbf.damage import DAMAGE, USUAL_DAMAGE, damage_form, other_damage

DEFENCE = Choice("defence", "Defence", Defence)
HAZARD = Flag("hazard", "A hazard, not an attack")
ARMOUR = Number("armour", "Armour", COUNT)
DAMAGE_DICE = FaceList("damage_dice", "Damage dice")

ON_SUCCESS = {
    Defence.DODGE: "Halved, then less armour.",
    Defence.MEDITATION: "Halved, less armour, and taken from EP first.",
    Defence.RESILIENCE: "Armour counts twice.",
}


class DefenceRoll(SkillRoll):
    route = "rbf/defend"
    topic = "defence"
    verb = "Defend"
    given = (*SkillRoll.given, DAMAGE_DICE)
    set_by_gm = (TN,)
    kind = Kind.DEFENCE
    forced = True

    def __init__(self, ask: RollFields[Sheet]) -> None:
        self.defence = ask.get(DEFENCE, Defence.DODGE)
        super().__init__(ask, (ask.sheet or Sheet()).all_skills, self.defence)
        self.set_tn = ask.get(TN, USUAL_TN)
        damage = ask.get(DAMAGE, USUAL_DAMAGE)
        self.threat = Threat(
            self.defence,
            damage,
            ask.get(ARMOUR, self.sheet.armour),
            # With no sheet, how many EP are left is for the player to say.
            self.sheet.ep.now if ask.sheet else max(0, damage.maximum),
            ask.get(HAZARD, default=False),
        )

    @property
    def title(self) -> str:
        return self.defence.title()

    @property
    def tn(self) -> int:
        return self.set_tn

    @property
    def spent(self) -> tuple[str, ...]:
        """Armour set aside for one blow goes back to the sheet's."""
        return (*self.one_offs, ARMOUR.name) if self.ask.sheet else self.one_offs

    @property
    def lasting(self) -> tuple[str, ...]:
        return TN.name, DAMAGE.name, HAZARD.name

    def summary(self) -> str:
        source = "hazard" if self.threat.hazard else "damage"
        armour = self.threat.armour != self.sheet.armour and f"armour {self.threat.armour}"
        return words.joined(super().summary(), f"{self.threat.damage} {source}", armour)

    def form(self) -> Node:
        ask = self.ask
        levels = {each: str(getattr(self.sheet, each)) if ask.sheet else "" for each in Defence}
        defences = [(str(each), each.title(), level) for each, level in levels.items()]
        return [
            inputs.choice(DEFENCE, self.defence, defences, also={SKILL.name: "", USE.name: ""}),
            self.skill_form(),
            inputs.ladder(ask, TNS, self.set_tn),
            damage_form(ask, self.threat.damage),
            inputs.toggle(HAZARD, on=self.threat.hazard),
            self.hindrance_form(),
        ]

    def more(self) -> Node:
        armour = inputs.stepper(self.ask, ARMOUR, self.threat.armour, "0 where it does not help")
        return [other_damage(self.ask), self.advantage_stepper(), armour, super().more()]

    def charts(self) -> Iterable[Chart]:
        if within_reach(self.threat.damage):
            worst = max(1, self.threat.damage.maximum)
            bars = []
            for defence in Defence:
                other = self.but(defence=defence)
                hp, ep = expected_loss(other.check, other.threat)
                told = " + ".join(
                    f"{float(n):.1f} {unit}" for n, unit in ((hp, "HP"), (ep, "EP")) if n
                )
                share = min(Fraction(1), (hp + ep) / worst)
                bars.append(Bar(defence.title(), share, told or "none", defence is self.defence))
            yield Chart("Damage to expect", bars)
        yield from super().charts()

    def perform(self, hand: Hand) -> Played:
        result = self.thrown(hand)
        hand.note = self.verdicts[result.outcome].name
        dice = hand.dice(DAMAGE_DICE, leave_to_app(DAMAGE_DICE, "Let the app roll it"))
        needed = self.threat.needs_damage_roll(result.outcome)
        rolled = self.threat.damage.roll(dice) if needed else Sum((), 0)
        loss = self.threat.loss(result.outcome, rolled.total)
        sheet = self.sheet.damaged(loss, self.check.tn)
        effects = changes(self.sheet, sheet) if self.ask.sheet else _lost(loss)
        report = self.told(
            result,
            rows=rows_of(rolled, "Damage"),
            working=[self._damage(result.outcome, rolled.total)],
            effects=effects or ["Nothing lost"],
            steps=self._steps(result.outcome, loss, sheet) if self.ask.sheet else (),
        )
        return self.played(report, sheet)

    def consequence(self, outcome: Outcome) -> str:
        succeeded = outcome is Outcome.SUCCESS
        return ON_SUCCESS[self.defence] if succeeded else super().consequence(outcome)

    def _damage(self, outcome: Outcome, rolled: int) -> str:
        threat = self.threat
        if outcome is Outcome.CRITICAL_FAILURE:
            return f"Damage {words.number(threat.damage.maximum)}: the most from {threat.damage}"
        if outcome is not Outcome.CRITICAL_SUCCESS:
            return f"Damage {words.number(rolled)}, armour {threat.armour}"
        least = f"Damage {words.number(threat.damage.minimum)}, armour {threat.armour}"
        return f"{least}; never more than a success would cost" if threat.hazard else ""

    def _steps(self, outcome: Outcome, loss: Loss, sheet: Sheet) -> Iterator[NextStep]:
        if sheet.distracted:
            check = link("#/rbf/concentrate", tn=self.check.tn)
            yield NextStep("Keep concentration", check, "concentration")
        if outcome is Outcome.CRITICAL_FAILURE:
            if loss.hp:
                again = link("rbf.damage", amount=min(loss.hp, sheet.hp.full))
                yield NextStep("GM: double damage", again, "pick")
            if sheet.armour:
                yield NextStep("GM: break armour", "rbf.break", "pick")


def _lost(loss: Loss) -> list[str]:
    return [f"{n} {unit} lost" for n, unit in ((loss.hp, "HP"), (loss.ep, "EP")) if n]
