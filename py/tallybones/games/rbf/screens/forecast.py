"""From RBF sheets to the terms of a forecast."""

from tallybones.games.rbf.items import Weapon
from tallybones.games.rbf.kit import MINIMUM_BY_TOTAL
from tallybones.games.rbf.sheet import Sheet
from tallybones.games.rbf.wording import bonus_of
from tallybones.play.lineup import Entrant, Lineup
from tallybones.rules.forecast import Forecast
from tallybones.rules.rbf.defence import Defence
from tallybones.rules.rbf.forecast import Foe, Hero, forecast
from tallybones.rules.refusal import Refusal
from tallybones.web.forms.foe import Forecaster, blaming
from tallybones.web.forms.game import weapon_of

DEFENCES = (Defence.DODGE.value, Defence.RESILIENCE.value)


def _defence_of(hero: Entrant) -> str:
    """The defence that the hero last used or, if that was Meditation or none, their better one."""
    if hero.aim.defence in DEFENCES:
        return hero.aim.defence
    return max(DEFENCES, key=lambda each: getattr(hero.sheet, each))


def _weapon(entrant: Entrant) -> Weapon:
    weapon: Weapon | None = weapon_of(entrant.character, entrant.aim.weapon)
    if weapon is None:
        raise Refusal("Weapon", "the sheet has none. Add one under Edit.")
    return weapon


def _hero(hero: Entrant) -> Hero:
    sheet: Sheet = hero.sheet
    with blaming(hero.character.name):
        weapon, defence = _weapon(hero), _defence_of(hero)
        modifier = sum(sheet.modifiers("roll").values())
        advantage = sum(sheet.modifiers("advantage").values()) - (sheet.exhaustion > 0)
        return Hero(
            sheet.level_with(weapon),
            str(sheet.damage_of(weapon)),
            sheet.hp.now,
            sheet.armour,
            defence,
            getattr(sheet, defence),
            modifier=modifier + sheet.bonus(weapon.name, "accuracy"),
            advantage=advantage,
            defence_modifier=modifier,
            defence_advantage=advantage,
        )


def _foe(foe: Entrant) -> Foe:
    sheet: Sheet = foe.sheet
    with blaming(foe.character.name):
        if not sheet.foe_tn:
            raise Refusal("Sheet", "it has no TN to fight. Give it one.")
        damage = str(sheet.damage_of(_weapon(foe)))
        return Foe(sheet.tn_to_fight, damage, sheet.hp.now, sheet.armour)


def _solve(lineup: Lineup) -> Forecast:
    return forecast(
        [_hero(each) for each in lineup.party],
        [_foe(each) for each in lineup.foes],
        minimum_by_total=MINIMUM_BY_TOTAL.id in lineup.switches,
        order=lineup.order,
        turn=lineup.turn,
    )


def _unskilled(lineup: Lineup) -> list[str]:
    return [
        f"{hero.character.name} is unskilled with {weapon.name}, and rolls at {bonus_of(0)}."
        for hero in lineup.party
        if (weapon := weapon_of(hero.character, hero.aim.weapon))
        and not hero.sheet.level_with(weapon)
    ]


FORECASTER = Forecaster(
    "Everyone attacks the first opponent standing. Nobody casts, heals or flees.",
    _solve,
    DEFENCES,
    _defence_of,
    _unskilled,
)
