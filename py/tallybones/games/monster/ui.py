"""Space Monster on screen."""

from tallybones.games.monster import wording
from tallybones.games.monster.forms.attack import AttackForm
from tallybones.games.monster.forms.skill import FreeOpForm, SkillForm
from tallybones.games.monster.screens import actions, sheet, table
from tallybones.web.forms.game import GameUI
from tallybones.web.forms.reference import Reference


def _reference() -> Reference:
    from tallybones.games.monster.screens.reference import REFERENCE

    return REFERENCE


UI = GameUI(
    forms=(SkillForm, AttackForm, FreeOpForm),
    actions=actions.ACTIONS,
    changes=wording.changes,
    offer_button=wording.offer_button,
    play=sheet.play,
    status=sheet.status,
    summary=sheet.summary,
    editor=sheet.EDITOR,
    table=table.TABLE,
    reference=_reference,
    labels={
        "hp": "HP",
        "ops": "OPs",
        "static": "Defensive OPs",
        "vanilla": "Vanilla OPs",
        "front": "OPs in front",
        "split": "OPs in front at the start",
    },
)
