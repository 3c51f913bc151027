"""A scene as the GM prepares it, and the trackers that its outcomes can move."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Protocol, TypeVar

from tallybones.play.belongings import TALLY, Prose
from tallybones.play.character import NOTES
from tallybones.play.journal import LINE
from tallybones.play.log import INTENT
from tallybones.play.moves import Shift
from tallybones.play.values import AtMost, Id, Label, Name, Text
from tallybones.rules.refusal import Range, Refusal

KINDS = AtMost(12)  # of foe, in one scene
CALLS = AtMost(20)
OUTCOMES = AtMost(60)
PEOPLE = AtMost(20)
COPIES = Range(1, 20)
HARM = Range(0, 999)
GIFT_COUNT = Range(1, 9999)
LINK = Text(1000, pattern="(#/.*)?")


@dataclass(frozen=True)
class Tracker:
    """A clock, an alarm or a purse. Its present number is in the table's `Stores`."""

    id: Id
    name: Name
    limit: Annotated[int, TALLY] = 0  # 0 if it has none
    start: Annotated[int, TALLY] = 0  # its number until it is first moved
    is_hidden: bool = False

    @property
    def limits(self) -> Range:
        return Range(0, self.limit or TALLY.high)


@dataclass(frozen=True)
class Squad:
    foe: Id
    count: Annotated[int, COPIES] = 1


@dataclass(frozen=True)
class Person:
    id: Id
    name: Name
    notes: Prose = ""


@dataclass(frozen=True)
class Call:
    """A roll that the GM calls for. The roller's sheet supplies its other numbers."""

    id: Id
    difficulty: Shift  # on the game's own scale
    use: Label = ""  # the name of a skill or an attribute
    intent: Annotated[str, INTENT] = ""
    stakes: Annotated[str, INTENT] = ""
    link: Annotated[str, LINK] = ""  # any roll's address, in the place of `use` and `difficulty`
    tip: Annotated[str, INTENT] = ""  # a line on the rules, for someone who is learning them


class When(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    DISASTER = "disaster"  # a fumble or a critical failure, which is a failure too
    WON = "won"
    LOST = "lost"
    FULL = "full"
    ANY = "any"  # whenever the GM likes, as for a choice that the party makes


OF_A_CALL = When.SUCCESS, When.FAILURE, When.DISASTER


@dataclass(frozen=True)
class Outcome:
    """What may follow from a call, a fight or a full tracker. Only the GM's tap brings it about."""

    id: Id
    when: When
    of: Label = ""  # the id of the call that succeeds or fails, or of the tracker that is full
    text: Prose = ""
    tracker: Label = ""  # the id of one to move
    by: Shift = 0
    harm: Annotated[int, HARM] = 0
    gift: Label = ""  # the name of an item or a counter
    gift_count: Annotated[int, GIFT_COUNT] = 1
    scene: Label = ""  # the id of the one to begin

    @property
    def is_blank(self) -> bool:
        return not (self.text or (self.tracker and self.by) or self.harm or self.gift or self.scene)


@dataclass(frozen=True)
class Scene:
    id: Id
    name: Name
    squads: Annotated[tuple[Squad, ...], KINDS] = ()  # in the order that they act and are attacked
    notes: Annotated[str, NOTES] = ""
    text: Annotated[str, LINE] = ""  # to read out
    calls: Annotated[tuple[Call, ...], CALLS] = ()
    outcomes: Annotated[tuple[Outcome, ...], OUTCOMES] = ()
    people: Annotated[tuple[Person, ...], PEOPLE] = ()
    hides_foes: bool = False
    tip: Annotated[str, INTENT] = ""  # as on a call

    def __post_init__(self) -> None:
        KINDS.check("Kinds of foe", len(self.squads))
        CALLS.check("Calls", len(self.calls))
        OUTCOMES.check("Outcomes", len(self.outcomes))
        PEOPLE.check("People", len(self.people))
        if len({each.foe for each in self.squads}) < len(self.squads):
            raise Refusal("Scene", "lists one foe twice.")
        check_ids(*self.calls, *self.outcomes, *self.people)

    @property
    def is_only_a_fight(self) -> bool:
        return bool(self.squads) and not (self.text or self.calls)

    def count(self, foe_id: str) -> int:
        return next((each.count for each in self.squads if each.foe == foe_id), 0)

    def counting(self, foe_id: str, count: int) -> "Scene":
        """The scene with `count` of that foe. At 0 the foe is left out."""
        counts = {each.foe: each.count for each in self.squads} | {foe_id: count}
        squads = (Squad(foe, COPIES.check("How many", n)) for foe, n in counts.items() if n)
        return replace(self, squads=tuple(squads))

    def outcomes_of(self, cause: str, *when: When) -> list[Outcome]:
        """Those for a call or a tracker, by its id, or with no `cause` those for neither."""
        return [each for each in self.outcomes if each.of == cause and each.when in (when or When)]

    def with_part(self, part: Call | Outcome | Person) -> "Scene":
        if isinstance(part, Call):
            return replace(self, calls=put(self.calls, part))
        if isinstance(part, Outcome):
            return replace(self, outcomes=put(self.outcomes, part))
        return replace(self, people=put(self.people, part))

    def without(self, record_id: str) -> "Scene":
        """The scene without one of its parts, or with no mention of a foe, tracker or scene."""
        outcomes = (
            replace(
                each,
                tracker="" if each.tracker == record_id else each.tracker,
                scene="" if each.scene == record_id else each.scene,
            )
            for each in self.outcomes
            if record_id not in {each.id, each.of}
        )
        return replace(
            self.counting(record_id, 0),
            calls=others(self.calls, record_id),
            outcomes=tuple(outcomes),
            people=others(self.people, record_id),
        )


class Identified(Protocol):
    @property
    def id(self) -> str: ...


R = TypeVar("R", bound=Identified)


def with_id(records: tuple[R, ...], record_id: str) -> R | None:
    return next((each for each in records if each.id == record_id), None)


def required(records: tuple[R, ...], record_id: str, field: str) -> R:
    if (record := with_id(records, record_id)) is None:
        raise Refusal(field, "it is not at this table.")
    return record


def put(records: tuple[R, ...], record: R) -> tuple[R, ...]:
    """`records` with `record` in the place of the one of its id, or else at the end."""
    return tuple(({each.id: each for each in records} | {record.id: record}).values())


def others(records: tuple[R, ...], record_id: str) -> tuple[R, ...]:
    return tuple(each for each in records if each.id != record_id)


def check_ids(*records: Identified) -> None:
    if len({each.id for each in records}) < len(records):
        raise Refusal("Scenes", "two records have one id.")
