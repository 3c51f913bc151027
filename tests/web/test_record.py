"""Changing one's mind about an earlier event. See vesper.py and wren.py for the samples."""

import pytest

from tallybones.play.events import MAX_EVENTS
from tallybones.play.recorder import AT_ONCE
from tallybones.rules.rbf import magic
from tallybones.rules.sof import extended
from tests.web import fights
from tests.web.phone import Phone
from tests.web.rbf.vesper import held, points, vesper
from tests.web.sof.wren import wren
from tests.web.steps import added, answer, edited

PASS, FAIL = (6, 6), (4, 4)  # with a skill of 2: against TN 14, and at most TN 12 for crafting


def rolls(phone):
    return list(phone.state.log.newest_first())[::-1]


def overrule(phone, number, outcome):
    return phone.act(f"entry.overrule?entry={rolls(phone)[number].id}&outcome={outcome}")


def amend(phone, number, name, to):
    return phone.act(f"entry.amend?entry={rolls(phone)[number].id}&name={name}&to={to}")


def blow(phone, loss):
    """A failed dodge, against damage that is 1 more for the armour."""
    return phone.open(f"#/rbf/defend?tn=14&damage={loss + 1}").roll(*FAIL)


def toast(phone):
    return phone.text(".toast")


def rows(phone):
    found = phone.open("#/log").page.select(".log li .label")
    return [each.words for each in found][::-1]


def strike(phone, row):
    return phone.open("#/log").tap(row).tap("Strike it out")


def test_one_of_three_builds_fails():
    phone = vesper()
    for _ in range(3):
        phone.open("#/rbf/craft?job=build&item=Bolt&level=1").roll(*PASS)
    assert amend(phone, 0, "tn", 16).sheet.gear[0].count == 2
    assert [each.report.changes for each in rolls(phone)] == [
        (),
        ("Bolt is in the gear",),
        ("Bolt is in the gear, now 2",),
    ]


def brew(phone, *faces, level=2):
    return phone.open(f"#/rbf/craft?job=brew&drug=healing&level={level}").roll(*faces)


def test_a_failed_brew_succeeds_after_all():
    phone = brew(brew(vesper(), *FAIL), *PASS)
    assert overrule(phone, 0, "success").sheet.drugs[0].doses == 2
    assert overrule(phone, 1, "failure").sheet.drugs[0].doses == 1


def test_a_dose_that_was_never_brewed_still_heals_and_is_marked():
    phone = brew(vesper().act("rbf.damage?amount=9"), *PASS).open("#/").tap("Take a drug").roll(3)
    overrule(phone, 0, "failure")
    assert (phone.sheet.hp.now, phone.sheet.drugs) == (9, ())
    assert "no longer fits. Drug: no dose of “Level 2 healing drug” is left." in toast(phone)
    assert "No longer fits" in rows(phone)[-1]
    assert "No longer fits" not in " ".join(rows(phone.tap("Undo")))


def test_a_dose_is_still_found_when_a_ruling_removes_another_drug():
    phone = brew(brew(vesper().act("rbf.damage?amount=9"), *PASS), 7, 7, level=3)
    phone.open("#/rbf/drug?dose=Level 3 healing drug").roll(5)
    overrule(phone, 0, "failure")
    assert [(each.level, each.doses) for each in phone.sheet.drugs] == [(3, 0)]
    assert "no longer fits" not in toast(phone)


def test_three_blows_of_7_and_the_first_did_nothing():
    phone = blow(blow(blow(vesper(), 7), 7), 7)
    dice = [each.given for each in rolls(phone)]
    assert overrule(phone, 0, "critical-success").sheet.hp.now == 1
    assert [each.report.consequences for each in rolls(phone)] == [
        ("Nothing lost",),
        ("HP −7, now 8/15",),
        ("HP −7, now 1/15",),
    ]
    assert [each.given for each in rolls(phone)] == dice
    assert not rolls(phone)[2].report.fell
    assert rolls(phone.tap("Undo"))[2].report.fell


def test_a_hero_whom_a_later_blow_killed_stays_down():
    phone = overrule(blow(blow(vesper(), 5), 16), 0, "critical-success")
    assert phone.sheet.is_down
    assert rolls(phone)[1].report.changes == ("HP −15, now 0/15", "Vesper Quill is down")


def test_a_worse_first_blow_fells_a_caster_and_the_spell_ends():
    phone = vesper().act("rbf.damage?amount=5").tap("Heat shield").roll(*PASS)
    blow(phone.open("#/rbf/defend?tn=14&damage=6").roll(*PASS), 6)
    assert (phone.sheet.hp.now, held(phone)) == (2, ["Heat shield"])
    overrule(phone, 1, "failure")
    assert (phone.sheet.hp.now, held(phone)) == (0, [])
    assert "Heat shield ends" in rolls(phone)[2].report.changes


def verse(phone, *faces):
    return phone.open("#/sof/check?use=Brawn&project=Ballad&difficulty=1").roll(*faces)


def test_an_extended_roll_stays_capped_by_its_other_failure():
    phone = verse(verse(added(wren(), "projects", "Ballad"), 2, 3, 4, 5), 2, 3, 4, 5)
    assert overrule(phone, 0, "success").sheet.projects[0].capped
    assert not overrule(phone, 1, "success").sheet.projects[0].capped


def test_a_ruling_on_a_roll_that_a_fumble_wiped_leaves_the_new_start():
    phone = verse(verse(added(wren(), "projects", "Ballad"), 2, 3, 4, 5), 1, 1, 2, 3)
    [project] = verse(phone, 9, 9, 2, 2).sheet.projects
    assert overrule(phone, 0, "success").sheet.projects == (project,)
    assert (project.rolls, project.net, project.capped) == (1, 1, False)


def shielding(target="self"):
    values = {"lasts": "removed", "term": "roll", "by": 2, "target": target}
    return edited(vesper(), values, items="spells", name="Heat shield").open("#/")


def effects(character):
    return [each.name for each in character.sheet.effects]


def test_a_held_spells_effect_goes_with_its_casting_and_returns_with_it():
    phone = shielding().tap("Heat shield").roll(*PASS).tap("Apply the effect")
    overrule(phone, 0, "failure")
    assert (held(phone), effects(phone.character)) == ([], [])
    assert "no longer fits" in toast(phone)
    overrule(phone, 0, "success")
    assert (held(phone), effects(phone.character)) == (["Heat shield"], ["Heat shield"])
    assert effects(phone.open("#/").tap("End Heat shield").character) == []


def test_its_effect_on_a_foe_follows_a_late_change_to_the_casters_wounds():
    phone = fights.started(fights.with_foes(shielding("foes"), "rbf", "Ogre", count=1))
    phone.open("#/").tap("Heat shield").roll(*PASS).tap("Apply the effect").tap("Add the effect")
    phone.act("rbf.damage?amount=10").act("rbf.damage?amount=5")
    assert effects(phone.named("Ogre")) == []
    assert effects(strike(phone, "Vesper Quill: HP −10").named("Ogre")) == ["Heat shield"]
    assert effects(phone.tap("Put it back").named("Ogre")) == []


def test_a_spell_that_is_recast_does_not_help_its_own_casting():
    phone = shielding().tap("Heat shield").roll(*PASS).tap("Apply the effect")
    assert "2d8+3 " in phone.open("#/").tap("Heat shield").text("[data-roll]")
    assert answer(phone.roll(4, 4), "End Heat shield").outcome == "failure"  # 11 against 12


def test_of_two_held_spells_only_the_one_that_ends_stops_helping():
    for ending, total in ("End Heat shield", "11"), ("End Piloting", "13"):
        phone = edited(shielding(), {"concentration": 2}).act(
            "edit.add?items=holding", to="Piloting"
        )
        phone.open("#/").tap("Heat shield").roll(*PASS).tap("Apply the effect")
        answer(phone.open("#/rbf/cast?spell=Heat shield").roll(4, 4), ending)
        assert phone.text(".detail").startswith(total)


@pytest.mark.parametrize("leave", ["pad.cancel", "#/log", "fight.next"])
def test_a_critical_hit_whose_question_is_put_away_keeps_its_dice(leave):
    phone = fights.strikes(fights.started(fights.goblins(hp=20)), at="Goblin").roll(8, 8)
    assert "A critical hit" in phone.text("#pad")
    phone.open(leave) if leave.startswith("#") else phone.act(leave)
    [entry] = rolls(phone.reload())
    assert (entry.report.verdict, entry.report.rows[0].faces) == ("Critical success", (8, 8))
    assert "Unfinished" in rows(phone)[0]
    phone.dice.queue(4)
    answer(phone.tap("Critical success").tap("Finish the roll"), "Double")
    assert (phone.named("Goblin").sheet.hp.now, phone.text(".badges")) == (12, "")
    assert phone.tap("Undo").named("Goblin").sheet.hp.now == 20
    assert "Finish the roll" in phone.text()


def test_the_roll_after_an_unfinished_one_is_undone_is_a_second_attempt():
    phone = fights.strikes(fights.started(fights.goblins()), at="Goblin").roll(8, 8)
    assert "Second attempt" in phone.tap("Cancel").tap("Undo").roll(2, 2).text(".badges")


def test_a_price_comes_back_as_it_was_paid(monkeypatch):
    phone = answer(vesper().act("rbf.drain?amount=6").tap("Ember dart").roll(*PASS), "Pay 4 HP")
    monkeypatch.setattr(magic, "HP_PER_EP", 5)
    assert points(amend(phone, 0, "tn", 12)) == (11, 0)
    assert points(amend(phone, 0, "tn", 30)) == (15, 0)
    assert points(phone.tap("Undo")) == (11, 0)


def test_a_replay_under_other_rules_changes_no_past_event(monkeypatch):
    phone = blow(vesper(), 3).act("rbf.drain?amount=6").act("rbf.rest?hours=4")
    answer(phone.open("#/rbf/cast?level=3").roll(*PASS), "Pay")
    monkeypatch.setattr(magic, "HP_PER_EP", 5)
    monkeypatch.setattr(magic, "REST_HOURS", 8)
    assert points(overrule(phone, 0, "critical-success")) == (11, 0)

    bard = verse(verse(added(wren(), "projects", "Ballad"), 2, 3, 4, 5), 9, 9, 9, 9)
    monkeypatch.setattr(extended, "RESOUNDING_NET", 4)
    assert overrule(bard, 0, "success").sheet.projects[0].bonus_die


def test_steps_of_a_counter_are_kept_as_steps_and_their_rows_follow():
    phone = added(vesper().open("#/edit"), "counters", "Coins", count=10).open("#/")
    phone.tap("Coins: less").act("sheet.count?name=Coins&way=Spend&amount=4").tap("Coins: more")
    assert strike(phone, "Vesper Quill: Coins 9 → 5").sheet.counters[0].count == 10
    assert rows(phone)[1:] == ["Vesper Quill: Coins 9 → 5 Struck out", "Vesper Quill: Coins 9 → 10"]
    assert "Coins 9 → 10" in phone.open("#/undo").text("#main")
    assert "added Coins" in phone.open("#/log").tap("Show edits").text("#main")


def test_healing_finds_its_own_wound_when_an_earlier_one_is_struck_out():
    phone = wren().act("sof.wound?level=1").act("sof.wound?level=4").act("sof.heal?name=Wound 2")
    assert [e.level for e in strike(phone, "Wren the Minstrel: level 1").sheet.wounds] == [3]


def test_ops_that_are_no_longer_there_are_spent_as_far_as_they_go():
    phone = (
        edited(Phone().sample("monster"), {"vanilla": 1}).open("#/monster/free-op?level=5").roll(2)
    )
    phone.open("#/monster/skill?level=3&spend=2").roll(5)
    assert (overrule(phone, 0, "failure").sheet.vanilla, rolls(phone)[1].report.outcome) == (
        0,
        "success",
    )
    assert "2 OP asked, but only 1 left" in toast(phone)


def test_damage_that_followed_a_hit_is_marked_when_the_hit_becomes_a_miss():
    phone = fights.started(fights.goblins(hp=20))
    edited(phone, {"damage": "1d6"}, items="spells", name="Ember dart")
    phone.open("#/").tap("Ember dart").roll(*PASS).tap("Roll damage").roll(5)
    assert "The roll that called for it was undone or changed" in toast(
        overrule(phone, 0, "failure")
    )
    assert phone.named("Goblin").sheet.hp.now == 15
    phone.open(f"#/entry?entry={rolls(phone)[1].id}").tap("Strike it out")
    assert phone.named("Goblin").sheet.hp.now == 20


def test_a_ruling_on_a_foe_that_has_left_says_so_and_reaches_it_if_it_returns():
    phone = fights.strikes(fights.started(fights.goblins(count=1, hp=20))).roll(*PASS, 5)
    phone.act("fight.end?sure=1")
    assert "Only the log changed for Goblin" in toast(overrule(phone, 0, "failure"))
    assert "Changed in the log only" in rows(phone)[0]
    assert phone.tap("Undo").tap("Undo").named("Goblin").sheet.hp.now == 15


def test_a_ruling_does_not_reach_through_an_import():
    phone = blow(vesper(), 3)
    code = phone.open("#/backup").tap("Copy a backup code").clipboard
    other = Phone("#/import").fill("Code", code).tap("Import", "#dock").act("rbf.damage?amount=4")
    newer = other.open("#/backup").tap("Copy a backup code").clipboard
    phone.open("#/import").fill("Code", newer).tap("Import", "#dock")
    assert overrule(phone, 0, "critical-success").sheet.hp.now == 8
    assert "Only the log changed for Vesper Quill" in toast(phone)
    assert phone.tap("Undo").tap("Undo").sheet.hp.now == 12
    assert overrule(phone, 0, "critical-success").sheet.hp.now == 15


def test_the_oldest_event_that_is_kept_can_still_be_ruled_on():
    phone = blow(edited(vesper(), {"hp": 999}, full="1"), 7).open("#/settings")
    for _ in range(MAX_EVENTS - 1):
        phone.app._run("rbf.damage", {"amount": "1"})
    assert overrule(phone.reload(), 0, "critical-success").sheet.hp.now == 999 - (MAX_EVENTS - 1)
    for _ in range(AT_ONCE):
        phone.app._run("rbf.damage", {"amount": "1"})
    assert rolls(phone)[0].report.consequences == ("Nothing lost",)
    assert MAX_EVENTS <= len(phone.state.events.ids) < MAX_EVENTS + AT_ONCE


def test_an_undo_whose_event_is_no_longer_kept_says_so():
    phone = vesper().act("rbf.damage?amount=3")
    for _ in range(25):
        phone.app._run("characters.sample", {"game": "rbf"})
    others = ",".join(phone.state.characters.ids[1:])
    for _ in range((MAX_EVENTS + AT_ONCE) // 25 + 1):
        phone.app._run("sheet.set", {"who": others, "field": "viruses", "label": "V", "by": "1"})
    phone.act(f"undo.steps?to={phone.state.steps.ids[2]}").act("undo.steps")
    assert toast(phone) == "Too old to take back in full: Vesper Quill: HP −3"
