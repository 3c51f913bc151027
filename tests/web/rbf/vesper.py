"""The sample: Athletics 1, Computers 3, Crafting 2, Blades 2, Pyromancy 3; Dodge 2, Meditation 1;
15 HP, 6 EP, armour 1; a 1d8 sabre; Ember dart (level 1) and Heat shield (level 2, held)."""

from tests.web.phone import Phone
from tests.web.steps import edited


def vesper(**values):
    return edited(Phone().sample("rbf"), values)


def moved_on(phone):
    """Something else happens, so that the roll on screen is no longer the latest action."""
    return phone.act("sheet.set?field=viruses&label=Viruses&by=1")


def points(phone):
    return phone.sheet.hp.now, phone.sheet.ep.now


def held(phone):
    return [each.name for each in phone.sheet.holding]
