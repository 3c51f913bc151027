"""An event: one thing that happened, with or without dice.

A sheet is what the effects of its standing events give, in the order of their ids. A roll's event
has the id of its log entry, which holds the dice and the verdict.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any

from tallybones.play.character import MAX_CHARACTERS, Character
from tallybones.play.journal import Filing, Written
from tallybones.play.log import Entry, FollowUp, Line, Rulings, TextLines
from tallybones.play.moves import Effect, Effects, Move, Shift
from tallybones.play.patch import Edits
from tallybones.play.roll_input import Answers
from tallybones.play.tables import FightSummary
from tallybones.play.values import LIST, AtMost, Id, Label, Moment, Name, Text
from tallybones.rules.refusal import Range, Refusal

MAX_EVENTS = 500  # the latest ones, which can be revised. Older ones are packed or dropped.

Serial = Annotated[int, Range(0, 10**9)]


class EventKind(StrEnum):
    ROLL = "roll"
    BY_HAND = "by-hand"  # damage, healing, a rest, a lasting effect
    EDIT = "edit"  # made in the editor, or by the app to keep a sheet in step
    TURN = "turn"  # a round has passed for some lasting effects, or someone has left a fight
    REQUEST = "request"  # the GM asks a linked phone for a roll
    WRITTEN = "written"  # a line of the journal
    RELEASE = "release"  # a lasting effect ends because its holder no longer concentrates
    GIFT = "gift"  # all of its effects stand, or none
    SCENE = "scene"  # one begins
    TRACKER = "tracker"  # one moves


# With no dice, and worth a row in the journal.
TOLD = {EventKind.BY_HAND, EventKind.GIFT, EventKind.SCENE, EventKind.TRACKER}


@dataclass(frozen=True)
class Unusable(Effect[Any]):
    """Stands for effects from a linked phone that no sheet could take, so that they are marked."""

    tag = "unusable"

    def apply(self, sheet: Any) -> Any:  # noqa: ARG002
        raise Refusal("Link", "this phone could not apply what was sent.")


@dataclass(frozen=True)
class ReplaceSheet(Effect[Any]):
    """Puts the GM's copy of a sheet in the place of the one that a phone joined with."""

    tag = "replace-sheet"
    copy: Character[Any]

    def apply(self, sheet: Any) -> Any:
        if type(sheet) is not type(self.copy.sheet):
            raise Refusal("Link", "the GM's copy is of another game.")
        return self.copy.sheet.with_secrets_of(sheet)


@dataclass(frozen=True)
class Account:
    """What an event did to one sheet. It is written again whenever the sheet is replayed."""

    name: Label  # of the character
    lines: TextLines = ()  # such as "HP −3, now 12/15"
    notes: TextLines = ()  # whole sentences, such as "Ada is down"
    fell: bool = False
    is_foe: bool = False
    misfit: Line = ""  # why an effect could not be applied in full
    back: Edits = ()  # what turns the sheet after the event into the sheet before it
    # Set when the event was revised and the sheet could not follow: the effects that it still has.
    left_with: Effects | None = None
    landed: bool = False  # a linked phone that keeps the sheet has said that the effects are on it
    lost: dict[Label, Shift] = field(default_factory=dict)  # of its points; below 0 for a gain


@dataclass(frozen=True)
class Departure:
    """A fighter who leaves a fight, with what its summary needs besides the other events."""

    who: Id
    name: Name
    is_down: bool = False  # for a hero, only if they fell in it and no event says so
    # A foe as it was before the fight. Its own sheet may be gone by the time of a late ruling.
    foe: Character[Any] | None = None
    first_event: Label = ""  # the id of the first event to replay on that foe
    unexplained: dict[Label, Shift] = field(default_factory=dict)  # a hero's loss with no event


@dataclass(frozen=True)
class SentRequest:
    address: Annotated[str, Text(4000, pattern=r"#/\w+/[\w-]+(\?\S*)?")]  # of the roll's form
    is_blow: bool = False  # a foe's blow, whose defence stands only while it does


@dataclass(frozen=True)
class SentMove:
    """A player's move with its dice, for the phone that keeps its target to resolve."""

    move: Move[Any]
    given: Answers
    rulings: Rulings = ()


@dataclass(frozen=True)
class Cue:
    """Which outcome of a scene an event is part of, and why it was taken."""

    outcome: Id
    occasion: Label  # the id of the call, the fight, the tracker's last move, or the scene's start
    rolls: Annotated[tuple[Id, ...], LIST] = ()  # the answers to a call that it followed from
    passed: bool = False  # whether those had passed


@dataclass(frozen=True)
class Stamp:
    """Which revision last changed a part of a shared event, and whose it was."""

    revision: Serial = 0
    by: Label = ""


@dataclass(frozen=True)
class Shared:
    """How linked phones know an event. A person is their character's id, and the GM is ""."""

    origin: Id  # its id on the phone that made it. Each phone files it under an id of its own.
    link: Label  # the link that it was shared on
    author: Label = ""
    author_name: Label = ""  # empty on the author's own phone
    stood: Stamp = field(default_factory=Stamp)  # the last undo, redo, striking out or putting back
    ruled: Stamp | None = None  # the last ruling. None while only others' word of it has arrived.
    keepers: dict[Id, Label] = field(default_factory=dict)  # by sheet, the phone it is sent to
    veiled: bool = False  # it involves a foe whom the players have not met, so it names nobody


@dataclass(frozen=True)
class Event:
    id: Id
    kind: EventKind
    time: Moment = 0
    who: Label = ""  # the character that it is chiefly about
    title: Line = ""  # for one with no roll, such as "8 hours' rest"
    effects: Effects = ()
    accounts: dict[Id, Account] = field(default_factory=dict)  # by character
    revision: Serial = 0  # raised by each undo, redo and ruling
    undone: bool = False
    struck_by: Label | None = None  # with `undone`: a name, or "" for this phone. None for an undo.
    void: bool = False  # it is the defence against a blow that has been taken back
    after: FollowUp | None = None  # the offer that it took up
    stranded: bool = False  # the roll that it came `after`, or on the `cue` of, has changed
    request: SentRequest | None = None
    answers: Label = ""  # the id of the request that it is the roll for, or puts away
    won: bool = False  # it left no foe standing
    row_only: bool = False  # a roll of format 2 whose effects are not known, so cannot be revised
    blow: SentMove | None = None  # as it was aimed here, if that took numbers that its author lacks
    shared: Shared | None = None
    departures: Annotated[tuple[Departure, ...], AtMost(MAX_CHARACTERS)] = ()
    summary: FightSummary | None = None  # of the fight that it ends
    written: Written | None = None
    filed: Filing | None = None  # if it belongs in a journal. A roll's entry has its own.
    cue: Cue | None = None
    is_hidden: bool = False  # it is the GM's alone, as the move of a hidden tracker is
    bounced: Line = ""  # why the app reversed the last change to whether it stands

    @property
    def stands(self) -> bool:
        return not (self.undone or self.void)

    @property
    def targets(self) -> list[str]:
        """Everyone whom it has an effect on, or had one on before a ruling."""
        named = (*self.accounts, *(each.who for each in self.effects))
        return [each for each in dict.fromkeys(named) if each]

    def effects_on(self, who: str) -> tuple[Effect[Any], ...]:
        """The event's effects on one sheet, or none if the event does not stand."""
        return tuple(each for each in self.effects if each.who == who) if self.stands else ()

    def with_account(self, who: str, account: Account) -> "Event":
        return replace(self, accounts=self.accounts | {who: account})

    @property
    def changes(self) -> tuple[str, ...]:
        """What it did to every sheet, in words. Lines about anyone but `who` carry a name."""
        lines = (
            line if who == self.who else f"{account.name}: {line}"
            for who, account in self.accounts.items()
            for line in account.lines
        )
        notes = (note for account in self.accounts.values() for note in account.notes)
        return (*lines, *notes)[: LIST.items]

    @property
    def misfits(self) -> tuple[str, ...]:
        if not self.stands:
            return ()
        found = [account.misfit for account in self.accounts.values() if account.misfit]
        if self.stranded:
            found.append("The roll that called for it was undone or changed.")
        return tuple(dict.fromkeys(found))[: LIST.items]

    @property
    def out_of_reach(self) -> list[str]:
        """The names of those whose sheets did not follow when it was revised."""
        return [each.name for each in self.accounts.values() if each.left_with is not None]


def with_accounts(entry: Entry, event: Event) -> Entry:
    """A roll, with what its event now says of the sheets."""
    report, fallen = entry.report, [each for each in event.accounts.values() if each.fell]
    if not event.row_only:
        fell = any(not each.is_foe for each in fallen)
        now = event.changes, fell, event.won and bool(fallen) and not fell
        if now != (report.changes, report.fell, report.won):
            report = replace(report, changes=now[0], fell=now[1], won=now[2])
    affected = tuple(dict.fromkeys(each.who for each in event.effects))[: LIST.items]
    parts: dict[str, Any] = {
        "report": report,
        "parties": entry.parties if event.row_only else affected,
        "undone": not event.stands,
        "struck_by": event.struck_by,
        "misfits": event.misfits,
        "log_only": entry.log_only if event.row_only else bool(event.out_of_reach),
    }
    if all(getattr(entry, name) == part for name, part in parts.items()):
        return entry
    return replace(entry, **parts)
