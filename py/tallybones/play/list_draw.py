"""A roll on a list, with the lists that it needs while it is being made."""

from dataclasses import dataclass

from tallybones.play.kept_list import KeptList
from tallybones.play.moves import Resolution
from tallybones.play.roll_input import DICE, RollInput
from tallybones.play.tray import ListRoll
from tallybones.play.values import NAME, find
from tallybones.rules.dice import Dice
from tallybones.rules.lists import RollableList
from tallybones.rules.lists.drawing import Drawing, Throw, names_in


@dataclass(frozen=True)
class Drawn:
    texts: tuple[str, ...]
    throws: tuple[Throw, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class ListDraw(ListRoll):
    kept: KeptList
    others: tuple[KeptList, ...] = ()  # those that its entries can name
    times: int = 1

    @property
    def as_saved(self) -> ListRoll:
        return ListRoll(self.who, self.expression, self.name, self.is_shared)

    def resolve(self, source: RollInput) -> Resolution[Drawn]:  # type: ignore[override]  # it gives words, and not a sum
        def dice(number: int, what: str) -> Dice:
            return source.dice(f"{number}. {what}"[: NAME.longest] if number else DICE)

        def other(name: str) -> RollableList | None:
            found = find(self.others, name)
            return found.rollable if found else None

        drawing = Drawing(dice, other, self.kept.rolls_within)
        texts = drawing.draw(self.name, self.kept.rollable, self.times)
        drawn = Drawn(tuple(texts), tuple(drawing.throws), tuple(drawing.notes))
        return Resolution(str(drawn.throws[0].rolled.total), drawn)


def with_those_it_names(kept: KeptList, others: tuple[KeptList, ...]) -> tuple[KeptList, ...]:
    needed = [kept]
    for each in needed:
        named = (find(others, name) for name in names_in(each.settled) if each.rolls_within)
        needed += [e for e in dict.fromkeys(filter(None, named)) if not find(needed, e.name)]
    return tuple(needed)
