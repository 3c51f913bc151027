"""What may follow a Space Monster roll."""

from dataclasses import dataclass
from typing import Annotated

from tallybones.games.monster.sheet import Sheet
from tallybones.play.moves import Offer, Shift
from tallybones.play.shapes import Saved
from tallybones.play.values import AtMost
from tallybones.rules.monster.skill import LEVEL, SIDES
from tallybones.rules.refusal import Range


@dataclass(frozen=True)
class TryForOp(Offer[Sheet]):
    tag = "monster/try-for-op"
    choice = "free-op"


@dataclass(frozen=True)
class SendHit(Offer[Sheet]):
    """A hit on someone elsewhere, whose own phone makes the draw."""

    tag = "monster/send"
    base: Annotated[int, LEVEL, Saved(1, 9)]
    modifier: Shift
    extra: bool
    faces: Annotated[tuple[Annotated[int, Range(1, SIDES), Saved(1, 10)], ...], AtMost(2)]
