"""The plain check, which is also the attack roll."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction

from htpy import Node

from tallybones.play.log import NextStep, Report, Tone
from tallybones.play.rbf.sheet import Sheet
from tallybones.rules.rbf.check import Kind, Outcome, is_routine_for
from tallybones.rules.rbf.defence import Defence
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.fields import Choice, Flag, Words
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Chart, Played, row_of
from tallybones.web.forms.roll_fields import INTENT, SECRET, STAKES, RollFields, amended
from tallybones.web.games.rbf.base import SKILL, TN, TNS, USE, USUAL_TN, SkillRoll
from tallybones.web.games.rbf.damage import DAMAGE, TARGET, WEAPON, target_form
from tallybones.web.games.rbf.waiver import WAIVER, Waiver, waiving
from tallybones.web.ui.controls import button, set_fields, switch

KIND = Choice("kind", "Kind", Kind)
AREA = Words("area", "Alerted area")
SECRET_TN = Flag("secret_tn", "The TN is secret")


class CheckRoll(SkillRoll):
    route = "rbf/check"
    difficulty = TNS
    set_by_gm = (TN,)
    no_odds = "The TN is secret"

    def __init__(self, ask: RollFields[Sheet]) -> None:
        sheet = ask.sheet or Sheet()
        self.weapon = weapon = ask.pick(WEAPON, sheet.weapons)
        usual = weapon.skill if weapon else next((each.name for each in sheet.skills), "")
        super().__init__(ask, sheet.skills if weapon else sheet.all_skills, usual)
        by_skill = self.skill.kind if self.skill else Kind.PROFESSIONAL
        self.kind = ask.get(KIND, Kind.COMBAT if weapon else by_skill)
        self.forced = self.kind is Kind.DEFENCE
        self.target = ask.other(TARGET, "rbf")
        self.damage = ask.get(DAMAGE, sheet.damage_of(weapon) if weapon else None)
        self.area = ask.pick(AREA, sheet.networks)
        foe_tn = self.target.sheet.foe_tn if self.target else 0
        self.set_tn = ask.get(TN, foe_tn or USUAL_TN)
        self.keeps_secret = ask.get(SECRET_TN, default=False)
        self.is_pending = self.keeps_secret and amended(TN) not in ask
        if weapon:
            self.bonuses["modification"] = sheet.bonus(weapon.name, "accuracy")

    @property
    def title(self) -> str:
        name = (self.weapon.name if self.weapon else self.skill_name) or "Skill check"
        return f"{name} on {self.target.name}" if self.target else name

    @property
    def tn(self) -> int:
        if self.is_pending:
            return TN.range.low  # within anyone's reach, so that the dice are thrown
        return self.set_tn + (self.area.raised if self.area else 0)

    @property
    def lasting(self) -> tuple[str, ...]:
        return (TN.name,) if self.weapon else ()

    @property
    def as_amended(self) -> Mapping[str, str]:
        """An amended TN is the whole TN, so an alerted area is not added to it again."""
        texts = super().as_amended
        return {**texts, AREA.name: ""} if amended(TN) in self.ask else texts

    def summary(self) -> str:
        told = super().summary()
        return f"{told.rpartition(' v ')[0]} v a secret TN" if self.is_pending else told

    def odds(self) -> Mapping[Outcome, Fraction]:
        return {} if self.is_pending else super().odds()

    def charts(self) -> Iterable[Chart]:
        return [self.by_tn()] if self.is_pending else super().charts()

    def form(self) -> Node:
        ask = self.ask
        area = self.area.name if self.area else ""
        alerted = [(e.name, e.name, f"TN +{e.raised}") for e in self.sheet.networks if e.raised]
        return [
            self.skill_form(always=not (USE in ask or SKILL in ask or self.weapon)),
            self._secrecy() if self.keeps_secret else inputs.ladder(ask, TNS, self.set_tn),
            not self.keeps_secret and inputs.choice(AREA, area, alerted, optional=True),
            self.kind is Kind.COMBAT and target_form(ask, self.target),
            self.advantage_form(),
            self.skill_name.lower() in tuple(Defence) and self._with_damage(),
        ]

    def _with_damage(self) -> Node:
        """A GM may ask for a defence by name, as for any skill."""
        kept = {
            name: self.ask.text(name) or None
            for name in ("who", INTENT.name, STAKES.name, SECRET.name)
        }
        defend = link("#/rbf/defend", kept, defence=self.skill_name.lower(), tn=self.set_tn)
        return button("Defend against damage", defend, "shield", "next")

    def _secrecy(self) -> Node:
        target = set_fields(secret_tn=not self.keeps_secret)
        return switch(
            SECRET_TN.label, target, on=self.keeps_secret, note="Roll first, then hear it"
        )

    def more(self) -> Node:
        return [
            super().more(),
            inputs.choice(KIND, self.kind, inputs.plain(Kind)),
            not self.keeps_secret and self._secrecy(),
            self._may_be_routine and waiving("Routine: no roll needed", Waiver.ROUTINE, "check"),
        ]

    @property
    def _may_be_routine(self) -> bool:
        if self.weapon or self.target or not is_routine_for(self.level, self.kind):
            return False
        with suppress(Refusal):  # the form is drawn even around terms that make no check
            return self.check.within_reach
        return False

    def perform(self, hand: Hand) -> Played:
        if self.is_pending and not hand.given(WAIVER):
            return self.played(self._unjudged(hand), damage=self.damage, secret_tn=1)
        result = self.thrown(hand)
        if self.waiver is Waiver.ROUTINE and not self._may_be_routine:
            raise Refusal("Routine", "needs a skill and a TN within reach, and no fight or magic.")
        counted = self.area if self.check.tn == self.tn else None  # an amended TN is the whole TN
        area = counted and f"TN +{counted.raised}: the {counted.name} area is alerted"
        steps = self._damage(result.outcome) if self.kind is Kind.COMBAT else ()
        return self.played(self.told(result, working=[area], steps=steps), damage=self.damage)

    def _unjudged(self, hand: Hand) -> Report:
        thrown = self.check.term.roll(hand.dice())
        return Report(
            "pending",
            words.number(thrown.total + self.check.bonus),
            Tone.EVEN,
            "The GM has the TN",
            rows=(row_of(thrown),),
            working=(f"Dice {thrown.total}, bonus {words.signed(self.check.bonus)}",),
            steps=(NextStep("Enter the TN", link("entry.amend", name=TN.name)),),
        )

    def _damage(self, outcome: Outcome) -> Iterator[NextStep]:
        weapon = None if DAMAGE in self.ask else self.weapon
        fields = {
            WEAPON.name: weapon and weapon.name,
            DAMAGE.name: None if weapon else self.damage,
            TARGET.name: self.target and self.target.id,
        }
        damage = link("#/rbf/damage", fields)
        if outcome is Outcome.CRITICAL_SUCCESS:
            yield NextStep("Double damage", link("#/rbf/damage", fields, double=1), "damage")
            yield NextStep("Damage and an effect", damage, "damage")
        elif outcome is Outcome.SUCCESS:
            yield NextStep("Roll damage", damage, "damage")
