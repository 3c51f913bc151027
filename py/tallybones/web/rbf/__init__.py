"""RBF on screen."""

from tallybones.web.game import GameUI
from tallybones.web.rbf import actions, editor, sheet, table
from tallybones.web.rbf.cast import CastRoll
from tallybones.web.rbf.check import CheckRoll
from tallybones.web.rbf.concentrate import ConcentrationRoll
from tallybones.web.rbf.craft import CraftRoll
from tallybones.web.rbf.damage import DamageRoll
from tallybones.web.rbf.defend import DefenceRoll
from tallybones.web.rbf.drug import DrugRoll
from tallybones.web.rbf.hack import HackRoll
from tallybones.web.rbf.mishap import MishapRoll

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
    open_work=sheet.open_networks,
)
