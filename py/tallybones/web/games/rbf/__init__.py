"""RBF on screen."""

from tallybones.web.forms.game import GameUI
from tallybones.web.forms.reference import Reference
from tallybones.web.games.rbf import actions, editor, sheet, table
from tallybones.web.games.rbf.cast import CastRoll
from tallybones.web.games.rbf.check import CheckRoll
from tallybones.web.games.rbf.concentrate import ConcentrationRoll
from tallybones.web.games.rbf.craft import CraftRoll
from tallybones.web.games.rbf.damage import DamageRoll
from tallybones.web.games.rbf.defend import DefenceRoll
from tallybones.web.games.rbf.drug import DrugRoll
from tallybones.web.games.rbf.hack import HackRoll
from tallybones.web.games.rbf.mishap import MishapRoll


def _reference() -> Reference:
    from tallybones.web.games.rbf.reference import REFERENCE

    return REFERENCE


UI = GameUI(
    rolls=(
        CheckRoll,
        CastRoll,
        DefenceRoll,
        ConcentrationRoll,
        HackRoll,
        CraftRoll,
        DamageRoll,
        DrugRoll,
        MishapRoll,
    ),
    actions=actions.ACTIONS,
    play=sheet.play,
    status=sheet.status,
    summary=sheet.summary,
    editor=editor.EDITOR,
    table=table.TABLE,
    reference=_reference,
    open_work=sheet.open_networks,
)
