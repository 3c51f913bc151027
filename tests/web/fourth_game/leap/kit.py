"""What Leap brings to play."""

from tallybones.games.leap.moves import Jump
from tallybones.games.leap.sheet import Sheet

from tallybones.play.kit import Kit

KIT = Kit(Sheet, "Pip", Sheet(grit=2), switches=(), moves=(Jump,))
