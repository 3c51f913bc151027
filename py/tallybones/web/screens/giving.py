"""Handing an item, a weapon or some of a counter from one sheet or stash to another."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tallybones.play import targets
from tallybones.play.belongings import Goods
from tallybones.play.character import Character, Seat
from tallybones.play.events import EventKind
from tallybones.play.gifts import Part, Receive, named_for
from tallybones.play.history import Action
from tallybones.play.state import State
from tallybones.play.stores import Stores
from tallybones.play.values import find, require
from tallybones.rules.refusal import Range, Refusal, quoted
from tallybones.web.core.context import Context, Reply, Route
from tallybones.web.core.fields import Fields, Number
from tallybones.web.core.questions import Option, Question, Unanswered, number_question

Holder = Character[Any]

EVERYONE, AWAY = "everyone", "away"  # in the place of a taker's id
USUAL_COUNTERS = {"xp", "coins", "credits", "gold"}
MOST_TAKERS = 24


def takers_from(state: State, giver: Holder) -> list[Holder]:
    """The heroes at the giver's table and its stash, or else the other heroes with no table."""
    table = state.tables.get(giver.id) or state.table_of(giver.id)
    if table and table.is_solo:  # it has one hero, and shows no stash
        return []
    if table:
        near = [*filter(None, map(state.characters.get, table.members)), table.as_holder]
    else:
        near = targets.nearby(state, None, giver.game, giver)
    able = (e for e in near if e.seat is Seat.PARTY and not e.has_secret_numbers)
    return [each for each in able if each.id != giver.id]


def is_a_counter(name: str, holders: Iterable[Holder]) -> bool:
    """Whether new loot of this name is counted, as coins are, and not carried."""
    return name.casefold() in USUAL_COUNTERS or any(find(e.sheet.counters, name) for e in holders)


def gain_of(taker: Holder, goods: Goods) -> str:
    return f"{'The party' if _is_the_stash(taker) else taker.name} gains {goods}"


def _is_the_stash(holder: Holder) -> bool:
    return isinstance(holder.sheet, Stores)


def _give(context: Context, fields: Fields) -> Reply:
    state, to = context.state, fields.text("to")
    giver = state.holder(fields.text("who")) or context.character(fields.text("who"))
    held = _what(giver, fields)
    if not held.count:
        raise Refusal("Gift", f"there is no {quoted(held.name)} left to give.")
    able = takers_from(state, giver)
    if not to:
        raise Unanswered(_to_whom(giver, held, able))
    recorder = context.recorder()
    if to == EVERYONE and able:
        share = replace(held, count=held.count // len(able))
        whole = replace(held, count=share.count * len(able))
        title, gifts = (
            f"Everyone takes {share} from the stash",
            [_receiving(each, share) for each in able],
        )
    else:
        taker = next((each for each in able if each.id == to), None)
        if taker is None and to != AWAY:
            raise Refusal("Gift", "that character is no longer here.")
        whole = replace(held, count=_how_many(fields, held))
        title, gifts = _title(giver, taker, whole), [_receiving(taker, whole)] if taker else []
    recorder.happen(EventKind.GIFT, giver.id, title, Part(giver.id, whole), *gifts)
    return Reply(Action(title, recorder.change()))


def _what(giver: Holder, fields: Fields) -> Goods:
    """The thing that `name` picks from `items`: the gear, the counters or a kind of equipment."""
    sheet, items = giver.sheet, fields.text("items")
    listed = {"gear": sheet.gear, "counters": sheet.counters}.get(items, ())
    things = [*map(Goods.of, listed), *(each for each in sheet.equipment if each.kind == items)]
    return require(things, fields.text("name"), "Gift")


def _receiving(taker: Holder, goods: Goods) -> Receive:
    return Receive(taker.id, named_for(goods, taker.sheet))


def _to_whom(giver: Holder, held: Goods, able: list[Holder]) -> Question:
    options = [
        Option("The party's stash" if _is_the_stash(each) else each.name, "to", each.id)
        for each in able[-MOST_TAKERS:]
    ]
    if _is_the_stash(giver):
        if 1 < len(able) <= held.count:
            options.append(Option(f"Everyone, {held.count // len(able):,} each", "to", EVERYONE))
        options.append(Option("Use it up", "to", AWAY))
    if not options:
        raise Refusal("Gift", "there is nobody here to give it to.")
    return Question(f"Give {held.name} to…", options=tuple(options))


def _how_many(fields: Fields, held: Goods) -> int:
    number = Number("count", "How many", Range(1, held.count))
    if number not in fields and held.count > 1:
        everything = Option(f"All {held.count:,}", number.name, str(held.count))
        raise Unanswered(number_question("How many?", number.name, number.range, everything))
    return fields.get(number, 1)


def _title(giver: Holder, taker: Holder | None, goods: Goods) -> str:
    if taker is None:
        return f"The party uses up {goods}"
    if _is_the_stash(giver):
        return f"{taker.name} takes {goods} from the stash"
    if _is_the_stash(taker):
        return f"{giver.name} puts {goods} in the stash"
    return f"{giver.name} gives {goods} to {taker.name}"


ROUTE = Route(actions={"give": _give})
