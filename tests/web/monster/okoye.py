"""The sample: Piloting 4, Xenobiology 2, a base 3 pistol; 3 vanilla OPs and 1 for Science;
4 defensive OPs, 2 of them in front, and 3 HP."""

from tests.web.phone import Phone
from tests.web.steps import edited


def okoye(**values):
    return edited(Phone().sample("monster"), values)


def lines(sheet):
    return sheet.lines.front, sheet.lines.rear, sheet.lines.hp
