"""Turns, hidden foes, effects and spells on linked phones."""

import pytest

from tallybones.play.codec import to_json
from tests.live.table import Evening, answer_request, hp, log, strip
from tests.live.test_display import Television, everything_in
from tests.web.fights import (
    acted,
    effects_on,
    hurt,
    laid,
    marked,
    next_turn,
    now,
    opened,
    order,
    row,
    strikes,
    summary,
    with_foes,
)
from tests.web.steps import answer, edited


def fighting(game="rbf", **numbers):
    evening = Evening(2, game).fight(count=1, **numbers)
    for each in evening.players:
        each.open("#/table")
    return evening


def test_a_player_waits_and_every_phone_shows_who_has_acted():
    evening = fighting()
    gm, (ada, bo) = evening.gm, evening.players
    assert now(ada.tap("Wait")) == (1, "Bo")
    evening.flush()
    marked(bo, "data-next")
    evening.flush()
    for phone in evening.phones:
        assert (now(phone), acted(phone)) == ((1, "Goblin"), ["Bo"])
        assert "Waiting" in phone.text('[data-fighter="Ada"]')
    next_turn(gm)
    evening.flush()
    assert ("your turn" in strip(ada), now(marked(ada, "data-next"))) == (True, (2, "Ada"))
    assert now(evening.flush().gm) == (2, "Ada")


@pytest.mark.parametrize("game", ["sof", "monster", "rbf"])
def test_a_hidden_foe_is_on_no_other_phone_or_display_until_it_attacks(game):
    evening = fighting(game)
    gm, (ada, bo) = evening.gm, evening.players
    displays = [Television(evening, kind) for kind in ("invited", "window")]

    def seen():
        pages = [everything_in(each.look()) for each in displays]
        pages += [str(to_json(ada.app._live.endpoint.linked.board)), everything_in(ada)]
        return "".join([*pages, *map(str, ada.state.log.newest_first())])

    with_foes(gm, game, "Lurker", hidden=1)
    assert (order(gm)[-1], "Hidden" in row(gm, "Lurker"), "Lurker" in seen()) == (
        "Lurker",
        True,
        False,
    )
    gm.dice.queue(4, 3, 2, 1)
    gm.tap("Roll for order").type("Dice", "d4").tap("Roll for order", "#dock")
    laid(gm, "Lurker", "Lurker's fire", each_turn="healing", amount=1)
    next_turn(gm, 3).tap("Lurker's fire", "#dock")
    assert "Lurker" not in seen()
    for phone in ada, *(each.look() for each in displays):
        assert phone.text("[data-round]") == "Round 1 · the GM's turn"
        assert not phone.page.select("[data-fighter][aria-current]")
    assert "the GM's turn" in strip(bo)
    strikes(gm, at="Ada")
    for phone in (*(each.look() for each in displays), ada):
        assert now(phone) == (1, "Lurker")


def test_foes_are_hidden_before_a_fight_revealed_by_hand_and_else_never_named():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    with_foes(with_foes(gm, "rbf", "Spy", count=2).tap("Hide Spy"), "rbf", "Goblin")
    marked(gm, "data-start-fight")
    evening.flush()
    assert order(ada.open("#/table")) == ["Ada", "Goblin"]
    opened(gm, "Spy 2").tap("Hidden from the players").tap("Back")
    assert order(evening.flush().players[0]) == ["Ada", "Spy 2", "Goblin"]
    answer(gm.tap("End the fight"), "End the fight")
    evening.flush()
    assert summary(ada)[1] == "Still standing: Spy 2, Goblin"


def test_an_effect_laid_on_a_player_s_own_turn_counts_that_turn():
    evening = fighting()
    gm, (ada, _) = evening.gm, evening.players
    next_turn(gm, 3)
    evening.flush()
    marked(laid(ada, "Ada", "Haste", until="rounds"), "data-next")
    next_turn(evening.flush().gm)
    assert effects_on(evening.flush().players[0], "Ada") == ["Haste"]
    next_turn(gm)
    assert (now(evening.flush().gm), effects_on(ada, "Ada")) == ((3, "Ada"), [])


@pytest.mark.parametrize("by_the_gm", [True, False])
def test_either_phone_takes_a_turn_s_damage_and_then_neither_offers_it(by_the_gm):
    evening = fighting()
    gm, (ada, bo) = evening.gm, evening.players
    laid(gm, "Ada", "Fire", each_turn="damage", amount=3)
    evening.flush()
    assert ["Fire" in each.text(".each-turn") for each in (gm, ada, bo)] == [True, True, False]
    (gm if by_the_gm else ada).tap("Fire", ".each-turn")
    evening.flush()
    assert (hp(gm, "Ada"), hp(ada, "Ada")) == (12, 12)
    assert not gm.page.select(".each-turn") + ada.page.select(".each-turn")


def test_a_turn_s_damage_that_both_phones_take_unheard_lands_once_in_each_round():
    evening = fighting()
    gm, (ada, _) = evening.gm, evening.players
    laid(gm, "Ada", "Fire", each_turn="damage", amount=3)
    for left in 12, 9:
        evening.flush()
        for phone in gm, ada:
            phone.tap("Fire", ".each-turn")
        evening.flush()
        assert (hp(gm, "Ada"), hp(ada, "Ada")) == (left, left)
        assert "“Ada · Fire” is called off. It had been rolled for this turn" in strip(gm)
        next_turn(gm, 3)
    assert [sum(not roll.undone for roll in log(each)) for each in evening.phones] == [2, 2, 2]


def test_a_turn_s_damage_that_is_undone_and_taken_by_the_other_phone_cannot_be_redone():
    evening = fighting()
    gm, (ada, _) = evening.gm, evening.players
    laid(gm, "Ada", "Fire", each_turn="damage", amount=3)
    evening.flush()
    ada.tap("Fire", ".each-turn").tap("Undo")
    evening.flush().gm.tap("Fire", ".each-turn")
    evening.flush()
    ada.act("undo.redo")
    evening.flush()
    assert (hp(gm, "Ada"), hp(ada, "Ada")) == (12, 12)


def test_a_player_s_spell_meets_the_foe_s_secret_armour():
    evening = fighting(hp=20, armour=2)
    gm, (ada, _) = evening.gm, evening.players
    edited(ada, {"damage": "1d6"}, items="spells", name="Ember dart")
    ada.tap("Attack Goblin").tap("Ember dart").roll(5, 5, 6)
    assert (hp(evening.flush().gm, "Goblin"), gm.named("Ada").sheet.ep.now) == (16, 5)
    ada.tap("Cast", "#dock").roll(5, 5, 3)
    assert hp(evening.flush().gm, "Goblin") == 15
    ada.tap("Undo")
    assert hp(evening.flush().gm, "Goblin") == 16


def test_the_summary_follows_a_player_s_late_undo_on_every_phone():
    evening = fighting()
    gm, (ada, bo) = evening.gm, evening.players
    strikes(next_turn(hurt(gm, "Ada", 10), 2), at="Ada")
    answer_request(evening.flush().players[0], 2, 3, 6)
    answer(evening.flush().gm.tap("End the fight"), "End the fight")
    assert summary(evening.flush().players[1])[2:] == ["Fell: Ada", "It cost Ada 15 HP"]
    ada.tap("Undo")
    evening.flush()
    assert summary(gm)[2:] == summary(bo)[2:] == ["It cost Ada 10 HP"]


def test_a_defence_that_arrives_after_the_end_counts_in_its_own_fight():
    evening = fighting()
    gm, (ada, _) = evening.gm, evening.players
    strikes(next_turn(gm, 2), at="Ada")
    answer_request(evening.flush().players[0], 2, 3)
    answer(gm.tap("End the fight"), "End the fight")
    marked(with_foes(gm, "rbf", "Ogre"), "data-start-fight")
    answer(evening.flush().gm.tap("End the fight"), "End the fight")
    assert (hp(ada, "Ada"), summary(gm)[-1]) == (9, "It cost the party nothing.")
    first, second = (each.words for each in gm.tap("Journal").page.select(".battle"))
    assert ("It cost Ada 6 HP" in first, "Ada" in second) == (True, False)


def test_undoing_a_newcomer_leaves_the_turns_that_players_ended():
    evening = fighting()
    gm = with_foes(evening.gm, "rbf", "Ogre")
    for player in evening.players:
        evening.flush()
        marked(player, "data-next")
    evening.flush()
    assert (now(gm.tap("Undo")), order(gm)) == ((1, "Goblin"), ["Ada", "Bo", "Goblin"])


def test_a_turn_that_is_ended_as_the_gm_hands_it_on_is_not_had_again():
    evening = fighting()
    gm = evening.gm
    marked(evening.players[0], "data-next")
    opened(gm, "Goblin").tap("Take the turn now")
    assert (now(next_turn(evening.flush().gm)), acted(gm)) == ((1, "Bo"), ["Ada", "Goblin"])
