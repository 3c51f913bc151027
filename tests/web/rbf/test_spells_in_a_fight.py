"""Casting from the fight's own screen. Vesper has Pyromancy +2 and 6 EP, and a rat has 8 HP."""

from tests.web.fights import effects_on, hurt, next_turn, opened, rats, started, strikes, with_foes
from tests.web.steps import answer, edited


def armed(name, **values):
    """A fight in which Ann has missed Rat 2 with her sabre, and one of her spells does more."""
    phone = rats()
    edited(phone, values, items="spells", name=name, who=phone.named("Ann").id)
    return strikes(phone, at="Rat 2").roll(2, 3)


def hp(phone, *names):
    return [phone.named(name).sheet.hp.now for name in names]


def ep(phone):
    return phone.named("Ann").sheet.ep.now


def test_a_spell_at_the_last_target_is_three_taps_and_then_two():
    phone = armed("Ember dart", damage="1d6")
    before = phone.taps
    strikes(phone).tap("Ember dart").roll(5, 5, 3)
    assert (phone.taps - before, hp(phone, "Rat 2"), ep(phone)) == (3, [5], 5)
    assert phone.text("#dock .turn button").startswith("Ann casts Ember dart · Rat 2")
    assert "Roll damage" not in phone.text()
    strikes(phone.reload()).roll(5, 5, 2)
    assert (phone.taps - before, hp(phone, "Rat 2")) == (5, [3])
    assert (hp(phone.tap("Amend").tap("Failure"), "Rat 2"), ep(phone)) == ([5], 4)
    strikes(phone.open("#/table")).tap("Sabre").roll(6, 6, 1)
    assert (hp(phone, "Rat 2"), phone.text("#dock [data-act^=table]")) == ([4], "Ann attacks Rat 2")


def test_a_critical_asks_what_to_double():
    phone = strikes(armed("Ember dart", damage="1d6")).tap("Ember dart").roll(8, 8)
    phone.dice.queue(3)
    assert hp(answer(phone, "Double damage"), "Rat 2") == [2]


def test_a_blast_at_several_is_paid_for_and_held_once():
    phone = armed("Heat shield", damage="1d4", lasts="removed", term="tn", by=-2)
    strikes(phone).tap("Heat shield").tap("Several").tap("Rat").roll(6, 6, 3)
    ann = phone.named("Ann")
    assert (hp(phone, "Rat", "Rat 2"), ep(phone), len(ann.sheet.holding)) == ([5, 5], 4, 1)
    assert effects_on(phone, "Rat") == effects_on(phone, "Rat 2") == ["Heat shield"]
    phone.act(f"sheet.remove?who={ann.id}&items=holding&name=Heat shield")
    assert effects_on(phone, "Rat") == effects_on(phone, "Rat 2") == []


def test_healing_opens_on_the_worst_hurt_and_keeps_the_foe_for_the_sabre():
    phone = hurt(armed("Ember dart", healing="1d8", target="allies"), "Bo", 9)
    assert hp(strikes(phone).tap("Ember dart").roll(5, 5, 4), "Bo") == [10]
    assert hp(strikes(phone).roll(5, 5, 2), "Bo") == [12]
    assert strikes(phone).tap("Sabre").text("h1").startswith("Sabre on Rat 2")
    opened(phone.open("#/table"), "Ann").tap("Attack")
    assert answer(phone, "Rat").text("h1").startswith("Sabre on Rat")


def test_a_spell_s_effect_lands_with_it_and_covers_its_turns():
    phone = armed("Ember dart", target="foes", lasts="rounds", term="tn", by=-2)
    strikes(phone).tap("Ember dart").roll(5, 5)
    assert "Apply the effect" not in phone.text()
    assert effects_on(next_turn(phone, 3), "Rat 2") == ["Ember dart"]
    assert effects_on(next_turn(phone), "Rat 2") == []


def test_a_spell_that_says_nothing_of_what_it_does_is_only_cast():
    phone = strikes(rats(), at="Rat").tap("Ember dart").roll(5, 5)
    assert (phone.outcome, ep(phone), hp(phone, "Rat")) == ("success", 5, [8])
    assert phone.page.select("[data-fighter]")


def test_a_spell_that_hinders_anyone_opens_on_the_last_foe():
    phone = armed("Ember dart", lasts="fight", term="tn", by=-2)
    assert strikes(phone).tap("Ember dart").text("h1").startswith("Ember dart on Rat 2")


def test_an_effect_that_a_ruling_lays_after_its_fight_is_gone_by_the_next():
    phone = armed("Ember dart", target="allies", lasts="rounds", term="roll", by=2)
    answer(strikes(phone).tap("Ember dart").roll(2, 3).tap("End the fight"), "End the fight")
    phone.open(f"#/entry?entry={phone.state.log.ids[-1]}").tap("Success")
    assert effects_on(phone, "Ann") == ["Ember dart"]
    assert effects_on(started(with_foes(phone, "rbf", "Ogre")), "Ann") == []
