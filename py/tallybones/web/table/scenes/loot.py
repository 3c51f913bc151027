"""The address `#/loot`: the party's stash, and awards for everyone."""

from dataclasses import replace

import htpy as h
from htpy import Node

from tallybones.play.belongings import TALLY, Goods
from tallybones.play.events import EventKind
from tallybones.play.gifts import Receive
from tallybones.play.history import Action
from tallybones.play.state import Change
from tallybones.play.tables import Table
from tallybones.play.values import NAME as NAME_LIMIT
from tallybones.rules.refusal import Range, Refusal
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Number, Words
from tallybones.web.core.questions import asked
from tallybones.web.core.urls import url
from tallybones.web.forms import inputs
from tallybones.web.screens.giving import gain_of, is_a_counter
from tallybones.web.table.here import at, beside, party, real, table_here
from tallybones.web.ui.controls import button, buttons, card, control, hint, row, text_box

NAME = Words("name", "What", NAME_LIMIT)
COUNT = Number("count", "How many", Range(1, TALLY.high))
USUAL_AWARDS = ("XP", "Coins")
MOST_AWARDS = 8


def screen(context: Context) -> Screen:
    table, draft = table_here(context), context.draft
    heroes = party(context, table)
    names = [each.name for hero in heroes for each in hero.sheet.counters] + list(USUAL_AWARDS)
    counters = {name.casefold(): name for name in reversed(names)}
    awards = [
        button(name, at(table, "loot.award", counter=name), "plus")
        for name in dict.fromkeys(counters[each.casefold()] for each in names)
    ]
    main = [
        bool(heroes) and card("Award everyone", buttons(*awards[:MOST_AWARDS])),
        card(
            "The party's stash",
            stash_rows(table) or hint("It is empty. Anyone can give to it, and take from it."),
            look="belongings",
        ),
        h.form("#loot.card", data_act=at(table, "loot.stash"))[
            h.div(".heading")[h.h2["New loot"]],
            text_box(NAME, draft.text(NAME.name), "A keycard"),
            inputs.number_row(COUNT, draft.get(COUNT, 1)),
            buttons(
                h.button(".button.primary", type="submit")["Into the stash"],
                bool(heroes) and button("To each hero", at(table, "loot.award")),
            ),
        ],
    ]
    return beside(table, "Loot", main)


def stash_rows(table: Table, taker: str = "") -> list[Node]:
    """Each thing has a button to give it or, for a `taker`, to take it."""

    def stashed(goods: Goods) -> Node:
        verb = "Take" if taker else "Give"
        items = goods.kind or ("counters" if goods.is_counter else "gear")
        giving = url("gift.give", who=table.id, items=items, name=goods.name, to=taker or None)
        offer = control(".button", giving, aria_label=f"{verb} {goods.name}")[verb]
        return row(str(goods), offer, note=goods.notes or goods.kind.capitalize())

    stores = table.stores
    stash = (*map(Goods.of, stores.counters), *map(Goods.of, stores.gear), *stores.equipment)
    return [stashed(each) for each in stash]


def _new_loot(context: Context, fields: Fields, table: Table) -> Goods:
    form = Fields({**context.session.draft, **fields.texts})
    name, holders = form.need(NAME), (*party(context, table), table.as_holder)
    return Goods(name, form.get(COUNT, 1), is_a_counter(name, holders))


def _gained(context: Context, table: Table, title: str, *gifts: Receive) -> Reply:
    recorder = context.recorder()
    if table.id not in context.state.tables.ids:
        recorder.put(Change(tables={table.id: table}))
    recorder.happen(EventKind.GIFT, table.id, title, *gifts)
    return Reply(Action(title, recorder.change()), draft={NAME.name: "", COUNT.name: ""})


def _stash(context: Context, fields: Fields) -> Reply:
    table = real(context, table_here(context, fields))
    goods = _new_loot(context, fields, table)
    return _gained(context, table, gain_of(table.as_holder, goods), Receive(table.id, goods))


def _award(context: Context, fields: Fields) -> Reply:
    table = real(context, table_here(context, fields))
    if not (heroes := party(context, table)):
        raise Refusal("Award", "there is nobody in the party.")
    if name := fields.text("counter"):
        count = asked(fields, replace(COUNT, name="each"), f"How many {name} each?")
        goods = Goods(NAME.parse(name), count, is_counter=True)
    else:
        goods = _new_loot(context, fields, table)
    gifts = (Receive(each.id, goods) for each in heroes)
    return _gained(context, table, f"Everyone gains {goods}", *gifts)


ROUTE = Route(screen, {"stash": _stash, "award": _award})
