"""The sample: Charm 6, Agility 5, Wits 7, Brawn 4; Lute (master), Old tales; a TN 6 rapier."""

from tests.web.phone import Phone


def wren():
    return Phone().sample("sof")
