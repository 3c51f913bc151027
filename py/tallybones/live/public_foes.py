"""What players are shown of a foe: a fresh sheet, with only what it takes to roll against it."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from tallybones.live.page import Figure
from tallybones.play.character import Character


@dataclass(frozen=True)
class PublicFoe(Character[Any]):
    """A foe as a player's phone holds it. Its sheet is no guide to what a blow will do."""

    has_secret_numbers: ClassVar[bool] = True


def figure_of(foe: Character[Any]) -> Figure:
    shown = replace(foe.sheet.seen_by_players(), effects=foe.sheet.effects)
    return Figure(Character(foe.id, foe.game, foe.name, shown, seat=foe.seat), foe.sheet.is_hurt)


def public_foe(figure: Figure) -> PublicFoe:
    return PublicFoe(**vars(figure.face))
