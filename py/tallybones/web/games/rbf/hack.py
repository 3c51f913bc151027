"""Cracking, using and altering a network."""

from collections.abc import Iterator

from htpy import Node

from tallybones.play.log import NextStep
from tallybones.play.rbf.items import Network
from tallybones.play.rbf.sheet import Sheet
from tallybones.rules.rbf import hacking
from tallybones.rules.rbf.check import Outcome
from tallybones.rules.rbf.hacking import Task
from tallybones.rules.refusal import Range, Refusal, quoted
from tallybones.web.core import words
from tallybones.web.core.fields import Choice, Number, Words
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Played, Scale
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.games.rbf.base import USE, USUAL_TN, SkillRoll
from tallybones.web.games.rbf.waiver import WAIVER, Waiver
from tallybones.web.ui.controls import button, fold, hint

STEPS = Range(0, 20)  # how far one thing may move the TN

NETWORK = Words("network", "Network")
TASK = Choice("task", "Task", Task)
SYSTEM_TN = Number("tn", "System TN", hacking.SYSTEM_TN)
INTERFACE_TN = Number("interface", "Interface TN", hacking.INTERFACE_TN)
HOURS = Number("hours", "Hours of work", Range(1, 999))
VIRUS = Number("virus", "Virus", STEPS)
RUSHED = Number("rushed", "Rushed", STEPS)
DISTRACTED = Number("distracted", "Distracted", STEPS)
DRONE = Number("drone", "By drone", STEPS)
PRESSURES = RUSHED, DISTRACTED, DRONE

INTERFACES = Scale(INTERFACE_TN, (0, 5, 10, 15, 20))
USUAL_INTERFACE = 10
TASKS = {Task.CRACK: "Crack in", Task.USE: "Normal use", Task.ALTER: "Alter it"}
CONSEQUENCES = {
    Outcome.CRITICAL_SUCCESS: "It does more, or lasts longer before the system resets.",
    Outcome.FAILURE: "If it was close, the GM may grant a moment inside, or a noisy success.",
}


class HackRoll(SkillRoll):
    route = "rbf/hack"
    topic = "hacking"
    one_offs = (*SkillRoll.one_offs, VIRUS.name, *(each.name for each in PRESSURES))

    def __init__(self, ask: RollFields[Sheet]) -> None:
        super().__init__(ask, (ask.sheet or Sheet()).skills, "Computers")
        self.network = network = ask.pick(NETWORK, self.sheet.networks, instead=SYSTEM_TN)
        self.task = ask.get(TASK, Task.CRACK)
        self.system_tn = ask.get(SYSTEM_TN, network.tn if network else USUAL_TN)
        self.interface_tn = ask.get(INTERFACE_TN, USUAL_INTERFACE)
        self.hours = ask.get(HOURS, 1)
        self.virus = ask.get(VIRUS, 0)
        self.pressures = {each: ask.get(each, 0) for each in PRESSURES}

    @property
    def title(self) -> str:
        return words.joined(self.network and self.network.name, TASKS[self.task])

    @property
    def _raises(self) -> dict[str, int]:
        area = self.network.raised if self.network else 0
        return {"alerted area": area} | {e.label.lower(): n for e, n in self.pressures.items()}

    @property
    def _base(self) -> int:
        return self.interface_tn if self.task is Task.USE else self.system_tn

    @property
    def tn(self) -> int:
        return hacking.hack_tn(self._base, sum(self._raises.values()), self.virus)

    @property
    def _minutes(self) -> int:
        return hacking.MINUTES[self.task] * (self.hours if self.task is Task.ALTER else 1)

    def _prepared(self) -> Sheet:
        """The sheet as the attempt begins. It refuses if the attempt cannot."""
        if self.network and self.task.needs_access and not self.network.access:
            raise Refusal(TASK.label, "log in first, with credentials or a crack.")
        return self.sheet.without_a_virus() if self.virus and self.ask.sheet else self.sheet

    def summary(self) -> str:
        self._prepared()
        time = self._minutes and words.duration(self._minutes)
        return words.joined(super().summary(), time, self.virus and "uses a virus")

    def form(self) -> Node:
        ask, using = self.ask, self.task is Task.USE
        if self.network and self.network.locked:
            sheet = link("#/", who=ask.text("who") or None)
            return [hint("This terminal is locked."), button("Back to the sheet", sheet, "check")]
        networks = [(each.name, each.name, f"TN {each.tn}") for each in self.sheet.networks]
        return [
            not self.network and inputs.choice(NETWORK, "", networks, also={SYSTEM_TN.name: ""}),
            inputs.choice(TASK, self.task, [(str(task), name, "") for task, name in TASKS.items()]),
            self.skill_form(always=using or USE in ask),
            inputs.ladder(ask, INTERFACES, self.interface_tn, "0 needs no roll")
            if using
            else (not self.network or SYSTEM_TN in ask)
            and inputs.stepper(ask, SYSTEM_TN, self.system_tn),
            self.task is Task.ALTER and inputs.stepper(ask, HOURS, self.hours),
            self.advantage_form(),
            self._pressures_form(),
        ]

    def _pressures_form(self) -> Node:
        ask = self.ask
        stock = f"Off the TN. {self.sheet.viruses} left" if ask.sheet else "Off the TN"
        focus = link("#/rbf/concentrate", who=ask.text("who") or None, back=1)
        return fold(
            "pressures",
            "What moves the TN",
            [inputs.stepper(ask, each, n, "Added to the TN") for each, n in self.pressures.items()],
            inputs.stepper(ask, VIRUS, self.virus, stock),
            bool(self.pressures[DISTRACTED]) and button("Stay focused: Meditation", focus, "dices"),
            note="The GM says by how much",
        )

    def consequence(self, outcome: Outcome) -> str:
        return CONSEQUENCES.get(outcome) or super().consequence(outcome)

    def perform(self, hand: Hand) -> Played:
        if self.network and self.network.locked:
            raise Refusal(NETWORK.label, f"{quoted(self.network.name)} has locked you out.")
        sheet = self._prepared()
        if self.task is Task.USE and self.tn == 0:
            self.waiver = hand.record[WAIVER.name] = Waiver.SIMPLE
        result = self.thrown(hand)
        if result.outcome is Outcome.IMPOSSIBLE:
            return self.played(self.told(result))
        if network := self.network:
            opened = self.task is Task.CRACK and result.outcome.passed
            network = network.after(self._minutes, opened=opened)
            sheet = sheet.with_network(network)
        moves = {**self._raises, "virus": -self.virus}
        why = "".join(f", {name} {words.signed(n)}" for name, n in moves.items() if n)
        report = self.told(
            result,
            working=[why and f"TN {self.tn}: base {self._base}{why}"],
            effects=[
                network and f"{network.name}: {state_of(network)}",
                self.virus and self.ask.sheet and f"A virus is used up, {sheet.viruses} left",
            ],
            steps=_reprisals(network) if network and not result.outcome.passed else (),
        )
        return self.played(report, sheet)


def state_of(network: Network) -> str:
    layers = f"{network.access} layers open" if network.access > 1 else "logged in"
    return words.joined(
        "locked out" if network.locked else layers if network.access else "no access",
        network.alarm and f"alarm {network.alarm}",
        network.raised and f"area TNs +{network.raised}",
        network.minutes and f"{words.duration(network.minutes)} spent",
    )


def _reprisals(network: Network) -> Iterator[NextStep]:
    def change(field: str, label: str, **how: int) -> str:
        called = f"{network.name}, {label}"
        return link(
            "sheet.set", how, items="networks", name=network.name, field=field, label=called
        )

    yield NextStep("Raise the alarm", change("alarm", "alarm", by=1), "alarm")
    yield NextStep("Lock out", change("locked", "locked out", to=1), "lock")
    yield NextStep("Raise area TNs", change("raised", "area TNs"), "area")
    yield NextStep("Feedback damage", "rbf.damage", "feedback")
