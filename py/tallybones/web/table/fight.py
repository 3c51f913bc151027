"""The fight on the GM's screen."""

from functools import partial
from itertools import takewhile

import htpy as h
from htpy import Node

from tallybones.games import game_of
from tallybones.play import fights, seating, turns
from tallybones.play.character import Seat
from tallybones.play.state import State
from tallybones.play.tables import Table
from tallybones.web.core import words
from tallybones.web.core.context import Context, Screen
from tallybones.web.table import each_turn, roster
from tallybones.web.table.blows import next_blow
from tallybones.web.table.fighters import listing
from tallybones.web.table.here import at
from tallybones.web.table.scenes.in_play import Story
from tallybones.web.ui.controls import (
    button,
    buttons,
    cached,
    control,
    fold,
    icon_button,
    menu_item,
    switch,
)
from tallybones.web.ui.icons import icon

LONGEST_IN_DOCK = 20  # letters of a name, so that a long one does not push the list out of view


def screen(context: Context, table: Table, story: Story) -> Screen:
    state = context.state
    main = [
        story.scene(),
        _order_roll(table),
        listing(state, table),
        _volley(state, table),
        story.trackers(),
        fold("fight-more", "More to do", partial(_more, context, table)),
    ]
    return Screen(
        table.name,
        main,
        game_of(table.game).name,
        game_of(table.game),
        "table",
        title_link="#/tables",
        tools=icon_button("Set up the table", at(table, "#/tables"), "pencil"),
        lead=[story.answers(), context.live.on_table(context, table) if context.live else None],
        dock=[each_turn.offers(state, table), _dock(state, table)],
    )


def aside(context: Context, table: Table) -> Node:
    """The list beside a roll, where the screen is wide enough."""
    state = context.state
    return [
        listing(state, table),
        each_turn.offers(state, table),
        _dock(state, table, is_aside=True),
    ]


def _order_roll(table: Table) -> Node:
    """For a table that rolls for order, the button to do so, until the fight is under way."""
    fight = fights.fight_at(table)
    is_due = table.order_dice and fight.round == 1 and fight.acted == () and not fight.is_ranked
    rolling = button(
        "Roll for order", at(table, "order.roll"), "list-ordered", note=table.order_dice
    )
    return is_due and buttons(rolling)


def _dock(state: State, table: Table, *, is_aside: bool = False) -> Node:
    turn = fights.whose_turn(state, table)
    if turn is None or fights.is_decided(state, table):
        first = button("End the fight", at(table, "fight.end", sure=1), "flag", "primary")
        return h.div(".turn")[first, _next_button(table.id, "")]
    if is_aside:
        return _next_button(table.id, "")
    spell, target = next_blow(state, table, turn)
    label, symbol = ("casts", "wand-sparkles") if spell else ("attacks", "swords")
    attacking = at(table, "table.attack", who=turn.id)
    name, spell, target = (words.shortened(e, LONGEST_IN_DOCK) for e in (turn.name, spell, target))
    first = button(f"{name} {label}", attacking, symbol, note=words.joined(spell, target))
    return h.div(".turn")[first, _next_button(table.id, "primary")]


@cached
def _next_button(table_id: str, look: str) -> Node:
    target = f"fight.next?table={table_id}"
    return control(f".button.{look}", target, data_next=True, data_repeats=True)[
        h.span["Next"], icon("arrow-right")
    ]


def _volley(state: State, table: Table) -> Node:
    """On a foe's turn, a button for it and the foes that follow it to strike at once."""
    turn, fight = fights.whose_turn(state, table), fights.fight_at(table)
    if turn is None or turn.seat is not Seat.FOE or fight.has_acted(turn.id):
        return None
    due = filter(None, map(state.characters.get, turns.to_act(state, table)))
    following = takewhile(lambda each: each.seat is Seat.FOE, due)
    # Those who wait, or who lurk while others fight openly, strike only when the GM says.
    ids = [
        each.id
        for each in following
        if each.id not in fight.waiting and (each.id in table.hidden) == (turn.id in table.hidden)
    ]
    if fight.has_struck:
        ids = [each for each in ids if each != turn.id]
    volley = at(table, "fight.volley", who=",".join(ids))
    return len(ids) > 1 and buttons(
        button(f"These {len(ids)} foes strike at once", volley, "swords")
    )


def _more(context: Context, table: Table) -> Node:
    order = fights.fight_at(table).order
    waiting = [each for each in seating.members(context.state, table) if each.id not in order]
    dice = at(table, "fight.real-dice", on=not table.real_dice)
    return [
        menu_item("Foes", at(table, "#/foes"), "ghost", "Bring more in"),
        [
            menu_item(f"{e.name} joins", at(table, "fight.join", who=e.id), "user")
            for e in waiting[: roster.PAGE]
        ],
        menu_item("Roll for order", at(table, "#/order"), "list-ordered", table.order_dice),
        roster.tools(table),
        switch(
            "Real dice for the foes", dice, on=table.real_dice, note="And for effects each turn"
        ),
        menu_item("End the fight", at(table, "fight.end"), "flag", "Foes leave; wounds stay"),
    ]
