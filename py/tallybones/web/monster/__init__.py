"""Space Monster on screen."""

from tallybones.web.game import GameUI
from tallybones.web.monster import actions, sheet, table
from tallybones.web.monster.attack import AttackRoll
from tallybones.web.monster.skill import FreeOpRoll, SkillCheck

UI = GameUI(
    rolls=(SkillCheck, AttackRoll, FreeOpRoll),
    actions=actions.ACTIONS,
    play=sheet.play,
    status=sheet.status,
    summary=sheet.summary,
    editor=sheet.EDITOR,
    table=table.TABLE,
)
