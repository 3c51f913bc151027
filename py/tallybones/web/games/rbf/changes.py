"""What happened to an RBF sheet, in words."""

from tallybones.play.rbf.sheet import Sheet
from tallybones.web.core import words


def changes(before: Sheet, after: Sheet) -> list[str]:
    gauges = ("HP", before.hp, after.hp), ("EP", before.ep, after.ep)
    told = [
        f"{label} {words.signed(new.now - old.now)}, now {new}"
        for label, old, new in gauges
        if old != new
    ]
    told += [f"{each.name} ends" for each in before.holding if each not in after.holding]
    told += [f"Concentrating on {e.name}" for e in after.holding if e not in before.holding]
    if after.distracted and not before.distracted:
        told.append("Concentration must be checked")
    return told
