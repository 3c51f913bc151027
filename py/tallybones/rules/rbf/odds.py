"""Exact chances for checks, and the damage to expect from a defence."""

from fractions import Fraction

from tallybones.rules.notation import Expression
from tallybones.rules.odds import judged, totals
from tallybones.rules.rbf.check import Check, Outcome
from tallybones.rules.rbf.defence import Threat


def check_odds(check: Check) -> dict[Outcome, Fraction]:
    """The chance of each outcome that can happen."""
    return judged(totals(Expression((check.term,))), check.verdict)


def expected_loss(check: Check, threat: Threat) -> tuple[Fraction, Fraction]:
    """The mean HP and the mean EP that this defence costs."""
    hp = ep = Fraction()
    for outcome, chance in check_odds(check).items():
        for rolled, share in totals(threat.damage).items():
            loss = threat.loss(outcome, rolled)
            hp += chance * share * loss.hp
            ep += chance * share * loss.ep
    return hp, ep
