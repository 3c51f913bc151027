"""A fight with no GM. The foes follow the forecast's plan, and attack whoever stands first."""

from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from tallybones.play import departures, fights, turns
from tallybones.play.character import Character, Seat
from tallybones.play.history import Action
from tallybones.play.outcomes import Due
from tallybones.play.scenes import When
from tallybones.play.state import State
from tallybones.play.tables import Aim, Table
from tallybones.play.targets import last_target, opponents
from tallybones.web.core.context import Context, Reply
from tallybones.web.core.fields import Fields
from tallybones.web.core.urls import BACK_TO_TABLE, HOME, url, url_of
from tallybones.web.forms.game import ui_of
from tallybones.web.screens.roll_batch import RollBatch
from tallybones.web.table import blows, each_turn
from tallybones.web.table.fighters import fighter_row, round_heading, standing_of
from tallybones.web.table.here import at, party, table_here
from tallybones.web.table.scenes.staging import Stage
from tallybones.web.ui.controls import button, buttons, hint
from tallybones.web.ui.onward import onward, tip, way

LAST_ROUND = 30  # by then, neither side is likely to be able to hurt the other

Fighter = Character[Any]


def page(context: Context, table: Table, hero: Fighter) -> tuple[Any, Any]:
    """The screen's main part and its dock."""
    state, fight = context.state, fights.fight_at(table)
    foes = opponents(state, table, table.game, hero)
    main = [
        _listing(state, table),
        fight.round == 1 and table.scene is not None and tip(table.scene.tip),
    ]
    winning, losing = at(table, "solo.settle", won=1), at(table, "solo.settle")
    if hero.sheet.is_down or not foes:
        return main, buttons(onward("See what follows", losing if hero.sheet.is_down else winning))
    if fight.round > LAST_ROUND:
        return main, buttons(onward("Break off the fight", losing))
    if fight.has_struck and ui_of(table.game).table.foes.forecaster is None:
        rolls = turns.rolls_this_round(state, fight)
        if verdicts := [each.passed for each in rolls if each.passed is not None]:
            why = hint("The game has no rule from a win to a wound, so this exchange decides it.")
            return [main, why], buttons(
                onward("See what follows", winning if verdicts[0] else losing)
            )
    elif fight.has_struck or fight.turn != hero.id:
        return main, [
            each_turn.offers(state, table),
            buttons(onward("Their turn", at(table, "solo.foes"))),
        ]
    target = last_target(state, table, hero) or foes[0]
    others = buttons(button("Pass", at(table, "solo.foes")), button("Give up the fight", losing))
    doing = h.section(".group")[h.h2["Your turn"], _blows(table, hero, target), others]
    return [main, doing], each_turn.offers(state, table)


def _listing(state: State, table: Table) -> Node:
    fight, health = fights.fight_at(table), ui_of(table.game).table.health
    rows = [
        fighter_row(
            each,
            *health(each.sheet, table.switched),
            h.a if each.seat is Seat.FOE else h.a(href=url(HOME, who=each.id)),
            None,
            standing_of(table, each.id, fight.turn),
        )
        for each in fights.fighters(state, table)
    ]
    return h.section(".fight", aria_label="The fight")[round_heading(fight), h.ol[rows]]


def _blows(table: Table, hero: Fighter, foe: Fighter) -> list[Node]:
    part = ui_of(table.game).table

    def blow(aim: Aim, target: Fighter) -> str:
        return url_of(part.attack(hero, target, aim).but(table=table.id, **{BACK_TO_TABLE: True}))

    weapons = [each.name for each in getattr(hero.sheet, "weapons", ())] or [""]
    attacks = [
        way(f"Attack {foe.name}", blow(Aim(weapon=name), foe), "swords", name, is_first=not place)
        for place, name in enumerate(weapons)
    ]
    return attacks + [
        way(f"Cast {name}", blow(Aim(spell=name), foe if is_for_a_foe else hero), "wand-sparkles")
        for name, is_for_a_foe in part.spells(hero.sheet).items()
    ]


def foes_turn(context: Context, fields: Fields) -> Reply:
    """End the hero's turn, and play every foe's until it is the hero's again."""
    table, batch = table_here(context, fields), RollBatch(context)
    recorder = batch.recorder
    for _ in fights.fight_at(table).order:
        if fights.is_decided(recorder.state, table):
            break
        batch.keep(table := turns.next_turn(recorder, table))
        foe = fights.whose_turn(recorder.state, table)
        if foe is None or foe.seat is not Seat.FOE:
            break
        target = opponents(recorder.state, table, table.game, foe)[0]
        blows.strike(batch, table, blows.blow_of(table, foe, target))
        table = batch.latest(table)
    if batch.entries:
        return batch.reply()
    return Reply(Action("The next round", recorder.change()), results=(), quiet=True)


def settle(context: Context, fields: Fields) -> Reply:
    """End the fight, and take what follows from having `won` it or not."""
    table, has_won = table_here(context, fields), bool(fields.text("won"))
    stage, fight, scene = Stage(context, table), fights.fight_at(table), table.scene
    departures.ended(stage.recorder, table)
    outcomes = scene.outcomes_of("", When.WON if has_won else When.LOST) if scene else []
    stage.take_all([Due(each, fight.id) for each in outcomes], party(context, table))
    return replace(stage.reply("Won the fight" if has_won else "Lost the fight"), results=())
