"""One fighter, close up: its tracks, its effects and its place in the order."""

import htpy as h
from htpy import Node

from tallybones.play import fights, turns
from tallybones.play.character import Seat
from tallybones.play.tables import Table
from tallybones.web.core.context import Context, Route, Screen
from tallybones.web.core.urls import HOME, url
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.lasting_effects import effect_rows
from tallybones.web.table.here import HIDDEN, at, beside, table_here
from tallybones.web.ui.controls import button, buttons, card, control, menu_item, row, switch
from tallybones.web.ui.icons import icon


def screen(context: Context) -> Screen:
    table, fighter = table_here(context), context.character(context.draft.text("who"))
    order, who = [each.id for each in fights.fighters(context.state, table)], fighter.id
    is_hidden = who in table.hidden
    hiding = at(table, "fight.hide", who=who, hidden=not is_hidden)
    main = [
        card("", ui_of(table.game).table.glance(fighter, table.switched), effect_rows(fighter)),
        who in order and card("", _place(table, order, who)),
        h.div(".list.card")[
            who in order and _turn(context, table, who),
            fighter.seat is Seat.FOE
            and switch(HIDDEN.label, hiding, on=is_hidden, note="Attacking reveals it"),
            menu_item("Open the sheet", url(HOME, who=who), "user"),
            who in order and menu_item("Leave the fight", at(table, "fight.leave", who=who), "x"),
        ],
    ]
    dock = buttons(
        button("Add an effect", url("#/effect", who=who, then=at(table, "#/table")), "sparkles"),
        button("Attack…", at(table, "table.attack", who=who, choose=1), "swords", "primary"),
    )
    return beside(table, fighter.name, main, dock)


def _place(table: Table, order: list[str], who: str) -> Node:
    def step(label: str, symbol: str, by: int, *, can: bool) -> Node:
        target = at(table, "fight.move", who=who, by=by) if can else ""
        marker = {f"data_{label.lower()}": True}
        return control(".button", target, data_repeats=True, **marker)[icon(symbol), h.span[label]]

    return row(
        f"Place {order.index(who) + 1} of {len(order)}",
        step("Sooner", "chevron-up", -1, can=who != order[0]),
        step("Later", "chevron-down", 1, can=who != order[-1]),
    )


def _turn(context: Context, table: Table, who: str) -> Node:
    """The button to put this round's turn off, or to take it now."""
    fight = fights.as_it_stands(context.state, table)
    if fight.has_acted(who):
        return None
    if who != fight.turn:
        return menu_item("Take the turn now", at(table, "fight.hand", who=who), "arrow-right")
    waiting = at(table, "fight.wait", who=who)
    return turns.may_wait(context.state, table) and menu_item(
        "Wait", waiting, "hourglass", "Act later this round"
    )


ROUTE = Route(screen)
