"""Three rounds of each game on one phone, with their taps counted, a restart and an undo."""

import pytest

from tests.web.fights import next_turn, now, opened, started, with_foes
from tests.web.phone import Phone
from tests.web.steps import answer

# Nobody can fall in three rounds, so the same taps are right whatever the dice say.
STURDY = {"sof": {}, "monster": {"hp": 99}, "rbf": {"hp": 999}}


def prepared(game):
    phone = Phone().sample(game)
    for field, full in STURDY[game].items():
        phone.act("sheet.set", field=field, label=field, full="1", to=str(full))
    return started(with_foes(phone, game, "Brute", **STURDY[game]))


@pytest.mark.parametrize(
    ("game", "hero"),
    [("sof", "Wren the Minstrel"), ("monster", "Pilot Okoye"), ("rbf", "Vesper Quill")],
)
def test_three_rounds(game, hero):
    gm = prepared(game)
    gm.taps = 0
    opened(gm, "Brute").tap("Add an effect")
    gm.press(gm.page.select("#effect .chips.equal .chip")[1]).tap("Add the effect")
    assert gm.taps == 4
    for round_ in (1, 2, 3):
        assert now(gm) == (round_, hero)
        gm.taps = 0
        assert gm.tap(f"{hero} attacks", "#dock").roll().taps == 2
        if gm.page.select("#pad"):  # a critical hit is the player's to spend
            answer(gm, "Double damage")
        assert "Brute" in gm.text("[data-outcome]")
        next_turn(gm)
        if round_ == 2:
            assert now(gm.reload()) == (2, "Brute")
            assert now(gm.tap("Undo")) == (2, hero)
            gm.tap("Redo")
        assert hero in gm.tap("Brute attacks", "#dock").text("[data-outcome]")
        if round_ < 3:
            next_turn(gm)
    assert "It took 3 rounds" in answer(gm.tap("End the fight"), "End the fight").text()
    assert "Round 3" in gm.tap("Journal").text(".battle")
