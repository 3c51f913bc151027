"""The versus roll: against a pool, a sheet on this device, or successes called out."""

from collections.abc import Iterable, Iterator, Mapping

from htpy import Node

from tallybones.games.sof.forms.pool import (
    HIGH_TAX,
    SMALL_TAX,
    TNS,
    USUAL_POOL,
    PoolForm,
    marked,
    pool_working,
)
from tallybones.games.sof.kit import tn_of
from tallybones.games.sof.moves import Terms, VersusRoll
from tallybones.games.sof.sheet import Sheet
from tallybones.play.log import Report, Row, Tone
from tallybones.play.moves import Resolution, bonuses
from tallybones.play.targets import is_against_the_party
from tallybones.play.values import find
from tallybones.rules.sof import rolls
from tallybones.rules.sof.rolls import Throw, VersusOutcome, VersusResult
from tallybones.web.core import words
from tallybones.web.core.fields import FaceList, Number, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.charts import Chart
from tallybones.web.forms.comparisons import across
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.roll_form import Scale, Verdict, against, report
from tallybones.web.ui.controls import set_fields, switch

FOE = Words("foe", "Foe")
FOE_WEAPON = Words("foe_weapon", "Foe weapon")
FOE_POOL = Number("foe_pool", "Foe pool", rolls.POOL)
FOE_TN = Number("foe_tn", "Foe TN", rolls.TN)
FOE_DICE = FaceList("foe_dice", "Foe dice")
CALLED = Number("foe_successes", "Foe successes", rolls.CALLED)
DIFFICULTY = Number("difficulty", "Difficulty", rolls.HANDICAP)
FOE_DIFFICULTY = Number("foe_difficulty", "Foe difficulty", rolls.HANDICAP)


VERDICTS: Mapping[str, Verdict] = {
    VersusOutcome.WIN: Verdict("Win", Tone.GOOD),
    VersusOutcome.TIE: Verdict("Tie", Tone.EVEN),
    VersusOutcome.LOSS: Verdict("Loss", Tone.BAD),
}
# The same outcomes, when a foe rolls against one of the party.
SUFFERED: Mapping[str, Verdict] = {
    VersusOutcome.WIN: Verdict("Foe wins", Tone.BAD),
    VersusOutcome.TIE: Verdict("Tie", Tone.EVEN),
    VersusOutcome.LOSS: Verdict("Foe loses", Tone.GOOD),
}


class VersusForm(PoolForm[VersusRoll]):
    route = VersusRoll.tag
    topic = "versus"
    amendable = (*(Scale(e, range(5), lasts=True) for e in (DIFFICULTY, FOE_DIFFICULTY)), TNS)
    verdicts = VERDICTS
    chance_fields = (FOE_DICE,)

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields)
        self.foe = fields.target(FOE)
        self.by_foe = is_against_the_party(fields.character, self.foe)
        if self.by_foe:
            self.verdicts = SUFFERED
        theirs = self.foe.sheet if self.foe else Sheet()
        # Like meets like: a weapon against a weapon, and else the attribute of the same name.
        weapon = fields.pick(FOE_WEAPON, theirs.weapons, instead=FOE_TN)
        if self.weapon and not weapon:
            last = fields.table.aim(self.foe.id).weapon if fields.table and self.foe else ""
            weapon = find(theirs.weapons, last) or next(iter(theirs.weapons), None)
        wanted = (weapon and weapon.attribute) or self.attribute_name
        attribute = find(theirs.attributes, wanted) or next(iter(theirs.attributes), None)
        self.foe_attribute = attribute if len(theirs.attributes) > 1 else None
        self.foe_size = fields.get(FOE_POOL, attribute.value if attribute else USUAL_POOL)
        self.foe_tn = fields.get(FOE_TN, weapon.tn if weapon else tn_of(theirs, fields.switches))
        self.foe_terms = Terms(
            self.foe_size,
            self.foe_tn,
            weapon=weapon.name if weapon else "",
            more_dice=bonuses(theirs.modifiers("dice")),
            tn_shifts=bonuses(theirs.modifiers("tn")),
            explode=self.explode,
        )
        fields.throws.append(FOE_DICE)
        # Typed numbers are kept for the next round, unless a foe's sheet gives its own.
        if not (self.foe or FOE.name in fields.implied):
            fields.lasting |= {FOE_POOL.name, FOE_TN.name}
        self.called = fields.get(CALLED, None)
        self.handicaps = fields.get(DIFFICULTY, 0), fields.get(FOE_DIFFICULTY, 0)

    @property
    def title(self) -> str:
        own = self.weapon.name if self.weapon else self.attribute_name or "Roll"
        return f"{own} versus {self.foe.name if self.foe else 'a foe'}"

    def parse(self) -> VersusRoll:
        own = self.fields.character
        return VersusRoll(
            self.fields.who,
            self.terms,
            self.foe_terms,
            self.called,
            *self.handicaps,
            foe=self.foe.id if self.foe else "",
            name=own.name if own else "",
            foe_name=self.foe.name if self.foe else "",
            pin_as=self.pin_as,
            by_foe=self.by_foe,
        )

    def summary(self) -> str:
        own, foe = self.handicaps
        handicaps = (own or foe) and f"difficulty {own} v {foe}"
        return words.joined(f"{self.pool_summary} v {_opposition(self.move)}", handicaps)

    def controls(self) -> Node:
        fields = self.fields
        fresh = dict.fromkeys((FOE_POOL.name, FOE_TN.name, FOE_WEAPON.name), "")
        source = (
            f"Their {self.foe_attribute.name}"
            if self.foe_attribute and FOE_POOL not in fields
            else ""
        )
        return [
            self.kinds(versus=True),
            self.pool_form(),
            inputs.targets(fields, FOE, fresh),
            [
                inputs.stepper(fields, FOE_POOL, self.foe_size, source),
                inputs.stepper(fields, FOE_TN, self.foe_tn, "What each of their dice needs"),
            ]
            if self.called is None
            else inputs.ladder(fields, Scale(CALLED, range(5)), self.called),
            switch(
                "The foe calls out successes",
                set_fields(foe_successes=2 if self.called is None else ""),
                on=self.called is not None,
            ),
        ]

    def more(self) -> Node:
        return [
            self.pool_more(),
            inputs.stepper(self.fields, DIFFICULTY, self.handicaps[0], "Taken off your successes"),
            inputs.stepper(self.fields, FOE_DIFFICULTY, self.handicaps[1], "Taken off theirs"),
        ]

    def charts(self) -> Iterable[Chart]:
        if self.called is not None:
            return self.what_helps(), across(self, Scale(CALLED, range(1, 6)), self.called)
        near = [n for n in range(self.foe_size - 2, self.foe_size + 3) if n in rolls.POOL.each()]
        return self.what_helps(), across(self, Scale(FOE_POOL, near), self.foe_size)

    @classmethod
    def describe(cls, move: VersusRoll, resolution: Resolution[VersusResult]) -> Report:
        result = resolution.result
        is_named = bool(move.name and move.foe_name)
        own, foe = (move.name, move.foe_name) if is_named else ("Own", "Foe")
        mine, theirs = _rows(move.terms, result.own, own), _rows(move.foe_terms, result.foe, foe)
        rows = [*against(mine), *theirs] if move.by_foe else [*mine, *against(theirs)]
        detail = words.joined(
            f"{result.own.successes} against {result.foe.successes}",
            f"net {words.number(result.margin)}",
            result.fumbled and (f"{own} fumbles" if is_named else "a fumble"),
            result.foe_fumbled and f"{foe if is_named else 'the foe'} fumbles",
        )
        verdicts = SUFFERED if move.by_foe else VERDICTS
        return report(result.outcome, verdicts, detail, rows=rows, working=_working(move, result))


def _rows(terms: Terms, throw: Throw, label: str) -> list[Row]:
    return marked(terms.pool, throw, label) if terms.dice_left else []


def _opposition(move: VersusRoll) -> str:
    terms = move.foe_terms
    rolled = f"{words.dice(terms.dice_left)} at TN {terms.final_tn}"
    return rolled if move.called is None else f"{move.called} called"


def _working(move: VersusRoll, result: VersusResult) -> Iterator[object]:
    yield from pool_working(move.terms)
    terms = move.foe_terms
    moved = [
        f"{e.name} {words.signed(e.value)}{unit}"
        for each, unit in ((terms.more_dice, " dice"), (terms.tn_shifts, " TN"))
        for e in each
    ]
    yield ", ".join((f"{move.foe_name or 'Foe'}: {_opposition(move)}", *moved))
    own, foe = move.difficulty, move.foe_difficulty
    yield (own or foe) and f"Difficulty taken off: {own} own, {foe} foe"
    if result.outcome is VersusOutcome.TIE:
        yield "The GM settles a tie, usually for the attacker."
    elif result.outcome is (VersusOutcome.WIN if move.by_foe else VersusOutcome.LOSS):
        yield HIGH_TAX if result.fumbled or result.foe_fumbled else SMALL_TAX
