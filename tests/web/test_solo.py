"""Adventures played alone: those that come with the games, and any GM's."""

import random

import pytest

from tallybones.games import game_of
from tallybones.play.scenes import When
from tallybones.saves.shipped import adventure_of
from tests.live.network import RELAY, Network
from tests.live.table import answer_request, confirm, invite_of
from tests.web.fights import goblins
from tests.web.phone import Phone
from tests.web.scenes import (
    begun,
    new_scene,
    offered,
    table_of,
    trackers_on,
    two_heroes,
    with_a_chase,
)
from tests.web.solo import at_the_opening, onward, run_on, to_the_end
from tests.web.steps import told

PUT_DOWN = {
    "sof": "sheet.set?field=down&label=Down&to=1",
    "monster": "sheet.set?field=hp&label=HP&to=0",
    "rbf": "rbf.damage?amount=99",
}
ENDINGS = {
    "sof": {"Payday", "Turnips"},
    "monster": {"Open space", "The inside"},
    "rbf": {"Returned", "Staff"},
}
each_game = pytest.mark.parametrize("game", ENDINGS)


class StuckDice:
    """Every die shows its least, or its most."""

    def __init__(self, face):
        self._face = face

    def roll(self, count, sides):
        return (self._face(1, sides),) * count


@each_game
def test_the_first_roll_of_the_story_is_four_taps_away(game):
    phone = onward(at_the_opening(game), 3)
    assert (phone.taps, len(phone.state.log.ids)) == (4, 1)
    assert phone.outcome


@each_game
def test_every_ending_is_reached_and_no_choice_strands_any_hero(game):
    reached = set()
    for seed in range(9):
        phone = at_the_opening(game, seed)
        phone.press(phone.page.select(".way")[seed % 3])
        reached.add(to_the_end(phone, random.Random(seed) if seed > 3 else None))
    assert reached == ENDINGS[game]


@each_game
@pytest.mark.parametrize("face", [min, max])
def test_no_run_of_dice_strands_a_player(game, face):
    phone = at_the_opening(game)
    phone.dice = StuckDice(face)
    assert to_the_end(phone) in ENDINGS[game]


@each_game
def test_a_hero_put_down_by_hand_still_reaches_an_ending(game):
    phone = onward(at_the_opening(game))
    who = run_on(phone).members[0]
    phone.act(f"{PUT_DOWN[game]}&who={who}")
    assert phone.state.characters.get(who).sheet.is_down
    assert to_the_end(phone) in ENDINGS[game]


@each_game
def test_an_adventure_is_whole(game):
    prepared = adventure_of(game_of(game)).prepared
    known = {"", *(each.id for each in prepared.records)}
    assert (len(prepared.scenes), len(prepared.heroes)) == (5, 3)
    for scene in prepared.scenes:
        assert {name for e in scene.outcomes for name in (e.scene, e.tracker)} <= known
        for call in scene.calls:
            assert {e.when for e in scene.outcomes_of(call.id)} >= {When.SUCCESS, When.FAILURE}


@pytest.mark.parametrize(
    ("game", "scene", "foes_for_three"), [("monster", "The cargo bay", 3), ("rbf", "The stacks", 4)]
)
def test_each_fight_favours_one_hero_or_three(game, scene, foes_for_three):
    for places in (0,), (1,), (2,), (0, 1, 2):
        phone = Phone().act(f"solo.host?game={game}")
        for place in places:
            phone.tap(f"Add {table_of(phone).prepared.heroes[place].name} to the party")
        phone.tap(scene)
        for _ in range(foes_for_three - 1 if places[1:] else 0):
            phone.tap("One more")
        chance = phone.text().partition("% the party wins")[0].split()[-1]
        assert int(chance.lstrip(">")) >= 70


def test_playing_one_changes_nobody_s_own_characters_or_tables():
    phone = goblins()
    before, device = phone.state, phone.app.store.device
    own = [*before.characters.newest_first(), *before.tables.newest_first()]
    in_play, table = phone.character, phone.open("#/table?game=rbf").text()
    to_the_end(at_the_opening("rbf", phone=phone))
    assert (phone.character, phone.app.store.device) == (in_play, device)
    assert phone.open("#/table?game=rbf").text() == table
    assert "Juno" not in phone.open("#/characters").text()
    assert "Overdue" not in phone.open("#/tables").text()
    phone.open("#/?who=none").tap("Back to Overdue").tap("Remove the adventure")
    assert [*phone.state.characters.newest_first(), *phone.state.tables.newest_first()] == own


def test_it_can_be_left_resumed_undone_and_begun_again():
    phone = onward(at_the_opening("sof"), 4)
    page = phone.text("#main")
    other = Phone(storage=phone.storage)
    assert "Table" not in other.text("#nav")
    assert onward(at_the_opening("sof", phone=other)).text("#main") == page
    assert "See what follows" in other.tap("Undo").text()
    onward(other.tap("Begin again"))
    assert (len(other.state.tables.ids), len(other.state.characters.ids)) == (1, 1)
    assert "Get the clerk talking" in other.text()


def test_the_journal_holds_the_story_and_the_hero_can_be_kept():
    phone = at_the_opening("monster")
    ending = to_the_end(phone)
    story = told(phone.tap("Journal", "#nav"))
    assert (story[0], story[-2]) == ("Deck nine", ending)
    assert story[2].startswith("Dot Marchetti: Work out what it wants")
    assert phone.back().tap("Keep Dot").sheet == run_on(phone).prepared.heroes[0].sheet


def test_the_oracle_answers_with_a_twist():
    phone = onward(at_the_opening("sof")).tap("Roll on Oracle").roll(11, 3, 2)
    assert phone.text(".result .detail") == "Yes, but 3 of the watch turn the corner"
    assert "What do you do?" in onward(phone).text()


def test_a_form_that_cannot_be_rolled_leads_back_to_the_story():
    phone = onward(at_the_opening("monster"), 2).act("form.set?spend=99")
    assert phone.alert
    assert "Work out what it wants" in onward(phone).text(".way")


def test_any_gm_s_adventure_is_played_from_its_preview_with_a_copy_of_one_s_own_hero():
    gm = new_scene(with_a_chase(two_heroes()), "Ford")
    gm.tap("New foe").tap("Goblin").tap("HP 5").tap("1d6").tap("Save the foe")
    code = gm.open("#/scenes").tap("Send or back up").tap("Copy a code").clipboard
    phone = Phone().sample("rbf").open("#/import").fill("Code", code).tap("Play it alone")
    own = phone.character
    phone.dice.queue(6, 6)
    assert to_the_end(phone) == "Ford"
    assert (phone.character, len(phone.state.tables.ids)) == (own, 1)
    assert "Keycard" in phone.tap("Read it all").text()


def test_a_fight_in_soldiers_of_fortune_is_one_exchange():
    gm = new_scene(Phone().sample("sof").open("#/table"), "Bridge").tap("New foe")
    gm.fill("Name", "Troll").tap("Pool 3").tap("Save the foe")
    phone = gm.tap("Add an outcome").fill("What happens", "It sulks.").open("#/scenes")
    onward(phone.tap("Play it alone"), 2).dice.queue(*[9] * 6, 2, 2, 2)
    assert "It sulks." in onward(phone, 2).text()
    assert phone.page.select("[data-ending]")


def test_a_gm_runs_the_same_adventure_for_linked_phones():
    network = Network()
    gm = at_the_opening("rbf", phone=Phone(network=network)).tap("Run it for friends")
    invite = invite_of(confirm(gm.open(f"#/live?game=rbf&relay={RELAY}")))
    nix = Phone(network=network).act("characters.sample?game=rbf&which=3")
    confirm(nix.open(invite))
    network.flush()
    begun(gm, "The night door").tap("Crack the night door", ".scene")
    assert "Nix 67%" in gm.text()  # 43 of 64 throws of 2d8 reach 8
    gm.tap("Ask the phones")
    network.flush()
    answer_request(nix, 4, 4)
    network.flush()
    assert offered(gm)[0].startswith("On a success The password is SHUSH")


def test_a_call_can_be_any_of_the_game_s_rolls():
    phone = new_scene(two_heroes(), "Pit").tap("Add a call")
    assert "this game's rolls" in phone.fill("Another kind of roll", "#/sof/check").alert
    phone.fill("Another kind of roll", "https://example.org/#/rbf/defend?tn=12&damage=1d4&dice=8,8")
    begun(phone, "Pit").tap("Athletics Defend", ".scene").dice.queue(3, 4, 4, 3, 4, 4)
    assert phone.tap("Roll here").named("Bo").sheet.hp.now == 15 - (4 - 1)


@each_game
def test_further_samples_are_the_ready_made_heroes(game):
    phone, heroes = Phone(), adventure_of(game_of(game)).prepared.heroes
    names = [phone.act(f"characters.sample?game={game}").character.name for _ in range(5)]
    first = game_of(game).kit.sample_name
    assert names == [first, *(each.name for each in heroes), f"{first} 2"]


FOLLOWS = "See what follows"


def in_the_counting_house():
    return onward(at_the_opening("sof")).tap("Climb").roll(*[9] * 5).tap(FOLLOWS)


def in_the_stacks():
    phone = onward(at_the_opening("rbf")).tap("Open your").roll(6, 6).tap(FOLLOWS)
    return phone.tap("Crack").roll(6, 6, 1).tap(FOLLOWS)


def test_a_spell_on_oneself_lands_and_a_blow_brings_its_concentration_check_at_once():
    phone = in_the_stacks().tap("Get out")
    assert phone.text("[data-roll] small").startswith("3d8")
    phone.roll(3, 3, 3, 4)
    assert "oncentrat" in phone.text("[data-onward]")
    onward(phone).dice.queue(1, 1, 2)
    assert FOLLOWS in onward(phone, 2).text("[data-onward]")
    assert not phone.named("Juno Ash").sheet.effects


def test_a_spell_from_the_sheet_lands_on_the_foe_and_takes_the_turn():
    phone = in_the_stacks().tap("Fight").tap("Juno Ash").tap("Small lightning").roll(5, 5, 4, 3)
    assert phone.named("Shelver").sheet.hp.now == 7
    assert onward(phone).text("[data-onward]") == "Their turn"


def test_a_form_that_is_over_or_undone_cannot_be_rolled():
    phone = onward(at_the_opening("sof")).tap("Climb").tap("Undo")
    assert not phone.page.select("[data-roll]")
    assert not onward(phone).tap("Climb").roll(*[2] * 5).back().page.select("[data-roll]")
    phone = in_the_stacks().tap("Fight").tap("Attack").roll(6, 6, 1, 2)
    assert not phone.back().page.select("[data-roll]")


def test_a_fumble_starts_the_warrant_again():
    phone = in_the_counting_house().tap("Forge").roll(9, 9, 9, 2, 2).tap(FOLLOWS)
    assert trackers_on(phone)["The warrant"] == 1
    assert not phone.tap("Forge").page.select('a[href^="#/sof/versus"]')
    phone.roll(1, 1, 2, 2, 2).tap(FOLLOWS)
    assert trackers_on(phone) == {"The warrant": 0, "The candle": 1}


def test_an_overrule_takes_back_the_other_branch_first():
    phone = onward(at_the_opening("sof"), 2).roll(*[2] * 7).tap(FOLLOWS)
    story = phone.route
    phone.tap("Journal", "#nav").tap("Corporal Tansy Vole: Get").tap("Success", "#main")
    onward(phone.open(story), 2)
    assert ("Blank warrant" in phone.text(), trackers_on(phone)) == (True, {})


def test_undo_and_the_tabs_never_lose_the_story():
    phone = onward(at_the_opening("rbf", phone=Phone().sample("rbf")))
    story, own = phone.route, phone.character
    assert phone.tap("Dice", "#nav").tap("Play", "#nav").tap("Back to Overdue").route == story
    for leaving in "Remove the adventure", "Begin again":
        assert (phone.tap(leaving).tap("Undo").route, phone.character) == (story, own)
    assert phone.tap("Undo").page.select("[data-adventure]")
    assert (phone.tap("Redo").route, "Table" in phone.text("#nav")) == (story, False)
