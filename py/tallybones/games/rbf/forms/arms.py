"""What a fighter attacks with: the weapons and spells that their button offers."""

from htpy import Node

from tallybones.games.rbf.forms.damage import TARGET
from tallybones.games.rbf.items import Spell
from tallybones.games.rbf.moves.combat import SkillCheck
from tallybones.games.rbf.moves.magic import CastSpell
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.requests import RollRequest
from tallybones.rules.rbf.magic import spell_cost
from tallybones.web.core.fields import Flag
from tallybones.web.core.urls import BACK_TO_TABLE, CALL, url_of
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.ui.controls import chip, chips

DEALS = Flag("deal", "Deal damage at once")


def quick_spells(sheet: Sheet) -> list[Spell]:
    """The spells that can be cast within a turn."""
    return [each for each in sheet.spells if not each.ritual_minutes]


def casting(who: str, spell: Spell, foe: str) -> RollRequest:
    target = foe if spell.is_for_a_foe else ""
    return CastSpell.request(spell=spell.name, who=who, target=target or None, deal=1, aim=1)


def arms(fields: RollFields[Sheet], *, weapon: str = "", spell: str = "") -> Node:
    """On an attack's form, chips that lead to the same attack with another weapon or spell."""
    sheet, who = fields.sheet, fields.who
    if sheet is None or not fields.get(DEALS, default=False) or fields.text(CALL):
        return None
    foes = {each.id for each in fields.opponents()}
    foe = ",".join(each for each in fields.text(TARGET.name).split(",") if each in foes)

    def one(name: str, note: str, request: RollRequest, *, on: bool) -> Node:
        kept = {BACK_TO_TABLE: fields.text(BACK_TO_TABLE) or None}
        return chip(name, url_of(request.but(**kept)), on=on, note=note)

    striking = SkillCheck.request(who=who, target=foe or None, deal=1, aim=1)
    options = [
        *(
            one(e.name, e.damage, striking.but(weapon=e.name), on=e.name == weapon)
            for e in sheet.weapons
        ),
        *(
            one(e.name, f"{spell_cost(e.level)} EP", casting(who, e, foe), on=e.name == spell)
            for e in quick_spells(sheet)
        ),
    ]
    is_only = len(options) == 1 and bool(weapon or spell)
    return bool(options) and not is_only and chips("With", options, "named.starting")
