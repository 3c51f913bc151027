"""Soldiers of Fortune on screen."""

from tallybones.web.game import GameUI
from tallybones.web.sof import actions, sheet, table
from tallybones.web.sof.check import CheckRoll
from tallybones.web.sof.fate import FateRoll
from tallybones.web.sof.versus import VersusRoll

UI = GameUI(
    rolls=(CheckRoll, VersusRoll, FateRoll),
    actions=actions.ACTIONS,
    play=sheet.play,
    status=sheet.status,
    summary=sheet.summary,
    editor=sheet.EDITOR,
    table=table.TABLE,
    open_work=sheet.open_projects,
)
