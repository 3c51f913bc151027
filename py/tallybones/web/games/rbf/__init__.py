"""RBF on screen."""

from tallybones.web.forms.game import GameUI
from tallybones.web.forms.reference import Reference
from tallybones.web.games.rbf import actions, editor, sheet, table, telling
from tallybones.web.games.rbf.cast import CastForm
from tallybones.web.games.rbf.check import SkillForm
from tallybones.web.games.rbf.concentrate import ConcentrationForm
from tallybones.web.games.rbf.craft import CraftForm
from tallybones.web.games.rbf.damage import DamageForm
from tallybones.web.games.rbf.defend import DefenceForm
from tallybones.web.games.rbf.drug import DrugForm
from tallybones.web.games.rbf.hack import HackForm
from tallybones.web.games.rbf.heal import HealForm
from tallybones.web.games.rbf.mishap import MishapForm


def _reference() -> Reference:
    from tallybones.web.games.rbf.reference import REFERENCE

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
    changes=telling.changes,
    offered=telling.offered,
    # A foe is fought against its TN, and makes no roll of its own in a fight.
    modifiable=lambda own: ("tn",) * bool(own.foe_tn) + ("roll", "advantage"),
    play=sheet.play,
    status=sheet.status,
    summary=sheet.summary,
    editor=editor.EDITOR,
    table=table.TABLE,
    reference=_reference,
    open_work=sheet.open_networks,
)
