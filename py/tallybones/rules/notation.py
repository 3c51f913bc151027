"""Dice notation: sums of `NdS`, `NdSkhK`, `NdSklK` and whole numbers."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import compress

from tallybones.rules.dice import Dice, Faces, kept
from tallybones.rules.refusal import Refusal, quoted

MAX_LENGTH = 200
MAX_DICE = 200
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000

_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")
_SIGNED = re.compile(r"([+-]*)([^+-]+)")
_TERM = re.compile(r"([0-9]*)d([0-9]+)(?:k([hl])([0-9]*))?")


@dataclass(frozen=True)
class Term:
    """`count` dice of which `keep` are added up (or, with `sign` -1, taken away)."""

    count: int
    sides: int
    keep: int
    highest: bool = True
    sign: int = 1

    def __str__(self) -> str:
        keep = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.count else ""
        return f"{self.count}d{self.sides}{keep}"

    def roll(self, dice: Dice) -> "Thrown":
        faces = dice.roll(self.count, self.sides)
        return Thrown(self, faces, kept(faces, self.keep, highest=self.highest))


@dataclass(frozen=True)
class Thrown:
    term: Term
    faces: Faces
    kept: tuple[bool, ...]

    @property
    def total(self) -> int:
        return self.term.sign * sum(compress(self.faces, self.kept))


@dataclass(frozen=True)
class Expression:
    terms: tuple[Term, ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        dice = "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in self.terms)
        return f"{dice}{f'{self.bonus:+}' if self.bonus or not dice else ''}".removeprefix("+")

    @property
    def minimum(self) -> int:
        return self.bonus + sum(t.keep if t.sign > 0 else -t.keep * t.sides for t in self.terms)

    @property
    def maximum(self) -> int:
        return self.bonus + sum(t.keep * t.sides if t.sign > 0 else -t.keep for t in self.terms)

    def roll(self, dice: Dice) -> "Sum":
        return Sum(tuple(term.roll(dice) for term in self.terms), self.bonus)


@dataclass(frozen=True)
class Sum:
    thrown: tuple[Thrown, ...]
    bonus: int

    @property
    def total(self) -> int:
        return self.bonus + sum(each.total for each in self.thrown)


def as_typed(text: str) -> str:
    """What a phone's keyboard meant: plain digits, letters and minus signs, in lower case."""
    plain = text if text.isascii() else "".join(map(_plain, text))
    return plain.translate(_DASHES).lower().strip()


def _plain(character: str) -> str:
    # Only width and script are folded. Folding everything would read "d6²" as "d62".
    if character.isdecimal():
        return str(int(character))
    if "\uff01" <= character <= "\uff5e":
        return unicodedata.normalize("NFKC", character)
    return "" if unicodedata.category(character) == "Cf" else character  # unseen format marks


def parse(text: str, field: str = "Expression") -> Expression:
    """Read an expression, or raise a `Refusal` that names `field`."""
    if len(text) > MAX_LENGTH:
        raise Refusal(field, f"is {len(text)} characters long; the limit is {MAX_LENGTH}.")
    text = as_typed(text)
    if re.search(r"[0-9]\s+[0-9]", text):
        raise Refusal(field, "has a space between digits. Is a + missing?")
    text = "".join(text.split())
    if not text:
        raise Refusal(field, "is empty. Try 2d6+1.")
    if text[-1] in "+-":
        raise Refusal(field, f"ends in “{text[-1]}” with nothing after it.")

    terms, bonus = [], 0
    for signs, body in _SIGNED.findall(text):
        sign = -1 if signs.count("-") % 2 else 1
        if body.isascii() and body.isdigit():
            bonus += sign * int(body)
        else:
            terms.append(_term(body, sign, field))
    if abs(bonus) > MAX_NUMBER:
        raise Refusal(field, f"has numbers past the limit of {MAX_NUMBER:,}.")
    if sum(term.count for term in terms) > MAX_DICE:
        raise Refusal(field, f"has too many dice; the limit is {MAX_DICE}.")
    return Expression(tuple(terms), bonus)


def _term(body: str, sign: int, field: str) -> Term:
    match = _TERM.fullmatch(body)
    if not match:
        raise Refusal(field, f"{quoted(body)} is not a number or dice such as 2d6 or 3d8kh2.")
    count, sides = int(match[1] or 1), int(match[2])
    keep = int(match[4] or 1) if match[3] else count
    if not count:
        raise Refusal(field, f"{quoted(body)} rolls no dice.")
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal(field, f"{quoted(body)}: a die has from 1 to {MAX_SIDES:,} sides.")
    if not 1 <= keep <= count:
        raise Refusal(field, f"{quoted(body)} must keep from 1 to {count} of its dice.")
    return Term(count, sides, keep, match[3] != "l", sign)
