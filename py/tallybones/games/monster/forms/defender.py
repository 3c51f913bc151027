"""The defending side of an attack: a sheet on this device, bare numbers, or someone elsewhere."""

from dataclasses import dataclass, replace

from htpy import Node

from tallybones.games.monster.forms.effort import SPEND
from tallybones.games.monster.sheet import Sheet
from tallybones.play.character import Character
from tallybones.rules.monster.attack import POINTS, Draw, Lines, Point
from tallybones.rules.monster.skill import STARTING_HP
from tallybones.rules.notation import as_typed
from tallybones.rules.refusal import Range, Refusal, quoted
from tallybones.web.core.fields import Number, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.ui.controls import hint

DEFENDER = Words("defender", "Defender")
WEAPON = Words("weapon", "Weapon")
FRONT = Number("front", "Front", POINTS)
REAR = Number("rear", "Rear", POINTS)
HP = Number("hp", "HP", Range(1, POINTS.high))
SENT = Words("sent", "Sent attack")  # the id of the roll, on the phone that made it
ELSEWHERE = "elsewhere"
NUMBERS = "numbers"
DEAD = "_dead"  # bare numbers have lost their last HP, which no link may say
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
    def __init__(self, fields: RollFields[Sheet]) -> None:
        self._fields = fields
        target = (
            None if fields.text(DEFENDER.name) in {ELSEWHERE, NUMBERS} else fields.target(DEFENDER)
        )
        self.choice = choice = fields.text(DEFENDER.name).strip() or self._unnamed()
        fields.read.add(DEFENDER.name)
        if DEFENDER.name in fields.implied:
            fields.implied.setdefault("extra", "1")  # as the table's own attacks do
        self.is_elsewhere = choice == ELSEWHERE
        self.character: Character[Sheet] | None = target
        if choice not in {ELSEWHERE, NUMBERS} and DEFENDER not in fields:
            self.character = fields.character if choice else None
        self.is_elsewhere |= bool(self.character and self.character.has_secret_numbers)
        if not choice:
            fields.refuse(DEFENDER, "choose who is hit.")
        if self.character:
            self.lines = self._split(self.character)
            # A sheet remembers its own split, and its lines change with every hit.
            fields.spent |= {FRONT.name, REAR.name, HP.name}
        else:
            front, rear = fields.get(FRONT, USUAL_LINES.front), fields.get(REAR, USUAL_LINES.rear)
            hp = 0 if fields.text(DEAD) and HP not in fields else fields.get(HP, USUAL_LINES.hp)
            self.lines = Lines(front, rear, hp)
            if choice:
                fields.implied.setdefault(DEFENDER.name, choice)
        self.draw = fields.once(DRAW, ())
        if self.draw and self.is_elsewhere:
            fields.refuse(DRAW, "is made on the defender's phone.")

    def _unnamed(self) -> str:
        """Who defends when the link does not say."""
        fields = self._fields
        if SENT in fields and (own := fields.character):
            # On a GM's phone the sheet in play is as likely to be the attacker's as the defender's.
            return "" if own.copied or fields.table or own.id == fields.text("by") else own.id
        if WEAPON in fields or fields.get(SPEND, 0):
            return NUMBERS if FRONT in fields or REAR in fields or HP in fields else ELSEWHERE
        if fields.character is None:
            return NUMBERS
        # A link's own numbers must never be taken out of a sheet that they do not describe.
        lines = fields.character.sheet.lines
        front, rear = fields.get(FRONT, None), fields.get(REAR, None)
        ops_fit = front is None or rear is None or front + rear == lines.front + lines.rear
        return fields.character.id if ops_fit and fields.get(HP, lines.hp) == lines.hp else NUMBERS

    def _split(self, character: Character[Sheet]) -> Lines:
        """The defender's lines. They share the static OPs, so either number gives the other."""
        fields, lines = self._fields, character.sheet.lines
        ops = lines.front + lines.rear
        front = fields.get(FRONT, ops - fields.get(REAR, lines.rear))
        if fields.get(HP, lines.hp) != lines.hp:
            fields.refuse(HP, f"{character.name} has {lines.hp}.")
        if not 0 <= front <= ops or fields.get(REAR, ops - front) != ops - front:
            held = f"{character.name} has {ops} defensive OPs for the two lines."
            fields.refuse(FRONT if FRONT in fields else REAR, held)
            return lines
        return Lines(front, ops - front, lines.hp)

    def check_alive(self) -> None:
        if not self.lines.hp:
            name = self.character.name if self.character else "the defender"
            raise Refusal(DEFENDER.label, f"{name} is dead already.")

    def picker(self) -> Node:
        fields = self._fields
        # Whoever holds the weapon is attacking.
        own = None if WEAPON in fields or fields.who == fields.text("by") else fields.character
        more = [(own.id, own.name, "")] if own and own.id not in self.choice else []
        more.append((NUMBERS, "No sheet", ""))
        if SENT not in fields:
            more.append((ELSEWHERE, "On another phone", ""))
        fresh = dict.fromkeys((FRONT.name, REAR.name, HP.name, DEAD), "")
        shown = fields.but({DEFENDER.name: self.choice})
        return inputs.targets(shown, DEFENDER, fresh, tuple(more))

    def controls(self) -> Node:
        fields, lines = self._fields, self.lines
        many = fields.is_for_many or "," in self.choice  # each keeps their own split
        if self.is_elsewhere or not self.choice or (self.character and many):
            return None
        if self.character is None:
            return [
                inputs.stepper(fields, FRONT, lines.front, "Defensive OPs in the front line"),
                inputs.stepper(fields, REAR, lines.rear, "Defensive OPs in the second line"),
                inputs.stepper(fields, HP, lines.hp),
            ]
        if not lines.hp:
            return hint(f"{self.character.name} is dead.")
        split = replace(FRONT, range=Range(0, lines.front + lines.rear))
        behind = f"Defensive OPs. Behind: {lines.rear} more, and {lines.hp} HP"
        return inputs.stepper(fields, split, lines.front, behind, clears=REAR.name)
