"""The three things to do at a terminal, and what each asks."""

from enum import StrEnum

from tallybones.rules.rbf.check import TN
from tallybones.rules.refusal import Range

SYSTEM_TN = Range(10, 20)
INTERFACE_TN = Range(0, 20)


class Task(StrEnum):
    CRACK = "crack"
    USE = "use"
    ALTER = "alter"

    @property
    def needs_access(self) -> bool:
        return self is not Task.CRACK


MINUTES = {Task.CRACK: 20, Task.USE: 0, Task.ALTER: 60}


def hack_tn(base: int, raised: int, virus: int) -> int:
    """The TN of a hack. The text gives no sizes, so the GM says how much each thing moves it."""
    return TN.nearest(base + raised - virus)
