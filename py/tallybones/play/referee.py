"""Making a move, and resolving a stored one again with its own dice."""

from dataclasses import dataclass
from typing import Any

from tallybones.play.character import Characters
from tallybones.play.log import Entry, Rulings, amended, overrule_in
from tallybones.play.moves import Effect, Move, Resolution
from tallybones.play.roll_input import Answers, RollInput
from tallybones.rules.dice import Dice
from tallybones.rules.refusal import Refusal


def check(characters: Characters, move: Move[Any]) -> None:
    if character := characters(move.who):
        move.check(character.sheet)


@dataclass(frozen=True)
class Played:
    move: Move[Any]
    given: Answers
    real: bool
    resolution: Resolution[Any]


def played(characters: Characters, move: Move[Any], given: Answers, dice: Dice) -> Played:
    """Resolve a move, and save nothing. Raises `NeedsInput` if it needs more than is `given`."""
    check(characters, move)
    move, source = move.with_choices(given.choices), RollInput(given, dice)
    resolution = move.resolve(source)
    source.finish()
    return Played(move, source.given, source.was_real, resolution)


def judged(entry: Entry, dice: Dice) -> tuple[Resolution[Any], RollInput]:
    """A stored move, with its own dice and every ruling on it."""
    if entry.move is None or entry.undone:
        raise Refusal("Amend", "this roll cannot be judged again.")
    return resolved_again(entry.move, entry.given, entry.rulings, dice)


def resolved_again(
    move: Move[Any], given: Answers, rulings: Rulings, dice: Dice
) -> tuple[Resolution[Any], RollInput]:
    """A move under its rulings. `dice` are thrown only for what it did not need at first."""
    source = RollInput(given, dice, overrule=overrule_in(rulings), again=True)
    return amended(move, rulings).resolve(source), source


def on_sheets(resolution: Resolution[Any]) -> tuple[Effect[Any], ...]:
    """A resolution's effects, without those on someone who has no sheet."""
    return tuple(each for each in resolution.effects if each.who)
