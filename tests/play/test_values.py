import pytest

from tallybones.games import GAMES, game_of
from tallybones.play.house import Favourite, House
from tallybones.play.log import Entry, Report, Row, Tone, faces_rolled
from tallybones.play.values import Gauge, check_distinct, find, unused_name
from tallybones.rules.refusal import Refusal


def named(*names):
    return [Favourite(name, "1") for name in names]


def test_a_gauge_stays_between_empty_and_full():
    assert [Gauge(2, 5).moved(by).now for by in (-9, -1, 2, 9)] == [0, 1, 4, 5]
    with pytest.raises(Refusal, match="6 is more than the maximum of 5"):
        Gauge(6, 5)


def test_resizing_keeps_a_full_gauge_full_and_heals_no_other():
    assert Gauge(5, 5).resized(8) == Gauge(8, 8)
    assert Gauge(3, 5).resized(8) == Gauge(3, 8)
    assert str(Gauge(3, 5).resized(2)) == "2/2"


@pytest.mark.parametrize("now", [0, 1, 14, 15])
@pytest.mark.parametrize("by_way_of", [(14,), (14, 13, 14), (0,), (16,), (1, 99)])
def test_a_maximum_that_is_moved_and_put_back_heals_nothing(now, by_way_of):
    gauge = Gauge(now, 15)
    for full in (*by_way_of, 15):
        gauge = gauge.resized(full)
    assert gauge == Gauge(now, 15)


@pytest.mark.parametrize(
    ("written", "typed"),
    [("Charm", " cHARM "), ("Épée", "e\u0301pe\u0301e"), ("Thief’s tools", "thief's\u00a0tools")],
)
def test_a_name_is_the_same_from_any_keyboard(written, typed):
    assert find(named("Other", written), typed).name == written
    with pytest.raises(Refusal, match="already on the sheet"):
        check_distinct(named(written, typed))


def test_an_unused_name_is_numbered_and_never_too_long():
    assert unused_name(named("Wound", "wound 2"), "Wound") == "Wound 3"
    assert unused_name(named("Cut"), "Wound") == "Wound"
    assert unused_name(named("x" * 60), "x" * 60) == "x" * 58 + " 2"
    assert unused_name(named("x" * 58 + " 9"), "x" * 58 + " 9") == "x" * 57 + " 10"


@pytest.mark.parametrize(
    ("taken", "name", "unused"),
    [
        (["Wolf", "Wolf 2"], "Wolf 2", "Wolf 3"),
        (["Wolf 2", "wolf 3", "Wolf 5"], "Wolf 2", "Wolf 4"),
        (["Wolf"], "Wolf 2", "Wolf 2"),
        (["Unit 007"], "Unit 007", "Unit 008"),
        (["R2"], "R2", "R2 2"),
        (["47"], "47", "47 2"),
    ],
)
def test_a_numbered_name_counts_on(taken, name, unused):
    assert unused_name(named(*taken), name) == unused


def test_the_five_switches_keep_the_ids_that_saves_know_them_by():
    assert [switch.id for game in GAMES for switch in game.kit.switches] == [
        "sof.net-one",
        "sof.add-tracks",
        "monster.strictly-under",
        "monster.overflow-lost",
        "rbf.minimum-by-total",
    ]


def test_a_house_gives_each_game_its_own_switches():
    assert House(("sof.net-one", "rbf.minimum-by-total")).of_game("sof") == ("sof.net-one",)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: game_of("chess"), "Game: “chess” is not one of sof, monster, rbf"),
        (lambda: House(("sof.easy",)), "House rule: there is none called “sof.easy”"),
        (lambda: Favourite("Fireball", "8d"), "Expression: “8d” is not"),
        (lambda: Row(6, (7,), "p"), "Dice: the faces do not fit"),
        (lambda: Row(6, (1, 2), "p"), "Dice: the faces do not fit"),
    ],
)
def test_nonsense_is_refused(make, message):
    with pytest.raises(Refusal, match=message):
        make()


def test_luck_counts_dropped_dice_and_undone_rolls():
    def entry(*rows, undone=False):
        return Entry("", 0, "dice", "", Report("", "", Tone.EVEN, rows=rows), undone=undone)

    entries = entry(Row(8, (1, 8), "dp"), Row(6, (), "")), entry(Row(8, (8,), "p"), undone=True)
    assert faces_rolled(entries) == {8: {1: 1, 8: 2}}
