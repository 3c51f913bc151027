"""From Space Monster sheets to the terms of a forecast."""

from tallybones.games.monster.kit import OVERFLOW_LOST, STRICTLY_UNDER
from tallybones.games.monster.sheet import Sheet
from tallybones.play.lineup import Entrant, Lineup
from tallybones.rules.forecast import Forecast
from tallybones.rules.monster.forecast import Unit, forecast
from tallybones.rules.refusal import Refusal
from tallybones.web.forms.foe import Forecaster, blaming
from tallybones.web.forms.game import weapon_of


def _unit(entrant: Entrant) -> Unit:
    sheet: Sheet = entrant.sheet
    with blaming(entrant.character.name):
        if not (weapon := weapon_of(entrant.character, entrant.aim.weapon)):
            raise Refusal("Weapon", "the sheet has none. Add one under Edit.")
        return Unit(
            weapon.base,
            sheet.lines.front,
            sheet.lines.rear,
            sheet.hp.now,
            modifier=sum(sheet.modifiers("level").values()),
            full_hp=sheet.hp.full,
            wounded_penalty=sheet.wounded_penalty,
            critical_penalty=sheet.critical_penalty,
        )


def _solve(lineup: Lineup) -> Forecast:
    return forecast(
        [_unit(each) for each in lineup.party],
        [_unit(each) for each in lineup.foes],
        strictly_under=STRICTLY_UNDER.id in lineup.switches,
        overflow_lost=OVERFLOW_LOST.id in lineup.switches,
        order=lineup.order,
        turn=lineup.turn,
    )


FORECASTER = Forecaster(
    "Everyone attacks the first opponent standing, and spends no OP but the defender's extra.",
    _solve,
)
