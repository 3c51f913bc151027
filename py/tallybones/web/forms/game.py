"""What a game's `ui` module offers the shared screens, as `UI`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import Any, Generic, TypeVar

from htpy import Node

from tallybones.games import game_of
from tallybones.play.character import Character
from tallybones.play.house import Switches
from tallybones.play.log import Entry
from tallybones.play.moves import Effect, Offer
from tallybones.play.requests import RollRequest
from tallybones.play.tables import Aim
from tallybones.play.values import Named, find
from tallybones.web.core.fields import Fields
from tallybones.web.core.urls import Destination
from tallybones.web.forms.foe import Foes
from tallybones.web.forms.reference import Reference
from tallybones.web.forms.roll_form import RollForm, Scale

S = TypeVar("S")

# From a character and a tap's fields to an effect, and any words to go before what it changes.
SheetAction = Callable[[Character[S], Fields], tuple[Effect[S], str]]
SheetSummary = Sequence[tuple[str, Sequence[str]]]


@dataclass(frozen=True)
class Section:
    """A part of the editor: some of the sheet's own fields, or one of its lists."""

    title: str
    fields: Mapping[str, str]  # each field's label, by its name on the sheet or the item
    items: str = ""
    one: str = ""  # what one item is called
    hint: str = ""
    folded: bool = False
    usual: int = 4  # how many of an item's fields are shown; the rest fold away
    rest: str = "More"  # what that fold is called
    # For a field that names something else on the sheet: the things that it may name.
    among: Mapping[str, Callable[[Any], Iterable[Named]]] = field(default_factory=dict)
    # For such a field with no safe default: the question to put until it names one of them.
    asks: Mapping[str, str] = field(default_factory=dict)
    # For a field that is picked from a few values: each one's label.
    options: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # For a field that matters only sometimes: whether it does, on this item.
    shown: Mapping[str, Callable[[Any], bool]] = field(default_factory=dict)
    dice: tuple[str, ...] = ()  # the fields that hold dice notation
    # Things that one tap adds to this sheet's list. Any whose name it has already is left out.
    suggested: Callable[[Any], Iterable[Named]] = lambda _: ()
    enough: int = 0  # with this many on the list, none is suggested any more
    offered_as: str = ""  # what the chip for one says, if not its name


@dataclass(frozen=True)
class OfferButton:
    """The button for an offer."""

    label: str
    target: RollRequest | Destination
    note: str = ""
    minor: bool = False  # seldom wanted, so it is offered quietly
    ready: bool = False  # the target is a roll with nothing left to choose
    is_owed: bool = False  # as on its offer


@dataclass(frozen=True)
class ForMany:
    """A button on the GM's table, for everyone who is ticked."""

    label: str
    target: RollRequest | Destination
    symbol: str


@dataclass(frozen=True)
class TablePart(Generic[S]):
    """A game's part in the GM's table."""

    glance: Callable[[Character[S], Switches], Node]
    for_many: tuple[ForMany, ...]
    foes: Foes[S]
    attack: Callable[[Character[S], Character[S], Aim], RollRequest]  # by attacker and target
    # For a fight's row: the sheet's health in words, and how full its bar is.
    health: Callable[[S, Switches], tuple[str, Fraction]]
    rollable: Callable[[S], Sequence[str]]  # the names that a call for a roll can ask for
    difficulty: Scale  # the number that makes its everyday roll hard
    foe_editor: tuple[Section, ...] = ()  # with none, a foe gets the full editor
    # Fields that let a sheet roll a name that it lacks.
    for_anyone: Mapping[str, str] = field(default_factory=dict)
    # The spells that `attack` can cast, by name, and whether each needs a foe to be chosen.
    spells: Callable[[S], Mapping[str, bool]] = lambda _: {}


@dataclass(frozen=True)
class GameUI(Generic[S]):
    forms: tuple[type[RollForm[Any, Any]], ...]
    actions: Mapping[str, SheetAction[S]]
    changes: Callable[[S, S], Sequence[str]]  # from one sheet to the next, in words
    # It is given an offer, the entry that made it, and the name of whom it is for.
    offer_button: Callable[[Offer[S], Entry, str], OfferButton | None]
    play: Callable[[Character[S], Switches], Node]
    status: Callable[[S, Switches], str]
    summary: Callable[[S], SheetSummary]
    editor: tuple[Section, ...]
    table: TablePart[S]
    reference: Callable[[], Reference]  # loaded apart, since most evenings never open it
    # Its own kinds of thing that are carried. With the gear, they make one inventory.
    inventory: tuple[Section, ...] = ()
    open_work: Callable[[S], Sequence[str]] = lambda _: ()
    odds_library: str = "icepool"
    # For comparing two sheets: fields that the editor does not label, or labels by their maximum.
    labels: Mapping[str, str] = field(default_factory=dict)


@cache
def ui_of(game_id: str) -> GameUI[Any]:
    """A game's screens, imported when they are first needed."""
    ui: GameUI[Any] = import_module(f"tallybones.games.{game_of(game_id).id}.ui").UI
    return ui


def weapon_of(character: Character[Any], name: str) -> Any:
    """The character's weapon of that name, or failing that their first, or None."""
    weapons = character.sheet.weapons
    return find(weapons, name) or next(iter(weapons), None)
