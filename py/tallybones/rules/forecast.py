"""The exact odds of a whole fight in which everyone attacks the first opponent still standing.

Only the first standing fighter of each side is ever hurt, so a fight is a grid of pairings, and a
pairing is a grid of those two fighters' conditions. Nobody heals, so chance only flows onward
through both grids, and one pass gives every figure. The one loop, a round in which nobody is hurt,
is a geometric series.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product, repeat
from operator import mul
from time import perf_counter
from typing import Any, NamedTuple, Protocol

from tallybones.rules.refusal import Range, Refusal

MAX_SIDE = 50
MAX_STATES = 5_000_000
USUAL_WIDTH = 30  # a blow with more results than this costs more, so the limits fall
MODIFIER = Range(-999, 999)
SLICE_SECONDS = 0.01

_NEVER = 1e-100  # a smaller chance of harm in a round could overflow the count of rounds
_CELLS_PER_LOOK = 32  # at the clock
_PREPARING = 0.1  # the share of the progress that goes to tabling the blows


@dataclass(frozen=True)
class FightOdds:
    win: float
    down: tuple[float, ...]  # for each of the party, the chance of being down at the end
    rounds: float  # the mean number begun, the present one included


# Yields its progress from 0 to 1, and returns the odds. Any step may raise a `Refusal`.
Forecast = Generator[float, None, FightOdds]
Sources = Callable[[list[float]], Iterable[float]]


class AttackEffect(NamedTuple):
    """What one attack has to do with one condition of its target."""

    # Given a number for each earlier condition, picks those from which a blow leads to this one.
    sources: Sources
    chances: Sequence[float]  # of that blow, for each source
    # The chances of a blow in this condition. 1 less `miss` would round a tiny `harm` away.
    miss: float
    harm: float
    fall: float  # the part of `harm` that brings the target down


class Fighter(Protocol):
    """A fighter. Its conditions are numbered from 0, the present one, and harm raises that."""

    @property
    def conditions(self) -> int:
        """How many conditions it could be in while it stands: none if it is down."""

    def attacks(self) -> Iterable[Hashable]:
        """Its attack in each condition."""

    def effects(self, attack: Any) -> Iterable[AttackEffect]:
        """The effect of an opponent's attack, for each condition."""


def solve(
    party: Sequence[Fighter],
    foes: Sequence[Fighter],
    order: Sequence[int] | None,
    turn: int,
    width: int,
) -> Forecast:
    """`order` lists places in party + foes, and `turn` is a place in `order`.

    `width` is the most results that one blow can have.
    """
    _check_side("Party", party)
    _check_side("Foes", foes)
    everyone = range(len(party) + len(foes))
    order = everyone if order is None else order
    if sorted(order) != list(everyone):
        raise Refusal("Order", f"must list each number from 0 to {everyone[-1]} once.")
    Range(0, everyone[-1]).check("Turn", turn)
    standing = sum(each.conditions > 0 for each in (*party, *foes))
    states = standing * sum(h.conditions for h in party) * sum(f.conditions for f in foes)
    check_size(states, "states", MAX_STATES, width)
    return _in_slices(_Fight(party, foes, order, turn).solved())


def finish(forecast: Forecast) -> FightOdds:
    try:
        while True:
            next(forecast)
    except StopIteration as end:
        odds: FightOdds = end.value
        return odds


def check_size(count: int, things: str, usual_limit: int, width: int) -> None:
    limit = usual_limit * USUAL_WIDTH // max(width, USUAL_WIDTH)
    if count > limit:
        why = " for blows with so many results" if limit < usual_limit else ""
        raise Refusal(
            "Fight",
            f"is too large to solve: it has {count:,} {things}, and the limit{why} is {limit:,}.",
        )


def _check_side(field: str, side: Sequence[Fighter]) -> None:
    if not side:
        raise Refusal(field, "a fight needs someone on this side.")
    if len(side) > MAX_SIDE:
        raise Refusal(field, f"a forecast takes up to {MAX_SIDE} a side, not {len(side)}.")
    if not any(each.conditions for each in side):
        raise Refusal(field, "nobody is standing, so the fight is over.")


def _in_slices(forecast: Forecast) -> Forecast:
    """Yield progress by the clock, so that a slow phone is held no longer than a fast one."""
    began = perf_counter()
    try:
        while True:
            progress = next(forecast)
            if perf_counter() - began >= SLICE_SECONDS:
                yield progress
                began = perf_counter()
    except StopIteration as end:
        odds: FightOdds = end.value
        return odds


# An `AttackEffect` without its `fall`. The inner loop unpacks a plain tuple faster.
_Step = tuple[Sources, Sequence[float], float, float]
# The mean number of turns that a fighter takes in each of its target's conditions so far.
_Visits = list[float]
# The chance of entering a pairing: by the two conditions, then by the seat that has just acted.
_Arrivals = defaultdict[tuple[int, int], dict[int, float]]


class _Table(NamedTuple):
    """One attack's effects on one target, by the target's condition."""

    steps: list[_Step]
    falls: list[float]

    def felled(self, visits: _Visits) -> float:
        chance: float = sum(map(mul, visits, self.falls))
        return chance


class _Standing:
    """A fighter who is not down at the start."""

    def __init__(self, fighter: Fighter, seat: int) -> None:
        self.fighter = fighter
        self.seat = seat  # its place in the order
        self.conditions = fighter.conditions
        self.tables: dict[_Standing, list[_Table]] = {}  # by target, then by its own condition


class _Fight:
    def __init__(
        self, party: Sequence[Fighter], foes: Sequence[Fighter], order: Sequence[int], turn: int
    ) -> None:
        def standing(side: Sequence[Fighter], first: int) -> list[_Standing]:
            places = enumerate(side, first)
            return [_Standing(each, order.index(n)) for n, each in places if each.conditions]

        self.party = party
        self.heroes, self.foes = standing(party, 0), standing(foes, len(party))
        self.arrivals: defaultdict[tuple[int, int], _Arrivals] = defaultdict(
            lambda: defaultdict(dict)
        )
        # A round is counted as the turn leaves the last seat, so a new one starts from there.
        seats = [each.seat for each in self.heroes + self.foes]
        acted = [seat for seat in seats if seat < turn]
        self.arrivals[0, 0][0, 0][max(acted or seats)] = 1.0
        self.rounds = 1.0 if acted else 0.0

    def solved(self) -> Forecast:
        yield from self._table_blows()
        _check_harm("Party", self.heroes, "the foes")
        _check_harm("Foes", self.foes, "the party")

        everyone = len(self.heroes) + len(self.foes)
        sizes = {
            (i, j): hero.conditions * foe.conditions * (everyone - i - j)
            for (i, hero), (j, foe) in product(enumerate(self.heroes), enumerate(self.foes))
        }
        done, whole = 0, sum(sizes.values())
        for pairing, size in sizes.items():
            for share in self._pairing(*pairing):
                yield _PREPARING + (1 - _PREPARING) * (done + share * size) / whole
            done += size
        return self._odds()

    def _table_blows(self) -> Iterator[float]:
        known: dict[tuple[Hashable, Fighter], _Table] = {}  # copies of a fighter share theirs
        sides = [*zip(self.heroes, repeat(self.foes)), *zip(self.foes, repeat(self.heroes))]
        for done, (attacker, targets) in enumerate(sides):
            progress = _PREPARING * done / len(sides)
            # Attacks go by number, as a dataclass is slow to look up.
            kinds: dict[Hashable, int] = {}
            kind_in = []
            for attack in attacker.fighter.attacks():
                kind_in.append(kinds.setdefault(attack, len(kinds)))
                yield progress
            for target in targets:
                for attack in kinds:
                    if (attack, target.fighter) not in known:
                        table = known[attack, target.fighter] = _Table([], [])
                        for effect in target.fighter.effects(attack):
                            table.steps.append(effect[:-1])
                            table.falls.append(effect.fall)
                            yield progress
                tables = [known[attack, target.fighter] for attack in kinds]
                attacker.tables[target] = [tables[kind] for kind in kind_in]

    def _pairing(self, i: int, j: int) -> Iterator[float]:
        """Carry the chance through the time when hero `i` and foe `j` lead their sides.

        The hero's condition `a` is the row and the foe's `b` the column, so the party's blows
        move along a row and the foes' down a column.
        """
        heroes, foes = self.heroes[i:], self.foes[j:]
        hero, foe = heroes[0], foes[0]
        fighters = sorted(heroes + foes, key=lambda each: each.seat)
        arrivals = {
            cell: [by_seat.get(each.seat, 0.0) for each in fighters]
            for cell, by_seat in self.arrivals.pop((i, j), {}).items()
        }
        nothing = [0.0] * len(fighters)

        # Those behind the leader are not hurt yet, so they are still in condition 0.
        columns: dict[_Standing, list[tuple[_Visits, _Table]]] = {
            each: [([], each.tables[hero][b if each is foe else 0]) for b in range(foe.conditions)]
            for each in foes
        }
        for a in range(hero.conditions):
            rows: dict[_Standing, tuple[_Visits, _Table]] = {
                each: ([], each.tables[foe][a if each is hero else 0]) for each in heroes
            }
            lanes = [
                zip(repeat(rows[each][0]), rows[each][1].steps)
                if each in rows
                else [(visits, table.steps[a]) for visits, table in columns[each]]
                for each in fighters
            ]
            for b, turns in enumerate(zip(*lanes, strict=True)):
                self.rounds += _go_round(turns, arrivals.get((a, b), nothing))
                if not b % _CELLS_PER_LOOK:
                    yield (a + b / foe.conditions) / hero.conditions
            for each, (visits, table) in rows.items():
                self.arrivals[i, j + 1][a, 0][each.seat] = table.felled(visits)

        for each, column in columns.items():
            for b, (visits, table) in enumerate(column):
                self.arrivals[i + 1, j][0, b][each.seat] = table.felled(visits)
                if not b % _CELLS_PER_LOOK:
                    yield 1.0

    def _odds(self) -> FightOdds:
        def reaching(i: int, j: int) -> float:
            return sum(sum(each.values()) for each in self.arrivals[i, j].values())

        heroes, foes = len(self.heroes), len(self.foes)
        wins = [reaching(fallen, foes) for fallen in range(heroes)]
        loss = sum(reaching(heroes, fallen) for fallen in range(foes))
        whole = sum(wins) + loss  # 1 but for rounding, which must not take a chance past 1
        falls = ((sum(wins[i + 1 :]) + loss) / whole for i in range(heroes))
        down = tuple(next(falls) if each.conditions else 1.0 for each in self.party)
        return FightOdds(sum(wins) / whole, down, self.rounds)


def _check_harm(field: str, side: Sequence[_Standing], opponents: str) -> None:
    tables = (table for each in side for own in each.tables.values() for table in own)
    if not any(harm for table in tables for *_, harm in table.steps[:1]):
        raise Refusal(field, f"nobody on this side can do any harm to {opponents}.")


def _go_round(turns: Sequence[tuple[_Visits, _Step]], arrivals: Sequence[float]) -> float:
    """Add each turn's visits to one pair of conditions. Gives the mean rounds begun in it."""
    # First the round in which the fight comes here, by a blow of this pairing or from another.
    flow = leaving = 0.0
    for place, (visits, (sources, chances, miss, harm)) in enumerate(turns):
        gain = sum(map(mul, sources(visits), chances), arrivals[place])
        visits.append(flow)
        flow = flow * miss + gain
        leaving = leaving * miss + harm
    if not flow:
        return 0.0
    if leaving < _NEVER:
        raise Refusal("Fight", "may never end: it can come to where nobody can do any more harm.")
    # Then all the rounds that begin here, until one of them hurts somebody.
    flow = rounds = flow / leaving
    for visits, (_, _, miss, _) in turns:
        visits[-1] += flow
        flow *= miss
    return rounds
