"""Cracking, using and altering a network."""

from htpy import Node

from tallybones.games.rbf.forms.base import USE, USUAL_TN, CheckForm, describe_check
from tallybones.games.rbf.items import Network
from tallybones.games.rbf.moves.hacking import PRESSURE, Hack
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.log import Report
from tallybones.play.moves import Resolution, bonuses
from tallybones.rules.rbf import hacking
from tallybones.rules.rbf.check import CheckResult, Outcome
from tallybones.rules.rbf.hacking import Task
from tallybones.rules.refusal import Range, quoted
from tallybones.web.core import words
from tallybones.web.core.fields import Choice, Number, Words
from tallybones.web.core.urls import url
from tallybones.web.forms import inputs
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.roll_form import Scale
from tallybones.web.forms.tracked import Tracked
from tallybones.web.ui.controls import button, fold, hint

NETWORK = Words("network", "Network")
NEW_NETWORK = Words("new_network", "Network name")
TASK = Choice("task", "Task", Task)
SYSTEM_TN = Number("tn", "System TN", hacking.SYSTEM_TN)
INTERFACE_TN = Number("interface", "Interface TN", hacking.INTERFACE_TN)
HOURS = Number("hours", "Hours of work", Range(1, 999))
VIRUS = Number("virus", "Virus", PRESSURE)
RUSHED = Number("rushed", "Rushed", PRESSURE)
DISTRACTED = Number("distracted", "Distracted", PRESSURE)
DRONE = Number("drone", "By drone", PRESSURE)
PRESSURES = RUSHED, DISTRACTED, DRONE

INTERFACES = Scale(INTERFACE_TN, (0, 5, 10, 15, 20))
USUAL_INTERFACE = 10
TASKS = {Task.CRACK: "Crack in", Task.USE: "Normal use", Task.ALTER: "Alter it"}
CONSEQUENCES = {
    Outcome.CRITICAL_SUCCESS: "It does more, or lasts longer before the system resets.",
    Outcome.FAILURE: "If it was close, the GM may grant a moment inside, or a noisy success.",
}


class HackForm(CheckForm[Hack]):
    route = Hack.tag
    topic = "hacking"

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields, lambda own: own.skills, "Computers")
        self.tracked = Tracked(fields, NETWORK, NEW_NETWORK, self.sheet.networks, SYSTEM_TN)
        network, name = self.tracked.found, self.tracked.name
        self.task = fields.get(TASK, Task.CRACK)
        self.system_tn = fields.get(SYSTEM_TN, network.tn if network else USUAL_TN)
        # Only a crack is needed by someone who is not logged in, so any other task starts inside.
        self.new = Network(name, self.system_tn, int(self.task.needs_access)) if name else None
        self.network = network or self.new
        if name and network and network.locked:  # a lapse would take the box away in mid-word
            fields.refuse(NEW_NETWORK, f"{quoted(network.name)} has locked you out.")
        self.interface_tn = fields.get(INTERFACE_TN, USUAL_INTERFACE)
        self.hours = fields.get(HOURS, 1)
        self.virus = fields.once(VIRUS, 0)
        self.pressures = {each: fields.once(each, 0) for each in PRESSURES}

    @property
    def title(self) -> str:
        return words.joined(self.network and self.network.name, TASKS[self.task])

    def parse(self) -> Hack:
        area = {"alerted area": self.network.raised if self.network else 0}
        return Hack(
            self.fields.who,
            self.terms(0),
            self.task,
            self.interface_tn if self.task is Task.USE else self.system_tn,
            self.network.name if self.network else "",
            bonuses(area | {each.label.lower(): n for each, n in self.pressures.items()}),
            self.virus,
            self.hours,
            self.fields.is_secret,
            self.new,
        ).at_worked_tn()

    def summary(self) -> str:
        time = self.move.minutes and words.duration(self.move.minutes)
        return words.joined(super().summary(), time, self.virus and "uses a virus")

    def controls(self) -> Node:
        fields, using = self.fields, self.task is Task.USE
        is_new = bool(self.new and not self.tracked.found)
        networks = [(each.name, each.name, f"TN {each.tn}") for each in self.sheet.networks]
        return [
            self.tracked.controls(
                networks, "Name it to keep track, as in Security", SYSTEM_TN.name
            ),
            inputs.choice(TASK, self.task, [(str(task), name, "") for task, name in TASKS.items()]),
            is_new and self.task.needs_access and hint("It starts with you logged in."),
            self.skill_form(always=using or USE in fields),
            inputs.ladder(
                fields, INTERFACES, self.interface_tn, "The total to reach. 0 needs no roll"
            )
            if using
            else (not self.tracked.found or SYSTEM_TN in fields)
            and inputs.stepper(fields, SYSTEM_TN, self.system_tn, "10 is obsolete, 20 a divine AI"),
            self.task is Task.ALTER and inputs.stepper(fields, HOURS, self.hours),
            self.advantage_form(),
            self._pressures_form(),
        ]

    def _pressures_form(self) -> Node:
        fields = self.fields
        stock = f"Off the TN. {self.sheet.viruses} left" if fields.sheet else "Off the TN"
        focus = url("#/rbf/concentrate", who=fields.text("who") or None, back=1)
        return fold(
            "pressures",
            "What moves the TN",
            [
                inputs.stepper(fields, each, n, "Added to the TN")
                for each, n in self.pressures.items()
            ],
            inputs.stepper(fields, VIRUS, self.virus, stock),
            bool(self.pressures[DISTRACTED]) and button("Stay focused: Meditation", focus, "dices"),
            note="The GM says by how much",
        )

    @classmethod
    def describe(cls, move: Hack, resolution: Resolution[CheckResult]) -> Report:
        why = words.added((*move.raises, *bonuses({"virus": -move.virus})))
        worked = why and move.terms.tn == move.worked_tn
        working = [worked and f"TN {move.worked_tn}: base {move.base}, {', '.join(why)}"]
        return describe_check(move, resolution.result, working=working, consequences=CONSEQUENCES)
