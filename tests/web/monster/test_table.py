"""Space Monster at the GM's table."""

from tests.web.monster.okoye import lines, okoye


def with_a_grub():
    foe = "#/foes?game=monster&name=Grub&base=5&static=4&hp=2"
    return okoye().open(foe).tap("Add to the table")


def test_an_attack_pays_from_one_sheet_and_hurts_the_other_with_one_undo():
    phone = with_a_grub().tap("Pilot Okoye attacks").tap("Grub", "#pad").tap("Spend 1").roll(2)
    assert "Level 3: Slug pistol 3, OP +1, defender's extra OP −1" in phone.text(".result")
    assert (phone.sheet.vanilla, lines(phone.named("Grub").sheet)) == (2, (0, 2, 2))
    phone.tap("Amend").tap("Miss")
    assert (phone.sheet.vanilla, lines(phone.named("Grub").sheet)) == (2, (2, 2, 2))
    assert phone.tap("Undo").tap("Undo").sheet.vanilla == 3


def test_a_foe_attacks_with_its_own_weapon():
    phone = with_a_grub().tap("Grub attacks").tap("Pilot Okoye", "#pad").roll(4, 1, 1)
    assert lines(phone.sheet) == (0, 0, 3)


def test_the_dead_are_neither_ticked_nor_offered_as_targets():
    phone = okoye(hp=0).sample("monster")
    phone.open("#/foes?game=monster&name=Grub&base=3&static=2").tap("Add to the table").tap(
        "Grub attacks"
    )
    assert phone.text("#pad .buttons") == "Pilot Okoye 2"
    assert phone.tap("Cancel").text(".for-many small") == "For Pilot Okoye 2"
    assert phone.tap("Defend", ".for-many").roll(9).outcome == "miss"


def test_everyone_defends_and_then_starts_a_new_scenario():
    phone = okoye().sample("monster").open("#/table").tap("Defend", ".for-many").roll(2, 9)

    def everyone():
        return [lines(each.sheet) for each in phone.state.characters_of("monster")]

    assert everyone() == [(0, 2, 3), (2, 2, 3)]
    phone.open("#/table").tap("New scenario")
    assert everyone() == [(2, 2, 3), (2, 2, 3)]
