"""Soldiers of Fortune on screen."""

from tallybones.web.forms.game import GameUI
from tallybones.web.forms.reference import Reference
from tallybones.web.games.sof import actions, sheet, table
from tallybones.web.games.sof.check import CheckRoll
from tallybones.web.games.sof.fate import FateRoll
from tallybones.web.games.sof.versus import VersusRoll


def _reference() -> Reference:
    from tallybones.web.games.sof.reference import REFERENCE

    return REFERENCE


UI = GameUI(
    rolls=(CheckRoll, VersusRoll, FateRoll),
    actions=actions.ACTIONS,
    play=sheet.play,
    status=sheet.status,
    summary=sheet.summary,
    editor=sheet.EDITOR,
    table=table.TABLE,
    reference=_reference,
    open_work=sheet.open_projects,
)
