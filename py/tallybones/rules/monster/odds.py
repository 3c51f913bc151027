"""Exact chances for skill rolls and attacks."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb

from tallybones.rules.monster.attack import Attack, AttackOutcome, Blow, Lines
from tallybones.rules.monster.skill import SIDES, Outcome, SkillResult, SkillRoll
from tallybones.rules.notation import Expression, Term
from tallybones.rules.odds import gathered, judged, totals

D10 = Expression((Term(1, SIDES, 1),))


def skill_odds(roll: SkillRoll) -> dict[Outcome, Fraction]:
    """The chance of each outcome that can happen."""
    return judged(_results(roll), lambda result: result.outcome)


def attack_odds(attack: Attack) -> dict[AttackOutcome, Fraction]:
    """The chance of each outcome that can happen."""
    return judged(blow_odds(attack), lambda blow: blow.outcome)


def hp_loss_odds(attack: Attack, lines: Lines) -> dict[int, Fraction]:
    """The chance of losing each number of HP, fewest first."""
    drawn = judged(blow_odds(attack), lambda blow: attack.impact(blow, lines).drawn)
    losses = gathered(
        (lost, chance * share)
        for count, chance in drawn.items()
        for lost, share in hp_among(count, lines)
    )
    return dict(sorted(losses.items()))


def hp_among(count: int, lines: Lines) -> Iterator[tuple[int, Fraction]]:
    """The hypergeometric law, written out: a split is weighed for up to 99 front lines."""
    hands = comb(lines.rear + lines.hp, count)
    for lost in range(count + 1):
        yield lost, Fraction(comb(lines.hp, lost) * comb(lines.rear, count - lost), hands)


def _results(roll: SkillRoll) -> dict[SkillResult, Fraction]:
    return judged(totals(D10), roll.judge)


@lru_cache(maxsize=32)
def blow_odds(attack: Attack) -> Mapping[Blow, Fraction]:
    blows = {}
    for first, chance in _results(attack.first).items():
        if first.rolls_again:
            for second, share in _results(attack.second).items():
                blows[Blow(first, second)] = chance * share
        else:
            blows[Blow(first)] = chance
    return blows
