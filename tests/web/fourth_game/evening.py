"""Run by test_fourth_game.py, in a copy of the app that has Leap in it."""

from tests.web.phone import Phone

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

assert "Pip 83% 67% 50% 33%" in phone.open("#/table").tap("Odds grid").text()
assert "A fall is a bruise." in phone.open("#/rules").text()
for screen in ("log", "luck", "recap", "print", "share", "request", "foes", "settings"):
    assert not phone.open(f"#/{screen}").alert
