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
# Its keeper is saved whole with every change, so all of its lists share one limit.
ALL_TEXT = 300_000


@lru_cache(maxsize=8)
def read(text: str) -> "RollableList":
    from tallybones.rules.lists import parse

    return parse(text)


@dataclass(frozen=True)
class KeptList:
    """A list as it was typed. Its `text` is read only when the list is used."""

    name: Name
    text: Annotated[str, TEXT]
    ties: Annotated[tuple[Label, ...], LIST] = ()  # the ids of the occasions that offer it


KeptLists = Annotated[tuple[KeptList, ...], LISTS]


def has_room(lists: Sequence[KeptList]) -> bool:
    return len(lists) <= LISTS.items and sum(len(each.text) for each in lists) <= ALL_TEXT


def check_lists(lists: Sequence[KeptList]) -> None:
    check_distinct(lists)
    if not has_room(lists):
        raise Refusal(
            "Lists", f"the limit is {LISTS.items}, and {ALL_TEXT:,} characters between them."
        )
