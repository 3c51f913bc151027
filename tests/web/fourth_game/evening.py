"""Run by test_fourth_game.py, in a copy of the app that has Leap in it."""

from tests.live.table import Evening, answer_request
from tests.web import fights
from tests.web.phone import Phone

fights.USUAL["leap"] = {"grit": 1}


def alone():
    phone = Phone().tap("Sample", within=".game:last-child").tap("Jump").tap("Gap 7")
    assert phone.odds == {"lands": 2 / 6, "falls": 4 / 6}
    assert phone.roll(4).outcome == "falls"
    assert phone.reload().sheet.bruises == 1

    phone.tap("Amend").tap("Gap 6")
    assert phone.sheet.bruises == 0
    assert phone.open("#/leap/jump").tap("Real dice").tap("3", within="#pad").outcome == "lands"

    phone.open("#/").tap("Edit").tap("Grit: more")
    code = phone.act("backup.code").clipboard
    assert Phone(f"#/import?code={code}").tap("Import", within="#dock").sheet.grit == 3
    assert phone.tap("Undo").sheet.grit == 2

    assert "Pip 83% 67% 50% 33%" in phone.open("#/table").tap("Call for a roll").text()
    assert "A fall is a bruise." in phone.open("#/rules").text()
    for screen in (
        "log",
        "luck",
        "journal",
        "chapters",
        "print",
        "share",
        "call",
        "scenes",
        "loot",
        "foes",
        "settings",
    ):
        assert not phone.open(f"#/{screen}").alert


def with_an_effect():
    phone = Phone().sample("leap")
    phone.open("#/effect?name=Tailwind&by=1&until=rounds&rounds=1").tap("Add the effect")
    assert phone.open("#/leap/jump?gap=7").odds == {"lands": 3 / 6, "falls": 3 / 6}
    assert phone.roll(4).outcome == "lands"
    assert "Tailwind ends" in phone.open("#/").tap("A round passes").text()
    assert phone.open("#/leap/jump?gap=7").roll(4).outcome == "falls"


def in_a_fight():
    phone = fights.started(fights.with_foes(Phone().sample("leap"), "leap", "Toad"))
    for turn in 1, 2, 3:
        assert fights.now(phone) == (turn, "Pip")
        fights.strikes(phone).roll(6)
        assert phone.named("Toad").sheet.bruises == turn
        if turn < 3:
            fights.next_turn(phone, 2)
    assert fights.down(phone) == ["Toad"]
    assert not fights.down(phone.tap("Undo"))


def on_linked_phones():
    evening = Evening(players=1, game="leap").fight("Toad")
    gm, ada = evening.phones
    [toad] = (each.face for each in ada.app._live.endpoint.linked.board.figures)
    assert (gm.named("Toad").sheet.grit, toad.sheet.grit) == (1, 0)  # only the GM knows it

    ada.open("#/table").tap("Attack Toad").roll(6)
    evening.flush()
    assert gm.named("Toad").sheet.bruises == 1
    assert "Toad Hurt" in ada.text()
    assert fights.spoken(ada)["Toad"] == "a foe"
    ada.tap("Undo")
    evening.flush()
    assert gm.named("Toad").sheet.bruises == 0

    gm.open("#/call?game=leap&gap=7").tap("Ask the phones")
    evening.flush()
    answer_request(ada, 1)
    evening.flush()
    assert ada.sheet.bruises == gm.named("Ada").sheet.bruises == 1

    fights.strikes(fights.next_turn(gm.open("#/table")), 6)
    evening.flush()
    assert ada.sheet.bruises == 2


alone()
with_an_effect()
in_a_fight()
on_linked_phones()
