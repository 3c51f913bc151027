import random
from fractions import Fraction

import pytest

from tallybones.rules.dice import RealDice
from tallybones.rules.lists import parse
from tallybones.rules.refusal import Refusal


def read(text):
    rollable = parse(text)
    assert parse(str(rollable)) == rollable
    return str(rollable.dice), [(each.low, each.high, each.text) for each in rollable.entries]


@pytest.mark.parametrize(
    "text",
    [
        "Smoke\nSparks\nFrogs",
        "\ufeff\r\n  Smoke \r\n\r\nSparks\r\n\r\nFrogs\r\n",
        "- Smoke\n* Sparks\n•\tFrogs",
        "1. Smoke\n2) Sparks\n3: Frogs",
        "1.Smoke\n(2) Sparks\n**3.** Frogs",
        "１．Smoke\n２．Sparks\n３．Frogs",
        "1 - Smoke\n2 – Sparks\n3 = Frogs",
        "1.\tSmoke\n2\tSparks\n3 Frogs",
        "3. Frogs\n1. Smoke\n2. Sparks",
        "- 1: Smoke\n- 2: Sparks\n- 3: Frogs",
        "d3\n1 Smoke\n2 Sparks\n3 Frogs",
        "1,Smoke\n2, Sparks\n3,Frogs,,\n,,",
        'sep=;\n;"1";"Smoke"\n;"2";"Sparks"\n;"3.0";"Frogs"',
        '""|" 1 "|" Smoke "\n""|" 2 "|" Sparks "\n""|" 3 "|" Frogs "',
        "1—Smoke\n2—Sparks\n3—Frogs",
        "1\nSmoke\n2\nSparks\n3\nFrogs",
        "Smoke\t1\nSparks\t2\nFrogs\t3",
        "| 1 | Smoke |\n| 2 | Sparks |\n| **3** | Frogs |",
    ],
)
def test_one_list_in_many_layouts(text):
    assert read(text) == ("1d3", [(1, 1, "Smoke"), (2, 2, "Sparks"), (3, 3, "Frogs")])


@pytest.mark.parametrize(
    "text",
    [
        "# Mishaps\nSmoke\nSparks\nFrogs",
        "Mishaps:\nSmoke\nSparks\nFrogs",
        "Mishaps\n=======\nSmoke\nSparks\nFrogs",
        "Mishaps\n\nSmoke\nSparks\nFrogs",
        "Mishaps\n- Smoke\n- Sparks\n- Frogs",
        "Mishaps\nd3\nSmoke\nSparks\nFrogs",
        "d3 Mishaps\nSmoke\nSparks\nFrogs",
        "Mishaps (1d3)\nSmoke\nSparks\nFrogs",
        "| Mishaps |\n|---|\n| Smoke |\n| Sparks |\n| Frogs |",
        "**Mishaps**\n1. Smoke\n2. Sparks\n3. Frogs",
        "Roll,Mishaps\n1,Smoke\n2,Sparks\n3,Frogs",
        "## Mishaps\n\nd3 | Result\n:-: | ---\n1 | Smoke\n2 | Sparks\n3 | Frogs",
    ],
)
def test_a_heading_is_no_entry(text):
    assert read(text) == ("1d3", [(1, 1, "Smoke"), (2, 2, "Sparks"), (3, 3, "Frogs")])
    assert parse(text).title == "Mishaps"


@pytest.mark.parametrize(
    ("text", "dice", "entries"),
    [
        ("1-3 Smoke\n4–6 Frogs", "1d6", [(1, 3, "Smoke"), (4, 6, "Frogs")]),
        ("1 - 3 - A\n4 to 6: B", "1d6", [(1, 3, "A"), (4, 6, "B")]),
        ("01-95 A\n96-00 B", "1d100", [(1, 95, "A"), (96, 100, "B")]),
        ("00\tB\n01–99\tA", "1d100", [(1, 99, "A"), (100, 100, "B")]),
        ("1-9. A\n0. B", "1d10", [(1, 9, "A"), (10, 10, "B")]),
        ("d10\n1-8 A\n9-0 B", "1d10", [(1, 8, "A"), (9, 10, "B")]),
        ("2d6\n6 or less: A\n7-9: B\n10+: C", "2d6", [(2, 6, "A"), (7, 9, "B"), (10, 12, "C")]),
        ("2d2\nA\nB\nC", "2d2", [(2, 2, "A"), (3, 3, "B"), (4, 4, "C")]),
        ("d66\n11-36 A\n41-66 B", "1d6*10+1d6", [(11, 36, "A"), (41, 66, "B")]),
        ("4dF\n-4 to -1: A\n0-4: B", "4dF", [(-4, -1, "A"), (0, 4, "B")]),
        ("0: A\n1: B\n2: C", "1d3-1", [(0, 0, "A"), (1, 1, "B"), (2, 2, "C")]),
        ("1 - Orc\n2 - 8 goblins", "1d2", [(1, 1, "Orc"), (2, 2, "8 goblins")]),
        ("2 Trinkets\n1. A\n2. B", "1d2", [(1, 1, "A"), (2, 2, "B")]),
        (" 1. A long\n   story\n 2. B", "1d2", [(1, 1, "A long story"), (2, 2, "B")]),
        ('1,"A, ""b""\nc"\n2,1,000 gp', "1d2", [(1, 1, 'A, "b" c'), (2, 2, "1,000 gp")]),
        ('1\t"Halt!" he cries\n2\tB', "1d2", [(1, 1, '"Halt!" he cries'), (2, 2, "B")]),
        ("1\tAxe\t5\tgp\n2\tBow\t9\tgp", "1d2", [(1, 1, "Axe, 5, gp"), (2, 2, "Bow, 9, gp")]),
        ("1|A|3|C\n2|B|4|D", "1d4", [(1, 1, "A"), (2, 2, "B"), (3, 3, "C"), (4, 4, "D")]),
        ("1 A\n2 B\n3 C\n4 D", "1d4", [(1, 1, "A"), (2, 2, "B"), (3, 3, "C"), (4, 4, "D")]),
    ],
)
def test_numbers_and_their_dice(text, dice, entries):
    assert read(text) == (dice, entries)


@pytest.mark.parametrize(
    "lines",
    [
        ["3 goblins", "10 gold"],
        ["10 gold", "A sword", "3 goblins", "1 rope", "A hat"],
        ["1 rope", "A hat", "10 gold", "A sword"],
        ["1d4 goblins", "2d6 rats", "A troll"],
        ["Dagger (1d4)", "Sword (1d8)"],
        ["1,000 gold", "2.5 litres of oil", "10-foot pole", "12:30 train"],
        ["+1 sword", "+2 sword", "+3 sword"],
        ["Sword, rusty", "Shield; dented", '"Halt!"', "<b>&amp;"],
        ["Sword, 10", "Bow, 25"],
        ["A", "—", "B", "C"],
        ["10", "20", "50"],
        ["1d4", "1d6", "1d8"],
        ["2-5 wolves", "1-3 bears"],
    ],
)
def test_entries_that_only_look_numbered_stay_whole(lines):
    entries = [(n, n, line) for n, line in enumerate(lines, 1)]
    assert read("\n".join(lines)) == (f"1d{len(lines)}", entries)


def test_a_rule_between_entries_loses_none():
    assert [text for _, _, text in read("A\nB\n---\nC\nD")[1]] == ["A", "B", "C", "D"]


def test_bullets_settle_it():
    assert read("- 1 gold\n- 2 gold")[1] == [(1, 1, "1 gold"), (2, 2, "2 gold")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "at least two entries"),
        ("Smoke, Sparks, Frogs", "one to a line"),
        ("1-2. A\n\n5-6. B", "nothing has 3–4 (between lines 1 and 3)."),
        ("1 A\n2 B\n3 C\n5 D", "nothing has 4 (between lines 3 and 4)."),
        ("d8\n1-3 A\n4-6 B", "nothing has 7–8 (after line 3)."),
        ("1-4 A\n3-6 B\n8 C", "lines 1 and 2 both have 3–4; nothing has 7 (between"),
        ("1-6. A\n2. B\n4. C", "lines 1 and 2 both have 2; lines 1 and 3 both have 4."),
        ("2-6: A\n7-12: B", "“The dice are 2d6”"),
        ("3-9: A\n10-18: B", "“The dice are 3d6”"),
        ("1-6: A\n7+: B", "line 2 has no highest number"),
        ("d6\n1-3 A\n4-7 B", "1d6 cannot roll 7 (line 3)"),
        ("d6\n1-6: A\n7+: B", "1d6 cannot roll 7 (line 3)"),
        ("d6\nA\nB", "1d6 needs 6 entries, and there are 2"),
        ("1d6!\n1-3: A\n4+: B", "too many totals"),
        ("3-1. A\n4. B", "line 1 has a range that runs backwards"),
        ("1. A\nB\n3. C", "line 2 has no number, where the numbers skip"),
        ("Roll,Loot\n1,\n2,\n3,", "lines 2–4 have a number and no entry"),
        ("2-5 A\n7-9 B\n11-12 C", "nothing has 6 (between lines 1 and 2)"),
        ("1-4 goblins\n4-6 orcs", "part of the entries"),
        ("1-4 A\n3-6 B", "lines 1 and 2 both have 3–4"),
        ("3 C\n1 A\n4 D\n2 B", "lines 1–4 can be read in several ways"),
        ("Sword\nAxe\nBow\n1: x\n2: y", "lines 1–3 have no number"),
        ("1. A\n2.\n3. C", "line 2 has a number and no entry"),
        ("3-Jan,A\n4,B\n5,C", "Spreadsheets turn 1-3 into a date"),
        ("1 goblin\n2 orcs\n3 trolls", "what is rolled” or “These numbers are part"),
        ("1 gold\n10 gold\n100 gold", "“These numbers are weights”"),
        ("1,100 gold\n2,250 gold", "“These numbers are weights”"),
        ("1d2 goblins\nA troll\nA bear", "“The first row is a heading” or"),
        ("d6 Mishaps\nSmoke\nFrogs", "“The first row is a heading” or"),
        ("# A\nb\nc\n# D\ne", "“Only A” or “They are one list”"),
        ("1. A\n2-1001. B", "1,000 sides, which is too few for line 2"),
        ("A\n" * 1001, "1,001 entries; the limit is 1,000"),
        ("A\n" * 40_000, "too many lines"),
        ("A\n" + "b" * 1001, "line 2 has more than the limit of 1,000"),
        ("a" * 100_001, "the limit is 100,000"),
    ],
    ids=lambda value: value[:30],
)
def test_the_rest_is_refused_by_line(text, cause):
    with pytest.raises(Refusal) as refused:
        parse(text, "Mishaps")
    assert refused.value.field == "Mishaps"
    assert cause in refused.value.cause


def test_chances_follow_the_dice():
    moves = parse("2d6\n2-6 Miss\n7-9 Partly\n10-12 Hit")
    assert {entry.text: chance for entry, chance in moves.chances().items()} == {
        "Miss": Fraction(15, 36),
        "Partly": Fraction(15, 36),
        "Hit": Fraction(6, 36),
    }


def test_a_real_roll_finds_its_entry():
    loot = parse("01-95 Dust\n96-00 Crown")
    rolled = (loot.dice.roll(RealDice([face])).total for face in (95, 96, 0))
    assert [loot.entry(total).text for total in rolled] == ["Dust", "Crown", "Crown"]
    with pytest.raises(Refusal, match="no entry for 101"):
        loot.entry(101)


def test_the_longest_list():
    names = parse("\n".join(f"Name {n}" for n in range(1, 1001)))
    assert (str(names.dice), names.entry(737).text) == ("1d1000", "Name 737")
    assert set(names.chances().values()) == {Fraction(1, 1000)}


def test_any_text_reads_back_or_is_refused():
    chance, lists = random.Random(15), 0
    pieces = [
        *'\n\n\n\n\t,;|"#*:-. +(01',
        "\n1. ",
        "\n2. ",
        "\n3-4",
        "d4",
        "00",
        "Orc",
        "elf",
        "**",
    ]
    for _ in range(3000):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 16)))
        try:
            rollable = parse(text)
        except Refusal:
            continue
        lists += 1
        assert parse(str(rollable)) == rollable, text
        assert sum(rollable.chances().values()) == 1, text
    assert lists > 200
