"""The painter sends little, and the page still ends as if it had been drawn whole."""

import random

import pytest

from tallybones.web.core.rows import without_painted_rows
from tests.web import random_play
from tests.web.fights import goblins, hurt, marked, started
from tests.web.phone import Phone


def noting_paints(phone):
    paints, paint = [], phone.paint

    def note(regions, marks):
        paints.append(regions)
        paint(regions, marks)

    phone.paint = note
    return paints


def test_a_defence_paints_its_result_then_its_screen_then_only_the_dock_for_the_odds():
    phone = Phone().sample("rbf").open("#/rbf/defend?tn=14&damage=1d6")
    paints = noting_paints(phone)
    phone.roll(2, 3, 5)
    assert set(paints[0]) == {"lead"}
    assert "lead" not in paints[1]
    assert set(paints[2]) == {"dock"}
    assert phone.marks["route"] == phone.route


def test_next_sends_two_rows_of_a_fight_of_twenty():
    phone = started(goblins(18))
    paints = noting_paints(phone)
    marked(phone, "data-next")
    assert (paints[0]["main"].count("data-fighter"), paints[0]["main"].count("data-same")) == (
        2,
        18,
    )


def test_a_fold_is_built_once_it_is_open_and_at_once_for_the_next_start():
    phone = Phone()
    phone.folds = frozenset()
    assert "Craft or brew" not in phone.sample("rbf").text()
    assert "Craft or brew" in phone.storage.items["tallybones.cache.home"]
    phone.folds = frozenset({"fold-rbf-more"})
    phone.app.redraw()
    assert "Craft or brew" in phone.text()


def opening(phone, selector):
    phone.folds = frozenset({phone.page.select_one(selector)["id"]})
    phone.app.redraw()
    return phone.settle()


@pytest.mark.parametrize("game", ["sof", "monster", "rbf"])
def test_the_rules_build_only_their_open_pages(game):
    def built(phone):
        return [bool(each.select(".stack > *")) for each in phone.page.select(".prose")]

    phone = Phone()
    phone.folds = frozenset()
    shut = built(phone.open(f"#/rules?game={game}"))[2:]
    assert (built(phone)[:2], set(shut)) == ([True, True], {False})
    assert built(opening(phone, ".prose:not([open])")) == [True, True, True, *shut[1:]]


def test_the_journal_builds_an_ended_fight_only_when_it_is_opened_or_holds_what_is_sought():
    phone = hurt(started(goblins(1)), "Goblin", 99)
    phone.folds = frozenset()
    assert "Goblin" in phone.tap("Journal").text(".battle .log")  # it is still on
    row = phone.page.select_one(".battle [data-event]")["id"].removeprefix("row-")
    phone.tap("Table", "#nav").tap("End the fight", "#dock").tap("Journal")
    assert not phone.page.select(".battle .log")
    phone.act("box.type", box="line.add", label="Line", to="Half a", adds="1", write="1")
    phone.app.redraw()
    assert not phone.settle().page.select(".battle .log")
    assert "Goblin" in phone.open(f"#/journal?game=rbf&at={row}").text(".battle .log")
    phone.open("#/dice").tap("Journal")
    assert "Goblin" in opening(phone, ".battle details").text(".battle .log")


@pytest.mark.parametrize("game", ["sof", "monster", "rbf"])
def test_a_roll_is_the_same_whether_its_folds_are_open_or_shut(game):
    def rolls(phone):
        tiles = phone.sample(game).page.select("a.tile")
        made = [phone.open(each["href"]).roll().text("#lead, #message, #dock") for each in tiles]
        return made, phone.sheet

    shut = Phone()
    shut.folds = frozenset()
    assert rolls(shut) == rolls(Phone())


def test_a_fault_in_a_fold_leaves_the_tabs_in_reach(monkeypatch):
    phone = started(goblins(1))
    monkeypatch.setattr("tallybones.web.table.fight._more", lambda *_: 1 / 0)
    phone.app.redraw()
    assert "ZeroDivisionError" in phone.faults.pop()
    assert "Nothing to show here" in phone.text()
    assert phone.tap("Dice", "#nav").route == "#/dice"


def test_only_a_row_with_an_id_and_no_list_inside_it_is_left_out():
    plain, inner = '<li class="a">A</li>', '<li class="b" id="b"><b>B</b></li>'
    html = f'{plain}<li id="outer"><ul>{inner}</ul></li><li data-id="c">C</li>'
    assert without_painted_rows(html, html) == html.replace(inner, '<li id="b" data-same></li>')
    assert without_painted_rows(html, html.replace(">B<", ">Old<")) == html
    bare_list = '<li id="outer"><ul><li>A</li><li>B</li></ul></li>'
    assert without_painted_rows(bare_list, bare_list) == bare_list


@pytest.mark.parametrize("seed", range(3))
def test_after_any_taps_in_a_fight_the_page_is_what_a_whole_drawing_gives(seed):
    chance, phone = random.Random(seed), started(goblins(4))
    phone.wide = True
    for _ in range(60):
        controls = phone.page.select(":is(#lead, .fight, #dock) :is(a, [data-act], [data-roll])")
        phone.press(chance.choice(controls or phone.page.select("#nav [href='#/table']")))
        random_play.answered(phone, chance)
        by_parts = dict(phone.regions)
        phone.app._painter._painted.clear()
        phone.app.redraw()
        assert phone.settle().regions == by_parts
