"""A fight's odds the slow way: every fighter's whole state, one turn after another."""

from collections import Counter
from functools import cache

import pytest

UNFINISHED = 1e-11


def played_out(bodies, heroes, order, turn, standing, blow):
    """`win`, each `down` and `rounds`, or None if the fight stalls.

    `blow(attacker, its body, target, its body)` gives the chance of each body left to the target.
    """
    blow = cache(blow)
    party, foes = range(heroes), range(heroes, len(bodies))
    live, ends, rounds = {tuple(bodies): 1.0}, Counter(), 0.0
    while sum(live.values()) > UNFINISHED:
        rounds += sum(live.values())
        before = live
        for actor in order[turn:]:
            after = Counter()
            for state, chance in live.items():
                if not standing(state[actor]):
                    after[state] += chance
                    continue
                opponents = foes if actor in party else party
                target = next(n for n in opponents if standing(state[n]))
                for body, share in blow(actor, state[actor], target, state[target]).items():
                    new = (*state[:target], body, *state[target + 1 :])
                    goes_on = any(standing(new[n]) for n in opponents)
                    (after if goes_on else ends)[new] += chance * float(share)
            live = after
        if not turn and live and all(abs(c - before.get(s, 0)) < 1e-15 for s, c in live.items()):
            return None
        turn = 0
    win = sum(c for state, c in ends.items() if any(standing(state[n]) for n in party))
    down = [sum(c for state, c in ends.items() if not standing(state[n])) for n in party]
    return [win, *down, rounds]


def assert_figures(odds, expected, within=1e-6):
    assert [odds.win, *odds.down, odds.rounds] == pytest.approx(expected, abs=within)
