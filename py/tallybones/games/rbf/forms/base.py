"""What every RBF check shares: a skill, a TN, advantage, and the four outcomes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import ClassVar, TypeVar

from htpy import Node

from tallybones.games.rbf.items import Skill
from tallybones.games.rbf.kit import MINIMUM_BY_TOTAL
from tallybones.games.rbf.moves.checks import CheckMove, Terms, Waiver
from tallybones.games.rbf.sheet import Sheet
from tallybones.games.rbf.wording import CONSEQUENCES, bonus_of
from tallybones.play.character import Character
from tallybones.play.log import Mark, Report, Row, Tone
from tallybones.play.moves import PENDING, Bonus, bonuses
from tallybones.play.values import find
from tallybones.rules.notation import Thrown
from tallybones.rules.rbf import check as rules
from tallybones.rules.rbf.check import CheckResult, DiceSet, Outcome
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.fields import Choice, Fields, Flag, Number, Words
from tallybones.web.core.urls import url
from tallybones.web.forms import inputs
from tallybones.web.forms.charts import Bar, Chart
from tallybones.web.forms.comparisons import chance_to_pass, compared
from tallybones.web.forms.roll_fields import CHOOSING, RollFields
from tallybones.web.forms.roll_form import RollForm, Scale, Verdict, report, row_of
from tallybones.web.ui.controls import button


@dataclass(frozen=True)
class SetField:
    name: str = "set"
    label: str = "Dice set"

    def parse(self, text: str) -> DiceSet:
        return DiceSet.parse(text)


USE = Words("use", "Skill")
SKILL = Number("skill", "Skill", rules.SKILL)
TN = Number("tn", "TN", rules.TN)
MODIFIER = Number("modifier", "Modifier", Range(-99, 99))
ADVANTAGE = Number("advantage", "Advantage", rules.ADVANTAGE)
SET = SetField()
UNSKILLED = Flag("unskilled", "Unskilled")
EXHAUSTED = Flag("exhausted", "Exhausted")

TN_NAMES = (
    "Beneath a professional",
    "Basic professional",
    "Advanced project",
    "Expert feat",
    "Expert ambition",
    "Cosmic peril",
)
TNS = Scale(TN, rules.TN_LADDER, names=TN_NAMES, note="Target number: the total to reach")
LASTING_TNS = replace(TNS, lasts=True)
SKILLS = Scale(SKILL, rules.SKILL.each())
MODIFIERS = Scale(MODIFIER, range(-2, 3))
USUAL_SKILL = 2
USUAL_TN = 14
OTHER_SETS = ("2d8", "3d6", "1d20")

VERDICTS: Mapping[str, Verdict] = {
    Outcome.CRITICAL_SUCCESS: Verdict("Critical success", Tone.GREAT),
    Outcome.SUCCESS: Verdict("Success", Tone.GOOD),
    Outcome.FAILURE: Verdict("Failure", Tone.BAD),
    Outcome.CRITICAL_FAILURE: Verdict("Critical failure", Tone.DIRE),
    Outcome.IMPOSSIBLE: Verdict("Impossible", Tone.EVEN),
}


M = TypeVar("M", bound=CheckMove)
WAIVER = Choice("_waiver", "No roll", Waiver)
REASONS = {
    Waiver.ROUTINE: "Routine work, safe and unhurried",
    Waiver.EXTRA_TIME: "Extra time made sure of it",
    Waiver.SIMPLE: "Simple enough for anyone",
    Waiver.DISRUPTED: "The ritual was disrupted",
}


def waiving(label: str, waiver: Waiver, symbol: str) -> Node:
    return button(label, url("roll.now", {WAIVER.name: waiver}), symbol)


class CheckForm(RollForm[Sheet, M]):
    """The base of every form for a check. A subclass gives its skills and the source of its TN."""

    verdicts = VERDICTS
    amendable: ClassVar[tuple[Scale, ...]] = (TNS, MODIFIERS)
    unjudged = (PENDING, Outcome.IMPOSSIBLE)
    topic = "checks"

    def __init__(
        self,
        fields: RollFields[Sheet],
        skills_of: Callable[[Sheet], Sequence[Skill]],
        usual: str = "",
    ) -> None:
        super().__init__(fields)
        self.sheet = fields.sheet or Sheet()
        self._skills_of = skills_of
        self.skills = skills_of(fields.sheet) if fields.sheet else ()
        unskilled = fields.get(UNSKILLED, default=False)
        self.skill = fields.pick(USE, self.skills, instead=UNSKILLED if unskilled else SKILL)
        if fields.lacking and fields.lacking.field == USE:
            ways = {**fields.lacking.ways_on, UNSKILLED.label: {UNSKILLED.name: "1"}}
            fields.lacking = replace(fields.lacking, ways_on=ways)
        if USE not in fields and SKILL not in fields:
            self.skill = find(self.skills, usual)
        lacking = 0 if unskilled or fields.sheet else USUAL_SKILL
        self.level = fields.get(SKILL, self.skill.level if self.skill else lacking)
        self.modifier = fields.once(MODIFIER, 0)
        self.advantage = fields.once(ADVANTAGE, 0)
        self.dice_set = fields.get(SET, rules.USUAL_SET)
        self.bonuses: dict[str, int] = {}  # by reason
        # Each thing that calls for a disadvantage die, and whether the player has left it on.
        self.hindrances: dict[Flag, bool] = {}
        self.hinder(EXHAUSTED, offered=self.sheet.exhaustion > 0)

    def hinder(self, flag: Flag, *, offered: bool) -> None:
        if offered:
            self.hindrances[flag] = self.fields.once(flag, default=True)
            if ADVANTAGE in self.fields:  # a link's advantage is net, so none is added to it
                self.fields.implied[flag.name] = "0"

    @property
    def skill_name(self) -> str:
        return self.skill.name if self.skill else self.fields.get(USE, "")

    def terms(self, tn: int, foe: Character[Sheet] | None = None) -> Terms:
        """The terms of the check at `tn`. If that is a `foe`'s TN, its effects are noted."""
        hindrances = {flag.label.lower(): -taken for flag, taken in self.hindrances.items()}
        is_theirs = foe is not None and foe.sheet.foe_tn and TN not in self.fields
        return Terms(
            self.level,
            tn,
            self.skill_name,
            self.modifier,
            bonuses(self.bonuses, self.fields.modifiers("roll")),
            self.advantage,
            bonuses(hindrances, self.fields.modifiers("advantage")),
            None if self.dice_set == rules.USUAL_SET else self.dice_set,
            self.fields.switched(MINIMUM_BY_TOTAL),
            Fields(self.fields.texts).get(WAIVER, None),
            bonuses(foe.sheet.modifiers("tn")) if foe and is_theirs else (),
        )

    @property
    def dice_summary(self) -> str:
        return str(self.move.dice).replace("-", words.MINUS)

    def summary(self) -> str:
        return f"{self.dice_summary} v TN {self.move.terms.tn}"

    def charts(self) -> Iterable[Chart]:
        ways = {
            "Now": self,
            "+1 to the roll": self.but(modifier=self.modifier + 1),
            "An advantage die": self.but(advantage=self.advantage + 1),
            "A disadvantage die": self.but(advantage=self.advantage - 1),
        }
        return compared("What would help", ways), self.by_tn(self.move.terms.tn)

    def by_tn(self, current: int | None = None) -> Chart:
        tns = sorted({*rules.TN_LADDER, *([] if current is None else [current])})
        # Through an amendment, since some procedures work out their own TN.
        chances = {tn: chance_to_pass(self, self.move.amended(TN.name, tn).odds()) for tn in tns}
        bars = [Bar.of(f"TN {tn}", chance, current=tn == current) for tn, chance in chances.items()]
        return Chart("By TN", bars)

    def skill_form(self, *, always: bool = False) -> Node:
        """Asks for the skill when the sheet has not already given it."""
        fields = self.fields
        is_known = bool(self.skill or inputs.chosen_of(self._skill_choices, self.skill_name))
        unsure = not is_known and SKILL not in fields
        picker = (always or unsure or CHOOSING in fields) and self.skill_picker()
        levels = replace(SKILLS, number=replace(SKILL, label="Skill level")) if picker else SKILLS
        chosen = None if USE.name in fields.refusals else self.level
        return [
            picker,
            (not is_known or SKILL in fields)
            and inputs.ladder(fields, levels, chosen, "0 is unskilled"),
        ]

    @cached_property
    def _skill_choices(self) -> inputs.Choices:
        return inputs.on_sheets(
            self.fields, lambda sheet: {e.name: bonus_of(e.level) for e in self._skills_of(sheet)}
        )

    def skill_picker(self) -> Node:
        options = self._skill_choices
        chosen = "" if SKILL in self.fields else inputs.chosen_of(options, self.skill_name)
        return inputs.choice(USE, chosen, options, also={SKILL.name: "", CHOOSING.name: "1"})

    def advantage_form(self) -> Node:
        return [self.advantage_stepper(), self.hindrance_form()]

    def advantage_stepper(self) -> Node:
        return inputs.stepper(self.fields, ADVANTAGE, self.advantage, "Minus: disadvantage")

    def hindrance_form(self) -> Node:
        offered = dict(self.hindrances)
        tired = [e.name for e in self.fields.group if e.game == "rbf" and e.sheet.exhaustion]
        if tired:  # the form is drawn for the first of a group, who may not be one of them
            offered[EXHAUSTED] = self.fields.get(EXHAUSTED, default=True)
        note = f"A disadvantage die for {', '.join(tired)}" if tired else "A disadvantage die"
        return [inputs.toggle(flag, on=taken, note=note) for flag, taken in offered.items()]

    def more(self) -> Node:
        sets = dict.fromkeys((*OTHER_SETS, str(self.dice_set)))
        return [
            inputs.stepper(self.fields, MODIFIER, self.modifier),
            inputs.choice(SET, str(self.dice_set), [(each, each, "") for each in sets]),
            inputs.text(self.fields, replace(SET, label="Another dice set"), "2d10", code=True),
        ]


def describe_check(
    move: CheckMove,
    result: CheckResult,
    otherwise: Iterable[object] = (),
    *,
    rows: Iterable[Row] = (),
    working: Iterable[object] = (),
    consequences: Mapping[Outcome, str] | None = None,
) -> Report:
    """The report of a check, with what its own procedure adds."""
    outcome, terms = result.outcome, move.terms
    if result.thrown:
        detail = f"{words.number(result.total)} against TN {terms.tn}, {_margin(result.margin)}"
    else:
        detail = REASONS[terms.waiver] if terms.waiver else f"TN {terms.tn} is out of reach"
    consequence = {**CONSEQUENCES[move.kind], **(consequences or {})}.get(outcome)
    lines = [*_working(move, result), *working, consequence]
    return report(
        outcome, VERDICTS, detail, rows=[_dice(result), *rows], working=lines, otherwise=otherwise
    )


def _added(terms: Terms) -> list[Bonus]:
    skill = Bonus(terms.name or "skill", terms.skill)
    return [
        skill if terms.skill else Bonus("unskilled", rules.UNSKILLED),
        *terms.bonuses,
        *bonuses({"modifier": terms.modifier}),
    ]


def sum_of(move: CheckMove, thrown: Thrown) -> str:
    """As it would be said aloud: 5 + 6 + 1 (Athletics) = 12."""
    faces = " + ".join(map(str, compress(thrown.faces, thrown.kept)))
    added = (
        f" {words.MINUS if each.value < 0 else '+'} {abs(each.value)} ({each.name})"
        for each in _added(move.terms)
    )
    return f"{faces}{''.join(added)} = {words.number(thrown.total + move.rule.bonus)}"


def _working(move: CheckMove, result: CheckResult) -> Iterator[str]:
    terms, rule = move.terms, move.rule
    if terms.waiver:
        yield "No roll"
        return
    if result.thrown:
        yield sum_of(move, result.thrown)
    elif not rule.within_reach:
        added = ", ".join(words.added(_added(terms)))
        yield f"Not rolled: the best total is {words.number(rule.expression.maximum)} ({added})"
    if terms.tn_shifts:
        yield f"TN {terms.tn}: {', '.join(words.added(terms.tn_shifts))}"
    if rule.advantage or terms.advantages:
        why = ", ".join(each.name for each in terms.advantages)
        yield f"Advantage {words.signed(rule.advantage)}{why and f': {why}'}"
    if result.thrown and result.thrown.total == rule.dice_set.top:
        yield "The highest roll there is"
    elif result.thrown and result.thrown.total == rule.dice_set.count:
        yield "The lowest roll there is"


def _margin(margin: int) -> str:
    return f"{abs(margin)} {'over' if margin > 0 else 'short'}" if margin else "exactly"


def _dice(result: CheckResult) -> Row | None:
    if result.thrown is None:
        return None
    row = row_of(result.thrown)
    kept = Mark.SUCCESS if result.outcome.passed else Mark.PLAIN
    return replace(row, marks=row.marks.replace(Mark.PLAIN, kept))
