"""Exact chances for checks, and the damage to expect from a defence."""

from fractions import Fraction

from tallybones.rules.notation import Expression
from tallybones.rules.odds import judged, totals, ways_to_roll
from tallybones.rules.rbf.check import Check, Outcome
from tallybones.rules.rbf.defence import Threat


def check_odds(check: Check) -> dict[Outcome, Fraction]:
    """The chance of each outcome that can happen."""
    return judged(totals(Expression((check.term,))), check.verdict)


def expected_loss(check: Check, threat: Threat) -> tuple[Fraction, Fraction]:
    """The mean HP and the mean EP that this defence costs."""
    hp = ep = Fraction()
    for outcome, chance in check_odds(check).items():
        ways = ways_to_roll(threat.damage) if threat.needs_damage_roll(outcome) else {0: 1}
        losses = [(threat.loss(outcome, rolled), count) for rolled, count in ways.items()]
        share = chance / sum(ways.values())
        hp += share * sum(loss.hp * count for loss, count in losses)
        ep += share * sum(loss.ep * count for loss, count in losses)
    return hp, ep
