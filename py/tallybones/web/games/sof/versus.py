"""The versus roll: against a pool, a sheet on this device, or successes called out."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from htpy import Node

from tallybones.play.log import NextStep, Tone
from tallybones.play.sof.sheet import Sheet
from tallybones.play.values import find
from tallybones.rules.sof import rolls
from tallybones.rules.sof.odds import versus_odds
from tallybones.rules.sof.rolls import Pool, Side, Throw, Versus, VersusOutcome, VersusResult
from tallybones.web.core import words
from tallybones.web.core.fields import FaceList, Number, Words
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Chart, Played, Scale, Verdict
from tallybones.web.forms.roll_fields import CHOOSING, RollFields
from tallybones.web.games.sof.pool import (
    HIGH_TAX,
    SMALL_TAX,
    TNS,
    USE,
    USUAL_POOL,
    PoolRoll,
    marked,
)
from tallybones.web.games.sof.sheet import tn_of
from tallybones.web.games.sof.throwing import Thrower
from tallybones.web.ui.controls import set_fields, switch

FOE = Words("foe", "Foe")
FOE_WEAPON = Words("foe_weapon", "Foe weapon")
FOE_POOL = Number("foe_pool", "Foe pool", rolls.POOL)
FOE_TN = Number("foe_tn", "Foe TN", rolls.TN)
FOE_DICE = FaceList("foe_dice", "Foe dice")
CALLED = Number("foe_successes", "Foe successes", rolls.CALLED)
DIFFICULTY = Number("difficulty", "Difficulty", rolls.HANDICAP)
FOE_DIFFICULTY = Number("foe_difficulty", "Foe difficulty", rolls.HANDICAP)


class VersusRoll(PoolRoll):
    route = "sof/versus"
    topic = "versus"
    given = (*PoolRoll.given, FOE_DICE)
    amendable = (Scale(DIFFICULTY, range(5)), Scale(FOE_DIFFICULTY, range(5)), TNS)
    set_by_gm = (DIFFICULTY, FOE_DIFFICULTY)
    verdicts: ClassVar[Mapping[str, Verdict]] = {
        VersusOutcome.WIN: Verdict("Win", Tone.GOOD),
        VersusOutcome.TIE: Verdict("Tie", Tone.EVEN),
        VersusOutcome.LOSS: Verdict("Loss", Tone.BAD),
    }

    def __init__(self, ask: RollFields[Sheet]) -> None:
        super().__init__(ask)
        self.foe = ask.other(FOE, "sof")
        theirs = self.foe.sheet if self.foe else Sheet()
        # Like meets like: the attribute of the same name, and a weapon against a weapon.
        same = find(theirs.attributes, self.attribute_name)
        attribute = same or next(iter(theirs.attributes), None)
        size = attribute.value if attribute else USUAL_POOL
        self.foe_attribute = attribute if len(theirs.attributes) > 1 else None
        weapon = ask.pick(FOE_WEAPON, theirs.weapons, instead=FOE_TN)
        if self.weapon and not weapon:
            weapon = next(iter(theirs.weapons), None)
        self.foe_size = ask.get(FOE_POOL, size)
        self.foe_tn = ask.get(FOE_TN, weapon.tn if weapon else tn_of(theirs, ask.switches))
        self.called = ask.get(CALLED, None)
        self.handicaps = ask.get(DIFFICULTY, 0), ask.get(FOE_DIFFICULTY, 0)

    @property
    def title(self) -> str:
        own = self.weapon.name if self.weapon else self.attribute_name or "Roll"
        return f"{own} versus {self.foe.name if self.foe else 'a foe'}"

    @property
    def lasting(self) -> tuple[str, ...]:
        return USE.name, CHOOSING.name, FOE_POOL.name, FOE_TN.name

    @cached_property
    def versus(self) -> Versus:
        own, foe = self.handicaps
        theirs = (
            Pool(self.foe_size, self.foe_tn, self.explode) if self.called is None else self.called
        )
        return Versus(
            Side(self.pool, self.ask.final(DIFFICULTY, own)),
            Side(theirs, self.ask.final(FOE_DIFFICULTY, foe)),
        )

    @property
    def _opposition(self) -> str:
        if self.called is None:
            return f"{words.dice(self.foe_size)} at TN {self.foe_tn}"
        return f"{self.called} called"

    def summary(self) -> str:
        own, foe = self.versus.own.difficulty, self.versus.foe.difficulty
        handicaps = (own or foe) and f"difficulty {own} v {foe}"
        return words.joined(f"{self.pool_summary} v {self._opposition}", handicaps)

    def form(self) -> Node:
        ask = self.ask
        foes = {each.id: each.name for each in (*ask.others("sof"), self.foe) if each}
        options = [(*each, "") for each in foes.items()]
        fresh = dict.fromkeys((FOE_POOL.name, FOE_TN.name, FOE_WEAPON.name), "")
        source = (
            f"Their {self.foe_attribute.name}" if self.foe_attribute and FOE_POOL not in ask else ""
        )
        return [
            self.kinds(versus=True),
            self.pool_form(),
            inputs.choice(FOE, self.foe.id if self.foe else "", options, optional=True, also=fresh),
            [
                inputs.stepper(ask, FOE_POOL, self.foe_size, source),
                inputs.stepper(ask, FOE_TN, self.foe_tn),
            ]
            if self.called is None
            else inputs.ladder(ask, Scale(CALLED, range(5)), self.called),
            switch(
                "The foe calls out successes",
                set_fields(foe_successes=2 if self.called is None else ""),
                on=self.called is not None,
            ),
        ]

    def more(self) -> Node:
        return [
            self.pool_more(),
            inputs.stepper(self.ask, DIFFICULTY, self.handicaps[0], "Taken off your successes"),
            inputs.stepper(self.ask, FOE_DIFFICULTY, self.handicaps[1], "Taken off theirs"),
        ]

    def odds(self) -> Mapping[VersusOutcome, Fraction]:
        return versus_odds(self.versus)

    def charts(self) -> Iterable[Chart]:
        if self.called is not None:
            return self.what_helps(), self.across(Scale(CALLED, range(1, 6)), self.called)
        near = [n for n in range(self.foe_size - 2, self.foe_size + 3) if n in rolls.POOL.each()]
        return self.what_helps(), self.across(Scale(FOE_POOL, near), self.foe_size)

    def perform(self, hand: Hand) -> Played:
        versus, theirs = self.versus, self.versus.foe.pool
        mine = Thrower(hand, self.pool)
        foe = Thrower(hand, theirs, "foe_", "foe ") if isinstance(theirs, Pool) else None
        own_throw = mine.throw()
        foe_throw = foe.throw() if foe else Throw(self.called or 0, 0)
        outcome = self.ask.verdict(versus.judge(own_throw, foe_throw).outcome)
        if outcome is VersusOutcome.LOSS:
            own_throw = mine.with_ones(own_throw)
        elif outcome is VersusOutcome.WIN and foe:
            foe_throw = foe.with_ones(foe_throw)
        result = replace(versus.judge(own_throw, foe_throw), outcome=outcome)

        both = self.ask.character, self.foe
        own_name, foe_name = (each.name for each in both if each) if all(both) else ("Own", "Foe")
        rows = marked(self.pool, own_throw, own_name)
        if isinstance(theirs, Pool):
            rows += marked(theirs, foe_throw, foe_name)
        report = self.report(
            outcome,
            self._detail(result),
            rows=rows,
            working=self._working(result),
            steps=_settling()
            if outcome is VersusOutcome.TIE
            else [*self._wounding(outcome), *self.pinning(outcome, result.margin)],
        )
        terms = link(
            "#/sof/versus",
            self.pool_terms(),
            foe_pool=self.foe_size,
            foe_tn=self.foe_tn,
            foe_successes=self.called,
            difficulty=versus.own.difficulty,
            foe_difficulty=versus.foe.difficulty,
        )
        return Played(report, terms)

    def _wounding(self, outcome: VersusOutcome) -> Iterator[NextStep]:
        """The text has no damage rule, so whether and how badly is the GM's to say."""
        loser = self.foe if outcome is VersusOutcome.WIN else self.ask.character
        if self.weapon and loser:
            yield NextStep(f"Wound {loser.name}", link("sof.wound", who=loser.id), "wound")

    def _detail(self, result: VersusResult) -> str:
        return words.joined(
            f"{result.own.successes} against {result.foe.successes}",
            f"net {words.number(result.margin)}",
            result.fumbled and "a fumble",
            result.foe_fumbled and "the foe fumbles",
        )

    def _working(self, result: VersusResult) -> Iterator[object]:
        yield from self.pool_working()
        yield f"{self.foe.name if self.foe else 'Foe'}: {self._opposition}"
        own, foe = self.versus.own.difficulty, self.versus.foe.difficulty
        yield (own or foe) and f"Difficulty taken off: {own} own, {foe} foe"
        if result.outcome is VersusOutcome.TIE:
            yield "The GM settles a tie, usually for the attacker."
        elif result.outcome is VersusOutcome.LOSS:
            yield HIGH_TAX if result.fumbled else SMALL_TAX


def _settling() -> Iterator[NextStep]:
    yield NextStep("Call it a win", link("entry.overrule", outcome=VersusOutcome.WIN))
    yield NextStep("Call it a loss", link("entry.overrule", outcome=VersusOutcome.LOSS))
