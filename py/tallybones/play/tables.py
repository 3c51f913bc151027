"""A table: one group's campaign, with the fight in hand."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from tallybones.games import game_of
from tallybones.play.character import MAX_CHARACTERS, NOTES
from tallybones.play.house import switch_of
from tallybones.play.kept_list import KeptLists, check_lists
from tallybones.play.moves import Clash, Shift
from tallybones.play.prepared import Prepared
from tallybones.play.values import LIST, AtMost, Id, Label, Moment, Name
from tallybones.rules.refusal import Range, Refusal

MAX_TABLES = 50
FIGHTERS = AtMost(100)
FIGHTS_KEPT = 10
Round = Annotated[int, Range(1, 99_999)]


@dataclass(frozen=True)
class Aim:
    """What a fighter last did, and so does again."""

    target: Label = ""
    weapon: Label = ""
    defence: Label = ""


@dataclass(frozen=True)
class Fight:
    id: Id
    order: Annotated[tuple[Id, ...], FIGHTERS]
    turn: Id
    round: Round = 1
    # By id, the points that each of the party brought to it.
    brought: dict[Id, dict[Label, Shift]] = field(default_factory=dict)


@dataclass(frozen=True)
class Cost:
    name: Name
    lost: dict[Label, Shift]


@dataclass(frozen=True)
class FightSummary:
    """A fight that is over. It keeps names, since its foes are gone."""

    id: Id
    time: Moment
    rounds: Round
    fallen: Annotated[tuple[Name, ...], FIGHTERS] = ()  # of the party
    beaten: Annotated[tuple[Name, ...], FIGHTERS] = ()
    standing: Annotated[tuple[Name, ...], FIGHTERS] = ()  # of the foes
    costs: Annotated[tuple[Cost, ...], FIGHTERS] = ()


@dataclass(frozen=True)
class Table:
    id: Id
    game: Label
    name: Name
    # Its party and its foes, as they were added. An id may outlive its character.
    members: Annotated[tuple[Id, ...], AtMost(2 * MAX_CHARACTERS)] = ()
    switched: Annotated[tuple[Label, ...], LIST] = ()
    fight: Fight | None = None
    aims: dict[Id, Aim] = field(default_factory=dict)
    real_dice: bool = False  # a foe's blow asks for its dice
    fought: Annotated[tuple[FightSummary, ...], AtMost(FIGHTS_KEPT)] = ()
    prepared: Prepared = field(default_factory=Prepared)
    notes: Annotated[str, NOTES] = ""
    lists: KeptLists = ()

    def __post_init__(self) -> None:
        if not set(map(switch_of, self.switched)) <= set(game_of(self.game).kit.switches):
            raise Refusal("House rule", "belongs to another game.")
        check_lists(self.lists)
        if any(each.game != self.game for each in self.prepared.foes):
            raise Refusal("Saved foe", "belongs to another game.")

    def aim(self, who: str) -> Aim:
        return self.aims.get(who, Aim())

    def after(self, blow: Clash) -> "Table":
        aims = {}
        if blow.attacker in self.members and blow.target in self.members:
            aims[blow.attacker] = replace(
                self.aim(blow.attacker), target=blow.target, weapon=blow.weapon
            )
        if blow.defence and blow.target in self.members:
            aims[blow.target] = replace(self.aim(blow.target), defence=blow.defence)
        return replace(self, aims=self.aims | aims)
