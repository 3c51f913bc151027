"""Small records to test with, numbered so that their ids sort by age."""

from tallybones.play.character import Character
from tallybones.play.log import Entry, Report, Tone
from tallybones.play.monster.sheet import Sheet
from tallybones.play.state import Change


def id_of(number):
    return f"{number:018x}"


def hero(number, ops=0, **more):
    return Character(id_of(number), "monster", f"Hero {number}", Sheet(vanilla=ops), **more)


def roll(number, offers=(), **more):
    report = Report("success", "Success", Tone.GOOD)
    return Entry(
        id_of(number), number, "monster/skill", "Skill roll", report, offers=offers, **more
    )


def putting(*records):
    return Change(
        {each.id: each for each in records if isinstance(each, Character)},
        {each.id: each for each in records if isinstance(each, Entry)},
    )
