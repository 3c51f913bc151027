"""The two halves of a gift. Neither applies in part, and `Recorder` lets both stand or none."""

from dataclasses import dataclass, replace
from typing import TypeVar

from tallybones.play.belongings import CARRIED, PROSE, WEAPON, Counter, Goods, Item
from tallybones.play.moves import Effect
from tallybones.play.sheet import BaseSheet
from tallybones.play.stores import Stores
from tallybones.play.values import LIST, find, swapped, unused_name
from tallybones.rules.refusal import Refusal, quoted

S = TypeVar("S", bound=BaseSheet)


def equipment_like(goods: Goods, sheet: BaseSheet) -> Goods | None:
    """What the sheet has of the same kind and name, among its game's own things."""
    return find((each for each in sheet.equipment if each.kind == goods.kind), goods.name)


def named_for(goods: Goods, sheet: BaseSheet) -> Goods:
    """The goods as this sheet can take them: a second sword becomes "Sword 2"."""
    own = equipment_like(goods, sheet)
    if own and not _can_join(goods, own):
        return replace(goods, name=unused_name(sheet.equipment, goods.name))
    return goods


def _can_join(goods: Goods, own: Goods) -> bool:
    return goods.kind != WEAPON and goods.parts == own.parts


@dataclass(frozen=True)
class Part(Effect[BaseSheet]):
    """Takes goods away. A spent counter stays on a sheet, and nothing else does."""

    tag = "part"
    goods: Goods

    def apply(self, sheet: S) -> S:
        goods = self.goods
        if goods.kind and (own := equipment_like(goods, sheet)):
            if own.parts != goods.parts:
                raise Refusal("Gift", f"{quoted(goods.name)} has changed since.")
            return sheet.equipped(replace(own, count=self._left_of(own.count)))
        if goods.is_counter and (counter := find(sheet.counters, goods.name)):
            less = replace(counter, count=self._left_of(counter.count))
            stays = less.count or not isinstance(sheet, Stores)
            return replace(
                sheet, counters=swapped(sheet.counters, counter, less if stays else None)
            )
        if not (goods.is_counter or goods.kind) and (item := find(sheet.gear, goods.name)):
            fewer = replace(item, count=self._left_of(item.count))
            return replace(sheet, gear=swapped(sheet.gear, item, fewer if fewer.count else None))
        raise Refusal("Gift", f"there is no {quoted(goods.name)} left to give.")

    def _left_of(self, count: int) -> int:
        if count < self.goods.count:
            raise Refusal("Gift", f"there is only {count:,} of {quoted(self.goods.name)} to give.")
        return count - self.goods.count


@dataclass(frozen=True)
class Receive(Effect[BaseSheet]):
    """Adds goods to whatever has their name, since one sheet's counter can be another's item."""

    tag = "receive"
    goods: Goods

    def apply(self, sheet: S) -> S:
        goods = self.goods
        if goods.kind:
            return self._with_equipment(sheet)
        counter, item = find(sheet.counters, goods.name), find(sheet.gear, goods.name)
        if counter and (goods.is_counter or not item):
            more = replace(counter, count=self._sum(counter.count, counter.limits.high))
            return replace(sheet, counters=swapped(sheet.counters, counter, more))
        if item:
            merged = Item(item.name, self._sum(item.count, CARRIED.high), self._notes(item.notes))
            return replace(sheet, gear=swapped(sheet.gear, item, merged))
        if goods.is_counter:
            LIST.check("Counters", len(sheet.counters) + 1)
            return replace(sheet, counters=(*sheet.counters, Counter(goods.name, goods.count)))
        LIST.check("Gear", len(sheet.gear) + 1)
        new = Item(goods.name, self._sum(0, CARRIED.high), goods.notes)
        return replace(sheet, gear=(*sheet.gear, new))

    def _with_equipment(self, sheet: S) -> S:
        own = equipment_like(self.goods, sheet)
        if own and not _can_join(self.goods, own):
            raise Refusal("Gift", f"there is another {quoted(own.name)} already.")
        count = self._sum(own.count if own else 0, CARRIED.high)
        return sheet.equipped(replace(own or self.goods, count=count))

    def _sum(self, count: int, most: int) -> int:
        if (total := count + self.goods.count) > most:
            name = quoted(self.goods.name)
            raise Refusal("Gift", f"{name} would come to {total:,}, and its maximum is {most:,}.")
        return total

    def _notes(self, own: str) -> str:
        theirs = self.goods.notes
        return own if theirs in own else PROSE.check("Notes", f"{own}\n{theirs}".strip())
