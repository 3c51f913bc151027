"""An RBF sheet."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from tallybones.games.rbf.items import (
    Drug,
    Focus,
    Level,
    Modification,
    Network,
    Skill,
    Spell,
    Tn,
    Weapon,
    drug_name,
)
from tallybones.play.belongings import WEAPON, Goods
from tallybones.play.equipment import as_goods, as_thing, rearmed, restocked
from tallybones.play.moves import Lapsed
from tallybones.play.sheet import BaseSheet, EachTurn, Held
from tallybones.play.values import (
    COUNT,
    LIST,
    Count,
    Gauge,
    Name,
    check_distinct,
    find,
    swapped,
    taken_from,
    unused_name,
)
from tallybones.rules.notation import Expression, parse
from tallybones.rules.rbf import magic
from tallybones.rules.rbf.check import TN, Kind
from tallybones.rules.rbf.crafting import MODIFICATION_BONUS, DrugKind
from tallybones.rules.rbf.defence import Defence, Loss
from tallybones.rules.refusal import Range, Refusal, quoted

DRUG, VIRUS = "drug", "virus"  # kinds of equipment
MODIFIED = "modified"  # the part of a given weapon that names what it has +1 to
STARTING_HP = 15
UNHURT = Gauge(STARTING_HP, STARTING_HP)
NONE = Gauge(0, 0)
_DEFENCES = tuple(Skill(each.title()) for each in Defence)  # no other skill may take their names


@dataclass(frozen=True)
class Sheet(BaseSheet):
    terms: ClassVar = {"tn": "TN", "roll": "Roll", "advantage": "Advantage"}
    each_turn: ClassVar = {
        EachTurn.DAMAGE: "HP lost, with no armour",
        EachTurn.HEALING: "HP regained",
    }

    skills: Annotated[tuple[Skill, ...], LIST] = ()
    dodge: Level = 0
    meditation: Level = 0
    resilience: Level = 0
    hp: Annotated[Gauge, Range(1, 999)] = UNHURT
    ep: Annotated[Gauge, Range(0, 999)] = NONE
    armour: Count = 0
    armour_hinders_casting: bool = False
    exhaustion: Annotated[int, Range(0, 9)] = 0
    weapons: Annotated[tuple[Weapon, ...], LIST] = ()
    spells: Annotated[tuple[Spell, ...], LIST] = ()
    concentration: Annotated[int, Range(1, 9)] = magic.USUAL_CONCENTRATION
    holding: Annotated[tuple[Focus, ...], LIST] = ()
    # The TN of each concentration check that damage has called for; 0 if nobody has said.
    distractions: Annotated[tuple[Tn, ...], LIST] = ()
    networks: Annotated[tuple[Network, ...], LIST] = ()
    viruses: Count = 0
    modifications: Annotated[tuple[Modification, ...], LIST] = ()
    drugs: Annotated[tuple[Drug, ...], LIST] = ()
    foe_tn: Tn = 0  # to hit this foe or defend against it; 0 if it has none

    def __post_init__(self) -> None:
        super().__post_init__()
        check_distinct((*self.skills, *_DEFENCES), self.weapons, self.spells, self.holding)
        check_distinct(self.networks, self.modifications, self.drugs)
        if len(self.holding) > self.concentration:
            raise Refusal("Concentration", f"the limit is {self.concentration}. End one first.")
        if self.holding and not self.hp.now:
            raise Refusal("Concentration", "it cannot be held at 0 HP.")
        if not self.holding:  # however it ended, nothing is left to be distracted from
            object.__setattr__(self, "distractions", ())

    @property
    def is_down(self) -> bool:
        return not self.hp.now

    @property
    def is_hurt(self) -> bool:
        return self.hp.now < self.hp.full

    def seen_by_players(self) -> "Sheet":
        return Sheet(hp=Gauge(0 if self.is_down else 1, 1), foe_tn=self.foe_tn)

    @property
    def points(self) -> dict[str, int]:
        return {"HP": self.hp.now, "EP": self.ep.now}

    @property
    def movable_terms(self) -> list[str]:
        """The game's terms, with the TN only for a foe, since nobody else has one."""
        return [term for term in self.terms if term != "tn" or self.foe_tn]

    @property
    def tn_to_fight(self) -> int:
        """A foe's TN as its effects leave it. 0 if it has none."""
        return self.foe_tn and TN.nearest(self.foe_tn + sum(self.modifiers("tn").values()))

    def public(self) -> "Sheet":
        blank = (Network(e.name, e.tn, secret=True) for e in self.networks if e.secret)
        return replace(self, networks=taken_from(self.networks, blank))

    def with_secrets_of(self, own: "Sheet") -> "Sheet":
        secrets = (each for each in own.networks if each.secret)
        return replace(self, networks=taken_from(self.networks, secrets))

    @property
    def all_skills(self) -> tuple[Skill, ...]:
        """The player's own skills, then the three defences that the rules name."""
        defences = (Skill(each.title(), getattr(self, each), Kind.DEFENCE) for each in Defence)
        return (*self.skills, *defences)

    @property
    def arcane_skills(self) -> tuple[Skill, ...]:
        return tuple(skill for skill in self.skills if skill.kind is Kind.ARCANE)

    def level_with(self, weapon: Weapon) -> int:
        """The level of the weapon's skill. It is 0, unskilled, if it names none on the sheet."""
        skill = find(self.skills, weapon.skill)
        return skill.level if skill else 0

    def bonus(self, item: str, statistic: str) -> int:
        """What an item's modification adds to one statistic."""
        fitted = find(self.modifications, item)
        return MODIFICATION_BONUS if fitted and fitted.statistic.casefold() == statistic else 0

    def damage_of(self, weapon: Weapon) -> Expression:
        """The weapon's dice, with its modification."""
        dice = parse(weapon.damage)
        return replace(dice, bonus=dice.bonus + self.bonus(weapon.name, "damage"))

    @property
    def equipment(self) -> tuple[Goods, ...]:
        return (
            *map(self._with_its_modification, self.weapons),
            *(as_goods(DRUG, replace(each, doses=0), each.doses) for each in self.drugs),
            Goods("Viruses", self.viruses, kind=VIRUS),
        )

    def _with_its_modification(self, weapon: Weapon) -> Goods:
        goods, fitted = as_goods(WEAPON, weapon), find(self.modifications, weapon.name)
        return replace(goods, parts=goods.parts | {MODIFIED: fitted.statistic}) if fitted else goods

    def equipped(self, goods: Goods) -> "Sheet":
        name, count = goods.name, COUNT.check(goods.name, goods.count)
        if goods.kind == VIRUS:
            return replace(self, viruses=count)
        if goods.kind == DRUG:
            drug = replace(as_thing(Drug, goods), doses=count)
            return replace(self, drugs=restocked(self.drugs, name, drug))
        parts = dict(goods.parts)
        statistic = parts.pop(MODIFIED, None)
        armed = replace(self, weapons=rearmed(self.weapons, Weapon, replace(goods, parts=parts)))
        if statistic is None:
            return armed
        fitted = Modification(name, str(statistic)) if count else None
        return replace(armed, modifications=restocked(self.modifications, name, fitted))

    def paid(self, loss: Loss) -> "Sheet":
        hp = self.hp.moved(-loss.hp)
        holding = self.holding if hp.now else ()
        return replace(self, hp=hp, ep=self.ep.moved(-loss.ep), holding=holding)

    def damaged(self, loss: Loss, threat_tn: int = 0) -> "Sheet":
        """The sheet after damage. Unlike a price paid, it calls for a concentration check."""
        if loss == Loss():
            return self
        if not (hurt := self.paid(loss)).holding:
            return hurt
        return replace(hurt, distractions=(*self.distractions, threat_tn)[: LIST.items])

    def restored(self, *, hp: int = 0, ep: int = 0) -> "Sheet":
        return replace(self, hp=self.hp.moved(hp), ep=self.ep.moved(ep))

    def after_each_turn(self, what: EachTurn, amount: int, name: str) -> "Sheet":  # noqa: ARG002
        return self.damaged(Loss(amount)) if what is EachTurn.DAMAGE else self.restored(hp=amount)

    def holding_also(self, name: Name) -> "Sheet":
        holding = (*self.holding, Focus(unused_name(self.holding, name)))
        return replace(self, holding=holding)

    @property
    def held(self) -> tuple[Held, ...]:
        return tuple(each for focus in self.holding for each in focus.held)

    def focus_on(self, spell: str) -> Focus | None:
        """The latest held casting of `spell`. A second one beside the first has a number."""
        called = re.compile(f"{re.escape(spell)}( [0-9]+)?")
        return next((each for each in self.holding[::-1] if called.fullmatch(each.name)), None)

    def keeping_up(self, spell: str, held: Held) -> "Sheet":
        if (focus := self.focus_on(spell)) is None:
            raise Lapsed("Concentration", f"{quoted(spell)} is no longer held.")
        wider = replace(focus, held=tuple(dict.fromkeys((*focus.held, held))))
        return replace(self, holding=swapped(self.holding, focus, wider))

    def letting_go(self, focus: Focus) -> "Sheet":
        return replace(self, holding=swapped(self.holding, focus, None))

    def after_distraction(self, tn: int | None, *, kept: bool) -> "Sheet":
        """Settles the one check at `tn`. Any other is still owed."""
        owed = list(self.distractions)
        if tn in owed:
            owed.remove(tn)
        return replace(self, distractions=tuple(owed), holding=self.holding if kept else ())

    def with_network(self, network: Network) -> "Sheet":
        return replace(self, networks=swapped(self.networks, network, network))

    def without_a_virus(self) -> "Sheet":
        if not self.viruses:
            raise Refusal("Virus", "there is none left on the sheet.")
        return replace(self, viruses=self.viruses - 1)

    def modified(self, item: str, statistic: str) -> "Sheet":
        if fitted := find(self.modifications, item):
            raise Refusal(
                "Item", f"{quoted(item)} already has its one modification (+1 {fitted.statistic})."
            )
        return replace(self, modifications=(*self.modifications, Modification(item, statistic)))

    def with_dose(self, kind: DrugKind, level: int) -> "Sheet":
        for drug in self.drugs:
            if (drug.kind, drug.level) == (kind, level):
                more = replace(drug, doses=COUNT.check(drug.name, drug.doses + 1))
                return replace(self, drugs=swapped(self.drugs, drug, more))
        name = unused_name(self.drugs, drug_name(kind, level))
        return replace(self, drugs=(*self.drugs, Drug(name, kind, level)))

    def without_dose(self, drug: Drug) -> "Sheet":
        if not drug.doses:
            raise Lapsed("Drug", f"no dose of {quoted(drug.name)} is left.")
        fewer = replace(drug, doses=drug.doses - 1)
        return replace(self, drugs=swapped(self.drugs, drug, fewer))
