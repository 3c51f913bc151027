"""Commands for chat dice bots. Dice Maiden's are as its parser and roller read them."""

import pytest

from tallybones.rules.notation import parse
from tallybones.web.forms.bots import commands
from tests.web.phone import Phone


@pytest.mark.parametrize(
    ("typed", "avrae", "maiden"),
    [
        ("3d8kh2+3", "3d8kh2+3", "3d8 k2+3"),
        ("1d8+1d6!", "1d8+1d6e6", "1d8+1d6 ie6"),
        ("2d20kl1-1d4", "2d20kl1-1d4", "2d20 kl1-1d4"),
        ("1d8-1d6!", "1d8-1d6e6", None),
        ("1d20-2d6kh1", "1d20-2d6kh1", None),
        ("-1d6+5", "-1d6+5", None),
        ("6d10>=8+1", None, "6d10 t8+1"),
        ("4dF+2", None, "4dF+2"),
        ("6d10>=8+2d6", None, None),
        ("1d6+4dF", None, None),
        ("-4dF", None, None),
        ("8d6/2", None, None),
    ],
)
def test_a_bot_gets_the_same_roll_or_none(typed, avrae, maiden):
    wanted = {"Avrae": avrae, "Dice Maiden": maiden}
    assert commands(parse(typed)) == {bot: text for bot, text in wanted.items() if text}


def test_a_plain_sum_is_given_once():
    assert commands(parse("2d6-1d4+1")) == {"a dice bot": "2d6-1d4+1"}


def with_bots():
    return Phone("#/settings").tap("Commands for dice bots")


def test_commands_show_only_once_they_are_switched_on():
    assert Phone("#/dice?expr=2d6").text("code") == ""
    assert with_bots().reload().open("#/dice?expr=2d6").text("code") == "2d6"


def test_the_command_matches_the_form():
    phone = with_bots().open("#/rbf/check?skill=3&tn=14&advantage=1")
    assert phone.tap("Copy it for Avrae").clipboard == "3d8kh2+3"
    assert phone.open("#/sof/check?pool=6&explode=1").text("code") == "6d10e10 6d10 ie10"
