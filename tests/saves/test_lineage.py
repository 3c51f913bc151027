"""Which version of a sheet is newer, across phones whose clocks are all wrong."""

import random
from dataclasses import replace

import pytest

from tallybones.play.character import Seat
from tallybones.play.lineage import Relation, compare
from tallybones.play.state import Change
from tallybones.saves.house_import import Keep
from tallybones.saves.import_plan import plan
from tallybones.saves.parcel import Parcel, ParcelKind, as_code
from tallybones.saves.parcel_reader import unpack
from tests.play.records import hero, id_of, putting
from tests.saves.tabs import do, new_id, redo, tab, undo
from tests.web.phone import MemoryStorage

WHO = id_of(1)


class Holder:
    """A phone that may hold the one character."""

    def __init__(self, *records, items=None):
        self.storage = MemoryStorage(items)
        self.store = tab(self.storage, *records)
        self.history = frozenset()  # every change that has led to its version
        self.imports = {}  # by step, the history on the other side of it

    @property
    def sheet(self):
        return self.store.characters.get(WHO)

    def write(self, word):
        do(self.store, putting(replace(self.sheet, notes=f"{self.sheet.notes} {word}")))
        return self

    def undo(self):
        self.store.commit(undo(self.store.state))
        return self

    def code(self, made=1, kind=ParcelKind.COPY):
        return as_code(Parcel(kind, made, (self.sheet,)))

    def sees(self, *codes, keep=None):
        parcels = unpack(" and ".join(codes), "Code").parcels
        return plan(self.store.state, parcels, keep and {f"{WHO}.0": keep})

    def finds(self, code):
        return self.sees(code).arrivals[0].relation

    def take(self, *codes, keep=None):
        change = self.sees(*codes, keep=keep).change(self.store.state, new_id)
        if change != Change():
            do(self.store, change, imported=True)
            self.imports[self.store.steps.ids[-1]] = self.history
        return self


def created():
    holder = Holder()
    do(holder.store, putting(hero(1)))
    return holder


def receive(phone, post, chance):
    """Accept the defaults, and check them against all that was done to each version."""
    code, history, sent = post
    was, relation = phone.sheet, phone.finds(code)
    phone.take(code)
    if was is None or history > phone.history:
        assert (relation, phone.sheet.notes) == (Relation.NEWER, sent.notes)
        phone.history = history
        return relation
    assert (phone.sheet, phone.sheet.lineage) == (was, was.lineage)
    if sent.notes != was.notes:
        assert relation is (Relation.OLDER if history < phone.history else Relation.DIVERGED)
    if relation is Relation.DIVERGED and chance.random() < 0.6:
        phone.take(code, keep=Keep.THEIRS).history = history
    return relation


def play(phone, turn, chance):
    was, store, luck, step = phone.sheet, phone.store, chance.random(), None
    if luck < 0.25 and len(store.steps.ids) > 1:
        step = store.steps.ids[-1]
        phone.undo()
    elif luck < 0.5 and store.undone.ids:
        step = store.undone.ids[0]
        store.commit(redo(store.state))
    else:
        phone.write(turn)
    if step in phone.imports:
        phone.history, phone.imports[step] = phone.imports[step], phone.history
    elif phone.sheet.notes != was.notes:
        phone.history |= {turn}


@pytest.mark.parametrize("seed", range(25))
def test_accepting_the_defaults_never_loses_a_change(seed):
    chance = random.Random(seed)
    phones = [Holder(hero(1)) if seed % 3 == 0 else created(), Holder(), Holder(), Holder()]
    posts, seen = [(phones[0].code(), frozenset(), phones[0].sheet)], set()
    for turn in range(150):
        phone, luck = chance.choice(phones), chance.random()
        if luck < 0.4 or not phone.sheet:
            post = chance.choice(posts[-3:] if chance.random() < 0.7 else posts)
            seen.add(receive(phone, post, chance))
        elif luck < 0.65:
            code = phone.code(
                chance.randrange(1, 2**42), chance.choice([ParcelKind.COPY, ParcelKind.BACKUP])
            )
            posts.append((code, phone.history, phone.sheet))
        elif luck < 0.68:  # deleted, so long ago that undo has forgotten
            steps, undone = (dict.fromkeys(e.ids) for e in (phone.store.steps, phone.store.undone))
            phone.store.commit(Change({WHO: None}, steps=steps, undone=undone))
        elif luck < 0.72:
            phone.store = tab(phone.storage)
        else:
            play(phone, turn, chance)
    assert seen == set(Relation)


def test_a_change_that_was_undone_does_not_come_back_with_a_late_code():
    player = created()
    gm = Holder().take(player.code())
    hurt = player.write("hurt").code()
    mended = player.undo().code()
    assert gm.take(mended).take(hurt).sheet.notes == ""


def test_undoing_an_import_takes_back_its_lineage():
    a = created()
    b = Holder().take(a.code()).write("wound")
    a.write("skill").take(b.code(), keep=Keep.THEIRS).undo()
    assert (a.sheet.notes, b.finds(a.code())) == (" skill", Relation.DIVERGED)
    a.store.commit(redo(a.store.state))
    assert b.finds(a.write("more").code()) is Relation.NEWER


def test_a_sheet_deleted_and_brought_in_from_an_old_code_does_not_count_on():
    player = created()
    old = player.code()
    gm = Holder().take(player.write("skill").code())
    do(player.store, Change({WHO: None}))
    player.take(old).write("a").write("b").write("c")
    assert gm.finds(player.code()) is Relation.DIVERGED


def test_undoing_a_deletion_or_moving_a_seat_is_no_change_to_the_sheet():
    player = created()
    gm = Holder().take(player.code())
    do(gm.store, putting(replace(gm.sheet, seat=Seat.AWAY)))
    do(gm.store, Change({WHO: None}))
    assert gm.undo().finds(player.write("skill").code()) is Relation.NEWER


def test_a_phone_restored_from_a_backup_is_a_branch_of_its_own():
    old = created()
    new = Holder().take(old.code(kind=ParcelKind.BACKUP)).write("a").write("b")
    assert old.finds(new.code()) is Relation.NEWER
    assert old.write("c").finds(new.code()) is Relation.DIVERGED


def test_a_clone_of_a_phones_storage_does_not_replace_it():
    one = created()
    clone = Holder(items=one.storage.items).write("a")
    assert one.write("b").finds(clone.code()) is Relation.DIVERGED
    assert one.finds(clone.write("c").code()) is Relation.DIVERGED


def test_a_gm_who_takes_the_players_side_is_not_asked_again():
    player = created()
    gm = Holder().take(player.code()).write("wound")
    gm.take(player.write("skill").code(), keep=Keep.THEIRS)
    assert gm.finds(player.write("more").code()) is Relation.NEWER


def test_of_several_versions_in_a_paste_the_newest_counts_in_any_order():
    player = created()
    codes = [player.code(), player.write("a").code(), player.undo().code()]
    codes.append(player.write("b").code())
    for seed in range(10):
        random.Random(seed).shuffle(codes)
        assert [each.character.notes for each in Holder().sees(*codes).arrivals] == [" b"]


def test_two_versions_in_a_paste_that_both_changed_are_both_shown():
    player = created()
    gm = Holder().take(player.code()).write("wound")
    first, second = Holder().sees(player.write("skill").code(), gm.code()).arrivals
    assert (second.relation, second.here.notes) == (Relation.DIVERGED, first.character.notes)


def test_a_lineage_stays_short_however_often_a_sheet_travels():
    player, gm = created(), Holder()
    for turn in range(30):
        player.take(gm.take(player.write(turn).code()).write(turn).code())
    assert len(player.sheet.lineage.split()) == 2
    for turn in range(30):
        before, player = player, Holder().take(player.code()).write(turn)
        assert before.finds(player.code()) is Relation.NEWER
    assert len(player.sheet.lineage.split()) == 8


def test_a_sheet_with_no_lineage_is_never_newer():
    unchanged, elsewhere = hero(1, notes="then"), hero(1, notes="changed by release 1.0")
    here = Holder(unchanged).write("since").sheet
    assert (compare(here, unchanged), compare(unchanged, here)) == (Relation.OLDER, Relation.NEWER)
    for one, other in (here, elsewhere), (unchanged, elsewhere):
        assert compare(one, other) is compare(other, one) is Relation.DIVERGED
