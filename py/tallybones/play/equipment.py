"""Between a game's own things, such as its weapons, and the `Goods` that change hands."""

from typing import Any, TypeVar

from tallybones.play.belongings import WEAPON, Goods
from tallybones.play.codec import from_json, to_json
from tallybones.play.values import LIST, Named, find, swapped
from tallybones.rules.refusal import Refusal, quoted

N = TypeVar("N", bound=Named)


def as_goods(kind: str, thing: Named, count: int = 1) -> Goods:
    record: Any = to_json(thing)
    return Goods(record.pop("name"), count, kind=kind, parts=record)


def as_thing(record: type[N], goods: Goods) -> N:
    return from_json(record, {**goods.parts, "name": goods.name}, "Gift")


def restocked(things: tuple[N, ...], name: str, new: N | None) -> tuple[N, ...]:
    """`things` with `new` in the place of the one of this name, or else after the rest."""
    if old := find(things, name):
        return swapped(things, old, new)
    if new is None:
        return things
    LIST.check("Gift", len(things) + 1)
    return (*things, new)


def rearmed(weapons: tuple[N, ...], record: type[N], goods: Goods) -> tuple[N, ...]:
    """`weapons` with the one that `goods` describe or, if they count none, without it."""
    if goods.kind != WEAPON or goods.count > 1:
        raise Refusal("Gift", f"this sheet has no place for {quoted(str(goods))}.")
    return restocked(weapons, goods.name, as_thing(record, goods) if goods.count else None)
