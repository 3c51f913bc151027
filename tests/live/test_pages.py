"""Pages that must change nothing, and phones that must harm no other."""

import base64
import json
import zlib
from dataclasses import dataclass, replace

import pytest

from tallybones.games.rbf.sheet import Sheet
from tallybones.live import outbox
from tallybones.live.own_page import page_of
from tallybones.live.page import short
from tallybones.play.events import MAX_EVENTS
from tallybones.play.recorder import AT_ONCE
from tallybones.play.state import Overlaid
from tallybones.play.tables import Table
from tests.live import network
from tests.live.table import Evening, confirm, hp, link_of, log, player, status, strip, waiting
from tests.web.fights import hurt, now

STRANGER = "5" * 64


@pytest.fixture
def evening():
    return Evening(2).fight(count=1, tn=10, hp=9)


def page(phone):
    """Its latest, as the next would be."""
    latest = json.loads(network.in_plain(phone.network.wires[phone].load.own[-1]))
    latest["page"]["n"] += 1
    return latest


def event(phone, content, key=""):
    link = link_of(phone)
    if not isinstance(content, str):
        text = content if isinstance(content, bytes) else json.dumps(content).encode()
        content = base64.b64encode(zlib.compress(text)).decode()
    sealed = network.seal(link.invite.secret, content)
    return network.sign(key or link.key, link.topic, sealed, link.signed + 1)


def play_of(phone):
    shelves = ("character.", "roll.", "event.", "table.", "undo.")
    return {
        k: v
        for k, v in phone.storage.items.items()
        if k.removeprefix("tallybones.").startswith(shelves)
    }


def changes_nothing(evening, *events):
    for phone in evening.gm, evening.players[1]:
        before = play_of(phone), phone.text("#main")
        for each in events:
            evening.network.deliver(phone, each)
        assert (play_of(phone), phone.text("#main")) == before


def wounded(phone, **more):
    document = page(phone)
    document["page"]["character"]["sheet"]["hp"]["now"] = 1
    document["page"] |= more
    return document


def test_a_sound_page_made_this_way_is_taken(evening):
    ada = evening.players[0]
    assert hp(evening.network.deliver(evening.gm, event(ada, wounded(ada))), "Ada") == 1


def test_malformed_and_oversized_pages(evening):
    ada = evening.players[0]
    sound = event(ada, wounded(ada))
    changes_nothing(
        evening,
        "",
        "[1]",
        sound[:-5] + 'abc"]',
        event(ada, "not base 64"),
        event(ada, b"\xff\xfe"),
        event(ada, b"[" * 5000),
        event(ada, [1]),
        event(ada, {"version": 2}),
        event(ada, wounded(ada) | {"version": 3}),
        event(ada, wounded(ada, surprise=1)),
        event(ada, wounded(ada, n=-1)),
        event(ada, wounded(ada, posts=[{"edition": 1, "event": {"origin": 5}}])),
        event(ada, json.dumps(wounded(ada)).encode() + b" " * 10_000_000),
        event(ada, "A" * 70_000),
    )


def test_replayed_pages(evening):
    ada = evening.players[0]
    ada.tap("Attack Goblin").roll(5, 5, 3)
    hurt(evening.gm, "Bo", 2)
    hurt(ada, "Ada", 1)
    changes_nothing(evening.flush(), *evening.network.written, *evening.network.written[::-1])
    assert (hp(evening.gm, "Goblin"), hp(evening.players[1], "Bo")) == (6, 13)


def test_a_phone_with_no_seat_or_no_invite(evening):
    ada = evening.players[0]
    ada.tap("Attack Goblin").roll(5, 5, 3)
    unsealed = network.sign(STRANGER, link_of(ada).topic, network.seal(STRANGER, "x"), 1)
    changes_nothing(evening, event(ada, wounded(ada), STRANGER), unsealed)
    changes_nothing(evening, event(evening.gm, page(evening.gm), STRANGER))


def posting(phone, *events, **more):
    posts = [
        {"edition": n + 1, "follows": n, "event": each, **more} for n, each in enumerate(events)
    ]
    return event(phone, {"version": 2, "page": page(phone)["page"] | {"posts": posts}})


def by_hand(author, number, **content):
    content = {"ruled": {"by": author}, "kind": "by-hand", "who": author, "title": "Ha"} | content
    return {"origin": f"1a{number:016x}", "author": author, "content": content}


def test_a_page_that_speaks_for_someone_else(evening):
    gm, (ada, bo) = evening.gm, evening.players
    ours, theirs, goblin = ada.character.id, bo.character.id, gm.named("Goblin").id
    bo.tap("Attack Goblin").roll(5, 5, 3)
    [borrowed] = (each["event"] for each in page(bo)["page"]["posts"])
    evening.flush()
    keepers = {goblin: short(link_of(gm).me), theirs: short(link_of(bo).me)}
    posts = [
        borrowed | {"origin": "1b" * 9},
        borrowed | {"origin": "1b" * 9, "author": ours},
        {
            "origin": borrowed["origin"],
            "author": theirs,
            "stood": {"revision": 9, "by": ours},
            "undone": True,
        },
        *(
            by_hand(ours, 1, keepers=keepers, effects=[{"is": "rbf/hurt", "who": who, "hp": 5}])
            for who in keepers
        ),
        by_hand(ours, 1, keepers=keepers, who=theirs, request={"address": "#/rbf/check?tn=5"}),
    ]
    changes_nothing(evening, *(posting(ada, each) for each in posts))
    parts = {"character": wounded(bo)["page"]["character"], "board": page(gm)["page"]["board"]}
    for name, part in parts.items():
        changes_nothing(
            evening, event(ada, {"version": 2, "page": page(ada)["page"] | {name: part}})
        )
    turn = {"fight": gm.state.table_of(goblin).fight.id, "round": 1, "who": theirs}
    changes_nothing(evening, posting(ada, None, ends=turn))
    assert now(gm) == (1, "Ada")
    assert not bo.page.select("#live-request")


def test_a_blow_with_no_roll_is_refused(evening):
    ada = evening.players[0]
    ada.tap("Attack Goblin").roll(5, 5, 3)
    [sent] = (each["event"] for each in page(ada)["page"]["posts"])
    roll = sent["content"].pop("roll")
    sent["content"] |= {"blow": {"move": roll["move"], "given": roll["given"]}}
    bare = sent | {"content": sent["content"] | {"kind": "by-hand"}}
    changes_nothing(evening, posting(ada, sent), posting(ada, bare))


def test_one_blow_under_200_numbers_lands_once_and_shows_once(evening):
    ada = evening.players[0]
    ada.tap("Attack Goblin").roll(5, 5, 3)
    [sent] = (each["event"] for each in page(ada)["page"]["posts"])
    gm = evening.network.deliver(evening.gm, posting(ada, *[sent] * 200))
    assert (hp(gm, "Goblin"), len(log(gm))) == (6, 1)


def test_an_effect_that_no_sheet_could_take_is_marked_and_blocks_nothing(evening):
    gm, (ada, _) = evening.gm, evening.players
    who = ada.character.id
    keepers = {who: short(link_of(ada).me)}
    odd, sound = {"is": "sof/tire", "who": who, "steps": 1}, {"is": "rbf/hurt", "who": who, "hp": 5}
    sent = (
        by_hand("", n, who=who, keepers=keepers, effects=[e]) for n, e in enumerate((odd, sound))
    )
    evening.network.deliver(ada, posting(gm, *sent))
    assert hp(ada, "Ada") == 11
    assert "could not apply what was sent" in strip(ada)


def test_names_from_other_phones_stay_text():
    name = '<img src=x onerror="alert(1)">{0}'
    evening = Evening(1)
    evening.gm.tap("Set up the table").fill("Name", name)
    odd = confirm(player(evening.network, name).open(evening.invite))
    evening.flush().fight(name, count=1)
    hurt(evening.gm, name, 1)
    odd.open("#/rbf/check?skill=1&tn=9").roll()
    evening.flush()
    for phone in evening.gm, evening.players[0]:
        for route in "#/table", "#/live", "#/log":
            assert name in phone.open(route).text()
            assert not phone.page.select("img")


def test_a_full_store_sends_no_receipt_for_what_it_could_not_save(evening):
    gm, (ada, bo) = evening.gm, evening.players
    ada.storage.quota = 0
    hurt(gm, "Ada", 3)
    hurt(gm, "Bo", 2)
    evening.flush()
    assert (hp(ada, "Ada"), hp(bo, "Bo"), status(ada), status(gm)) == (12, 13, "sending", "current")
    assert "until this phone can save" in strip(ada)
    assert "Waiting for Ada" in strip(gm)
    ada.storage.quota = None
    assert hp(ada.reload(), "Ada") == 15
    evening.flush()
    assert (hp(ada, "Ada"), hp(gm, "Ada"), waiting(gm)) == (12, 12, [])


def test_the_log_says_how_many_rolls_were_missed_and_the_gm_misses_none():
    evening = Evening(2)
    ada, bo = evening.players
    ada.open("#/dice?expr=1d6")
    for _ in range(MAX_EVENTS + AT_ONCE):
        ada.app._run("roll.now", {})
    evening.network.offline = {bo}
    ada.open("#/")
    assert len(log(evening.flush().gm)) == MAX_EVENTS + AT_ONCE
    evening.network.offline = {evening.gm}
    evening.flush()
    assert f"{AT_ONCE} rolls from linked phones never arrived" in bo.open("#/log").text()


def test_past_the_limit_only_changes_for_the_absent_phone_are_refused(monkeypatch):
    monkeypatch.setattr(outbox, "MOST_WAITING", 3)
    evening = Evening(2)
    gm, (ada, bo) = evening.gm, evening.players
    evening.network.offline.add(ada)
    for _ in range(4):
        hurt(gm, "Ada", 1)
    assert "3 changes are waiting for Ada" in gm.alert
    hurt(gm.tap("Undo"), "Bo", 2)
    evening.network.offline.clear()
    evening.flush()
    assert (hp(ada, "Ada"), hp(bo, "Bo")) == (13, 13)


def test_what_a_table_or_a_foe_gains_later_stays_at_home(evening):
    @dataclass(frozen=True)
    class Richer(Table):
        plot: str = "a twist"

    @dataclass(frozen=True)
    class Laden(Sheet):
        hoard: str = "a crown"

    state, linked = evening.gm.state, evening.gm.app._live.endpoint.linked
    table, foe = state.tables.get(linked.link.table), evening.gm.named("Goblin")
    later = replace(
        state,
        tables=Overlaid(state.tables, {table.id: Richer(**vars(table))}),
        characters=Overlaid(
            state.characters, {foe.id: replace(foe, sheet=Laden(**vars(foe.sheet)))}
        ),
    )
    assert page_of(later, linked) == page_of(state, linked)
