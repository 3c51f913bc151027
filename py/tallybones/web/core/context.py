"""What a screen or a handler is given, and what each gives back. Neither changes anything."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from htpy import Node

from tallybones.games import Game
from tallybones.play.character import Character, Seat
from tallybones.play.events import Event, EventKind
from tallybones.play.history import Action
from tallybones.play.moves import Effect
from tallybones.play.recorder import Keeper, Recorder
from tallybones.play.roll_input import Answers
from tallybones.play.state import Change, State
from tallybones.play.tables import Table
from tallybones.rules.dice import Dice
from tallybones.rules.refusal import Refusal
from tallybones.saves.device import Device
from tallybones.web.core import events
from tallybones.web.core.fields import Fields
from tallybones.web.core.host import Command, Platform
from tallybones.web.core.later import Later
from tallybones.web.core.session import NOBODY, Session
from tallybones.web.core.urls import path_of
from tallybones.web.core.words import local, slug


class LinkView(Protocol):
    """What other screens ask about a linked table. See web/live."""

    @property
    def table(self) -> str:
        """The id of the linked table, on the GM's phone."""

    @property
    def is_guest(self) -> bool: ...

    @property
    def elsewhere(self) -> Collection[str]:
        """The ids of the sheets that other phones keep."""

    @property
    def missed(self) -> int:
        """How many of other phones' rolls never arrived."""

    @property
    def status(self) -> str: ...

    @property
    def requests(self) -> Sequence[Event]:
        """The GM's requests for a roll that are still to be answered."""

    @property
    def has_news(self) -> bool:
        """Whether the table's journal has rows from other phones that this one has not seen."""

    def writer_at(self, journal: str) -> str:
        """This person's name in the linked table's journal. In any other, a line needs none."""

    def reword(self, line: Event, text: str) -> None:
        """Send the other phones a packed line's new text."""

    def about(self, who: str) -> str: ...

    def may_strike(self, event: Event) -> bool:
        """Whether this phone may strike the event out, and put it back."""

    def on_table(self, context: "Context", table: Table) -> Node:
        """The rolls from players' phones that leave the GM a choice."""

    def strip(self, context: "Context") -> Node: ...

    def is_visited(self, context: "Context") -> bool:
        """Whether this address of a table means the GM's, on a player's phone."""

    def visit(self, context: "Context") -> "Screen": ...


@dataclass(frozen=True)
class Context:
    state: State
    device: Device
    session: Session
    platform: Platform
    now: int
    dice: Dice
    new_id: Callable[[], str]
    later: Later
    stored: Callable[[], dict[str, str]]  # storage as it stands, unread
    room: Callable[[int], int]  # how many of so many more characters storage would take
    keeper: Callable[[], Keeper]
    just_rolled: bool = False
    leaving: bool = False  # the pad is being put away, so a roll is kept as far as it has got
    given: tuple[Answers, ...] = ()  # what the pad has been told so far, for a roll
    live: LinkView | None = None  # None until a phone links, or is about to

    @property
    def elsewhere(self) -> Collection[str]:
        return self.live.elsewhere if self.live else ()

    @property
    def draft(self) -> Fields:
        return Fields(self.session.draft)

    @cached_property
    def in_play(self) -> Character[Any] | None:
        """This tab's character: the one chosen, or failing that the newest."""
        if self.session.who == NOBODY:
            return None
        return self.state.characters.get(self.session.who) or next(self.own_characters(), None)

    def own_characters(self) -> Iterator[Character[Any]]:
        """Newest first, without foes or the heroes of adventures."""
        heroes = (e for e in self.state.characters.newest_first() if e.seat is not Seat.FOE)
        return (each for each in heroes if not self.state.is_in_an_adventure(each.id))

    @cached_property
    def adventure(self) -> Table | None:
        """The adventure played alone that this screen belongs to."""
        return self.state.adventure_in(self.session.draft)

    @property
    def table_in_play(self) -> Table | None:
        """Where the character in play sits."""
        return self.state.table_of(self.in_play.id) if self.in_play else None

    def characters(self, who: str) -> list[Character[Any]]:
        """Those that a `who` field names: ids split by commas, or by default the one in play."""
        if who == NOBODY:
            return []
        if not who:
            return [self.in_play] if self.in_play else []
        found = [self.state.characters.get(each) for each in dict.fromkeys(who.split(","))]
        if None in found:
            raise Refusal("Who", "that character is not on this device.")
        return list(filter(None, found))

    def character(self, who: str) -> Character[Any]:
        for character in self.characters(who):
            return character
        raise Refusal("Who", "no character is in play.")

    def file_name(self, what: str, ending: str = "txt") -> str:
        safe = slug(what) or "character"
        return f"tallybones-{safe}-{local(self.now, self.platform.utc_offset).date()}.{ending}"

    def saving(self, label: str, *characters: Character[Any]) -> Action:
        return Action(label, Change({each.id: each for each in characters}))

    def recorder(self) -> Recorder:
        return Recorder(self.state, self.keeper())

    @property
    def by_hand(self) -> EventKind:
        """The kind of an event that a control on this screen makes."""
        return EventKind.EDIT if path_of(self.session.route) == "edit" else EventKind.BY_HAND

    def applying(self, who: str, title: str, *effects: Effect[Any]) -> Action:
        """One event with no dice, as an action."""
        recorder = self.recorder()
        event = recorder.happen(self.by_hand, who, title, *effects)
        return Action(events.label_of(event), recorder.change())


@dataclass(frozen=True)
class Screen:
    """One screen, under the results of any rolls made on it.

    A part that waits for `Later` can be given as a function. Only its region is then drawn again.
    """

    title: str
    main: Node
    subtitle: str = ""
    game: Game | None = None  # whose colour it wears
    tab: str = ""
    back: str = ""
    title_link: str = ""
    tools: Node = None
    lead: Node = None
    beside: str = ""  # the id of a table whose fight goes beside it, on a wide screen
    dock: Node = None
    refusal: Refusal | None = None
    remedy: str = ""  # an action that clears the refusal
    is_bare: bool = False  # it is shown to a whole room, so nothing but `main` is painted


@dataclass(frozen=True)
class Reply:
    action: Action | None = None
    change: Change | None = None  # saved as it is, with no undo step of its own
    device: Device | None = None
    discard_aside: bool = False
    may_shed: bool = True  # whether old undo steps and rolls may make room for it
    draft: Mapping[str, str] | None = None  # fields to set; an empty one is cleared
    typed: tuple[str, ...] = ()  # those of them that were typed
    moved: Mapping[str, str] | None = None  # saved boxes' new actions, by their old ones
    who: str | None = None
    table: str | None = None
    results: tuple[str, ...] | None = None
    # By a roll's id: fields to set on any form that shows its result.
    revised: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    go: str | None = None
    returning: bool = False  # `go` finds its screen as it was left
    say: str = ""
    quiet: bool = False  # the screen shows what happened, so it is only spoken
    see_also: tuple[str, str] | None = None  # a link to go with what is said: its label and address
    needs: str = ""  # a library to fetch, after which the action is run again
    command: Command | None = None
    linking: Callable[[], None] | None = None  # work on the link, which is no step of the history
    # An action to run once the command has succeeded or, with `unseen`, may have.
    on_success: str = ""


Handler = Callable[[Context, Fields], Reply]


@dataclass(frozen=True)
class Route:
    """What answers one word: the address `#/<word>`, and the actions `<word>.<verb>`."""

    screen: Callable[[Context], Screen] | None = None
    actions: Mapping[str, Handler] = field(default_factory=dict)
    # What a screen notes when it is opened. It never rolls or changes a sheet.
    on_arrival: Callable[[Context], Reply] | None = None
    on_file: str = ""  # the action that a file picked on this screen runs, with its `text`
    watches: bool = False  # `on_arrival` runs again whenever other phones change what it shows
