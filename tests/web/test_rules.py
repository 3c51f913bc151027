"""The reference, and the examples that it opens on."""

import pytest

from tests.web.phone import Phone

EXAMPLES = [
    ("sof", "Play the bard's roll", (), "success", "2 successes, net 0"),
    ("monster", "Play the skill roll", (), "success", "Degree 3"),
    ("monster", "Play the attack", (), "penetration", "2 defensive OP and 1 HP left"),
    ("rbf", "Play the handshake", (6, 6), "success", "14 against TN 14"),
    ("rbf", "Play the handshake", (8, 8), "critical-success", "18 against TN 14"),
    ("rbf", "Play the handshake", (3, 3), "critical-failure", "8 against TN 14"),
]


@pytest.mark.parametrize("has_hero", [False, True])
@pytest.mark.parametrize(("game", "label", "faces", "outcome", "says"), EXAMPLES)
def test_an_example_ends_as_told_and_leads_back(game, label, faces, outcome, says, *, has_hero):
    phone = Phone().sample(game) if has_hero else Phone()
    sheets = list(phone.state.characters.newest_first())
    phone.open(f"#/rules?game={game}").tap(label, "details[open]").roll(*faces)
    assert (phone.outcome, phone.alert) == (outcome, "")
    assert says in phone.text()
    assert list(phone.state.characters.newest_first()) == sheets
    assert phone.tap("Back").route == f"#/rules?game={game}"


def test_an_example_s_dice_serve_once():
    phone = Phone("#/rules?game=sof").tap("Play the bard's roll").roll()
    assert phone.roll(*[2] * 6).outcome == "failure"


def test_the_example_comes_before_the_words_unless_a_topic_is_asked_for():
    assert Phone("#/rules?game=sof").text("summary").startswith("Try it Words")
    assert Phone("#/rules?game=sof&topic=versus").text("[open] summary") == "Versus rolls"
