"""A table: one group's campaign, with the fight in hand."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated

from tallybones.games import game_of
from tallybones.play.character import MAX_CHARACTERS, NOTES, Character
from tallybones.play.house import switch_of
from tallybones.play.kept_list import KeptLists, check_lists
from tallybones.play.moves import Clash, Shift
from tallybones.play.prepared import Prepared
from tallybones.play.scenes import Call, Scene, with_id
from tallybones.play.sheet import LastingEffect, TurnCount, Until
from tallybones.play.stores import Stores
from tallybones.play.values import LIST, AtMost, Id, Label, Moment, Name, Notation
from tallybones.rules.refusal import Range, Refusal

MAX_TABLES = 50
FIGHTERS = AtMost(100)
Round = Annotated[int, Range(1, 99_999)]


Fighters = Annotated[tuple[Id, ...], FIGHTERS]
Members = Annotated[tuple[Id, ...], AtMost(2 * MAX_CHARACTERS)]
Names = Annotated[tuple[Name, ...], AtMost(MAX_CHARACTERS)]


@dataclass(frozen=True)
class Aim:
    """What a fighter last did, and so does again."""

    target: Label = ""
    weapon: Label = ""
    defence: Label = ""
    spell: Label = ""  # if they have cast one since they last used the weapon


NO_AIM = Aim()


@dataclass(frozen=True)
class Fight:
    id: Id
    order: Fighters
    turn: Label  # whose it is. On a player's phone it is empty while a hidden foe has it.
    round: Round = 1
    # By id, the points that each of the party brought to it. They cover what no event explains,
    # as when the fight has come from a backup.
    brought: dict[Id, dict[Label, Shift]] = field(default_factory=dict)
    # Those who have had this round's turn, even if they have left since. None in saves of format 2.
    acted: Members | None = None
    waiting: Fighters = ()  # those who have put off this round's turn, in the order that they did
    volley: Fighters = ()  # those who have struck at once during this turn
    turns_had: dict[Id, TurnCount] = field(default_factory=dict)
    has_struck: bool = False  # the fighter in turn has
    is_ranked: bool = False  # its order has been rolled for

    def has_acted(self, who: str) -> bool:
        if self.acted is None:
            return self.turn in self.order and who in self.order[: self.order.index(self.turn)]
        return who in self.acted


@dataclass(frozen=True)
class Cost:
    name: Name
    lost: dict[Label, Shift]
    regained: dict[Label, Shift] = field(default_factory=dict)


@dataclass(frozen=True)
class FightSummary:
    """A fight that is over. It keeps names, since its foes are gone."""

    id: Id
    time: Moment
    rounds: Round
    fallen: Names = ()  # of the party
    beaten: Names = ()
    standing: Names = ()  # of the foes
    costs: Annotated[tuple[Cost, ...], AtMost(MAX_CHARACTERS)] = ()
    left: Names = ()  # before the end
    ended_by: Label = ""  # the id of its last event. See play/summaries.py.


@dataclass(frozen=True)
class Called:
    """The GM's latest call for a roll. See play/calls.py for its answers."""

    id: Id
    call: Call  # it has the id of the scene's call that it was made from, if any
    whom: Fighters = ()
    requests: dict[Id, Id] = field(default_factory=dict)  # by sheet, the event that asks its phone
    is_secret: bool = False
    is_by_link: bool = False  # so its answers are said aloud, for the GM to note

    @property
    def mark(self) -> str:
        """What its rolls carry in their `call` field: short, to keep a QR code coarse.

        Its end says which of a scene's calls they answered, even once another has been made.
        """
        return self.id[-4:] + self.call.id[-4:]


@dataclass(frozen=True)
class Table:
    id: Id
    game: Label
    name: Name
    # Its party and its foes, as they were added. An id may outlive its character.
    members: Members = ()
    switched: Annotated[tuple[Label, ...], LIST] = ()
    fight: Fight | None = None
    aims: dict[Id, Aim] = field(default_factory=dict)
    real_dice: bool = False  # a foe's blow asks for its dice
    # Fights that ended in format 2, which had no events, and on a linked table's board the last.
    fought: Annotated[tuple[FightSummary, ...], AtMost(10)] = ()
    prepared: Prepared = field(default_factory=Prepared)
    notes: Annotated[str, NOTES] = ""
    lists: KeptLists = ()
    hidden: Members = ()  # the foes whom the players must not be shown
    last_fight: Label = ""  # the id of the event that ended it
    order_dice: Notation = ""  # what the table rolls for the order of a fight
    stores: Stores = field(default_factory=Stores)
    called: Called | None = None
    is_solo: bool = False  # it holds one run of an adventure, and the app is its GM

    def __post_init__(self) -> None:
        if not set(map(switch_of, self.switched)) <= set(game_of(self.game).kit.switches):
            raise Refusal("House rule", "belongs to another game.")
        check_lists(self.lists)
        self.prepared.check_game(self.game)

    @property
    def as_holder(self) -> Character[Stores]:
        """The table in the shape of a character, whose sheet is its stores."""
        return Character(self.id, self.game, "The table", self.stores, since=self.stores.since)

    @property
    def scene(self) -> Scene | None:
        """The scene in play. One that was never prepared, or has been deleted, has only a name."""
        if (now := self.stores.scene) is None:
            return None
        return with_id(self.prepared.scenes, now.id) or Scene(now.began, now.name)

    @property
    def last_milestone(self) -> str:
        """The id of the latest start of a scene, or start or end of a fight."""
        scene, fight = self.stores.scene, self.fight
        return max(scene.began if scene else "", fight.id if fight else "", self.last_fight)

    def aim(self, who: str) -> Aim:
        return self.aims.get(who, NO_AIM)

    def after(self, blow: Clash) -> "Table":
        """The table once it remembers who used what, and on whom."""
        aims, aim = {}, self.aim(blow.attacker)
        if blow.attacker in self.members and blow.target in self.members:
            weapon = aim.weapon if blow.spell else blow.weapon
            aims[blow.attacker] = replace(aim, target=blow.target, weapon=weapon, spell=blow.spell)
        elif blow.attacker in self.members and blow.spell:
            aims[blow.attacker] = replace(aim, spell=blow.spell)
        if blow.defence and blow.target in self.members:
            aims[blow.target] = replace(self.aim(blow.target), defence=blow.defence)
        fight = self.fight
        if fight and fight.turn == blow.attacker and not fight.has_struck:
            fight = replace(fight, has_struck=True)
        return replace(self, aims=self.aims | aims, fight=fight)

    def hiding(self, foes: Iterable[str]) -> "Table":
        hidden = dict.fromkeys((*self.hidden, *foes))
        return replace(self, hidden=tuple(each for each in hidden if each in self.members))

    def revealing(self, foes: Collection[str]) -> "Table":
        return replace(self, hidden=tuple(each for each in self.hidden if each not in foes))


def timed(effect: LastingEffect, bearer: str, table: Table | None) -> LastingEffect:
    """An effect as it begins now. A turn of its bearer's that is under way is its first."""
    if effect.until is not Until.ROUNDS:
        return effect
    if table is None or table.fight is None:
        return replace(effect, covers=0)
    return replace(effect, began=table.fight.turn, covers=table.fight.turns_had.get(bearer, 0))
