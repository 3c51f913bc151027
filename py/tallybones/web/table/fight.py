"""The fight on the GM's screen, and the actions that keep its books."""

from dataclasses import replace
from itertools import takewhile

import htpy as h
from htpy import Node

from tallybones.games import game_of
from tallybones.play import fights, seating
from tallybones.play.character import Seat
from tallybones.play.history import Action
from tallybones.play.recorder import Recorder
from tallybones.play.state import Change, State
from tallybones.play.tables import Table
from tallybones.play.targets import last_target
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Flag, Number
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.table import roster
from tallybones.web.table.fighters import listing
from tallybones.web.table.here import at, real, saving, table_here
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

BY = Number("by", "Places", Range(-99, 99))
ON = Flag("on", "Real dice")


def screen(context: Context, table: Table) -> Screen:
    state = context.state
    main = [listing(context, table), _volley(state, table), _more(context, table)]
    return Screen(
        table.name,
        main,
        game_of(table.game).name,
        game_of(table.game),
        "table",
        title_link="#/tables",
        tools=icon_button("Set up the table", at(table, "#/tables"), "pencil"),
        lead=context.live.on_table(context, table) if context.live else None,
        dock=_dock(state, table),
    )


def aside(context: Context, table: Table) -> Node:
    """The list beside a roll, where the screen is wide enough."""
    return [listing(context, table), _next_button(table.id, "")]


def _dock(state: State, table: Table) -> Node:
    standing = {e.seat is Seat.FOE for e in fights.fighters(state, table) if not e.sheet.is_down}
    turn = fights.whose_turn(state, table)
    if len(standing) < 2 or turn is None:
        first = button("End the fight", at(table, "fight.end", sure=1), "flag", "primary")
        return h.div(".turn")[first, _next_button(table.id, "")]
    target = last_target(state, table, turn)
    attacking = at(table, "table.attack", who=turn.id)
    first = button(f"{turn.name} attacks", attacking, "swords", note=target.name if target else "")
    return h.div(".turn")[first, _next_button(table.id, "primary")]


@cached
def _next_button(table_id: str, look: str) -> Node:
    target = f"fight.next?table={table_id}"
    return control(f".button.{look}", target, data_next=True, data_repeats=True)[
        h.span["Next"], icon("arrow-right")
    ]


def _volley(state: State, table: Table) -> Node:
    """On a foe's turn, a button for it and the foes that follow it to strike at once."""
    order, turn = fights.fighters(state, table), fights.whose_turn(state, table)
    following = takewhile(lambda e: e.seat is Seat.FOE, order[order.index(turn) :] if turn else ())
    ids = [each.id for each in following if not each.sheet.is_down]
    volley = at(table, "table.volley", who=",".join(ids))
    return len(ids) > 1 and buttons(
        button(f"These {len(ids)} foes strike at once", volley, "swords")
    )


def _more(context: Context, table: Table) -> Node:
    order = fights.fight_at(table).order
    waiting = [each for each in seating.members(context.state, table) if each.id not in order]
    dice = at(table, "fight.real-dice", on=not table.real_dice)
    return fold(
        "fight-more",
        "More to do",
        menu_item("Add foes", at(table, "#/foes"), "plus"),
        [
            menu_item(f"{e.name} joins", at(table, "fight.join", who=e.id), "user")
            for e in waiting[: roster.PAGE]
        ],
        roster.tools(table),
        switch("Real dice for the foes' blows", dice, on=table.real_dice),
        menu_item("End the fight", at(table, "fight.end"), "flag", "Foes leave; wounds stay"),
    )


def _start(context: Context, fields: Fields) -> Reply:
    table = fights.started(
        context.state, real(context, table_here(context, fields)), context.new_id()
    )
    return Reply(saving(context, "Started a fight", table))


def _next(context: Context, fields: Fields) -> Reply:
    table, recorder = table_here(context, fields), context.recorder()
    return _turned(recorder, table, fights.next_turn(recorder, table))


def _turned(recorder: Recorder, table: Table, turned: Table, lead: str = "") -> Reply:
    recorder.put(Change(tables={turned.id: turned}))
    change, after = recorder.change(), fights.fight_at(turned)
    turn = recorder.state.characters.get(after.turn)
    is_new_round = after.round != fights.fight_at(table).round
    ended = [
        f"{line} for {account.name}"
        for event in filter(None, change.events.values())
        for account in event.accounts.values()
        for line in account.lines
    ]
    parts = (
        lead,
        is_new_round and f"Round {after.round}",
        turn and f"{turn.name}'s turn",
        *ended[:8],
    )
    # The list says whose turn it is, so only other news is worth covering it for.
    return Reply(Action(words.joined(*parts), change), results=(), quiet=not (lead or ended))


def _move(context: Context, fields: Fields) -> Reply:
    fighter, by = context.character(fields.text("who")), fields.need(BY)
    table = fights.moved(context.state, table_here(context, fields), fighter.id, by)
    return Reply(saving(context, f"{fighter.name} goes {'later' if by > 0 else 'sooner'}", table))


def _join(context: Context, fields: Fields) -> Reply:
    fighter = context.character(fields.text("who"))
    if fighter.seat is Seat.AWAY:
        fighter = replace(fighter, seat=Seat.PARTY)
    table = fights.joined(table_here(context, fields), [fighter])
    return Reply(saving(context, f"{fighter.name} joins the fight", table, fighter))


def _leave(context: Context, fields: Fields) -> Reply:
    table, fighter = table_here(context, fields), context.character(fields.text("who"))
    recorder = context.recorder()
    turned = fights.left(recorder, table, fighter.id)
    reply = _turned(recorder, table, turned, f"{fighter.name} leaves the fight")
    return replace(reply, go=at(table, "#/table"), returning=True)


def _real_dice(context: Context, fields: Fields) -> Reply:
    table = replace(table_here(context, fields), real_dice=fields.need(ON))
    return Reply(
        saving(context, f"{'Real' if table.real_dice else 'App'} dice for the foes", table)
    )


def _end(context: Context, fields: Fields) -> Reply:
    table = table_here(context, fields)
    change = fights.ended(context.recorder(), table)
    if not fields.text("sure"):
        sure = Option("End the fight", "sure", "1")
        raise Unanswered(Question("End it now?", options=(sure,), note="Its foes leave the table"))
    over = at(table, "#/table", over=fights.fight_at(table).id)
    return Reply(Action("Ended the fight", change), go=over, quiet=True)


ROUTE = Route(
    actions={
        "start": _start,
        "next": _next,
        "move": _move,
        "join": _join,
        "leave": _leave,
        "real-dice": _real_dice,
        "end": _end,
    }
)
