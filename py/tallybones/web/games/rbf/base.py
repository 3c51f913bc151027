"""What every RBF check shares: a skill, a TN, advantage, and the four outcomes."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from htpy import Node

from tallybones.play.log import Mark, NextStep, Report, Row, Tone
from tallybones.play.rbf import MINIMUM_BY_TOTAL
from tallybones.play.rbf.items import Skill
from tallybones.play.rbf.sheet import Sheet
from tallybones.play.values import find
from tallybones.rules.dice import RealDice
from tallybones.rules.rbf import check as rules
from tallybones.rules.rbf.check import MISHAP_DIE, Check, CheckResult, DiceSet, Kind, Outcome
from tallybones.rules.rbf.odds import check_odds
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.fields import Flag, Number, Words
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Chart, Played, Roll, Scale, Verdict, row_of
from tallybones.web.forms.roll_fields import CHOOSING, RollFields, amended
from tallybones.web.games.rbf.consequences import CONSEQUENCES
from tallybones.web.games.rbf.waiver import REASONS, WAIVER, Waiver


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

TNS = Scale(TN, rules.TN_LADDER)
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


class SkillRoll(Roll[Sheet]):
    """A subclass says which skills it may use and where its TN comes from."""

    verdicts = VERDICTS
    one_offs: ClassVar[tuple[str, ...]] = (MODIFIER.name, ADVANTAGE.name, EXHAUSTED.name)
    amendable: ClassVar[tuple[Scale, ...]] = (TNS, MODIFIERS)
    for_anyone: ClassVar[Mapping[str, str]] = {UNSKILLED.name: "1"}
    topic = "checks"
    forced = False
    kind = Kind.PROFESSIONAL

    def __init__(self, ask: RollFields[Sheet], skills: Sequence[Skill], usual: str = "") -> None:
        super().__init__(ask)
        self.sheet = ask.sheet or Sheet()
        self.skills = skills if ask.sheet else ()
        unskilled = ask.get(UNSKILLED, default=False)
        self.skill = ask.pick(USE, self.skills, instead=UNSKILLED if unskilled else SKILL)
        if USE not in ask and SKILL not in ask:
            self.skill = find(self.skills, usual)
        lacking = 0 if unskilled or ask.sheet else USUAL_SKILL
        self.level = ask.get(SKILL, self.skill.level if self.skill else lacking)
        self.modifier = ask.get(MODIFIER, 0)
        self.advantage = ask.get(ADVANTAGE, 0)
        self.dice_set = ask.get(SET, rules.USUAL_SET)
        self.bonuses: dict[str, int] = {}  # by reason
        # Each of these offers a disadvantage die, and says here whether it is taken.
        self.hindrances: dict[Flag, bool] = {}
        self.waiver: Waiver | None = None  # known once it is thrown
        self.hinder(EXHAUSTED, offered=self.sheet.exhaustion > 0)

    def hinder(self, flag: Flag, *, offered: bool) -> None:
        if offered:
            self.hindrances[flag] = self.ask.get(flag, default=True)

    @property
    @abstractmethod
    def tn(self) -> int: ...

    @property
    def implied(self) -> Mapping[str, str]:
        """A link's advantage is net, so the sheet's hindrances are not added to it."""
        return {flag.name: "0" for flag in self.hindrances if ADVANTAGE in self.ask}

    @property
    def skill_name(self) -> str:
        return self.skill.name if self.skill else self.ask.get(USE, "")

    @cached_property
    def check(self) -> Check:
        ask = self.ask
        return Check(
            self.level,
            ask.final(TN, self.tn),
            ask.final(MODIFIER, self.modifier + sum(self.bonuses.values())),
            self.advantage - sum(self.hindrances.values()),
            self.dice_set,
            self.forced,
            ask.switched(MINIMUM_BY_TOTAL),
        )

    def summary(self) -> str:
        return f"{self.command().replace('-', words.MINUS)} v TN {self.check.tn}"

    def command(self) -> str:
        return str(self.check.expression)

    def odds(self) -> Mapping[Outcome, Fraction]:
        return check_odds(self.check)

    def charts(self) -> Iterable[Chart]:
        ways = {
            "Now": self,
            "+1 to the roll": self.but(modifier=self.modifier + 1),
            "An advantage die": self.but(advantage=self.advantage + 1),
            "A disadvantage die": self.but(advantage=self.advantage - 1),
        }
        return self.compared("What would help", ways), self.by_tn(self.check.tn)

    def by_tn(self, current: int | None = None) -> Chart:
        tns = sorted({*rules.TN_LADDER, *([] if current is None else [current])})
        # Through the amendment, since some procedures work out their own TN.
        ways = {f"TN {tn}": self.but(**{amended(TN).name: tn}) for tn in tns}
        return self.compared("By TN", ways, f"TN {current}")

    def skill_form(self, *, always: bool = False) -> Node:
        """Asks for the skill when the sheet has not already given it."""
        ask = self.ask
        unsure = not self.skill and SKILL not in ask
        picker = (always or unsure or CHOOSING in ask) and bool(self.skills) and self.skill_picker()
        levels = replace(SKILLS, number=replace(SKILL, label="Skill level")) if picker else SKILLS
        chosen = None if USE.name in ask.refusals else self.level
        return [
            picker,
            (not self.skill or SKILL in ask)
            and inputs.ladder(ask, levels, chosen, "0 is unskilled"),
        ]

    def skill_picker(self) -> Node:
        chosen = self.skill.name if self.skill and SKILL not in self.ask else ""
        options = [(each.name, each.name, str(each.level)) for each in self.skills]
        return inputs.choice(USE, chosen, options, also={SKILL.name: "", CHOOSING.name: "1"})

    def advantage_form(self) -> Node:
        return [self.advantage_stepper(), self.hindrance_form()]

    def advantage_stepper(self) -> Node:
        return inputs.stepper(self.ask, ADVANTAGE, self.advantage, "Minus: disadvantage")

    def hindrance_form(self) -> Node:
        offered = dict(self.hindrances)
        tired = [e.name for e in self.ask.group if e.game == "rbf" and e.sheet.exhaustion]
        if tired:  # the form is drawn for the first of a group, who may not be one of them
            offered[EXHAUSTED] = self.ask.get(EXHAUSTED, default=True)
        note = f"A disadvantage die for {', '.join(tired)}" if tired else "A disadvantage die"
        return [inputs.toggle(flag, on=taken, note=note) for flag, taken in offered.items()]

    def more(self) -> Node:
        sets = dict.fromkeys((*OTHER_SETS, str(self.dice_set)))
        return [
            inputs.stepper(self.ask, MODIFIER, self.modifier),
            inputs.choice(SET, str(self.dice_set), [(each, each, "") for each in sets]),
            inputs.text(self.ask, replace(SET, label="Another dice set"), "2d10", code=True),
        ]

    def thrown(self, hand: Hand) -> CheckResult:
        self.waiver = hand.given(WAIVER) or self.waiver
        result = CheckResult(self.waiver.outcome) if self.waiver else self.rolled(hand)
        return replace(result, outcome=self.ask.verdict(result.outcome))

    def rolled(self, hand: Hand) -> CheckResult:
        check = self.check
        if check.within_reach or hand.has_thrown:  # dice stay on show, wherever the TN has gone
            return check.judge(check.term.roll(hand.dice()))
        hand.forgo(check.term)
        return check.roll(RealDice(()))  # out of reach, so it takes no dice

    def working(self, result: CheckResult) -> Iterator[object]:
        if self.waiver:
            yield "No roll"
            return
        check = self.check
        skill = f"{self.skill_name or 'skill'} +{self.level}" if self.level else "unskilled −2"
        named = {**self.bonuses, "modifier": check.modifier - sum(self.bonuses.values())}
        added = [skill, *(f"{why} {words.signed(n)}" for why, n in named.items() if n)]
        if result.thrown:
            yield f"{words.number(result.total)}: dice {result.thrown.total}, {', '.join(added)}"
        elif not check.within_reach:
            best = words.number(check.expression.maximum)
            yield f"Not rolled: the best total is {best} ({', '.join(added)})"
        if check.advantage or any(self.hindrances.values()):
            why = ", ".join(flag.label.lower() for flag, taken in self.hindrances.items() if taken)
            yield f"Advantage {words.signed(check.advantage)}{why and f': {why}'}"
        if result.thrown and result.thrown.total == check.dice_set.top:
            yield "The highest roll there is"
        elif result.thrown and result.thrown.total == check.dice_set.count:
            yield "The lowest roll there is"

    def told(
        self,
        result: CheckResult,
        *,
        rows: Iterable[Row] = (),
        working: Iterable[object] = (),
        effects: Iterable[object] = (),
        steps: Iterable[NextStep] = (),
    ) -> Report:
        """The report of a check, with what its own procedure adds."""
        outcome, tn = result.outcome, self.check.tn
        if result.thrown:
            detail = f"{words.number(result.total)} against TN {tn}, {_margin(result.margin)}"
        else:
            detail = REASONS[self.waiver] if self.waiver else f"TN {tn} is out of reach"
        mishap = MISHAP_DIE.get((self.kind, outcome))
        return self.report(
            outcome,
            detail,
            rows=[_dice(result), *rows],
            working=[*self.working(result), *working, self.consequence(outcome)],
            effects=effects,
            steps=[*steps, *([_mishap(mishap)] if mishap else [])],
        )

    def consequence(self, outcome: Outcome) -> str:
        return CONSEQUENCES[self.kind].get(outcome, "")

    def played(
        self, report: Report, sheet: Sheet | None = None, route: str = "rbf/check", **more: object
    ) -> Played:
        """Once play has moved on, any procedure is amended as the plain check that it came to."""
        check = self.check
        terms = link(
            f"#/{route}",
            skill=check.skill,
            tn=check.tn,
            modifier=check.modifier,
            advantage=check.advantage or None,
            set=check.dice_set if check.dice_set != rules.USUAL_SET else None,
            kind=self.kind,
            **more,
        )
        return Played(report, terms, self.with_sheet(sheet))


def _margin(margin: int) -> str:
    return f"{abs(margin)} {'over' if margin > 0 else 'short'}" if margin else "exactly"


def _dice(result: CheckResult) -> Row | None:
    if result.thrown is None:
        return None
    row = row_of(result.thrown)
    kept = Mark.SUCCESS if result.outcome.passed else Mark.PLAIN
    return replace(row, marks=row.marks.replace(Mark.PLAIN, kept))


def _mishap(sides: int) -> NextStep:
    return NextStep(f"Mishap: 1d{sides}", link("#/rbf/mishap", sides=sides), "mishap")
