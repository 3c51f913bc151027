"""What players are shown of a foe: a fresh sheet, with only what it takes to roll against it."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from tallybones.live.page import Figure
from tallybones.play.character import Character
from tallybones.play.games import game_of
from tallybones.play.monster import sheet as monster
from tallybones.play.rbf import sheet as rbf
from tallybones.play.sof import sheet as sof
from tallybones.play.values import Gauge


@dataclass(frozen=True)
class Face(Character[Any]):
    """On a player's phone. Its sheet is no guide to what a blow will do."""

    hidden: ClassVar[bool] = True


def figure_of(character: Character[Any]) -> Figure:
    sheet, shown, hurt = character.sheet, game_of(character.game).kit.sheet(), False
    standing = Gauge(int(not sheet.is_down), 1)
    match sheet:
        case rbf.Sheet():
            shown, hurt = rbf.Sheet(hp=standing, foe_tn=sheet.foe_tn), sheet.hp.now < sheet.hp.full
        case monster.Sheet():
            shown, hurt = monster.Sheet(hp=standing), sheet.hp.now < sheet.hp.full
        case sof.Sheet():  # its dice are thrown in the player's own roll, so its pool must show
            hurt = bool(sheet.wounds)
            shown = sof.Sheet(
                attributes=tuple(sof.Attribute(e.name, e.value) for e in sheet.attributes),
                weapons=tuple(sof.Weapon(e.name, e.tn) for e in sheet.weapons[:1]),
                wounds=sheet.wounds,
                perfect_health=sheet.perfect_health,
                fatigue=sheet.fatigue,
                conditions=sheet.conditions,
                down=sheet.down,
            )
    shown = replace(shown, effects=sheet.effects)
    face = Character(character.id, character.game, character.name, shown, seat=character.seat)
    return Figure(face, hurt)


def face_of(figure: Figure) -> Face:
    return Face(**vars(figure.face))
