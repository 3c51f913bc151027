"""Space Monster on screen."""

from tallybones.web.forms.game import GameUI
from tallybones.web.forms.reference import Reference
from tallybones.web.games.monster import actions, sheet, table, telling
from tallybones.web.games.monster.attack import AttackForm
from tallybones.web.games.monster.skill import FreeOpForm, SkillForm


def _reference() -> Reference:
    from tallybones.web.games.monster.reference import REFERENCE

    return REFERENCE


UI = GameUI(
    rolls=(SkillForm, AttackForm, FreeOpForm),
    actions=actions.ACTIONS,
    changes=telling.changes,
    offered=telling.offered,
    modifiable=lambda _: ("level",),
    play=sheet.play,
    status=sheet.status,
    summary=sheet.summary,
    editor=sheet.EDITOR,
    table=table.TABLE,
    reference=_reference,
)
