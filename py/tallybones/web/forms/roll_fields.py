"""A roll as it is being asked for: its fields, and who is rolling."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from tallybones.play import targets
from tallybones.play.belongings import Trait
from tallybones.play.character import Character
from tallybones.play.kit import Switch
from tallybones.play.log import INTENT as INTENT_LIMIT
from tallybones.play.roll_input import Answers
from tallybones.play.sheet import BaseSheet, Reach
from tallybones.play.state import State
from tallybones.play.values import N, Named, find
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web.core.fields import FaceList, Field, Fields, Flag, Words
from tallybones.web.core.unsaved import digest

S = TypeVar("S")
T = TypeVar("T")

INTENT = Words("intent", "Intent", INTENT_LIMIT)
STAKES = Words("stakes", "Stakes", INTENT_LIMIT)
SECRET = Flag("secret", "Secret roll")
CHOOSING = Flag("choosing", "Choosing")  # keeps the choice of what to roll on the form
AIM = Flag("aim", "Aim")  # opens on whoever was last attacked
PAID = "_paid"  # the same blow has been paid for, against another target
DICE = FaceList("dice", "Dice")


class Blank(Refusal):
    """A refusal because nothing has been chosen yet, which is no mistake until Roll is tapped."""


@dataclass(frozen=True)
class Lacking:
    """A field names something that the sheet does not have."""

    field: Words
    ways_on: Mapping[str, Mapping[str, str]]  # each a label, and the fields that it sets


class RollFields(Fields, Generic[S]):
    """Fields that forgive for now, so that a form can be drawn around a bad value.

    Reading one notes its refusal and gives the default. `check` then stops the roll.
    """

    def __init__(
        self,
        texts: Mapping[str, str],
        character: Character[S] | None,
        state: State,
        game_id: str = "",
    ) -> None:
        super().__init__(texts)
        self.character = character
        self.state, self.game_id = state, game_id
        self.table = (
            state.table_of(character.id) if character else state.tables.get(self.text("table"))
        )
        table = self.table if self.table and self.table.game == game_id else None
        self.switches = table.switched if table else state.house.of_game(game_id)
        self.targeting: Words | None = None  # the field that may name several to strike
        self.refusals: dict[str, Refusal] = {}
        self.read: set[str] = set()
        self.lacking: Lacking | None = None
        self.throws = [DICE]  # real dice that its link can carry
        self.spent: set[str] = set()  # these clear once it is rolled
        self.lasting: set[str] = set()  # these describe a fight, and are kept for its next round
        # What the link leaves unsaid. It joins the form on arrival, so no later edit flips it.
        self.implied: dict[str, str] = {}
        self.consulted: list[Character[S]] = []  # the other sheets that this roll depends on
        self._characters = state.characters
        self.terms: set[str] = set()  # the game's terms that this roll has asked about
        own = self.sheet.traits if isinstance(self.sheet, BaseSheet) else ()
        # Each trait that can be switched on for a roll, and whether it is on.
        self.traits = {e: self.once(switch_for(e), default=False) for e in own if e.modifies}

    @property
    def sheet(self) -> S | None:
        return self.character.sheet if self.character else None

    @property
    def who(self) -> str:
        return self.character.id if self.character else ""

    @property
    def is_secret(self) -> bool:
        return self.get(SECRET, default=False)

    @property
    def is_for_many(self) -> bool:
        return "," in self.text("who")

    @property
    def group(self) -> list[Character[S]]:
        """Everyone who shares this form, when it is for many."""
        ids = self.text("who").split(",") if self.is_for_many else ()
        return list(filter(None, map(self._characters.get, ids)))

    @property
    def sheets(self) -> list[S]:
        """The sheets of everyone who rolls: the group's, or else the one roller's."""
        rollers = self.group or filter(None, [self.character])
        return [each.sheet for each in rollers if each.game == self.game_id]

    def get(self, field: Field[T], default: T) -> T:
        self.read.add(field.name)
        try:
            return super().get(field, default)
        except Refusal as refusal:
            self.refusals[field.name] = refusal
            return default

    def once(self, field: Field[T], default: T) -> T:
        self.spent.add(field.name)
        return self.get(field, default)

    def given(self) -> Answers:
        given = Answers()
        for field in self.throws:
            if faces := self.get(field, ()):
                given = given.with_faces(field.name, faces)
        self.check()
        return given

    def refuse(self, field: Field[object], cause: str) -> None:
        self.refusals.setdefault(field.name, Refusal(field.label, cause))

    def check(self) -> None:
        for refusal in self.refusals.values():
            raise refusal

    def pick(
        self, field: Words, among: Sequence[N], instead: Field[object] | None = None
    ) -> N | None:
        """What `field` names on the sheet. It may be missing if a number is given `instead`."""
        name = self.get(field, "")
        found = find(among, name)
        if name and not found and not (instead and instead in self):
            self.lacking = self.lacking or Lacking(field, ways_to_set(field, among))
            owner = f"{self.character.name} has" if self.character else "with no sheet there is"
            self.refuse(field, f"{owner} no {quoted(name)}. Choose what to use in its place.")
        return found

    def pick_to_roll(self, field: Words, among: Sequence[N], instead: Field[object]) -> N | None:
        """Like `pick`, but in a group a foe with only one number always rolls that number."""
        if self.is_for_many and len(among) == 1 and self.character and self.character.group:
            return among[0]
        return self.pick(field, among, instead)

    def other(self, field: Words) -> Character[S] | None:
        """The character on this device whose id is in `field`, or is first in it."""
        self.read.add(field.name)
        character_id = self.text(field.name).partition(",")[0].strip()
        found = self._characters.get(character_id)
        if found and found.game == self.game_id:
            self.consulted.append(found)
            return found
        if character_id:
            self.refuse(field, "that character is not on this device.")
        return None

    @property
    def is_fighting_alone(self) -> bool:
        """Whether the roller is in an adventure's fight, with no GM to say what a roll is for."""
        return bool(self.table and self.table.is_solo and self.table.fight)

    @property
    def aims(self) -> bool:
        """Whether the form opens on a likely target."""
        return AIM in self or self.is_fighting_alone

    def target(self, field: Words) -> Character[S] | None:
        self.targeting = field
        if self.table and self.aims and not self._characters.get(self.text(field.name)):
            able = {each.id: each for each in self.opponents()}
            first = next(iter(able), "") if self.table.fight else ""
            last = self.table.aim(self.who).target
            if aimed := last if last in able else first:
                self.implied[field.name] = aimed
        return self.other(field)

    def opponents(self) -> list[Character[S]]:
        return targets.opponents(self.state, self.table, self.game_id, self.character)

    def within(self, reach: Reach) -> list[Character[S]]:
        near = targets.nearby(self.state, self.table, self.game_id, self.character)
        return targets.within(reach, near, self.character)

    def modifiers(self, term: str) -> dict[str, int]:
        """What the roller's sheet adds to one of its game's terms, by name."""
        sheet = self.sheet
        added = sheet.modifiers(term) if isinstance(sheet, BaseSheet) else {}
        self.terms.add(term)
        for trait, on in self.traits.items():
            if on and trait.term == term:
                added[trait.name] = added.get(trait.name, 0) + trait.by
        return added

    def switched(self, switch: Switch) -> bool:
        return switch.id in self.switches

    def but(self, changes: Mapping[str, object]) -> "RollFields[S]":
        texts = {**self.texts, **{name: str(value) for name, value in changes.items()}}
        return RollFields(texts, self.character, self.state, self.game_id)


def switch_for(trait: Trait) -> Flag:
    return Flag(f"trait-{digest(trait.name)}", trait.name)


def ways_to_set(field: Words, among: Iterable[Named]) -> dict[str, Mapping[str, str]]:
    return {each.name: {field.name: each.name} for each in among}
