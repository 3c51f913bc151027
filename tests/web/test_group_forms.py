"""One roll's form for several heroes offers what any of them has."""

import pytest

from tests.web.phone import Phone
from tests.web.steps import added, answer, group_form


def two_heroes(game, items, name, **values):
    """Two samples, of which only the second has `name`."""
    phone = added(Phone().sample(game).sample(game), items, name, **values)
    return group_form(phone.open("#/table"))


def rolls(phone):
    return list(phone.state.log.newest_first())[::-1]


@pytest.mark.parametrize(
    ("game", "items", "shared"),
    [
        ("sof", "attributes", "Wits 7"),
        ("monster", "skills", "Piloting 4"),
        ("rbf", "skills", "Blades +2"),
    ],
)
def test_everyone_s_names_are_offered_and_can_be_chosen(game, items, shared):
    phone = two_heroes(game, items, "Sailing")
    assert shared in phone.text(".chips")
    assert "Sailing 1 of 2" in phone.tap("Sailing").text("[aria-pressed=true]")
    assert not phone.alert


def test_one_hero_s_level_is_not_shown_as_everyone_s():
    phone = Phone().sample("monster").sample("monster").tap("Edit").tap("Piloting, Level: more")
    assert "Piloting Engineering 3" in group_form(phone.open("#/table")).text(".chips")


def test_in_rbf_whoever_lacks_the_skill_rolls_unskilled():
    phone = two_heroes("rbf", "skills", "Sailing", level=3).tap("Sailing")
    assert "Skill level" not in phone.text()
    details = [each.report.detail for each in rolls(phone.roll(6, 6, 6, 6))]
    assert [each.split()[0] for each in details] == ["10", "15"]


def test_a_skill_helps_only_the_soldier_who_has_it():
    phone = two_heroes("sof", "skills", "Sailing", rank="master").tap("Brawn").tap("Sailing")
    answer(phone.roll(), "Roll without it")
    assert [len(each.report.rows[0].faces) for each in rolls(phone)] == [4, 4 + 2]
