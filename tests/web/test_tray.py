import pytest

from tests.web.phone import Phone
from tests.web.steps import chart


def test_dice_are_tapped_together():
    phone = Phone("#/dice")
    assert not phone.alert
    for key in ("Add a d6", "Add a d20", "Add a d6", "Add 1", "Add 1", "Take away 1"):
        phone.tap(key)
    assert phone.text("[data-roll] small") == "2d6+1d20+1"
    assert phone.roll(2, 5, 17).outcome == "25"
    assert "2 + 5 + 17 + 1 = 25" in phone.text("#lead")


@pytest.mark.parametrize("written", ["3d8kh2+3", "3d8kh2%2B3", "３D8KH2%20+%203", "3d8kh2+5+−2"])
def test_a_bare_plus_in_a_link_is_a_plus(written):
    phone = Phone(f"#/dice?expr={written}&dice=2;7 5")
    assert phone.roll().outcome == "15"
    assert "2 dropped" in phone.page.select_one(".dice")["aria-label"]


@pytest.mark.parametrize("written", ["2d6%201", "201d6", "1d1001", "4d6k3"])
def test_a_bad_expression_is_refused_at_once_and_never_rolled(written):
    phone = Phone(f"#/dice?expr={written}")
    assert phone.alert.startswith("Expression:")
    assert not phone.roll().state.log.ids


def test_each_total_has_its_odds():
    assert Phone("#/dice?expr=2d6").odds == {str(n): (6 - abs(7 - n)) / 36 for n in range(2, 13)}


@pytest.mark.parametrize(("sides", "rows"), [(6, range(2, 13)), (10, range(2, 21, 2))])
def test_the_chart_gives_the_chance_of_at_least_each_total(sides, rows):
    totals = [a + b for a in range(1, sides + 1) for b in range(1, sides + 1)]
    phone = Phone(f"#/dice?expr=2d{sides}").tap("Odds")
    assert chart(phone, "Chance of at least") == {
        f"{least} or more": f"{sum(total >= least for total in totals) / len(totals):.0%}"
        for least in rows
    }


def test_the_largest_expression_rolls_without_odds():
    phone = Phone("#/dice?expr=200d1000")
    assert "Too many dice for exact odds" in phone.text("#dock")
    assert phone.tap("Odds").roll(*[1000] * 200).outcome == "200000"


def test_real_dice_of_mixed_sizes_are_asked_for_in_order():
    phone = Phone("#/dice?expr=1d4-1d100").tap("Real dice").tap("3", "#pad")
    phone.tap("Take back the last answer").tap("4", "#pad")
    for key in ("1", "0", "1", "OK"):
        phone.tap(key, "#pad")
    assert phone.alert == "Dice: a d100 has no face 101."
    assert phone.tap("Delete a digit").tap("OK").outcome == "-6"
    assert "Real dice" in phone.text(".badges")


def test_a_favourite_is_saved_used_and_forgotten():
    phone = Phone("#/dice?expr=8D6").fill("Favourite's name", "Fireball").tap("Save these dice")
    phone.open("#/dice").reload().tap("Fireball")
    assert phone.text("[data-roll] small") == "8d6"
    assert phone.tap("Forget Fireball").state.house.favourites == ()


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("Replace it with 9d6", {"fireball": "9d6"}),
        ("Save as fireball 2", {"Fireball": "8d6", "fireball 2": "9d6"}),
        ("Cancel", {"Fireball": "8d6"}),
    ],
)
def test_a_favourites_name_in_use_is_asked_about(answer, kept):
    phone = Phone("#/dice?expr=8d6").fill("Favourite's name", "Fireball").tap("Save these dice")
    phone.fill("Expression", "9d6").fill("Favourite's name", "fireball").tap("Save these dice")
    assert "Fireball is 8d6 already." in phone.text("#pad")
    phone.tap(answer, "#pad")
    assert {each.name: each.expression for each in phone.state.house.favourites} == kept
    assert phone.value("Favourite's name") == ("fireball" if answer == "Cancel" else "")
