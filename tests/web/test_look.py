"""Which game's look a screen wears, and the heroes' emblems."""

import pytest

from tallybones.play.character import Character
from tallybones.web.table.emblems import HUES, MARKS, emblem
from tests.web.fights import emblems, goblins, started
from tests.web.phone import Phone


@pytest.mark.parametrize("route", ["#/log", "#/dice", "#/luck", "#/undo", "#/lists"])
def test_screens_of_any_game_wear_the_one_in_play(route):
    phone = Phone(route)
    assert phone.marks["accent"] == ""
    assert phone.sample("sof").open(route).marks["accent"] == "amber"
    assert phone.open("#/table?game=rbf").open(route).marks["accent"] == "violet"
    assert phone.sample("monster").open(route).marks["accent"] == "green"


def test_a_hero_has_the_same_emblem_in_the_roster_the_fight_and_the_display():
    phone = goblins(1)
    hero, _, foe = seated = emblems(phone, ".member")
    assert ("of-hero" in hero[0], "of-foe" in foe[0], foe[1]) == (True, True, "#i-ghost")
    assert emblems(started(phone), "#main .fight") == seated
    assert emblems(phone.reload().open("#/display"), ".fight") == seated


def test_every_colour_goes_with_every_mark():
    sheet = Phone().sample("sof").sheet
    drawn = {str(emblem(Character(f"{n:018x}", "sof", "Ada", sheet))) for n in range(2000)}
    assert len(drawn) == HUES * len(MARKS)
