"""The defending side of an attack: a sheet on this device, bare numbers, or someone elsewhere."""

from dataclasses import dataclass, replace

from htpy import Node

from tallybones.play.character import Character
from tallybones.play.monster.sheet import Sheet
from tallybones.rules.monster.attack import POINTS, Draw, Impact, Lines, Point
from tallybones.rules.monster.skill import STARTING_HP
from tallybones.rules.notation import as_typed
from tallybones.rules.refusal import Range, Refusal, quoted
from tallybones.web.core import words
from tallybones.web.core.fields import Number, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import DICE, Hand
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.games.monster.effort import SPEND
from tallybones.web.ui.controls import hint

DEFENDER = Words("defender", "Defender")
WEAPON = Words("weapon", "Weapon")
FRONT = Number("front", "Front", POINTS)
REAR = Number("rear", "Rear", POINTS)
HP = Number("hp", "HP", Range(1, POINTS.high))
ELSEWHERE = "elsewhere"
NUMBERS = "numbers"
USUAL_LINES = Lines(2, 2, STARTING_HP)


@dataclass(frozen=True)
class NamedPoints:
    name: str = "draw"
    label: str = "Draw"

    def parse(self, text: str) -> Draw:
        names = as_typed(text).replace(",", " ").replace(";", " ").split()
        for name in names:
            if name not in tuple(Point):
                raise Refusal(self.label, f"{quoted(name)} is neither op nor hp.")
        return tuple(map(Point, names))


DRAW = NamedPoints()


class Defender:
    def __init__(self, ask: RollFields[Sheet]) -> None:
        self._ask = ask
        self.choice = choice = ask.get(DEFENDER, "") or self._unnamed()
        self.is_elsewhere = choice == ELSEWHERE
        self.character: Character[Sheet] | None = None
        if choice not in {ELSEWHERE, NUMBERS}:
            self.character = ask.other(DEFENDER, "monster") if DEFENDER in ask else ask.character
        if self.character:
            self.lines = self._split(self.character)
        else:
            front, rear = ask.get(FRONT, USUAL_LINES.front), ask.get(REAR, USUAL_LINES.rear)
            self.lines = Lines(front, rear, ask.get(HP, USUAL_LINES.hp))
        if ask.get(DRAW, ()) and self.is_elsewhere:
            ask.refuse(DRAW, "is made on the defender's phone.")

    def _unnamed(self) -> str:
        """Who defends when the link does not say."""
        ask = self._ask
        if WEAPON in ask or ask.get(SPEND, 0):
            return NUMBERS if FRONT in ask or REAR in ask or HP in ask else ELSEWHERE
        if ask.character is None:
            return NUMBERS
        # A link's own numbers must never be taken out of a sheet that they do not describe.
        lines = ask.character.sheet.lines
        front, rear = ask.get(FRONT, None), ask.get(REAR, None)
        ops_fit = front is None or rear is None or front + rear == lines.front + lines.rear
        return ask.character.id if ops_fit and ask.get(HP, lines.hp) == lines.hp else NUMBERS

    def _split(self, character: Character[Sheet]) -> Lines:
        """The two lines share the sheet's static OPs, so either number gives the other."""
        ask, lines = self._ask, character.sheet.lines
        ops = lines.front + lines.rear
        front = ask.get(FRONT, ops - ask.get(REAR, lines.rear))
        if ask.get(HP, lines.hp) != lines.hp:
            ask.refuse(HP, f"{character.name} has {lines.hp}.")
        if not 0 <= front <= ops or ask.get(REAR, ops - front) != ops - front:
            held = f"{character.name} has {ops} static OPs for the two lines."
            ask.refuse(FRONT if FRONT in ask else REAR, held)
            return lines
        return Lines(front, ops - front, lines.hp)

    def check_alive(self) -> None:
        if self.character and not self.lines.hp:
            raise Refusal(DEFENDER.label, f"{self.character.name} is dead already.")

    def picker(self) -> Node:
        ask = self._ask
        own = None if WEAPON in ask else ask.character  # whoever holds the weapon is attacking
        sheets = {e.id: e.name for e in (own, *ask.others("monster"), self.character) if e}
        options = [*sheets.items(), (NUMBERS, "By numbers"), (ELSEWHERE, "Other phone")]
        fresh = dict.fromkeys((FRONT.name, REAR.name, HP.name), "")
        return inputs.choice(DEFENDER, self.choice, [(*each, "") for each in options], also=fresh)

    def form(self) -> Node:
        ask, lines = self._ask, self.lines
        if self.is_elsewhere or (self.character and ask.is_for_many):  # each keeps their own split
            return None
        if self.character is None:
            return [
                inputs.stepper(ask, FRONT, lines.front, "OPs in the front line"),
                inputs.stepper(ask, REAR, lines.rear, "OPs in the second line"),
                inputs.stepper(ask, HP, lines.hp),
            ]
        if not lines.hp:
            return hint(f"{self.character.name} is dead.")
        split = replace(FRONT, range=Range(0, lines.front + lines.rear))
        behind = f"Leaves {lines.rear} OP with the {lines.hp} HP"
        return inputs.stepper(ask, split, lines.front, behind, clears=REAR.name)

    @property
    def terms(self) -> dict[str, object]:
        if self.is_elsewhere:
            return {DEFENDER.name: ELSEWHERE}
        return {DEFENDER.name: NUMBERS, **vars(self.lines)}

    def draw(self, impact: Impact, hand: Hand) -> Draw:
        """The points named by the link, or else drawn by the app."""
        chance = hand.app_dice(DRAW.name)
        named = hand.given(DRAW)
        if named is None:
            return self.lines.draw(impact.drawn, chance)
        if hand.given(DICE) is None:
            raise Refusal(DRAW.label, "goes with real dice: give the dice too.")
        if len(named) != impact.drawn and not hand.amending:
            taken = words.counted(impact.drawn, "point")
            raise Refusal(DRAW.label, f"names {len(named)}, but these dice take {taken}.")
        named = named[: impact.drawn]
        if named.count(Point.OP) > self.lines.rear or named.count(Point.HP) > self.lines.hp:
            held = f"{self.lines.rear} OP and {self.lines.hp} HP"
            raise Refusal(DRAW.label, f"the second line holds only {held}.")
        return named + self.lines.without(named).draw(impact.drawn - len(named), chance)
