"""Three rounds of each game on one phone, with their taps counted, a restart and an undo."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.fights import with_foes
from tests.web.phone import Phone

# Nobody can fall in three rounds, so the same taps are right whatever the dice say.
STURDY = {"sof": {}, "monster": {"hp": 99}, "rbf": {"hp": 999}}


def prepared(game):
    phone = Phone().sample(game)
    for field, full in STURDY[game].items():
        phone.act("sheet.set", field=field, label=field, full="1", to=str(full))
    return with_foes(phone, game, "Brute", **STURDY[game]).storage.items


def marked(player, marker):
    return player.press(player.page.locator(f":is(#main, #dock) [{marker}]"))


def is_turn(player, round_, name):
    expect(player.page.locator("#main [data-round]")).to_have_attribute("data-round", str(round_))
    current = player.page.locator('#main [data-fighter][aria-current="true"]')
    expect(current).to_have_attribute("data-fighter", name)


def counted(player, job):
    before = player.taps
    job()
    return player.taps - before


@pytest.mark.parametrize(
    ("game", "hero"),
    [("sof", "Wren the Minstrel"), ("monster", "Pilot Okoye"), ("rbf", "Vesper Quill")],
)
def test_three_rounds(new_phone, new_player, game, hero):
    phone = new_phone(reduced_motion="reduce")
    saves = json.dumps(prepared(game))
    phone.add_init_script(
        f"location.host && !localStorage.length && Object.assign(localStorage, {saves})"
    )
    gm = marked(new_player(f"#/table?game={game}", phone=phone), "data-start-fight")
    page = gm.page

    def add_an_effect():
        gm.press(page.locator('[data-fighter="Brute"] a')).tap("Add an effect")
        gm.press(page.locator("#effect .chips.equal .chip").nth(1)).tap("Add the effect")

    assert counted(gm, add_an_effect) == 4
    for round_ in (1, 2, 3):
        is_turn(gm, round_, hero)
        assert counted(gm, lambda: gm.tap(f"{hero} attacks", within="#dock").roll()) == 2
        if page.locator("#pad").count():  # a critical hit is the player's to spend
            gm.tap("Double damage")
        expect(page.locator("[data-outcome]")).to_contain_text("Brute")
        marked(gm, "data-next")
        if round_ == 2:
            is_turn(gm.reload(), 2, "Brute")
            is_turn(gm.press(page.locator("[data-undo]")), 2, hero)
            gm.press(page.locator("[data-redo]"))
        gm.tap("Brute attacks", within="#dock")
        expect(page.locator("[data-outcome]")).to_contain_text(hero)
        if round_ < 3:
            marked(gm, "data-next")
    gm.tap("More to do", "End the fight").tap("End the fight", within="#pad").sees(
        "It took 3 rounds"
    )
    gm.tap("Recap the evening").sees("The fight, round 3")
