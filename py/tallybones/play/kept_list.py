"""A rollable list, as a table or a device keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from tallybones.play.values import LIST, AtMost, Label, Name, Text, check_distinct
from tallybones.rules.refusal import Refusal

if TYPE_CHECKING:
    from tallybones.rules.lists import RollableList

LISTS = AtMost(50)
TEXT = Text(100_000, required=True, lines=True)
SETTLED = Text(100_000, lines=True)
# Its keeper is saved whole with every change, so all of its lists share one limit.
ALL_TEXT = 300_000


@dataclass(frozen=True)
class KeptList:
    name: Name
    text: Annotated[str, TEXT]  # as it was typed
    ties: Annotated[tuple[Label, ...], LIST] = ()  # the ids of the occasions that offer it
    # As it was read, so no later reader can change its odds. A list of format 2 has none.
    settled: Annotated[str, SETTLED] = ""
    choices: Annotated[tuple[Label, ...], LIST] = ()  # among the readings of its text
    rolls_within: bool = False  # the dice and lists that its entries name

    @property
    def rollable(self) -> "RollableList":
        return _read(self.text, self.settled)


@lru_cache(maxsize=16)
def _read(text: str, settled: str) -> "RollableList":
    from tallybones.rules.lists import parse

    if not settled:
        from tallybones.play.format_2_lists import reading

        settled = reading.settled(text)
    return parse(settled)


KeptLists = Annotated[tuple[KeptList, ...], LISTS]


def has_room(lists: Sequence[KeptList]) -> bool:
    return len(lists) <= LISTS.items and sum(len(each.text) for each in lists) <= ALL_TEXT


def check_lists(lists: Sequence[KeptList]) -> None:
    check_distinct(lists)
    if not has_room(lists):
        raise Refusal(
            "Lists", f"the limit is {LISTS.items}, and {ALL_TEXT:,} characters between them."
        )
