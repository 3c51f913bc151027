"""What goes into a backup, and what importing one would change."""

from dataclasses import replace

import pytest

from tallybones.games.sof.sheet import Sheet, Standing
from tallybones.play.character import Seat
from tallybones.play.house import Favourite, House
from tallybones.play.state import Change
from tallybones.rules.refusal import Refusal
from tallybones.saves.files import decode
from tallybones.saves.house_import import Keep
from tallybones.saves.import_plan import plan
from tallybones.saves.parcel import Parcel, ParcelKind, as_file, backup
from tallybones.saves.parcel_reader import unpack
from tests.play.records import hero, id_of, roll
from tests.saves.tabs import cast, do, new_id, tab, undo
from tests.web.phone import MemoryStorage


def device(*records, house=None):
    store = tab(MemoryStorage(), *records)
    store.commit(Change(house=house))
    return store


def change_for(store, parcel, choices=None):
    return plan(store.state, [parcel], choices).change(store.state, new_id)


def take(store, parcel, choices=None):
    planned = plan(store.state, [parcel], choices)
    do(store, planned.change(store.state, new_id), imported=True)
    return planned


def version(number, count, **more):
    return hero(number, ops=count, lineage=f"abcdef0:{count}", **more)


def test_a_backup_restores_all_but_secret_rolls_and_only_once():
    house = House(("sof.net-one", "monster.overflow-lost"), (Favourite("Fireball", "8d6"),))
    old = device(hero(1), hero(2), roll(1), roll(2, secret=True), house=house)
    parcel, new = unpack(as_file(backup(old.state, 9)), "File").parcels[0], device()
    take(new, parcel)
    assert (cast(new), new.log.ids, new.state.house) == ([hero(1), hero(2)], [id_of(1)], house)
    assert change_for(new, parcel) == change_for(old, parcel) == Change()


def test_an_import_is_undone_whole():
    store = device(version(1, 5), roll(1))
    take(
        store,
        Parcel(ParcelKind.BACKUP, 9, (version(1, 6), hero(2)), (roll(2),), House(("sof.net-one",))),
    )
    assert cast(store) == [hero(1, 6), hero(2)]
    store.commit(undo(store.state))
    assert (cast(store), store.log.ids, store.state.house) == ([hero(1, 5)], [id_of(1)], House())


def test_only_what_is_newer_is_taken_unless_the_person_chooses():
    store = device(version(1, 5), version(2, 5))
    parcel = Parcel(ParcelKind.BACKUP, 99, (version(1, 4), version(2, 6), hero(3)))
    assert list(change_for(store, parcel).characters) == [id_of(2), id_of(3)]
    choices = {f"{id_of(1)}.0": Keep.THEIRS, f"{id_of(2)}.0": Keep.OURS}
    assert list(change_for(store, parcel, choices).characters) == [id_of(1), id_of(3)]


def test_a_newer_copy_replaces_the_old_in_its_seat():
    gm = device(version(1, 1, seat=Seat.AWAY, copied=30))
    newer = Parcel(ParcelKind.COPY, 20, (version(1, 2),))
    take(gm, newer)
    assert cast(gm) == [hero(1, ops=2, seat=Seat.AWAY, copied=20)]
    assert change_for(gm, newer) == Change()


@pytest.mark.parametrize(("kind", "copied"), [(ParcelKind.COPY, 0), (ParcelKind.BACKUP, 10)])
def test_a_sheet_is_a_copy_everywhere_but_on_its_owners_phone(kind, copied):
    owner, gm = device(version(1, 1)), device()
    for store in owner, gm:
        take(store, Parcel(kind, 20, (version(1, 2, copied=copied),)))
    assert (cast(owner), cast(gm)) == ([hero(1, ops=2)], [hero(1, ops=2, copied=copied or 20)])


def test_imported_rolls_never_push_out_the_devices_own():
    store = device(*map(roll, range(10, 1008)))
    planned = take(store, Parcel(ParcelKind.BACKUP, 9, rolls=tuple(map(roll, (3, 1, 2, 10)))))
    assert planned.rolls_left_out == 1
    assert store.log.ids == [id_of(number) for number in (2, 3, *range(10, 1008))]


def test_house_rules_are_replaced_and_favourites_are_merged():
    ours = House(("sof.net-one",), (Favourite("Fireball", "8d6"),))
    theirs = House((), (Favourite("fireball", "1d4"), Favourite("Dart", "1d4")))
    planned = plan(device(house=ours).state, [Parcel(ParcelKind.HOUSE, 0, house=theirs)])
    assert planned.house == House((), (Favourite("Fireball", "8d6"), Favourite("Dart", "1d4")))


def test_the_same_house_rules_in_another_order_are_no_change():
    switched = "sof.net-one", "monster.overflow-lost"
    parcel = Parcel(ParcelKind.HOUSE, 0, house=House(switched[::-1]))
    assert plan(device(house=House(switched)).state, [parcel]).house is None


def test_too_many_favourites_do_not_keep_characters_out():
    favourites = tuple(Favourite(f"Roll {number}", "1d6") for number in range(120))
    store = device(house=House((), favourites[:60]))
    take(store, Parcel(ParcelKind.BACKUP, 0, (hero(1),), house=House((), favourites[60:])))
    assert (cast(store), store.state.house.favourites) == ([hero(1)], favourites[:100])


def test_a_backup_leaves_out_old_rolls_to_stay_importable():
    rolls = tuple(roll(number, fields={"code": "🎲" * 2000}) for number in range(700))
    file = as_file(Parcel(ParcelKind.BACKUP, 0, (hero(1),), rolls)).encode()
    read = unpack(decode(file), "File").parcels[0]
    assert read.characters == (hero(1),)
    assert read.rolls == rolls[-len(read.rolls) :] != rolls


def test_a_backup_that_could_never_be_imported_is_refused():
    sheet = Sheet(standing=tuple(Standing(str(number), "🎲" * 200) for number in range(100)))
    crowd = tuple(replace(hero(number), game="sof", sheet=sheet) for number in range(70))
    with pytest.raises(Refusal, match="Backup: would pass the limit of 5 MB"):
        as_file(Parcel(ParcelKind.BACKUP, 0, crowd))
