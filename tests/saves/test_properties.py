"""Seeded: mutated saves never crash, and no run of play loses a character."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

from tallybones.play.state import Change
from tallybones.rules.refusal import Refusal
from tallybones.saves.files import decode
from tallybones.saves.import_plan import plan
from tallybones.saves.parcel import as_rescue_file
from tallybones.saves.parcel_reader import unpack
from tests.play.records import hero, id_of, putting, roll
from tests.saves.tabs import cast, contents, do, new_id, tab, undo
from tests.web.phone import MemoryStorage

SAMPLES = Path(__file__).parent / "samples"
STORED = json.loads((SAMPLES / "format-1-storage.json").read_bytes())
FILES = {
    "backup": (SAMPLES / "format-1-backup.txt").read_bytes(),
    "code": (SAMPLES / "format-1-code.txt").read_bytes(),
    "rescue": as_rescue_file(STORED),
}
ODD = [None, True, -1, 0, 1, 2, 10**30, 0.5, "", " ", "sof", "\ud800", "x" * 9999, [], [[]], {}]


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def with_odd_value(chance, data):
    document = json.loads(data)
    everywhere = list(slots(document))
    (holder, key), (other, other_key) = chance.choices(everywhere, k=2)
    if chance.random() < 0.2:
        del holder[key]
    else:
        holder[key] = json.loads(json.dumps(chance.choice([*ODD, *[other[other_key]] * 8])))
    return json.dumps(document, separators=(",", ":")).encode()


def with_odd_bytes(chance, data):
    start = chance.randrange(len(data))
    end = start + chance.choice([0, 1, 1, 20, len(data)])
    return data[:start] + bytes(chance.choices(b'019az"\\[]{},:\n\xff', k=start % 3)) + data[end:]


def mutated(chance, data):
    structured = data.startswith(b"{") and chance.random() < 0.7
    return (with_odd_value if structured else with_odd_bytes)(chance, data)


@pytest.mark.parametrize("name", FILES)
def test_a_mutated_file_gives_a_valid_state_or_a_refusal(name):
    chance, ends = random.Random(name), set()
    for _ in range(300):
        try:
            parcel = unpack(decode(mutated(chance, FILES[name])), "File").parcels[0]
        except Refusal:
            ends.add("refused")
            continue
        storage = MemoryStorage()
        store = tab(storage)
        do(store, plan(store.state, [parcel]).change(store.state, new_id), imported=True)
        assert {each.id: each.sheet for each in cast(tab(storage))} == {
            each.id: each.sheet for each in parcel.characters
        }
        ends.add("imported")
    assert ends == {"refused", "imported"}


def test_a_mutated_save_is_read_or_kept_and_harms_no_other():
    chance, ends = random.Random(1), set()
    whole = cast(tab(MemoryStorage(STORED)))
    for _ in range(400):
        key = chance.choice(list(STORED))
        text = mutated(chance, STORED[key].encode()).decode(errors="replace")
        storage = MemoryStorage(STORED | {key: text})
        store = tab(storage)
        assert contents(store) == contents(tab(storage))
        assert text in storage.items.values()
        assert {each for each in whole if not key.endswith(each.id)} <= set(cast(store))
        with suppress(Refusal):  # the mutation may be inside a step
            store.commit(undo(store.state, 11))
        assert store.newer or contents(store) == contents(tab(storage))
        ends.add(bool(store.aside))
    assert ends == {True, False}


@pytest.mark.parametrize("quota", [None, 3000, 6000])
@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_play_in_two_tabs_keeps_every_character(seed, quota):
    chance, storage = random.Random(seed), MemoryStorage(quota=quota)
    tabs = [tab(storage), tab(storage)]
    history = [{}]  # the cast after each action that still stands
    for turn in range(120):
        store = chance.choice(tabs)
        store.catch_up()
        number, luck = chance.randrange(4), chance.random()
        if luck < 0.1:
            tabs[tabs.index(store)] = tab(storage)
        elif luck < 0.3 and store.steps.ids:
            count = chance.randint(1, min(3, len(store.steps.ids)))
            store.commit(undo(store.state, count))
            del history[-count:]
        elif luck < 0.4 and number in history[-1]:
            do(store, Change({id_of(number): None}))
            history.append({n: each for n, each in history[-1].items() if n != number})
        else:
            changed = hero(number, turn % 99, notes="n" * chance.randrange(200))
            do(store, putting(changed, *(roll(3 * turn + n) for n in range(turn % 3))))
            history.append(history[-1] | {number: changed})
        assert not store.unsaved
        assert cast(tab(storage)) == [each for _, each in sorted(history[-1].items())]
        assert contents(tab(storage)) == contents(store)
