"""Rolling for the order of a fight, with dice that the table chooses."""

from dataclasses import replace

import htpy as h

from tallybones.play import fights, turns
from tallybones.play.character import Seat
from tallybones.play.history import Action
from tallybones.play.state import State
from tallybones.play.tables import Table
from tallybones.play.tray import TrayRoll
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Notation
from tallybones.web.screens.roll_batch import REAL, RollBatch
from tallybones.web.table.here import at, beside, table_here
from tallybones.web.ui.controls import button, hint, text_box

DICE = Notation("order_dice", "Dice")
MOST_TOLD = 8


def screen(context: Context) -> Screen:
    table = table_here(context)
    fights.fight_at(table)
    typed = context.session.draft.get(DICE.name, table.order_dice)
    form = h.form("#order.stack", data_act=at(table, "order.roll"))[
        text_box(DICE, typed, "Whatever your table rolls", code=True),
        hint(
            "The games have no rule for this, so choose any dice, and the table keeps them. "
            "The highest goes first. Foes of one kind share a roll, and ties stay as they are."
        ),
    ]
    dock = h.div(".rolling")[
        button("Real dice", at(table, "order.roll", **{REAL.name: 1}), "hand", "real"),
        h.button(".button.primary.roll", type="submit", form="order")["Roll for order"],
    ]
    return beside(table, "Roll for order", form, dock)


def _roll(context: Context, fields: Fields) -> Reply:
    table, batch, state = table_here(context, fields), RollBatch(context), context.state
    texts = {DICE.name: table.order_dice, **context.session.draft, **fields.texts}
    dice = str(Fields(texts).need(DICE))
    kinds: dict[tuple[bool, str], list[str]] = {}
    for each in fights.fighters(state, table):
        is_grouped = each.seat is Seat.FOE and bool(each.group)
        kinds.setdefault((is_grouped, each.group if is_grouped else each.id), []).append(each.id)
    throw = TrayRoll.request(expr=f"{dice} # Order", **{REAL.name: fields.text(REAL.name)})
    for ids in kinds.values():
        batch.roll(throw.but(who=ids[0]), asks_the_fallen=False)
    rolled = {entry.who: int(entry.report.outcome) for entry in batch.entries}
    totals = {who: rolled[ids[0]] for ids in kinds.values() for who in ids}
    after = fights.ranked(state, replace(table, order_dice=dice), totals)
    batch.keep(turns.from_the_top(batch.recorder, after) if _is_unbegun(state, table) else after)
    best = sorted(batch.entries, key=lambda entry: -rolled[entry.who])[:MOST_TOLD]
    told = "; ".join(f"{entry.name}: {entry.report.verdict}" for entry in best)
    action = Action(words.joined("Rolled for order", told), batch.recorder.change())
    return Reply(action, results=(), go=at(table, "#/table"), returning=True)


def _is_unbegun(state: State, table: Table) -> bool:
    """Whether nobody has done anything yet this round, so that the new first can have the turn."""
    fight = fights.as_it_stands(state, table)
    rolls = turns.rolls_this_round(state, fight)
    return not fight.acted and all(each.route == TrayRoll.tag for each in rolls)


ROUTE = Route(screen, {"roll": _roll})
