"""An evening of each game, with every everyday job held to its number of taps."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.first_visit


def test_a_newcomers_first_roll(player):
    with player.within_taps(2):
        player.tap("Just roll").roll()
    expect(player.page.locator("[data-outcome]")).to_be_in_viewport()


def test_an_evening_of_soldiers_of_fortune(player):
    player.sample("sof")
    with player.within_taps(3):
        player.tap("Wits", "Difficulty 3").roll().sees("Difficulty 3")
    player.roll().tap("Copy", within="#lead")
    assert "Wren the Minstrel · Wits" in player.clipboard()
    player.tap("Undo").sees("Undone")

    with player.within_taps(2):
        player.tap("Take a level 2 wound").sees("Level 2 wound")
    with player.within_taps(2):
        player.tap("Severe").sees("9Base TNSevere fatigue")

    # A real pool of twelve: three taps more than the one on Roll.
    player.go("#/sof/check?pool=12&difficulty=3&explode=1")
    before = player.taps
    player.tap("Real dice").key(2, 0).tap("Yes").gets("fumble")
    assert player.taps - before == 1 + 3

    before = player.taps
    player.tap("Amend", "Difficulty 2").sees("Success").sees("Amended, was Fumble")
    assert player.taps - before <= 3

    player.go("#/").tap("Rapier", "Charm", "The foe calls out successes")
    player.tap("Real dice").key(2).gets("tie")
    player.tap("Call it a win").gets("win")
    player.go("#/").tap("More to do", "Fate roll", "High").roll().sees("Called: high")
    player.reload().has_logged(5)


def test_an_evening_of_space_monster(player):
    player.sample("monster")
    with player.within_taps(3):
        player.tap("Piloting", "Spend 2").roll().sees("2 OP spent")
    with player.within_taps(2):
        player.tap("Vanilla OPs: less").sees("Vanilla OPs 1 → 0", "#message")

    player.tap("Engineering", "Real dice").key(1).tap("Roll for a free OP", "Story rating 4")
    player.tap("Real dice").key(4).sees("1 OP gained").tap("Done")

    player.tap("Move an OP forward", "Defend", "Real dice").key(2).gets("hit")
    player.sees("2 defensive OP and 3 HP left").go("#/").tap("More to do", "New scenario")
    expect(player.page.locator(".line").first.locator(".token")).to_have_count(3)
    player.reload().has_logged(4)


def test_an_evening_of_rbf(player):
    player.sample("rbf")
    with player.within_taps(3):
        player.tap("Computers", "TN 16").roll().sees("against TN 16")
    with player.within_taps(3 + 2):
        player.tap("Sabre", "TN 12", "Real dice").key(8, 8).gets("critical-success")
    player.tap("Double damage", within="#lead").tap("Real dice").key(5).gets("10")

    with player.within_taps(2):
        player.tap("Ember dart").roll().sees("EP 5/6", "h1")
    with player.within_taps(3):
        player.tap("Take damage").key(12).sees("HP3 / 15")
    with player.within_taps(3):
        player.tap("Heal").key(7).sees("HP10 / 15")

    player.tap("Heat shield", "Real dice").key(6, 6).go("#/").tap("Dodge", "Real dice").key(3, 4)
    player.sees("Failure", "#pad").key(5).sees("HP 6/15", "h1")
    player.tap("Keep concentration", "Real dice").key(2, 3).sees("Heat shield ends")
    player.go("#/").tap("More to do", "Rest", "4 hours").sees("EP5 / 6")

    with player.within_taps(3):
        player.tap("Settings", "Back up")
        assert b"Vesper Quill" in player.download("Save a file").read_bytes()
    player.reload().has_logged(7)
