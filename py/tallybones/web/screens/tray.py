"""The dice tray's screen, with its favourites."""

from dataclasses import replace

from htpy import Node

from tallybones.play.history import Action
from tallybones.play.house import Favourite
from tallybones.play.state import Change
from tallybones.play.values import NAME, find, swapped, unused_name
from tallybones.rules import notation
from tallybones.rules.notation import Expression, Term
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Flag, Number, Words
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.core.urls import url
from tallybones.web.rolls.tray import EXPR
from tallybones.web.screens import roll as roll_screen
from tallybones.web.ui.controls import (
    button,
    icon_button,
    row,
    set_fields,
    text_box,
    tile,
    tiles,
)

FAVOURITE = Words("favourite", "Favourite's name", NAME)
REPLACE = Flag("replace", "Replace")
SIDES = Number("sides", "Die", Range(1, notation.MAX_SIDES))
BY = Number("by", "Step", Range(-1, 1))


def screen(context: Context) -> Screen:
    favourites = context.state.house.favourites
    saved = [
        tile(each.name, "", set_fields(expr=each.expression), each.expression)
        for each in favourites
    ]
    forget = [
        row(
            each.name,
            icon_button(f"Forget {each.name}", url("dice.forget", name=each.name), "trash"),
        )
        for each in favourites
    ]
    keep = [
        text_box(FAVOURITE, context.draft.text(FAVOURITE.name), "Fireball", enter="dice.keep"),
        button("Save these dice as a favourite", "dice.keep", "star"),
    ]
    shown = roll_screen.screen(
        context, [tiles("Favourites", saved), _lists(context)], [keep, forget]
    )
    return replace(shown, tools=icon_button("Lists", "#/lists", "list-ordered"))


def _lists(context: Context) -> Node:
    """Tiles for the device's lists, and for those of the table where the character in play sits."""
    table = context.table_in_play
    own = [tile(e.name, "", url("#/dice/list", list=e.name)) for e in context.state.house.lists]
    if table:
        own += [
            tile(e.name, "", url("#/dice/list", list=e.name, table=table.id), table.name)
            for e in table.lists
        ]
    return tiles("Lists", own)


def _add(context: Context, fields: Fields) -> Reply:
    now = context.draft.get(EXPR, Expression())
    terms = list(now.parts)
    if sides := fields.get(SIDES, 0):
        plain = (t for t in terms if isinstance(t, Term) and t == Term(t.count, sides, t.count))
        if same := next(plain, None):
            terms[terms.index(same)] = Term(same.count + 1, sides, same.count + 1)
        else:
            terms.append(Term(1, sides, 1))
    text = words.written(replace(now, parts=tuple(terms), bonus=now.bonus + fields.get(BY, 0)))
    return Reply(draft={EXPR.name: words.written(EXPR.parse(text))})


def _keep(context: Context, fields: Fields) -> Reply:
    expression = words.written(context.draft.need(EXPR))
    new = Favourite(context.draft.get(FAVOURITE, expression[: NAME.longest]), expression)
    house = context.state.house
    old = find(house.favourites, new.name)
    if old and old.expression != expression:
        beside = unused_name(house.favourites, new.name)
        if REPLACE not in fields:
            options = (
                Option(f"Save as {beside}", REPLACE.name, "0"),
                Option(f"Replace it with {expression}", REPLACE.name, "1"),
            )
            raise Unanswered(Question(f"{old.name} is {old.expression} already.", options=options))
        if not fields.need(REPLACE):
            old, new = None, replace(new, name=beside)
    favourites = swapped(house.favourites, old, new) if old else (*house.favourites, new)
    change = Change(house=replace(house, favourites=favourites))
    return Reply(Action(f"Saved {new.name}", change), draft={FAVOURITE.name: ""})


def _forget(context: Context, fields: Fields) -> Reply:
    house, name = context.state.house, fields.text("name")
    favourites = tuple(each for each in house.favourites if each.name != name)
    return Reply(Action(f"Forgot {name}", Change(house=replace(house, favourites=favourites))))


ROUTE = Route(screen, {"add": _add, "keep": _keep, "forget": _forget})
