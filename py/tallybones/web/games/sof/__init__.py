"""Soldiers of Fortune on screen."""

from tallybones.web.forms.game import GameUI
from tallybones.web.forms.reference import Reference
from tallybones.web.games.sof import actions, sheet, table, telling
from tallybones.web.games.sof.check import CheckForm
from tallybones.web.games.sof.fate import FateForm
from tallybones.web.games.sof.versus import VersusForm


def _reference() -> Reference:
    from tallybones.web.games.sof.reference import REFERENCE

    return REFERENCE


UI = GameUI(
    rolls=(CheckForm, VersusForm, FateForm),
    actions=actions.ACTIONS,
    changes=telling.changes,
    offered=telling.offered,
    modifiable=lambda _: ("dice", "tn"),
    play=sheet.play,
    status=sheet.status,
    summary=sheet.summary,
    editor=sheet.EDITOR,
    table=table.TABLE,
    reference=_reference,
    open_work=sheet.open_projects,
    odds_library="",
)
