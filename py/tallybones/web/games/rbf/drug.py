"""Taking a healing or mana drug."""

from htpy import Node

from tallybones.play.rbf.sheet import Sheet
from tallybones.rules.notation import Expression, parse
from tallybones.rules.rbf import crafting
from tallybones.rules.rbf.crafting import RECIPES, DrugKind
from tallybones.web.core import words
from tallybones.web.core.fields import Choice, Number, Words
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Played
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.totals import TotalRoll, rows_of, working_of
from tallybones.web.games.rbf.changes import changes
from tallybones.web.ui.controls import hint

DOSE = Words("dose", "Drug")
DRUG = Choice("drug", "Kind", DrugKind)
LEVEL = Number("level", "Drug level", crafting.DRUG_LEVEL)


class DrugRoll(TotalRoll[Sheet]):
    route = "rbf/drug"
    topic = "crafting"
    verb = "Take"

    def __init__(self, ask: RollFields[Sheet]) -> None:
        super().__init__(ask)
        self.dose = dose = ask.pick(DOSE, ask.sheet.drugs if ask.sheet else ())
        self.kind = dose.kind if dose else ask.get(DRUG, DrugKind.HEALING)
        self.level = dose.level if dose else ask.get(LEVEL, LEVEL.range.low)

    @property
    def title(self) -> str:
        return self.dose.name if self.dose else f"{self.kind.title()} drug"

    @property
    def expression(self) -> Expression:
        return parse(RECIPES[self.level].drug_dice or "")

    def form(self) -> Node:
        if self.dose:
            return hint(f"{words.counted(self.dose.doses, 'dose')} left.")
        levels = [(str(n), RECIPES[n].drug_dice or "", f"level {n}") for n in LEVEL.range.each()]
        return [
            inputs.choice(DRUG, self.kind, inputs.plain(DrugKind), also={DOSE.name: ""}),
            inputs.choice(LEVEL, str(self.level), levels, also={DOSE.name: ""}),
        ]

    def perform(self, hand: Hand) -> Played:
        before = self.ask.sheet or Sheet()
        sheet = before.without_dose(self.dose) if self.dose else before
        rolled = self.expression.roll(hand.dice())
        heals = self.kind is DrugKind.HEALING
        sheet = sheet.restored(hp=rolled.total) if heals else sheet.restored(ep=rolled.total)
        report = self.report(
            str(rolled.total),
            "HP" if heals else "EP",
            rows=rows_of(rolled),
            working=[working_of(rolled)],
            effects=(changes(before, sheet) or ["Full already"]) if self.ask.sheet else (),
        )
        terms = link("#/rbf/drug", drug=self.kind, level=self.level)
        return Played(report, terms, self.with_sheet(sheet))
