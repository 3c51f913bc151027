"""One group of like dice, before and after it is thrown."""

from dataclasses import dataclass
from itertools import compress

from tallybones.rules.dice import FUDGE, Dice, Faces, die_name, kept, shown

MAX_SIDES = 1000


@dataclass(frozen=True)
class Term:
    """A group of `count` like dice, of which `keep` are added up or, with `sign` -1, taken away.

    Only a term that keeps all of its dice may `explode`, be `fudge` dice or have a `target`.
    """

    count: int
    sides: int
    keep: int
    highest: bool = True
    sign: int = 1
    explode: bool = False
    fudge: bool = False
    # Count the dice that show this or more; this or less, if not `highest`.
    target: int | None = None

    def __str__(self) -> str:
        dice = f"{self.count}{die_name(self.die)}"
        if self.keep < self.count:
            return f"{dice}k{'h' if self.highest else 'l'}{self.keep}"
        if self.target is not None:
            return f"{dice}{'>' if self.highest else '<'}={self.target}"
        return f"{dice}!" if self.explode else dice

    @property
    def die(self) -> int:
        """What `Dice.roll` is asked for: `sides`, or `FUDGE`."""
        return FUDGE if self.fudge else self.sides

    def worth(self, face: int) -> int:
        if self.target is not None:
            return int(face >= self.target if self.highest else face <= self.target)
        return face - 2 if self.fudge else face

    def bounds(self, extras: int = 0) -> tuple[int, int]:
        """The lowest and highest totals, sign included, when it explodes `extras` times at most."""
        low, high = sorted((self.worth(1), self.worth(self.sides)))
        most_dice = self.keep + extras if self.explode else self.keep
        low, high = low * self.keep, high * most_dice
        return (low, high) if self.sign > 0 else (-high, -low)

    def roll(self, dice: Dice) -> "Thrown":
        faces = latest = dice.roll(self.count, self.die)
        if not self.explode:
            return Thrown(self, faces, kept(faces, self.keep, highest=self.highest))
        while tops := latest.count(self.sides):
            latest = dice.roll(tops, self.sides)
            faces += latest
        return Thrown(self, faces, (True,) * len(faces))


@dataclass(frozen=True)
class Thrown:
    """A `Term`, thrown. Each tuple has a place for every die: the first throw's, then extras."""

    term: Term
    faces: Faces
    kept: tuple[bool, ...]

    @property
    def exploded(self) -> tuple[bool, ...]:
        return tuple(self.term.explode and face == self.term.sides for face in self.faces)

    @property
    def counted(self) -> tuple[bool, ...]:
        """Which dice met the target. None do where there is no target."""
        counts = self.term.target is not None
        return tuple(counts and bool(self.term.worth(face)) for face in self.faces)

    @property
    def shown(self) -> tuple[str, ...]:
        return tuple(shown(face, self.term.die) for face in self.faces)

    @property
    def total(self) -> int:
        return self.term.sign * sum(map(self.term.worth, compress(self.faces, self.kept)))
