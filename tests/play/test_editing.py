import pytest

from tallybones.games.sof.sheet import Attribute, Sheet
from tallybones.play.places import Place, added, removed
from tallybones.rules.refusal import Refusal

SHEET = Sheet((Attribute("Charm", 6), Attribute("Wits", 7)))


def test_a_value_is_found_and_changed_by_its_place():
    charm = Place("value", "attributes", "charm")
    assert charm.get(SHEET) == 6
    assert charm.set(SHEET, 2).attributes == (Attribute("Charm", 2), Attribute("Wits", 7))
    assert Place("perfect_health").set(SHEET, True).perfect_health


def test_renaming_keeps_the_order():
    renamed = Place("name", "attributes", "Charm").set(SHEET, "Grace")
    assert renamed.attributes == (Attribute("Grace", 6), Attribute("Wits", 7))


def test_adding_and_removing():
    sheet = removed(added(SHEET, "attributes", "Brawn"), "attributes", "Charm")
    assert [each.name for each in sheet.attributes] == ["Wits", "Brawn"]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda: Place("name", "attributes", "Charm").set(SHEET, "wits"), "already on the sheet"),
        (lambda: added(SHEET, "skills", "Charm"), "“Charm” is already on the sheet"),
        (lambda: added(SHEET, "pets", "Rex"), "Field: the sheet has no “pets”"),
        (lambda: removed(SHEET, "fatigue", "x"), "Field: “fatigue” is not a list"),
        (lambda: removed(SHEET, "attributes", "Luck"), "Name: the sheet has no “Luck”"),
    ],
)
def test_a_bad_edit_is_refused(edit, message):
    with pytest.raises(Refusal, match=message):
        edit()
