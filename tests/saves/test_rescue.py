import json
from dataclasses import replace

import pytest

from tallybones.play.house import House
from tallybones.rules.refusal import Refusal
from tallybones.saves.files import decode
from tallybones.saves.format import write
from tallybones.saves.parcel import as_rescue_file
from tallybones.saves.parcel_reader import unpack
from tests.play.records import hero, id_of, putting, roll
from tests.saves.tabs import do, tab
from tests.web.phone import MemoryStorage

FIRST = f"tallybones.character.{id_of(1)}"


def read_back(texts):
    return unpack(decode(as_rescue_file(texts)), "File")


def test_the_file_holds_damage_exactly_as_it_was_found():
    texts = {FIRST: 'half \ud83c of "it" \\'}
    assert json.loads(as_rescue_file(texts)) == {"app": "tallybones", "storage": texts}


def test_it_holds_what_storage_would_not_take():
    storage = MemoryStorage()
    store = tab(storage, hero(1), roll(1))
    storage.blocked = True
    do(store, replace(putting(hero(1, ops=1), hero(2)), house=House(("sof.net-one",))))
    read = read_back(store.texts())
    assert (read.parcels[0].characters, read.parcels[0].rolls) == (
        (hero(1, ops=1), hero(2)),
        (roll(1),),
    )
    assert (read.parcels[0].house, read.unreadable) == (House(("sof.net-one",)), 0)


def test_what_cannot_be_read_is_counted_and_the_rest_comes_in():
    read = read_back(
        {
            FIRST: write(hero(1), ""),
            f"tallybones.character.{id_of(2)}": write(hero(1, ops=9), ""),
            f"tallybones.roll.{id_of(1)}": "{",
            "tallybones.house": None,
        }
    )
    assert (read.parcels[0].characters, read.unreadable) == ((hero(1),), 3)


def test_a_sheet_that_was_set_aside_comes_back_beside_the_one_in_play():
    aside = f"tallybones.aside.{id_of(7)}.character.{id_of(1)}"
    read = read_back({FIRST: write(hero(1), ""), aside: write(hero(1, ops=4), "")})
    assert set(read.parcels[0].characters) == {
        hero(1),
        replace(hero(7, ops=4), name="Hero 1 (set aside)"),
    }


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({FIRST: "{"}, "holds nothing that can be read"),
        ({FIRST: '{"format":4}'}, "was made by a newer Tallybones"),
        ([], "is not a Tallybones backup"),
        (dict.fromkeys(map(str, range(5001)), ""), "holds 5,001 records; the limit is 5,000"),
    ],
)
def test_a_rescue_file_that_is_no_use_says_why(texts, cause):
    with pytest.raises(Refusal, match=f"File: {cause}"):
        unpack(json.dumps({"app": "tallybones", "storage": texts}), "File")
