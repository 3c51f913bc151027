"""Space Monster on screen."""

from tallybones.web.forms.game import GameUI
from tallybones.web.forms.reference import Reference
from tallybones.web.games.monster import actions, sheet, table
from tallybones.web.games.monster.attack import AttackRoll
from tallybones.web.games.monster.skill import FreeOpRoll, SkillCheck


def _reference() -> Reference:
    from tallybones.web.games.monster.reference import REFERENCE

    return REFERENCE


UI = GameUI(
    rolls=(SkillCheck, AttackRoll, FreeOpRoll),
    actions=actions.ACTIONS,
    play=sheet.play,
    status=sheet.status,
    summary=sheet.summary,
    editor=sheet.EDITOR,
    table=table.TABLE,
    reference=_reference,
)
