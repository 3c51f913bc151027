"""The defending side of an attack: a sheet on this device, bare numbers, or someone elsewhere."""

from dataclasses import dataclass

from htpy import Node

from tallybones.play.character import Character
from tallybones.play.monster.sheet import Sheet
from tallybones.rules.dice import Dice
from tallybones.rules.monster.attack import POINTS, Draw, Impact, Lines, Point
from tallybones.rules.monster.skill import STARTING_HP
from tallybones.rules.notation import as_typed
from tallybones.rules.refusal import Range, Refusal, quoted
from tallybones.web import words
from tallybones.web.fields import Number, Words
from tallybones.web.rolls import inputs
from tallybones.web.rolls.ask import Ask
from tallybones.web.rolls.hand import DICE, Hand

DEFENDER = Words("defender", "Defender")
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
    def __init__(self, ask: Ask[Sheet]) -> None:
        self._ask = ask
        choice = ask.get(DEFENDER, "")
        self.is_elsewhere = choice == ELSEWHERE
        self.character = None if choice in {ELSEWHERE, NUMBERS} else ask.other(DEFENDER, "monster")
        if not choice and ask.character and self._fits(ask.character):
            self.character = ask.character
        usual = self.character.sheet.lines if self.character else USUAL_LINES
        front, rear = ask.get(FRONT, None), ask.get(REAR, None)
        if self.character:
            # The two lines share the sheet's static OPs, so either number gives the other.
            ops = usual.front + usual.rear
            front = (
                (usual.front if rear is None else max(0, ops - rear)) if front is None else front
            )
            if front > ops or rear not in {None, ops - front}:
                ask.refuse(FRONT, f"{self.character.name} has {ops} static OPs for the two lines.")
            rear = max(0, ops - front)
        self.lines = Lines(
            usual.front if front is None else front,
            usual.rear if rear is None else rear,
            usual.hp if self.character else ask.get(HP, usual.hp),
        )
        if not self.lines.hp:
            ask.refuse(DEFENDER, "is dead already.")
        ask.get(DRAW, ())

    def _fits(self, character: Character[Sheet]) -> bool:
        """A link's own numbers must never be taken out of a sheet that they do not describe."""
        lines, ask = character.sheet.lines, self._ask
        front, rear = ask.get(FRONT, None), ask.get(REAR, None)
        ops = lines.front + lines.rear
        split_fits = front is None or rear is None or front + rear == ops
        return split_fits and ask.get(HP, lines.hp) == lines.hp

    def form(self) -> Node:
        ask, lines = self._ask, self.lines
        own = [ask.character] if ask.character else []
        sheets = {e.id: e.name for e in (*own, *ask.others("monster"), self.character) if e}
        options = [*sheets.items(), (NUMBERS, "Numbers"), (ELSEWHERE, "Other phone")]
        chosen = (
            self.character.id if self.character else ELSEWHERE if self.is_elsewhere else NUMBERS
        )
        fresh = dict.fromkeys((FRONT.name, REAR.name, HP.name), "")
        picker = inputs.choice(DEFENDER, chosen, [(*each, "") for each in options], also=fresh)
        if self.is_elsewhere:
            return picker
        if self.character:
            split = Number(FRONT.name, FRONT.label, Range(0, lines.front + lines.rear))
            behind = f"Leaves {lines.rear} OP with the {lines.hp} HP"
            return [picker, inputs.stepper(ask, split, lines.front, behind, clears=REAR.name)]
        return [
            picker,
            inputs.stepper(ask, FRONT, lines.front, "OPs in the front line"),
            inputs.stepper(ask, REAR, lines.rear, "OPs in the second line"),
            inputs.stepper(ask, HP, lines.hp),
        ]

    def draw(self, impact: Impact, hand: Hand) -> Draw:
        """The points named by the link, or else drawn by the app."""
        chance: Dice = hand.app_dice(DRAW.name)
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
