"""The dice tray: any sum of dice, tapped together or typed."""

from dataclasses import replace

import htpy as h
from htpy import Node

from tallybones.play.house import Favourite
from tallybones.play.state import Change
from tallybones.play.undo import Deed
from tallybones.play.values import NAME, find, swapped
from tallybones.rules import notation
from tallybones.rules.notation import Expression, Term
from tallybones.rules.refusal import Range, Refusal
from tallybones.web.controls import (
    button,
    cached,
    control,
    icon_button,
    row,
    setting,
    text_box,
    tile,
    tiles,
)
from tallybones.web.fields import Fields, Notation, Number, Words
from tallybones.web.links import link
from tallybones.web.rolls import inputs
from tallybones.web.rolls import screen as roll_screen
from tallybones.web.rolls.ask import Ask
from tallybones.web.rolls.form import Played
from tallybones.web.rolls.hand import Hand
from tallybones.web.rolls.result import die
from tallybones.web.rolls.totals import TotalRoll, rows_of, working_of
from tallybones.web.scene import Reply, Scene, Screen

EXPR = Notation("expr", "Expression")
FAVOURITE = Words("favourite", "Favourite's name", NAME)
SIDES = Number("sides", "Die", Range(1, notation.MAX_SIDES))
BY = Number("by", "Step", Range(-1, 1))
COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)


class Tray(TotalRoll[object]):
    route = "dice"

    def __init__(self, ask: Ask[object]) -> None:
        super().__init__(ask)
        self._expression = ask.get(EXPR, Expression())

    @property
    def title(self) -> str:
        return "Dice tray"

    @property
    def is_blank(self) -> bool:
        return EXPR not in self.ask

    @property
    def expression(self) -> Expression:
        if self.is_blank:
            raise Refusal(EXPR.label, "is empty. Tap a die, or type something like 2d6+1.")
        return self._expression

    def form(self) -> Node:
        return [_keys(), inputs.text(self.ask, EXPR, "3d8kh2+3", code=True)]

    def perform(self, hand: Hand) -> Played:
        rolled = self.expression.roll(hand.dice())
        report = self.report(
            str(rolled.total),
            str(self.expression),
            rows=rows_of(rolled),
            working=[working_of(rolled)],
        )
        return Played(report, link("#/dice", expr=self.expression))


@cached
def _keys() -> Node:
    def key(face: Node, target: str, name: str) -> Node:
        return control(".key", target, data_repeats=True, aria_label=name)[face]

    return h.div(".keys.of-5.tray")[
        [
            key(die(sides, f"d{sides}"), f"dice.add?sides={sides}", f"Add a d{sides}")
            for sides in COMMON_DICE
        ],
        key("\N{MINUS SIGN}1", "dice.add?by=-1", "Take away 1"),
        key("+1", "dice.add?by=1", "Add 1"),
        key(h.small["Clear"], setting(expr=""), "Clear"),
    ]


def screen(scene: Scene) -> Screen:
    favourites = scene.state.house.favourites
    saved = [
        tile(each.name, "", setting(expr=each.expression), each.expression) for each in favourites
    ]
    forget = [
        row(
            each.name,
            icon_button(f"Forget {each.name}", link("dice.forget", name=each.name), "trash"),
        )
        for each in favourites
    ]
    keep = [
        text_box(FAVOURITE, scene.draft.text(FAVOURITE.name), "Fireball"),
        button("Save these dice as a favourite", "dice.keep", "star"),
    ]
    return roll_screen.screen(scene, tiles("Favourites", saved), [keep, forget])


def _add(scene: Scene, fields: Fields) -> Reply:
    now = scene.draft.get(EXPR, Expression())
    terms = list(now.terms)
    if sides := fields.get(SIDES, 0):
        plain = (t for t in terms if t == Term(t.count, sides, t.count))
        if same := next(plain, None):
            terms[terms.index(same)] = Term(same.count + 1, sides, same.count + 1)
        else:
            terms.append(Term(1, sides, 1))
    text = str(Expression(tuple(terms), now.bonus + fields.get(BY, 0)))
    return Reply(draft={EXPR.name: str(EXPR.parse(text))})


def _keep(scene: Scene, _: Fields) -> Reply:
    expression = str(scene.draft.need(EXPR))
    new = Favourite(scene.draft.get(FAVOURITE, expression[: NAME.longest]), expression)
    house = scene.state.house
    old = find(house.favourites, new.name)
    favourites = swapped(house.favourites, old, new) if old else (*house.favourites, new)
    change = Change(house=replace(house, favourites=favourites))
    return Reply(Deed(f"Saved {new.name}", change), draft={FAVOURITE.name: ""})


def _forget(scene: Scene, fields: Fields) -> Reply:
    house, name = scene.state.house, fields.text("name")
    favourites = tuple(each for each in house.favourites if each.name != name)
    return Reply(Deed(f"Forgot {name}", Change(house=replace(house, favourites=favourites))))


ACTIONS = {"add": _add, "keep": _keep, "forget": _forget}
