"""The forecast for the foes on the table, or for the fight in hand as it stands."""

from collections.abc import Iterator
from dataclasses import replace

from htpy import Node

from tallybones.play import fights
from tallybones.play.character import Seat
from tallybones.play.history import Action
from tallybones.play.lineup import Entrant, Lineup, as_it_stands, follows_the_order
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
from tallybones.web.ui.controls import button, buttons, card, hint, menu_item

WEAPON = Words("weapon", "Weapon")
DEFENCE = Words("defence", "Defence")


def screen(context: Context) -> Screen:
    table = table_here(context)
    lineup = as_it_stands(context.state, table)
    picture = outlook(context, table, lineup)
    rows = list(_tuners(table, lineup))
    is_tunable = bool(rows and ui_of(table.game).table.foes.forecaster)
    main = [
        picture,
        is_tunable and not follows_the_order(context.state, table, lineup) and _assuming(lineup),
        is_tunable and card("", tuners(context, table, rows)),
        [
            arms(table, lineup),
            menu_item("Save as a scene", at(table, "scene.new", present=1), "star"),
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


def _assuming(lineup: Lineup) -> Node:
    first = lineup.entrants[lineup.turn].character.name
    return hint(f"It assumes that this round goes straight down the order from {first}.")


def _squads(table: Table, lineup: Lineup) -> list[list[Foe]]:
    """The standing foes, with those of one name and the same numbers together."""
    line, squads = ui_of(table.game).table.foes.line, dict[tuple[str, str], list[Foe]]()
    for each in lineup.foes:
        squads.setdefault((each.kind, line(each.sheet)), []).append(each.character)
    return list(squads.values())


def _another(foe: Foe) -> Foe:
    return replace(foes.pattern_of(foe, ""), name=foe.group or foe.name)


def _tuners(table: Table, lineup: Lineup) -> Iterator[Tuner]:
    named = set()
    for squad in _squads(table, lineup):
        last, another = squad[-1], _another(squad[-1])
        more = lineup.joined_by(Entrant.of(another, table))
        yield Tuner(
            replace(another, name=squad[0].name) if another.name in named else another,
            len(squad),
            WhatIf(lineup.without(last.id), at(table, "forecast.fewer", who=last.id)),
            WhatIf(more, at(table, "forecast.more", who=last.id)),
        )
        named.add(another.name)


def _foe(context: Context, fields: Fields) -> Foe:
    if (foe := context.character(fields.text("who"))).seat is not Seat.FOE:
        raise Refusal("Who", f"{foe.name} is no foe.")
    return foe


def _more(context: Context, fields: Fields) -> Reply:
    table, foe = table_here(context, fields), _foe(context, fields)
    return replace(
        foes.brought_in(context, table, [_another(foe)], hidden=foe.id in table.hidden), go=None
    )


def _fewer(context: Context, fields: Fields) -> Reply:
    foe = _foe(context, fields)
    return Reply(Action(f"Removed {foe.name}", Change({foe.id: None})))


def _arm(context: Context, fields: Fields) -> Reply:
    """Set a hero's weapon or defence for the forecast, and so for the fight that follows."""
    table, hero = table_here(context, fields), context.character(fields.text("who"))
    old = table.aim(hero.id)
    aim = replace(old, defence=fields.get(DEFENCE, old.defence))
    if WEAPON in fields:
        aim = replace(aim, weapon=fields.need(WEAPON), spell="")
    label = f"{hero.name}: {words.joined(aim.weapon, aim.defence.title())}"
    return Reply(
        saving(context, label, replace(table, aims=table.aims | {hero.id: aim})), quiet=True
    )


def _start(context: Context, fields: Fields) -> Reply:
    table = fights.started(context.state, table_here(context, fields), context.new_id())
    return Reply(saving(context, "Started a fight", table), go=at(table, "#/table"))


ROUTE = Route(screen, {"more": _more, "fewer": _fewer, "arm": _arm, "start": _start})
