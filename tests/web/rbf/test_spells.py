"""Spells that do things. Ember dart passes on 7 or more, and Heat shield on 9."""

import pytest

from tests.web import fights
from tests.web.rbf.vesper import held, vesper
from tests.web.steps import added, answer, edited


def spell(phone, name, **values):
    return edited(phone, values, items="spells", name=name)


def cast(phone, name, *faces):
    return phone.open("#/").tap(name).roll(*faces)


def hp(phone, name):
    return phone.named(name).sheet.hp.now


def effects(phone, name):
    return [each.name for each in phone.named(name).sheet.effects]


def test_a_cast_shows_its_text_and_offers_damage_only_on_a_success():
    phone = spell(vesper(), "Ember dart", damage="2d6 fire", text="A spark flies.")
    assert "Roll damage" not in cast(phone, "Ember dart", 2, 3).text()
    assert "A spark flies." in phone.text()
    assert phone.roll(4, 4).tap("Roll damage").roll(3, 4).outcome == "7"
    assert "fire damage" in phone.text()
    assert hp(phone, "Vesper Quill") == 15
    assert not phone.page.select("[data-roll]")


def test_a_critical_doubles_only_if_the_player_says_so():
    phone = spell(vesper(), "Ember dart", damage="1d6")
    assert cast(phone, "Ember dart", 8, 8).tap("Double damage").roll(4).outcome == "8"
    assert cast(phone, "Ember dart", 8, 8).tap("Roll damage").roll(4).outcome == "4"


def test_a_blast_meets_each_targets_armour_and_concentration():
    phone = fights.started(fights.goblins())
    spell(phone, "Ember dart", damage="2d6")
    goblin = phone.named("Goblin 2").id
    phone.act(f"sheet.set?who={goblin}&field=armour&label=Armour&to=2")
    phone.act(f"edit.add?who={goblin}&items=holding", to="Ward")
    cast(phone, "Ember dart", 4, 4).tap("Roll damage").tap("Several").tap("Goblin 2")
    assert "2 targets" in phone.text("#dock")
    phone.roll(2, 3)
    assert (hp(phone, "Goblin"), hp(phone, "Goblin 2")) == (1, 3)
    assert "Goblin 2: Keep concentration" in phone.text()


def test_healing_opens_on_the_most_hurt_and_raises_the_fallen():
    phone = spell(fights.started(fights.goblins()), "Ember dart", healing="1d8+1", target="allies")
    fights.hurt(phone, "Vesper Quill", 15)
    cast(phone, "Ember dart", 4, 4).tap("Roll healing")
    assert "Goblin" not in phone.text("#main")
    assert phone.roll(5).outcome == "6"
    assert hp(phone, "Vesper Quill") == 6
    assert hp(phone.tap("Undo"), "Vesper Quill") == 0


def test_a_spell_on_oneself_is_one_tap_and_moves_later_rolls():
    phone = spell(vesper(), "Heat shield", target="self", lasts="removed", term="roll", by=2)
    cast(phone, "Heat shield", 5, 5).tap("Apply the effect")
    assert "Apply the effect" not in phone.text()
    assert "+ 2 (Heat shield)" in phone.open("#/").tap("Dodge").roll(8, 8).text(".working")
    phone.open("#/").act("sheet.remove?items=holding&name=Heat shield")
    assert not phone.sheet.effects


def test_done_leads_back_to_what_else_the_spell_does():
    phone = spell(vesper(), "Ember dart", damage="1d6", healing="1d4")
    fights.hurt(phone, "Vesper Quill", 5)
    cast(phone, "Ember dart", 4, 4).tap("Roll damage").roll(3).tap("Done")
    assert "Roll damage" not in phone.text()
    assert hp(phone.tap("Roll healing").roll(2), "Vesper Quill") == 12


@pytest.fixture
def slowed():
    phone = fights.started(fights.goblins())
    spell(phone, "Heat shield", target="foes", lasts="removed", term="tn", by=-2)
    cast(phone, "Heat shield", 5, 5).tap("Apply the effect").tap("Several").tap("Goblin 2")
    phone.tap("Add the effect")
    assert [phone.named(each).sheet.tn_to_fight for each in ("Goblin", "Goblin 2")] == [8, 8]
    return phone


ENDINGS = {
    "let go": lambda phone: phone.open("#/").tap("End Heat shield"),
    "distracted": lambda phone: phone.open("#/rbf/concentrate?tn=14").roll(2, 2),
    "felled": lambda phone: fights.hurt(phone, phone.character.name, 15),
    "cast anew": lambda phone: answer(cast(phone, "Heat shield", 5, 5), "End Heat shield"),
    "overruled": lambda phone: phone.act(
        f"entry.overrule?entry={phone.state.log.ids[-1]}&outcome=failure"
    ),
    "deleted": lambda phone: phone.act(f"characters.delete?who={phone.character.id}"),
}


@pytest.mark.parametrize("how", ENDINGS)
def test_however_concentration_ends_its_effects_end_and_undo_restores_them(slowed, how):
    ENDINGS[how](slowed)
    assert effects(slowed, "Goblin") == effects(slowed, "Goblin 2") == []
    slowed.reload().act("undo.steps")
    assert effects(slowed, "Goblin") == effects(slowed, "Goblin 2") == ["Heat shield"]


def test_a_lost_check_says_what_ended_and_an_overrule_brings_it_back(slowed):
    assert "Goblin 2: Heat shield ends" in ENDINGS["distracted"](slowed).text(".working")
    slowed.act(f"entry.overrule?entry={slowed.state.log.ids[-1]}&outcome=success")
    assert (held(slowed), effects(slowed, "Goblin 2")) == (["Heat shield"], ["Heat shield"])
    assert effects(ENDINGS["let go"](slowed), "Goblin 2") == []


def test_a_rename_ends_nothing_and_anothers_effect_of_that_name_stays(slowed):
    fights.hurt(slowed, slowed.character.name, 1)
    slowed.act("edit.text?field=name&items=holding&name=Heat shield&label=Name", to="Hex")
    assert effects(slowed, "Goblin") == ["Heat shield"]
    slowed.open(f"#/effect?who={slowed.named('Goblin 2').id}&name=Heat shield").tap("Add the")
    slowed.open("#/").tap("End Hex")
    assert (effects(slowed, "Goblin"), effects(slowed, "Goblin 2")) == ([], ["Heat shield"])


def test_one_blow_on_caster_and_bearer_loses_neither_change(slowed):
    slowed.act(f"rbf.damage?who={slowed.named('Goblin').id},{slowed.character.id}&amount=15")
    assert (hp(slowed, "Goblin"), effects(slowed, "Goblin")) == (0, [])


def test_an_effect_is_not_offered_once_its_concentration_has_gone():
    phone = spell(vesper(), "Heat shield", lasts="fight")
    assert "Apply the effect" in cast(phone, "Heat shield", 5, 5).text()
    assert "Apply" not in phone.act("sheet.remove?items=holding&name=Heat shield").text()


def test_an_effect_with_no_concentration_runs_out_in_rounds():
    phone = spell(vesper(), "Ember dart", lasts="rounds", rounds=2)
    cast(phone, "Ember dart", 4, 4).tap("Apply the effect").tap("Add the effect").open("#/")
    assert phone.tap("A round passes").sheet.effects
    assert not phone.tap("A round passes").sheet.effects


def test_dice_boxes_say_how_they_were_read_and_refuse_the_rest():
    phone = added(vesper(), "spells", "Bolt").open("#/edit")
    assert "Read as" in phone.fill("Bolt, Damage", "3d6!").text()
    assert "Healing" in phone.fill("Bolt, Healing", "lots").alert
    assert phone.fill("Bolt, Damage", "").sheet.spells[-1].damage == ""
    assert "Read as" in phone.fill("Sabre, Damage", "2d8kh1").text()
    assert "Read as" in phone.open("#/rbf/defend?damage=8d6/2").text("#main > form > .hint")


def test_a_spell_prints_whole():
    phone = spell(vesper(), "Ember dart", damage="1d6", text="A spark.", target="foes")
    spell(phone, "Ember dart", lasts="rounds", rounds=3, term="tn", by=-1)
    line = "Ember dart, level 1 · 1d6 damage · TN −1 for 3 rounds · on foes: A spark."
    assert line in phone.open("#/print").text()


def test_a_duplicate_keeps_up_its_own_effect():
    phone = spell(vesper(), "Heat shield", target="self", lasts="removed")
    cast(phone, "Heat shield", 5, 5).tap("Apply the effect")
    twin = phone.act(f"characters.duplicate?who={phone.character.id}").named("Vesper Quill 2")
    phone.act(f"sheet.remove?who={twin.id}&items=holding&name=Heat shield")
    assert (effects(phone, twin.name), effects(phone, "Vesper Quill")) == ([], ["Heat shield"])


def test_next_rounds_spell_opens_on_the_same_foe():
    phone = spell(fights.started(fights.goblins()), "Ember dart", damage="1d4")
    cast(phone, "Ember dart", 4, 4).tap("Roll damage").tap("Goblin 2").roll(1)
    cast(phone, "Ember dart", 4, 4).tap("Roll damage").tap("Vesper Quill").roll(2)
    cast(phone.reload(), "Ember dart", 4, 4).tap("Roll damage").roll(2)
    assert (hp(phone, "Goblin"), hp(phone, "Goblin 2"), hp(phone, "Vesper Quill")) == (6, 3, 14)
