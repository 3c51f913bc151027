"""What lasting effects offer as their bearer's turn begins. None of it is applied unasked."""

import htpy as h
from htpy import Node

from tallybones.play import turns
from tallybones.play.fights import fight_at
from tallybones.play.state import State
from tallybones.play.tables import Table
from tallybones.play.tray import EffectRoll
from tallybones.web.forms.lasting_effects import each_turn_button
from tallybones.web.ui.icons import icon

MOST_SHOWN = 2  # of the dice to roll. The others follow as these are taken.


def offers(state: State, table: Table, only: str = "") -> Node:
    """The offers for the fighter in turn and any who struck with it, or `only` for one of them."""
    fight = fight_at(table)
    ids = (each for each in dict.fromkeys((fight.turn, *fight.volley)) if only in {"", each})
    bearers = filter(None, map(state.characters.get, ids))
    due = [(each, effect) for each in bearers for effect in each.sheet.effects if effect.each_turn]
    if not due:
        return None
    rolls = turns.rolls_this_round(state, fight)
    taken = {(each.who, each.title) for each in rolls if each.route == EffectRoll.tag}
    dice = [(who, e) for who, e in due if e.dice and (who.id, e.name) not in taken]
    reminders = [f"{who.name}: {effect.name}" for who, effect in due if not effect.dice]
    return (
        bool(dice or reminders)
        and h.div(".each-turn", role="group", aria_label="This turn")[
            bool(reminders) and h.p[icon("pin"), h.span["; ".join(reminders)]],
            [each_turn_button(who, effect) for who, effect in dice[:MOST_SHOWN]],
        ]
    )
