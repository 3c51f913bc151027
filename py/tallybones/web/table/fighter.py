"""One fighter, close up: its tracks, its effects and its place in the order."""

import htpy as h

from tallybones.play import fights
from tallybones.web.core.context import Context, Route, Screen
from tallybones.web.core.urls import HOME, url
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.lasting_effects import effect_rows
from tallybones.web.table.here import at, beside, table_here
from tallybones.web.ui.controls import button, buttons, card, counter, menu_item, row


def screen(context: Context) -> Screen:
    table, fighter = table_here(context), context.character(context.draft.text("who"))
    order, who = [each.id for each in fights.fighters(context.state, table)], fighter.id
    place = order.index(who) if who in order else None
    sooner, later = (at(table, "fight.move", who=who, by=by) for by in (-1, 1))
    main = [
        card("", ui_of(table.game).table.glance(fighter, table.switched), effect_rows(fighter)),
        place is not None
        and card(
            "",
            row(
                "Turn order",
                counter(
                    "Place",
                    str(place + 1),
                    "" if who == order[0] else sooner,
                    "" if who == order[-1] else later,
                ),
                note=f"1 goes first, {len(order)} last",
            ),
        ),
        h.div(".list.card")[
            menu_item("Open the sheet", url(HOME, who=who), "user"),
            place is not None
            and menu_item("Leave the fight", at(table, "fight.leave", who=who), "x"),
        ],
    ]
    dock = buttons(
        button("Add an effect", url("#/effect", who=who, then=at(table, "#/table")), "sparkles"),
        button("Attack…", at(table, "table.attack", who=who, choose=1), "swords", "primary"),
    )
    return beside(table, fighter.name, main, dock)


ROUTE = Route(screen)
