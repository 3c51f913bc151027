"""Defending against an attack or a hazard, with the damage taken in the same action."""

from collections.abc import Iterable
from fractions import Fraction

from htpy import Node

from tallybones.games.rbf.forms.base import (
    LASTING_TNS,
    MODIFIERS,
    SKILL,
    TN,
    TNS,
    USE,
    USUAL_TN,
    CheckForm,
    describe_check,
)
from tallybones.games.rbf.forms.damage import (
    DAMAGE,
    DAMAGE_DICE,
    USUAL_DAMAGE,
    WEAPON,
    damage_form,
    other_damage,
)
from tallybones.games.rbf.moves.combat import Defend, Defended
from tallybones.games.rbf.sheet import Sheet
from tallybones.games.rbf.wording import bonus_of
from tallybones.play.log import Report
from tallybones.play.moves import Resolution
from tallybones.play.requests import RollRequest
from tallybones.play.state import State
from tallybones.play.tables import Aim
from tallybones.play.values import COUNT
from tallybones.rules.odds import has_odds
from tallybones.rules.rbf.check import Outcome
from tallybones.rules.rbf.defence import Defence, Threat
from tallybones.rules.rbf.odds import expected_loss
from tallybones.web.core import words
from tallybones.web.core.fields import Choice, Flag, Number, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.charts import Bar, Chart
from tallybones.web.forms.game import weapon_of
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.roll_form import against
from tallybones.web.forms.totals import rows_of

DEFENCE = Choice("defence", "Defence", Defence)
ATTACKER = Words("attacker", "Attacker")
HAZARD = Flag("hazard", "A hazard, not an attack")
ARMOUR = Number("armour", "Armour", COUNT)

ON_SUCCESS = {
    Defence.DODGE: "Halved, then less armour.",
    Defence.MEDITATION: "Halved, less armour, and taken from EP first.",
    Defence.RESILIENCE: "Armour counts twice.",
}


class DefenceForm(CheckForm[Defend]):
    route = Defend.tag
    topic = "defence"
    verb = "Defend"
    amendable = (LASTING_TNS, MODIFIERS)
    chance_fields = (DAMAGE_DICE,)

    def __init__(self, fields: RollFields[Sheet]) -> None:
        self.defence = fields.get(DEFENCE, Defence.DODGE)
        super().__init__(fields, lambda own: own.all_skills, self.defence)
        self.attacker = foe = fields.other(ATTACKER)
        self.weapon = weapon = foe and weapon_of(foe, fields.get(WEAPON, ""))
        self.set_tn = fields.get(TN, (foe and foe.sheet.tn_to_fight) or USUAL_TN)
        self.damage = fields.get(
            DAMAGE, foe.sheet.damage_of(weapon) if foe and weapon else USUAL_DAMAGE
        )
        # Armour set aside for one blow goes back to the sheet's.
        self.armour = (fields.once if fields.sheet else fields.get)(ARMOUR, self.sheet.armour)
        self.hazard = fields.get(HAZARD, default=False)
        fields.throws.append(DAMAGE_DICE)
        if not foe:
            fields.lasting |= {TN.name, DAMAGE.name, HAZARD.name}

    @property
    def title(self) -> str:
        return self.defence.title() + (f" against {self.attacker.name}" if self.attacker else "")

    def parse(self) -> Defend:
        ep = self.sheet.ep.now if self.fields.sheet else None
        terms, damage = self.terms(self.set_tn, self.attacker), str(self.damage)
        return Defend(
            self.fields.who,
            terms,
            self.defence,
            damage,
            self.armour,
            ep,
            self.hazard,
            self.attacker.id if self.attacker else "",
            self.weapon.name if self.weapon else "",
        )

    def for_player(self) -> RollRequest:
        if ATTACKER not in self.fields:
            return self.request
        return self.request.without(WEAPON.name).but(tn=self.move.terms.tn, damage=self.move.damage)

    @classmethod
    def from_gm(cls, request: RollRequest, state: State, aim: Aim) -> RollRequest:
        if not state.characters.get(request.fields.get(ATTACKER.name, "")):  # the fight is over
            request = request.without(ATTACKER.name)
        if DEFENCE.name in request.fields and aim.defence:
            request = request.but(defence=aim.defence)
        return request

    def summary(self) -> str:
        source = "hazard" if self.hazard else "damage"
        armour = self.armour != self.sheet.armour and f"armour {self.armour}"
        return words.joined(super().summary(), f"{self.damage} {source}", armour)

    def controls(self) -> Node:
        fields = self.fields
        levels = {e: bonus_of(getattr(self.sheet, e)) if fields.sheet else "" for e in Defence}
        foes = [(e.id, e.name, "") for e in fields.opponents() if e.sheet.foe_tn][
            : inputs.MOST_TARGETS
        ]
        theirs = dict.fromkeys((TN.name, DAMAGE.name, WEAPON.name), "")
        defences = [(str(each), each.title(), level) for each, level in levels.items()]
        return [
            inputs.choice(DEFENCE, self.defence, defences, also={SKILL.name: "", USE.name: ""}),
            self.skill_form(),
            inputs.choice(ATTACKER, fields.text(ATTACKER.name), foes, optional=True, also=theirs),
            inputs.ladder(fields, TNS, self.set_tn),
            damage_form(fields, self.damage),
            inputs.toggle(HAZARD, on=self.hazard),
            self.hindrance_form(),
        ]

    def more(self) -> Node:
        armour = inputs.stepper(self.fields, ARMOUR, self.armour, "0 where it does not help")
        return [other_damage(self.fields), self.advantage_stepper(), armour, super().more()]

    def charts(self) -> Iterable[Chart]:
        if has_odds(self.damage):
            worst = max(1, self.damage.maximum)
            bars = []
            for defence in Defence:
                other = self.but(defence=defence).move
                hp, ep = expected_loss(other.rule, other.threat)
                text = " + ".join(
                    f"{float(n):.1f} {unit}" for n, unit in ((hp, "HP"), (ep, "EP")) if n
                )
                share = min(Fraction(1), (hp + ep) / worst)
                bars.append(Bar(defence.title(), share, text or "none", defence is self.defence))
            yield Chart("Damage to expect", bars)
        yield from super().charts()

    @classmethod
    def describe(cls, move: Defend, resolution: Resolution[Defended]) -> Report:
        defended = resolution.result
        lost = (defended.loss.hp, "HP"), (defended.loss.ep, "EP")
        unwritten = [f"{n} {unit} lost" for n, unit in lost if n] or ["Nothing lost"]
        return describe_check(
            move,
            defended.check,
            unwritten,
            rows=against(rows_of(defended.rolled, "Damage")),
            working=[_damage(move.threat, defended.check.outcome, defended.rolled.total)],
            consequences={Outcome.SUCCESS: ON_SUCCESS[move.defence]},
        )


def _damage(threat: Threat, outcome: Outcome, rolled: int) -> str:
    if outcome is Outcome.CRITICAL_FAILURE:
        return f"Damage {words.number(threat.damage.maximum)}: the most from {threat.damage}"
    if outcome is not Outcome.CRITICAL_SUCCESS:
        return f"Damage {words.number(rolled)}, armour {threat.armour}"
    least = f"Damage {words.number(threat.damage.minimum)}, armour {threat.armour}"
    return f"{least}; never more than a success would cost" if threat.hazard else ""
