"""Odds the slow way: play a roll with every sequence of faces that it could ask for."""

from collections import Counter
from fractions import Fraction

from tallybones.rules.dice import RealDice, TooFewDice


def enumerated(play):
    """The chance of each value of `play(dice)`."""
    chances = Counter()
    waiting = [((), 1)]
    while waiting:
        faces, ways = waiting.pop()
        try:
            chances[play(RealDice(faces))] += Fraction(1, ways)
        except TooFewDice as short:
            waiting += [((*faces, n + 1), ways * short.sides) for n in range(short.sides)]
    return dict(chances)


def rounded(chances, digits=6):
    return {str(outcome): round(float(chance), digits) for outcome, chance in chances.items()}
