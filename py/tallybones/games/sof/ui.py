"""Soldiers of Fortune on screen."""

from tallybones.games.sof import wording
from tallybones.games.sof.forms.check import CheckForm
from tallybones.games.sof.forms.fate import FateForm
from tallybones.games.sof.forms.versus import VersusForm
from tallybones.games.sof.screens import actions, sheet, table
from tallybones.web.forms.game import GameUI
from tallybones.web.forms.reference import Reference


def _reference() -> Reference:
    from tallybones.games.sof.screens.reference import REFERENCE

    return REFERENCE


UI = GameUI(
    forms=(CheckForm, VersusForm, FateForm),
    actions=actions.ACTIONS,
    changes=wording.changes,
    offer_button=wording.offer_button,
    play=sheet.play,
    status=sheet.status,
    summary=sheet.summary,
    editor=sheet.EDITOR,
    table=table.TABLE,
    reference=_reference,
    open_work=sheet.open_projects,
    odds_library="",
    labels={"standing": sheet.STANDING},
)
