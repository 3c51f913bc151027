import json

import pytest

from tallybones.games import GAMES
from tallybones.games.sof.sheet import Condition
from tallybones.play.character import Character
from tallybones.play.codec import from_json, to_json
from tallybones.rules.refusal import Refusal
from tallybones.saves.format import NewerFormat, loads, read, write
from tests.play.records import hero, id_of

ID = id_of(1)
PLAIN = {"id": ID, "game": "monster", "name": "Okoye", "sheet": {}}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_each_games_sample_round_trips(game):
    character = Character(ID, game.id, "Zoë 🎲", game.kit.sample, notes='"\\\n\u2028')
    assert read(Character, write(character, "Save"), "Save") == character


def test_only_empty_defaults_are_left_out():
    """Any other default is written, so that a later release is free to change it."""
    sheet = {"static": {"now": 0, "full": 0}, "hp": {"now": 3, "full": 3}}
    assert to_json(hero(1)) == PLAIN | {"name": "Hero 1", "sheet": sheet, "seat": "party"}


def test_an_empty_value_is_written_when_the_default_is_not_empty():
    assert to_json(Condition("Calm", tn=0)) == {"name": "Calm", "tn": 0}


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ({"name": 7}, "File, name: should be text."),
        ({"name": " "}, "File, name: cannot be empty."),
        ({"name": "x" * 61}, "File, name: is 61 characters long; the limit is 60."),
        ({"name": "\ud83c"}, "File, name: holds half of a character."),
        ({"id": "1"}, "File, id: “1” is not in the right form."),
        ({"seat": "gm"}, "File, seat: “gm” is not one of party, away, foe."),
        ({"game": "chess"}, "File, game: “chess” is not one of sof, monster, rbf."),
        ({"pet": "Rex"}, "File: has an unknown part, “pet”."),
        ({"sheet": []}, "File, sheet: should be a record."),
        ({"sheet": {"vanilla": True}}, "File, sheet, vanilla: should be a whole number."),
        ({"sheet": {"vanilla": 1.0}}, "File, sheet, vanilla: should be a whole number."),
        ({"sheet": {"vanilla": -1}}, "File, sheet, vanilla: must be from 0 to 99, not -1."),
        ({"sheet": {"hp": {"now": 0, "full": 0}}}, "File, sheet, hp: must be from 1 to 99, not 0."),
        (
            {"sheet": {"hp": {"now": 4, "full": 3}}},
            "File, sheet, hp: 4 is more than the maximum of 3.",
        ),
        ({"sheet": {"skills": [{"name": "A"}, {}]}}, "File, sheet, skills 2: has no name."),
        (
            {"sheet": {"skills": [{"name": "A"}] * 2}},
            "File, sheet: “A” is already on the sheet.",
        ),
        (
            {"sheet": {"skills": [{}] * 101}},
            "File, sheet, skills: the limit is 100, and this makes 101.",
        ),
    ],
)
def test_a_refusal_says_where_and_why(part, message):
    with pytest.raises(Refusal) as refused:
        from_json(Character, PLAIN | part, "File")
    assert str(refused.value) == message


def test_what_would_not_load_is_never_written():
    with pytest.raises(Refusal, match="vanilla: must be from 0 to 99, not 100"):
        write(hero(1, ops=100), "Save")


def test_a_format_version_is_needed():
    with pytest.raises(Refusal, match="Save: has no format version"):
        read(Character, json.dumps({"data": PLAIN}), "Save")


@pytest.mark.parametrize("version", [0, "1", True, 1.0])
def test_a_damaged_format_version_is_named(version):
    with pytest.raises(Refusal, match=f"Save: its format version is .{json.dumps(version)}."):
        read(Character, json.dumps({"format": version, "data": PLAIN}), "Save")


def test_a_newer_format_is_told_apart_from_damage():
    with pytest.raises(NewerFormat):
        read(Character, '{"format":4,"data":"anything"}', "Save")


def test_brackets_in_text_are_not_nesting():
    notes = '\\"' + "[{" * 500
    assert loads(json.dumps({"notes": notes}), "Save") == {"notes": notes}
