"""Where faces come from. Every verdict is handed one of these and knows no other."""

import random
from collections.abc import Iterable
from typing import Protocol

from tallybones.rules.refusal import Refusal

Faces = tuple[int, ...]


class _Fudge(int):
    """A Fudge die's sides. It equals 3, so only code that shows a face need tell it from a d3."""


FUDGE: int = _Fudge(3)


def die_name(sides: int) -> str:
    return "dF" if sides is FUDGE else f"d{sides}"


def shown(face: int, sides: int) -> str:
    """What is printed on a face. Faces themselves always run from 1 to `sides`."""
    return "\N{MINUS SIGN}0+"[face - 1] if sides is FUDGE else str(face)


class Dice(Protocol):
    def roll(self, count: int, sides: int) -> Faces:
        """The faces of `count` dice, in the order thrown."""


class RandomDice:
    """Dice from the operating system's generator, unless another is given."""

    def __init__(self, generator: random.Random | None = None) -> None:
        # SystemRandom keeps no state, so a memory snapshot cannot repeat its rolls.
        self._generator = generator or random.SystemRandom()

    def roll(self, count: int, sides: int) -> Faces:
        return tuple(self._generator.randint(1, sides) for _ in range(count))


class TooFewDice(Refusal):
    """The faces ran out: `missing` more dice of `sides` sides are needed to go on."""

    def __init__(self, field: str, missing: int, sides: int) -> None:
        super().__init__(field, f"needs {missing} more {die_name(sides)}.")
        self.missing = missing
        self.sides = sides


class RealDice:
    """Faces read off the table, handed out in order."""

    def __init__(self, faces: Iterable[int], field: str = "Dice") -> None:
        self.unused = list(faces)
        self._field = field

    def roll(self, count: int, sides: int) -> Faces:
        faces = tuple(self._read(face, sides) for face in self.unused[:count])
        if len(faces) < count:
            raise TooFewDice(self._field, count - len(faces), sides)
        del self.unused[:count]
        return faces

    def _read(self, face: int, sides: int) -> int:
        if face == 0 and sides in (10, 100):  # most print their top face as 0 or 00
            return sides
        if sides is FUDGE and not 1 <= face <= sides:
            raise Refusal(self._field, f"a Fudge die is 1 for −, 2 for 0 or 3 for +, not {face}.")
        if not 1 <= face <= sides:
            raise Refusal(self._field, f"a d{sides} has no face {face}.")
        return face


def kept(faces: Faces, count: int, *, highest: bool) -> tuple[bool, ...]:
    """For each face, whether it is among the `count` highest (or lowest). Earlier wins a tie."""
    order = sorted(range(len(faces)), key=faces.__getitem__, reverse=highest)
    chosen = set(order[:count])
    return tuple(place in chosen for place in range(len(faces)))
