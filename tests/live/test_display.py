"""The display, by invite and as a second window of the GM's browser."""

import pytest

from tests.live.table import Evening, answer_request, ask_everyone, confirm, hp, status, strip
from tests.web.element import Element
from tests.web.fights import (
    emblems,
    goblins,
    hurt,
    marked,
    next_turn,
    now,
    order,
    spoken,
    started,
    strikes,
)
from tests.web.fights import with_foes as add_foes
from tests.web.phone import Phone
from tests.web.steps import answer


class Television:
    """A display for an evening, of either kind."""

    def __init__(self, evening, kind):
        self._evening, self._is_a_window = evening, kind == "window"
        if self._is_a_window:
            address, storage = f"#/display?game={evening.game}", evening.gm.storage
            self.phone = Phone(address, storage=storage, network=evening.network)
        else:
            self.phone = marked(Phone(evening.invite, network=evening.network), "data-join-display")

    def look(self):
        self._evening.flush()
        if self._is_a_window:
            self.phone.app.storage_changed()
        return self.phone.settle()


either_kind = pytest.mark.parametrize("kind", ["invited", "window"])


def everything_in(phone):
    return "".join(phone.regions.values()) + phone.marks["title"]


@either_kind
def test_it_follows_the_table_with_no_seat_turn_or_control(kind):
    evening = Evening(2)
    gm, (ada, _), tv = evening.gm, evening.players, Television(evening, kind)
    assert "Ada HP 15/15" in tv.look().text()
    assert spoken(tv.look())["Ada"] == "of the party"
    evening.fight(count=1, tn=10, hp=20)
    assert order(tv.look()) == order(gm) == ["Ada", "Bo", "Goblin"]
    ada.open("#/rbf/check?use=Athletics&tn=12&intent=Leap&stakes=A long fall").roll(7, 8)
    next_turn(gm)
    shown = tv.look()
    assert (now(shown), shown.outcome) == ((1, "Bo"), "success")
    assert [each.words for each in shown.page.select(".die")] == ["7", "8"]
    assert all(each in shown.text() for each in ("Ada · Athletics", "Leap", "A long fall"))
    assert (shown.controls(), shown.page.select("input, textarea"), shown.awake) == ([], [], True)
    assert (status(gm), strip(gm).startswith("Linked")) == ("current", True)
    gm.open(f"#/entry?entry={gm.state.log.ids[-1]}").tap("Failure")
    assert tv.look().outcome == "failure"
    assert "Overruled, was Success" in tv.look().reload().text()


@either_kind
def test_no_hidden_number_note_or_secret_roll_is_in_its_page(kind):
    evening = Evening(1)
    gm, (ada,), tv = evening.gm, evening.players, Television(evening, kind)
    pages = []

    def look():
        pages.append(everything_in(tv.look()))

    gm.open("#/tables?game=rbf").fill("GM's notes", "HIDDEN plot")
    ada.open("#/edit").fill("Notes", "HIDDEN past")
    evening.fight(count=1, tn=10, hp=777, armour=0, damage="1d6")
    goblin = gm.named("Goblin").id
    gm.open(f"#/edit?who={goblin}").fill("Notes", "HIDDEN weakness")
    ada.open("#/table").tap("Attack Goblin").roll(6, 6, 4)
    look()
    left = hp(gm, "Goblin")
    gm.open(f"#/rbf/check?who={ada.character.id}&tn=9&secret=1&intent=HIDDEN").roll()
    look()
    ada.open("#/dice?expr=1d6%2B553&secret=1").roll(2)
    look()
    gm.open(f"#/rbf/check?who={goblin}&modifier=17&tn=31").roll(3, 4)
    look()
    gm.open("#/lists?new=1").type("Name", "HIDDEN list").type("Entries", "HIDDEN loot")
    gm.tap("Keep the list").open("#/dice/list?list=HIDDEN list").roll()
    look()
    assert left < 777
    assert all("Goblin Hurt" in tv.look().text() and "Ada" in each for each in pages)
    assert spoken(tv.look())["Goblin"] == "a foe"
    words = " ".join(Element.parse(each).words for each in pages)
    assert "HIDDEN" not in "".join(pages)
    assert not [each for each in (777, left, 553, 555, 17, 31) if str(each) in words]


@either_kind
def test_a_foe_that_is_in_no_fight_is_never_named_to_players(kind):
    evening = Evening(1)
    gm, (ada,), tv = evening.gm, evening.players, Television(evening, kind)
    lurker = add_foes(gm, "rbf", "Lurker").named("Lurker").id
    gm.open(f"#/rbf/check?who={lurker}&tn=9").roll()
    gm.open(f"#/rbf/defend?who={ada.character.id}&attacker={lurker}").roll(2, 2, 5)
    assert "Lurker" not in everything_in(tv.look()) + "".join(ada.storage.items.values())
    assert (hp(ada, "Ada") < 15, len(ada.state.log.ids)) == (True, 1)


@either_kind
def test_the_invite_shows_only_while_the_gm_says_so(kind):
    evening = Evening(0)
    gm, tv = evening.gm.open("#/live"), Television(evening, kind)
    assert not tv.look().page.select("#qr")
    gm.tap("Show it on the display")
    assert str(tv.look().page.select_one("#qr svg")) == str(gm.page.select_one("#qr svg"))
    gm.tap("Show it on the display")
    assert not tv.look().page.select("#qr")


def test_a_display_is_asked_for_nothing_follows_a_new_secret_and_can_be_removed():
    evening = Evening(2)
    gm, (ada, _), tv = evening.gm, evening.players, Television(evening, "invited")
    ask_everyone(evening.flush().gm)
    assert "Waiting for Ada, Bo" in strip(evening.flush().gm)
    answer(gm.open("#/live").tap("Remove Bo"), "Remove the phone")
    answer_request(evening.flush().players[0], 8, 7)
    assert (tv.look().outcome, tv.phone.state.characters.ids) == ("success", [])
    answer(gm.tap("Remove the display"), "Remove the phone")
    assert "The link has ended" in tv.look().text()
    assert status(ada) == "current"


def test_a_display_says_when_it_is_offline_and_has_a_way_out():
    evening = Evening(1)
    tv = Television(evening, "invited")
    evening.flush().network.offline.add(tv.phone)
    assert "Offline" in tv.look().text()
    answer(tv.phone.open("#/").tap("Offline").tap("Leave the table"), "Leave the table")
    evening.network.offline.clear()
    assert "The display has left" in strip(evening.flush().gm)
    assert confirm(tv.phone.sample("rbf").open(evening.invite)).route == "#/table?game=rbf"


def test_a_second_window_needs_no_link():
    gm = goblins(count=10, hp=777)
    address = gm.page.select_one("a[target=_blank][href*=display]")["href"]
    tv = Phone(address, storage=gm.storage)
    assert "Goblin" not in everything_in(tv)
    hurt(next_turn(started(gm), 7), "Goblin 6", 1)
    strikes(gm, 2, 2, 3, at="Vesper Quill")
    tv.app.storage_changed()
    assert (now(tv.settle()), tv.outcome) == ((1, "Goblin 6"), gm.outcome)
    assert order(tv) == [f"Goblin {n}" for n in range(4, 11)]
    assert ("and 5 more" in tv.text(), "776" in tv.text(), status(tv)) == (True, False, None)
    answer(gm.tap("End the fight"), "End the fight")
    tv.app.storage_changed()
    assert "The fight is over" in tv.settle().text()


@pytest.mark.parametrize("game", ["sof", "monster", "rbf"])
def test_a_device_with_no_table_shows_an_empty_display_and_saves_none(game):
    tv = Phone(f"#/display?game={game}")
    assert ("The dice are waiting" in tv.text(), tv.state.tables.ids) == (True, [])


def test_every_phone_gives_a_hero_the_same_emblem():
    evening = Evening(3).fight()
    seen = [emblems(each.open("#/table"), "#main .hero") for each in evening.phones]
    assert len(seen[0]) == 3
    assert seen == [seen[0]] * 4
