"""RBF at the GM's table."""

from tests.web.rbf.vesper import points, vesper
from tests.web.steps import answer, group_form


def with_an_ogre(tn=14):
    foe = f"#/foes?game=rbf&name=Ogre&tn={tn}&hp=12&armour=2&damage=2d6"
    return vesper().open(foe).tap("Add to the table")


def two_at_the_table(**first):
    return vesper(**first).sample("rbf").open("#/table")


def each(phone, gauge):
    return [getattr(member.sheet, gauge).now for member in phone.state.characters_of("rbf")]


def test_a_hit_on_a_foe_is_doubled_and_then_meets_its_armour():
    phone = with_an_ogre().tap("Vesper Quill attacks").tap("Ogre", "#pad").roll(8, 8)
    phone.dice.queue(4)
    assert phone.tap("Double damage").named("Ogre").sheet.hp.now == 6
    assert phone.tap("Undo").named("Ogre").sheet.hp.now == 12


def test_a_foe_s_attack_is_the_player_s_defence():
    phone = with_an_ogre().tap("Ogre attacks").tap("Vesper Quill", "#pad").roll(5, 5, 6, 3)
    assert points(phone) == (7, 6)


def test_a_foe_is_hit_and_defended_against_at_its_own_tn():
    phone = with_an_ogre(tn=12).tap("Vesper Quill attacks").tap("Ogre", "#pad")
    assert phone.text("[data-roll] small") == "2d8+2 v TN 12 · 1d8 damage"
    assert phone.tap("TN 16").text("[data-roll] small") == "2d8+2 v TN 16 · 1d8 damage"
    phone.open("#/table").tap("Ogre", ".member .heading").tap("TN to fight: more")
    phone.open("#/table").tap("Ogre attacks").tap("Vesper Quill", "#pad")
    assert phone.text("[data-roll] small") == "2d8+2 v TN 13 · 2d6 damage"
    assert "TN to fight" not in phone.open("#/").text()


def test_exhaustion_can_be_declined_whoever_in_the_group_has_it():
    phone = vesper().sample("rbf").act("sheet.set?field=exhaustion&label=Exhaustion&by=1")
    group_form(phone.open("#/table")).tap("Computers")
    assert len(phone.roll().page.select(".result .die")) == 2 + 3
    assert len(group_form(phone).tap("Exhausted").roll().page.select(".result .die")) == 2 + 2


def test_everyone_defends_with_one_undo():
    phone = two_at_the_table().tap("Defend", ".for-many").roll(5, 5, 7, 6, 6, 7)
    assert each(phone, "hp") == [9, 13]
    assert each(phone.tap("Undo"), "hp") == [15, 15]


def test_the_gm_chooses_the_skill_that_everyone_rolls():
    phone = group_form(two_at_the_table(exhaustion=1)).tap("Computers")
    assert phone.roll(8, 6, 4, 6, 5).text(".verdict") == "Failure Success"


def test_work_is_routine_only_if_everyone_has_the_skill():
    phone = two_at_the_table()
    first, _ = phone.state.characters.ids
    phone.act(f"edit.add?who={first}&items=skills&to=Sailing")
    group_form(phone).tap("Sailing").tap("Routine")
    assert "Routine: needs a skill" in phone.alert


def test_everyone_rests_by_their_own_meditation():
    phone = two_at_the_table(meditation=3)
    phone.act("rbf.drain", amount="6", who=",".join(phone.state.characters.ids))
    assert each(answer(phone.tap("Rest"), "4 hours"), "ep") == [4, 2]


def test_damage_and_a_forced_march_reach_everyone_still_standing():
    phone = answer(two_at_the_table(hp=3).tap("Damage", ".list"), 5)
    assert "Forced march" not in phone.text()
    answer(phone.tap("Rest or march"), "Forced march")
    assert each(phone, "hp") == [0, 10]
    assert [member.sheet.exhaustion for member in phone.state.characters_of("rbf")] == [0, 1]


def test_a_lone_hero_marches_from_the_same_door_and_regains_nothing():
    phone = answer(vesper(ep=0).tap("Rest or march"), "Forced march")
    assert (phone.sheet.exhaustion, points(phone)) == (1, (15, 0))
    assert "a forced march, Exhaustion 0 → 1" in phone.text("#message")


def test_a_march_past_the_last_level_of_exhaustion_is_refused():
    phone = answer(vesper(exhaustion=9).tap("Rest or march"), "Forced march")
    assert phone.alert.startswith("Exhaustion: must be from 0 to 9")
    assert phone.sheet.exhaustion == 9
