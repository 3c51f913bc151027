"""The forecast for the foes on the table, or for the fight in hand as it stands."""

from dataclasses import replace

from tallybones.play import fights
from tallybones.play.history import Action
from tallybones.play.lineup import Entrant, Lineup, as_it_stands
from tallybones.play.prepared import Foe
from tallybones.play.state import Change
from tallybones.play.tables import Table
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Words
from tallybones.web.forms.game import ui_of
from tallybones.web.table import foes
from tallybones.web.table.here import at, beside, saving, table_here
from tallybones.web.table.outlook import Tuner, WhatIf, arms, outlook, tuners
from tallybones.web.ui.controls import button, buttons, card, menu_item

KIND = Words("kind", "Foe")
WEAPON = Words("weapon", "Weapon")
DEFENCE = Words("defence", "Defence")


def screen(context: Context) -> Screen:
    table = table_here(context)
    lineup = as_it_stands(context.state, table)
    picture = outlook(context, table, lineup)
    kinds = dict.fromkeys(each.kind for each in lineup.foes)
    rows = [_tuner(table, lineup, kind) for kind in kinds]
    is_tunable = bool(rows and ui_of(table.game).table.foes.forecaster)
    main = [
        picture,
        is_tunable and card("", tuners(context, table, rows)),
        [
            arms(table, lineup),
            menu_item("Save as an encounter", at(table, "encounter.new", present=1), "star"),
        ]
        if rows
        else menu_item("Add foes", at(table, "#/foes"), "plus"),
    ]
    if table.fight:
        dock = button("Back to the fight", at(table, "#/table"), "swords", "primary")
    else:
        starting = at(table, "forecast.start") if rows and lineup.party else ""
        dock = button("Start the fight", starting, "swords", "primary")
    shown, turn = beside(table, "Forecast", main, buttons(dock)), lineup.entrants[lineup.turn :]
    if table.fight and turn:
        now = f"From round {table.fight.round}, {turn[0].character.name}'s turn"
        return replace(shown, subtitle=now)
    return shown


def _fellows(lineup: Lineup, kind: str) -> list[Foe]:
    if fellows := [each.character for each in lineup.foes if each.kind == kind]:
        return fellows
    raise Refusal("Foe", "none of that kind is standing.")


def _another(fellows: list[Foe], kind: str) -> Foe:
    return replace(foes.pattern_of(fellows[-1], ""), name=kind)


def _tuner(table: Table, lineup: Lineup, kind: str) -> Tuner:
    fellows = _fellows(lineup, kind)
    another = _another(fellows, kind)
    return Tuner(
        another,
        len(fellows),
        WhatIf(lineup.without(fellows[-1].id), at(table, "forecast.fewer", kind=kind)),
        WhatIf(lineup.joined_by(Entrant.of(another, table)), at(table, "forecast.more", kind=kind)),
    )


def _more(context: Context, fields: Fields) -> Reply:
    table, kind = table_here(context, fields), fields.need(KIND)
    another = _another(_fellows(as_it_stands(context.state, table), kind), kind)
    return replace(foes.brought_in(context, table, [another]), go=None)


def _fewer(context: Context, fields: Fields) -> Reply:
    table = table_here(context, fields)
    last = _fellows(as_it_stands(context.state, table), fields.need(KIND))[-1]
    recorder = context.recorder()
    tables = {table.id: fights.left(recorder, table, last.id)} if table.fight else {}
    recorder.put(Change({last.id: None}, tables=tables))
    return Reply(Action(f"Removed {last.name}", recorder.change()))


def _arm(context: Context, fields: Fields) -> Reply:
    """Set a hero's weapon or defence for the forecast, and so for the fight that follows."""
    table, hero = table_here(context, fields), context.character(fields.text("who"))
    old = table.aim(hero.id)
    aim = replace(
        old, weapon=fields.get(WEAPON, old.weapon), defence=fields.get(DEFENCE, old.defence)
    )
    label = f"{hero.name}: {words.joined(aim.weapon, aim.defence.title())}"
    return Reply(
        saving(context, label, replace(table, aims=table.aims | {hero.id: aim})), quiet=True
    )


def _start(context: Context, fields: Fields) -> Reply:
    table = fights.started(context.state, table_here(context, fields), context.new_id())
    return Reply(saving(context, "Started a fight", table), go=at(table, "#/table"))


ROUTE = Route(screen, {"more": _more, "fewer": _fewer, "arm": _arm, "start": _start})
