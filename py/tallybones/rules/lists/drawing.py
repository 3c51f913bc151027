"""Drawing from a list, with the dice and the other lists that its entries name."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from tallybones.rules import notation
from tallybones.rules.dice import Dice
from tallybones.rules.lists.rollable import Entry, RollableList
from tallybones.rules.notation import Expression, Sum
from tallybones.rules.refusal import Refusal, quoted

MAX_DEPTH = 5  # of lists within lists
MAX_THROWS = 80
MAX_TRIES = 200  # to roll an entry that has not come up yet

_DICE = r"\d{0,2}[dD]\d{1,3}(?: ?[+-] ?\d{1,4})?(?: ?[x×*] ?\d{1,3}(?:,?000)*0?)?"
_WITHIN = re.compile(
    rf"\[\[(?:/r(?:oll)? )?(?P<name>[^\[\]]{{1,200}})\]\]|(?<![\w.-])(?P<dice>{_DICE})(?![\w]|\.\d)"
)


def names_in(text: str) -> list[str]:
    """The lists that a text names in double brackets."""
    named = (each["name"] for each in _WITHIN.finditer(text) if each["name"])
    return [each.strip() for each in named if not re.fullmatch(_DICE, each.strip())]


def has_rolls_within(text: str) -> bool:
    return bool(_WITHIN.search(text))


@dataclass(frozen=True)
class Throw:
    what: str  # the name of a list, or the dice as they were written
    rolled: Sum
    found: str = ""  # the entry, as it was written


@dataclass
class Drawing:
    """One tap's draws. `dice` gives the dice for a throw, by its number and what it is for."""

    dice: Callable[[int, str], Dice]
    other: Callable[[str], RollableList | None]
    rolls_within: bool = True
    throws: list[Throw] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)  # each is said once

    def draw(self, name: str, rollable: RollableList, times: int) -> list[str]:
        """Entries, no two the same. A repeat is rolled again, as it would be at the table."""
        drawn: list[Entry] = []
        for _ in range(times):
            drawn.append(self._entry(name, rollable, {each.text for each in drawn}))
        return [self._filled(each.text, 0) for each in drawn]

    def _entry(self, name: str, rollable: RollableList, taken: set[str]) -> Entry:
        dice = self.dice(len(self.throws), name)
        left = [each for each in rollable.entries if each.text not in taken]
        if taken and len({each.text for each in left}) == 1:
            return left[0]
        for _ in range(MAX_TRIES):
            rolled = rollable.dice.roll(dice)
            if (entry := rollable.entry(rolled.total)).text not in taken:
                break
            self.notes["Repeats were rolled again"] = None
        else:
            entry = next((each for each in left if each.low > rolled.total), left[0])
            self.notes[f"After {MAX_TRIES} repeats, the next entry was taken"] = None
        self.throws.append(Throw(name, rolled, entry.text))
        return entry

    def _filled(self, text: str, depth: int) -> str:
        def filling(found: re.Match[str]) -> str:
            written = (found["dice"] or found["name"]).strip()
            if len(self.throws) >= MAX_THROWS:
                return self._as_written(found, f"One roll stops at {MAX_THROWS} throws")
            if sum_of_dice := _dice_in(written):
                rolled = sum_of_dice.roll(self.dice(len(self.throws), written))
                self.throws.append(Throw(written, rolled))
                return f"{rolled.total:,}"
            if found["dice"]:
                return found[0]
            if (inner := self.other(written)) is None:
                return self._as_written(found, f"There is no list called {quoted(written)}")
            if depth == MAX_DEPTH:
                return self._as_written(found, f"Lists within lists stop {MAX_DEPTH} deep")
            return self._filled(self._entry(written, inner, set()).text, depth + 1)

        return _WITHIN.sub(filling, text) if self.rolls_within else text

    def _as_written(self, found: re.Match[str], why: str) -> str:
        self.notes[why] = None
        return found[0]


def _dice_in(written: str) -> Expression | None:
    try:
        is_dice = re.fullmatch(_DICE, written)
        return notation.parse(re.sub("[x×]", "*", written).replace(",", "")) if is_dice else None
    except Refusal:  # such as d0
        return None
