"""Rulings, offers, undo and redo, as one history."""

import json
import random

import pytest

from tallybones.games import GAMES
from tallybones.saves.parcel import as_file, backup
from tests.web.phone import Phone
from tests.web.rbf.vesper import held, points, vesper
from tests.web.sof.wren import wren
from tests.web.steps import added, answer, edited

PASSES = (7, 6, 5, 2, 3, 4)  # Charm 6 at TN 6: two successes


def verdict(phone):
    return phone.text(".verdict")


def badges(phone):
    return [each.text for each in phone.page.select(".result .badge")]


def offers(phone):
    return [" ".join(each.text.split()) for each in phone.page.select(".result .next")]


def against_a_bandit():
    phone = wren().open("#/foes?game=sof&pool=5").fill("Name", "Bandit").tap("Add to the table")
    return phone.open(
        f"#/sof/versus?weapon=Rapier&use=Charm&foe={phone.named('Bandit').id}&foe_pool=1"
    )


def test_each_ruling_is_a_named_step_that_comes_back_after_a_restart():
    phone = wren().tap("Charm").roll(*PASSES).tap("Amend").tap("Difficulty 3").tap("Fumble")
    assert phone.tap("Undo").text(".toast").startswith("Undone: Overruled")
    assert verdict(phone) == "Failure"
    assert phone.tap("Undo").text(".toast").startswith("Undone: Difficulty amended to 3")
    assert (verdict(phone), badges(phone), phone.character.name) == (
        "Success",
        [],
        "Wren the Minstrel",
    )
    assert verdict(phone.reload().press(phone.page.select_one("[data-redo]"))) == "Failure"
    assert verdict(phone.tap("Redo")) == "Fumble"
    assert not phone.page.select("[data-redo]")


def test_redo_goes_when_something_new_is_done():
    phone = wren().tap("Take a level 2 wound").tap("Undo")
    assert "level 2 wound Redo this" in phone.open("#/undo").text("#main")
    assert not phone.open("#/").tap("Slight").page.select("[data-redo]")


def test_undo_takes_a_late_amendment_and_leaves_the_wound_before_it():
    phone = wren().tap("Charm").roll(*PASSES).open("#/").tap("Take a level 2 wound")
    phone.open("#/log").tap("Success").tap("Difficulty 3").tap("Undo")
    assert (verdict(phone), phone.sheet.worst_wound) == ("Success", 2)


def test_an_overrule_stands_through_an_amendment_and_both_are_shown():
    phone = wren().tap("Charm").roll(*PASSES).tap("Amend").tap("Fumble").tap("Difficulty 1")
    assert verdict(phone) == "Fumble"
    assert badges(phone) == ["Overruled, was Success", "Amended, was Fumble · 2 successes, net 0"]


def test_a_ruling_that_changes_nothing_leaves_no_mark_and_no_step():
    phone = wren().tap("Charm").roll(*PASSES).tap("Amend")
    steps = list(phone.state.steps.ids)
    assert not badges(phone.tap("Difficulty 2").tap("Success", "#main"))
    assert phone.state.steps.ids == steps
    assert not badges(phone.tap("Difficulty 3").tap("Difficulty 2"))


def test_a_tie_that_is_called_late_keeps_its_names_and_offers_the_wound():
    phone = against_a_bandit().roll(7, 2, 2, 2, 2, 2, 9).open("#/dice?expr=1d6").roll()
    phone.open("#/log").tap("Tie").tap("Call it a win")
    assert offers(phone) == ["Wound Bandit"]
    assert "Wren the Minstrel 7 2 2 2 2 2 Bandit 9 6 dice: Charm 6 TN 6: Rapier" in phone.text(
        ".result"
    )
    assert answer(phone.tap("Wound Bandit"), 3).named("Bandit").sheet.worst_wound == 3


def test_a_miss_that_is_amended_late_offers_its_damage():
    phone = vesper().tap("Sabre").roll(5, 5).open("#/dice?expr=1d6").roll()
    phone.open("#/log").tap("Failure").tap("TN 12")
    assert "5 + 5 + 2 (Blades) = 12" in phone.text(".working")
    assert phone.tap("Roll damage").text("h1").startswith("Sabre damage")


def test_a_pin_follows_its_roll_and_no_other():
    phone = (
        wren().tap("Charm").roll(*PASSES).tap("Note on the sheet").tap("Amend").tap("Difficulty 3")
    )
    assert "Charm Failure, net −1" in phone.open("#/").text("#main")
    assert "Charm Success, net 0" in phone.tap("Undo").text("#main")
    phone.tap("Charm", ".tiles").roll(9, 9, 9, 9, 2, 2).tap("Note on the sheet").open("#/log")
    phone.press(phone.page.select("[data-log-entry] a")[-1]).tap("Fumble")
    assert "Charm Success, net 2" in phone.open("#/").text("#main")


def test_an_amended_difficulty_is_on_the_form_until_it_is_undone():
    phone = wren().tap("Charm").roll(*PASSES).tap("Amend").tap("Difficulty 4").tap("Back")
    assert "difficulty 4" in phone.text("[data-roll]")
    assert "difficulty 2" in phone.tap("Undo").text("[data-roll]")


def test_a_foe_s_result_in_a_group_is_judged_again():
    phone = against_a_bandit()
    who = f"{phone.character.id},{phone.named('Bandit').id}"
    phone.open(f"#/sof/check?use=Wits&who={who}").roll(*[2] * 7, 9, 2, 2, 2, 2)
    assert verdict(phone.open("#/log").tap("Failure Bandit").tap("Difficulty 1")) == "Success"


def test_rolling_again_after_a_rename_asks_what_to_use():
    phone = edited(
        wren().tap("Charm").roll(*PASSES), {"name": "Grace"}, items="attributes", name="Charm"
    )
    phone.open("#/log").tap("Success").tap("Roll again")
    phone.dice.queue(*PASSES)
    assert answer(phone, "Grace").outcome == "success"
    assert phone.text("h1").startswith("Grace")


@pytest.mark.parametrize(
    ("chosen", "rolled"), [("Wits", ["Wits", "Charm"]), ("Sit this", ["Charm"])]
)
def test_one_of_a_group_who_lacks_the_skill_is_asked(chosen, rolled):
    phone = wren().act("sheet.remove?items=attributes&name=Charm").sample("sof")
    phone.open(f"#/sof/check?use=Charm&who={','.join(phone.state.characters.ids)}").roll()
    assert phone.text("#pad").startswith("Wren the Minstrel. No “Charm”")
    assert [each.title for each in answer(phone, chosen).state.log.newest_first()][::-1] == rolled


def test_each_blow_calls_for_its_own_concentration_check():
    phone = vesper().tap("Heat shield").roll(6, 6).open("#/rbf/defend?tn=16&damage=2").roll(5, 5)
    phone.open("#/rbf/defend?tn=10&damage=2").roll(2, 3).tap("Keep concentration").roll(6, 6)
    assert phone.sheet.distractions == (16,)
    assert "TN 16" in phone.open("#/").tap("Keep concentration").text("[data-roll]")


def test_lost_concentration_is_not_rolled_for_again():
    phone = vesper().tap("Heat shield").roll(6, 6).open("#/").tap("Face a distraction").roll(2, 3)
    assert (held(phone), phone.page.select("[data-roll]")) == ([], [])
    assert "Roll again" not in phone.open("#/log").tap("Failure").text()


def test_a_brew_asks_its_kind_and_its_dose_is_the_one_taken():
    phone = vesper().act("rbf.damage?amount=9").open("#/rbf/craft?job=brew").roll(6, 6)
    answer(phone, "A healing drug").open("#/").tap("Take a drug").roll(3)
    assert (points(phone), phone.sheet.drugs[0].doses) == ((9, 6), 0)


@pytest.mark.parametrize(
    ("faces", "offer", "left"),
    [((1, 1), "GM's surcharge", 15 - 8 - 4), ((8, 8), "GM's discount", 15 - 4)],
)
def test_the_gm_s_price_is_in_hp_when_the_ep_are_gone(faces, offer, left):
    phone = vesper().act("rbf.drain?amount=6").tap("Heat shield").roll(*faces)
    assert points(answer(answer(phone, "Pay 8 HP").tap(offer), 1)) == (left, 0)


def test_raising_area_tns_adds_to_them():
    phone = added(vesper(), "networks", "Security", raised=2).open("#/").tap("Crack").roll(4, 4)
    assert answer(phone.tap("Raise area TNs"), 1).sheet.networks[0].raised == 3


def test_stepping_full_hp_down_and_up_heals_nothing():
    phone = (
        vesper().act("rbf.damage?amount=1").tap("Edit").tap("Full HP: less").tap("Full HP: more")
    )
    assert str(phone.sheet.hp) == "14/15"


def imported(phone, roll, version):
    parcel = {"kind": "backup", "made": 1, "rolls": [roll]}
    text = json.dumps({"app": "tallybones", "format": version, "data": parcel})
    return (
        phone.open("#/import")
        .fill("Code", text)
        .tap("Import", "#dock")
        .open("#/log")
        .tap("Success")
    )


def test_an_imported_button_cannot_run_an_action_of_its_choosing():
    phone = vesper()
    step = {"label": "Roll damage", "target": f"characters.delete?who={phone.character.id}"}
    report = {"outcome": "success", "verdict": "Success", "tone": "good", "steps": [step]}
    roll = {"id": "1" * 18, "time": 1, "route": "rbf/check", "title": "Sabre", "report": report}
    assert not offers(imported(phone, roll, 1))


def test_an_imported_offer_says_whom_it_hurts_and_how_much():
    elsewhere, phone = Phone("#/rbf/check?skill=3&tn=10").roll(5, 5), vesper()
    [roll] = json.loads(as_file(backup(elsewhere.state, 1)))["data"]["rolls"]
    roll["offers"] = [{"is": "rbf/double-hurt", "who": phone.character.id, "hp": 9}]
    assert offers(imported(phone, roll, 2)) == ["Vesper Quill: GM: double damage 9 HP more"]


ROLLS = {
    "sof": ["check?use=Wits", "check?project=Ballad", "versus?weapon=Rapier", "fate"],
    "monster": ["skill?spend=1", "attack?base=6", "attack?weapon=Slug%20pistol", "free-op?level=5"],
    "rbf": [
        "cast?spell=Heat%20shield",
        "defend?damage=1d4",
        "check?weapon=Sabre",
        "craft?job=brew",
    ],
}


def everything(phone):
    """An undone roll stays in the log, marked, and lineage only ever grows."""
    cast = [(each.id, each.name, each.sheet) for each in phone.state.characters.newest_first()]
    return cast, [each for each in phone.state.log.newest_first() if not each.undone]


def play(phone, chance, game):
    entries = [each for each in phone.state.log.newest_first() if not each.undone]
    if not entries or chance.random() < 0.4:
        phone.open(f"#/{game}/{chance.choice(ROLLS[game])}").act("roll.now")
    else:
        phone.open(f"#/entry?entry={chance.choice(entries[:4]).id}")
        if buttons := phone.page.select(
            "#main button.chip, .result button.next, .result button.quiet"
        ):
            phone.press(chance.choice(buttons))
    for _ in range(3):
        if keys := phone.page.select("#pad .keys [data-act^='pad.answer'], #pad .buttons button"):
            phone.press(chance.choice(keys))


@pytest.mark.parametrize("seed", range(6))
def test_undoing_and_redoing_any_number_of_steps_gives_exactly_those_states(seed):
    chance, game = random.Random(seed), GAMES[seed % len(GAMES)].id
    phone = Phone(seed=seed).sample(game)
    if game == "sof":
        added(phone, "projects", "Ballad")
    states, at, jumps = [everything(phone)], 0, 0
    for _ in range(45):
        luck, steps = chance.random(), len(phone.state.steps.ids)
        if luck < 0.1:
            phone.reload()
        elif luck < 0.4 and len(states) > 1:
            to = chance.randrange(max(0, at - 4), len(states))
            for _ in range(abs(to - at)):
                phone.act("undo.steps" if to < at else "undo.redo")
            at, jumps = to, jumps + (to != at)
        else:
            play(phone, chance, game)
            if len(phone.state.steps.ids) > steps:
                at += 1
                states[at:] = [everything(phone)]
        assert everything(phone) == states[at]
    assert jumps
