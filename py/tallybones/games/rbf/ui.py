"""RBF on screen."""

from tallybones.games.rbf import wording
from tallybones.games.rbf.forms.cast import CastForm
from tallybones.games.rbf.forms.check import MishapForm, SkillForm
from tallybones.games.rbf.forms.crafting import CraftForm, DrugForm
from tallybones.games.rbf.forms.damage import DamageForm
from tallybones.games.rbf.forms.defend import DefenceForm
from tallybones.games.rbf.forms.hacking import HackForm
from tallybones.games.rbf.forms.magic import ConcentrationForm, HealForm
from tallybones.games.rbf.screens import actions, editor, sheet, table
from tallybones.web.forms.game import GameUI
from tallybones.web.forms.reference import Reference


def _reference() -> Reference:
    from tallybones.games.rbf.screens.reference import REFERENCE

    return REFERENCE


UI = GameUI(
    forms=(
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
    offer_button=wording.offer_button,
    play=sheet.play,
    status=sheet.status,
    summary=sheet.summary,
    editor=editor.EDITOR,
    inventory=editor.INVENTORY,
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
