"""Which results get a banner, and what it says."""

import pytest

from tests.web.fights import goblins, hurt, next_turn, started, strikes
from tests.web.phone import Phone


@pytest.mark.parametrize(
    ("route", "banner"),
    [
        ("rbf/check?skill=3&tn=14&dice=8,8", "Critical success"),
        ("rbf/check?skill=3&tn=14&dice=6,5", None),
        ("sof/check?pool=3&dice=1,1,2", "Fumble"),
        ("sof/check?pool=3&dice=2,2,2", None),
        ("monster/attack?extra=1&dice=1,3&draw=op,hp,hp", "Penetration"),
    ],
)
def test_only_a_big_moment_gets_a_banner(route, banner):
    phone = Phone().sample(route.partition("/")[0]).open(f"#/{route}").roll()
    assert [each.text for each in phone.page.select(".big .verdict")] == (
        [banner] if banner else []
    )


def test_a_hero_who_defends_well_and_still_falls_is_told_of_the_fall_first():
    phone = hurt(next_turn(started(goblins(1)), 2), "Vesper Quill", 14)
    strikes(phone, 5, 5, 6, at="Vesper Quill")
    assert phone.text(".big.dire.fell .verdict > :is(p, h2)") == "A hero falls Success"
    assert not phone.tap("Undo").page.select(".big, .news")


def test_only_the_last_foe_s_fall_is_a_victory():
    phone = strikes(started(goblins(hp=1)), at="Goblin").roll(5, 5, 4)
    assert not phone.page.select(".big")
    assert strikes(phone).roll(5, 5, 4).text(".big.won .news") == "Victory"
