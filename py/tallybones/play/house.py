"""What a table has chosen: its house rules, its favourite rolls and its lists."""

from dataclasses import dataclass
from typing import Annotated

from tallybones.games import game_of
from tallybones.play.kept_list import KeptLists, check_lists
from tallybones.play.kit import Switch
from tallybones.play.values import LIST, Label, Name, Text, check_distinct
from tallybones.rules import notation
from tallybones.rules.refusal import Refusal, quoted

Switches = tuple[str, ...]


def switch_of(switch_id: str) -> Switch:
    for switch in game_of(switch_id.partition(".")[0]).kit.switches:
        if switch.id == switch_id:
            return switch
    raise Refusal("House rule", f"there is none called {quoted(switch_id)}.")


@dataclass(frozen=True)
class Favourite:
    name: Name
    expression: Annotated[str, Text(notation.MAX_LENGTH)]

    def __post_init__(self) -> None:
        notation.parse(self.expression)


@dataclass(frozen=True)
class House:
    switched: Annotated[tuple[Label, ...], LIST] = ()  # the switches not at their default
    favourites: Annotated[tuple[Favourite, ...], LIST] = ()
    lists: KeptLists = ()

    def __post_init__(self) -> None:
        check_distinct(map(switch_of, self.switched), self.favourites)
        check_lists(self.lists)

    def of_game(self, game_id: str) -> Switches:
        return tuple(each for each in self.switched if each.startswith(f"{game_id}."))
