"""RBF on screen."""

from tallybones.games.rbf import wording
from tallybones.games.rbf.forms.cast import CastForm
from tallybones.games.rbf.forms.check import SkillForm
from tallybones.games.rbf.forms.concentrate import ConcentrationForm
from tallybones.games.rbf.forms.craft import CraftForm
from tallybones.games.rbf.forms.damage import DamageForm
from tallybones.games.rbf.forms.defend import DefenceForm
from tallybones.games.rbf.forms.drug import DrugForm
from tallybones.games.rbf.forms.hack import HackForm
from tallybones.games.rbf.forms.heal import HealForm
from tallybones.games.rbf.forms.mishap import MishapForm
from tallybones.games.rbf.screens import actions, editor, sheet, table
from tallybones.web.forms.game import GameUI
from tallybones.web.forms.reference import Reference


def _reference() -> Reference:
    from tallybones.games.rbf.screens.reference import REFERENCE

    return REFERENCE


UI = GameUI(
    rolls=(
        SkillForm,
        CastForm,
        DefenceForm,
        ConcentrationForm,
        HackForm,
        CraftForm,
        DamageForm,
        HealForm,
        DrugForm,
        MishapForm,
    ),
    actions=actions.ACTIONS,
    changes=wording.changes,
    offered=wording.offered,
    play=sheet.play,
    status=sheet.status,
    summary=sheet.summary,
    editor=editor.EDITOR,
    table=table.TABLE,
    reference=_reference,
    open_work=sheet.open_networks,
    labels={
        "hp": "HP",
        "ep": "EP",
        "distractions": "Concentration checks owed",
        "foe_tn": "TN as a foe",
        "raised": "Area TNs raised by",
        "held": "Keeps up",
        "locked": "Locked out",
    },
)
