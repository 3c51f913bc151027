"""Space Monster: its sheet, its sample and its switches."""

from tallybones.games.monster.moves import Attack, FreeOp, UseSkill
from tallybones.games.monster.offers import SendHit, TryForOp
from tallybones.games.monster.sheet import Flavour, Sheet, Skill, Weapon
from tallybones.play.kit import Kit, Occasion, Switch
from tallybones.play.values import Gauge
from tallybones.rules.monster.attack import AttackOutcome

STRICTLY_UNDER = Switch(
    "monster.strictly-under",
    "Strictly under",
    "The text says to roll lower than the level, yet both its examples succeed on equal.",
    "A roll equal to the level fails.",
)
OVERFLOW_LOST = Switch(
    "monster.overflow-lost",
    "The front line stops a hit",
    "The text is silent on damage past the front line, so it goes on to the second.",
    "That damage is lost, unless the front line was empty.",
)

SAMPLE = Sheet(
    skills=(Skill("Piloting", 4), Skill("Engineering", 3), Skill("Xenobiology", 2)),
    weapons=(Weapon("Slug pistol", 3),),
    vanilla=3,
    flavoured=(Flavour("Science", Gauge(1, 1)),),
    static=Gauge(4, 4),
    front=2,
    split=2,
)

KIT = Kit(
    Sheet,
    "Pilot Okoye",
    SAMPLE,
    (STRICTLY_UNDER, OVERFLOW_LOST),
    moves=(UseSkill, FreeOp, Attack),
    offers=(TryForOp, SendHit),
    occasions=(
        Occasion(
            "monster.penetration",
            "Penetration",
            lambda _, got: got.outcome == AttackOutcome.PENETRATION,
        ),
    ),
)
