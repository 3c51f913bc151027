"""Dice as people type them. docs/dice.md has the notation."""

from tallybones.rules.notation.expression import MAX_LENGTH, Expression, Product, Sum
from tallybones.rules.notation.keyboard import as_typed
from tallybones.rules.notation.reading import MAX_DEPTH, MAX_DICE, MAX_NUMBER, parse
from tallybones.rules.notation.term import MAX_SIDES, Term, Thrown

__all__ = [
    "MAX_DEPTH",
    "MAX_DICE",
    "MAX_LENGTH",
    "MAX_NUMBER",
    "MAX_SIDES",
    "Expression",
    "Product",
    "Sum",
    "Term",
    "Thrown",
    "as_typed",
    "parse",
]
