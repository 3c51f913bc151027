"""Lists as they come from books, spreadsheets, forums, notes and other programs."""

import json
from fractions import Fraction

import pytest

from tallybones.rules.lists import parse
from tallybones.rules.refusal import Refusal

HEADING, WEIGHTS = "The first row is a heading", "These numbers are weights"
WORDS = "These numbers are part of the entries"

ORACLE = [
    {"min": 1, "max": 3, "result": "Smoke"},
    {"min": 4, "max": 4, "result": "Fire"},
    {"min": None, "max": None, "result": "Never"},
]


def odds(text, *choices):
    """Each entry's text and chance, in order."""
    found = parse(text, choices=choices)
    assert parse(str(found)) == found
    return [(entry.text, chance) for entry, chance in found.chances().items()]


def even(*texts):
    return [(each, Fraction(1, len(texts))) for each in texts]


def cause(text, *choices):
    with pytest.raises(Refusal) as refused:
        parse(text, choices=choices)
    return refused.value.cause


def foundry(*results, **more):
    rows = [{"_id": "x", "text": text, "weight": 1, "range": span} for span, text in results]
    return json.dumps({"name": "Mishaps", "results": rows, "flags": {}, **more}, indent=2)


@pytest.mark.parametrize(
    "text",
    [
        "Result\tWeight\nSmoke\t3\nFire\t1",
        "Result,Weight\nSmoke,3\nFire,1\nTotal,4",
        "Result   Weight\nSmoke    3\nFire     1",
        "From  To  Result\n1     3   Smoke\n4     4   Fire",
        "Weight,Result\n3,Smoke\n1,Fire",
        "Result;Chance\nSmoke;0,75\nFire;0,25",
        "Smoke\t75%\nFire\t25%",
        "| Result | Odds |\n|---|---|\n| Smoke | 3 in 4 |\n| Fire | 1 in 4 |",
        "75% Smoke\n25% Fire",
        "Mishaps\nSmoke (75%)\nFire (25%)",
        "- Smoke: 75 %\n- Fire: 25 %",
        "Smoke (1-3)\nFire (4)",
        "Smoke ..... 1–3\nFire ..... 4",
        "Smoke (weight 3)\nFire (weight 1)",
        "mishap\n  Smoke^3\n  Fire",
        "> 1-3 Smoke\n> 4 Fire",
        "Roll 1-3: Smoke\nRoll 4: Fire",
        "On a 1, 2 or 3: Smoke\nOn a 4: Fire",
        "1-3 → Smoke\n4 → Fire",
        "d4\n≤3 Smoke\n≥4 Fire",
        "- 1-3 Smoke\n- 4 Fire",
        "01-75% Smoke\n76-00% Fire",
        "00-74 Smoke\n75-99 Fire",
        "d100\n00-74 Smoke\n75-99 Fire",
        "From\tTo\tResult\n1\t3\tSmoke\n4\t4\tFire",
        "Result,Min,Max\nSmoke,1,3\nFire,4,4",
        "1;3;Smoke\n4;;Fire",
        '- [1, 75, "Smoke"]\n- [76, 100, "Fire"]',
        '[[1, 3, "Smoke"], [4, 4, "Fire"]]',
        '{"Smoke": 3, "Fire": 1}',
        '{"1-3": "Smoke", "4": "Fire"}',
        json.dumps({"tags": ["a", "b"], "rows": ORACLE}),
        '{"entries": [{"content": "Smoke", "weight": 3}, {"content": "Fire"}]}',
        foundry(([1, 3], "<p>Smoke</p>"), ([4, 4], "@UUID[Item.a1]{Fire}"), formula="1d4"),
        "{| border=1\n! d4 !! Result\n|-\n| 1-3 || [[Fog|Smoke]]\n|-\n| 4\n| ''Fire''\n|}",
        "<table><tr><th>d4<th>Result<tr><td>1&ndash;3<td><p>Smoke<tr><td>4<td>Fire</table>",
        "[table][tr][td]1-3[/td][td]Smoke[/td][/tr]\n[tr][td]4[/td][td][b]Fire[/b][/td][/tr][/table]",
        "| `dice: d4` | Smell |\n|--|--|\n| 1-3 | [Smoke](http://a/b) |\n| 4 | _Fire_ |\n^smell",
        "+---+-----+\n|d4 |Smell|\n+---+-----+\n|1-3|Smoke|\n+---+-----+\n|4  |Fire |",
    ],
    ids=lambda text: text[:30],
)
def test_three_to_one(text):
    assert odds(text) == [("Smoke", Fraction(3, 4)), ("Fire", Fraction(1, 4))]


@pytest.mark.parametrize(
    "text",
    [
        "1. Smoke 3. Ice\n2. Fire 4. Wind",
        "1. Smoke3. Ice\n2. Fire4. Wind",
        "1. Smoke 2. Fire 3. Ice 4. Wind",
        "1. Smoke\n1. Fire\n1. Ice\n1. Wind",
        "[list=1]\n[*]Smoke\n[*][i]Fire[/i]\n[*]Ice\n[*]Wind\n[/list]",
        "[b]Weather[/b]\n1. Smoke\n2. Fire\n3. Ice\n4. Wind",
        "<ol>\n  <li>Smoke</li>\n  <li>Fire\n  <li><p>Ice</p></li><li>Wind</li></ol><p>Enjoy</p>",
        "**Weather**\nSmoke\nFire\nIce\nWind",
        "- [ ] Smoke\n- [x] Fire\n- [ ] Ice\n- [ ] Wind\n\nAny more?",
        "- Weather\n  - Smoke\n  - Fire\n  - Ice\n  - Wind",
        '["Smoke", "Fire", "Ice", "Wind"]',
        "1 Smoke\n2 Fire\n\n37\n\n3 Ice\n4 Wind",
        "d4\tSky\n1\tSmoke\n2\tFire\nd4\tSky\n3\tIce\n4\tWind",
        "# Notes\nSome words.\n## Sky\n1. Smoke\n2. Fire\n3. Ice\n4. Wind",
    ],
    ids=lambda text: text[:30],
)
def test_four_alike(text):
    assert odds(text) == even("Smoke", "Fire", "Ice", "Wind")


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        (
            "1 Smoke fills the room and\neveryone coughs.\n2 Ice, for\n30 feet.\n3 Fire.\n4 Wind.",
            ["Smoke fills the room and everyone coughs.", "Ice, for 30 feet.", "Fire.", "Wind."],
        ),
        ("- Smoke and\n  ash\n- Fire", ["Smoke and ash", "Fire"]),
        ("- Smoke\n  - thick\n  - black\n- Fire", ["Smoke: thick; black", "Fire"]),
        ("<ul><li>Smoke<ul><li>thick</ul><li>Fire</ul>", ["Smoke: thick", "Fire"]),
        ("1. Smoke\n   1. thick\n   2. black\n2. Fire", ["Smoke 1. thick 2. black", "Fire"]),
        ('"Salt, coarse"\nPepper', ["Salt, coarse", "Pepper"]),
        ("Roll,Day,Night\n1,Hare,\n2,Crow,Owl", ["Day: Hare", "Day: Crow; Night: Owl"]),
        ("1. 2d6*10 gold, 1d4*5 **gems**\n2. [[Loot]]", ["2d6*10 gold, 1d4*5 gems", "[[Loot]]"]),
        ("Wolves (2-5)\nBears (1-3)", ["Wolves (2-5)", "Bears (1-3)"]),
    ],
    ids=lambda text: text[:30],
)
def test_an_entry_s_words(text, entries):
    assert odds(text) == even(*entries)


def test_a_d66_grid_has_tens_down_its_side():
    rows = ["\t".join([str(ten), *(f"Name {ten}x{n}" for n in range(1, 7))]) for ten in range(1, 7)]
    for corner in "d66\t", "\t", "":
        found = parse("\n".join([f"{corner}1\t2\t3\t4\t5\t6", *rows]))
        assert (found.entry(25).text, set(found.chances().values())) == (
            "Name 2x5",
            {Fraction(1, 36)},
        )


def test_a_percentage_in_the_middle_of_a_line():
    found = odds("Loot\nCommon (75%): copper\nRare (25%): gold")
    assert found == [("Common: copper", Fraction(3, 4)), ("Rare: gold", Fraction(1, 4))]


def test_lines_that_are_left_out_are_told():
    found = parse("# Sky\nHere is one I made.\n1. Smoke\n2. Fire\n\nHope that helps!\n^sky")
    assert found.left_out == ("Here is one I made.", "Hope that helps!", "^sky")


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (
            "Name,Effect\nSmoke,Cough\nFire,Burn",
            {
                HEADING: even("Smoke, Cough", "Fire, Burn"),
                "The first row is an entry": even("Name, Effect", "Smoke, Cough", "Fire, Burn"),
                "Each cell is an entry": even("Name", "Effect", "Smoke", "Cough", "Fire", "Burn"),
            },
        ),
        *(
            (
                text,
                {
                    WEIGHTS: [("Smoke", Fraction(3, 4)), ("Fire", Fraction(1, 4))],
                    WORDS: even(*whole),
                },
            )
            for text, whole in {
                "Smoke\t3\nFire\t1": ["Smoke, 3", "Fire, 1"],
                "Smoke,3\nFire,1": ["Smoke, 3", "Fire, 1"],
                "3 Smoke\n1 Fire": ["3 Smoke", "1 Fire"],
                "Smoke x3\nFire x1": ["Smoke x3", "Fire x1"],
                "Smoke (3)\nFire (1)": ["Smoke (3)", "Fire (1)"],
                "30% Smoke\n10% Fire": ["30% Smoke", "10% Fire"],
                "1. Smoke (75%)\n2. Fire (25%)": ["Smoke (75%)", "Fire (25%)"],
                "#\tItem\tWeight\n1\tSmoke\t3\n2\tFire\t1": ["Smoke, 3", "Fire, 1"],
            }.items()
        ),
        (
            "1. Smoke.\nIt stings.\n2. Fire.",
            {
                "They carry on the entry above": even("Smoke. It stings.", "Fire."),
                "Leave them out": even("Smoke.", "Fire."),
            },
        ),
        (
            "d4\n1 Smoke 3 Ice\n2 Fire 4 Wind",
            {"These are columns side by side": even("Smoke", "Fire", "Ice", "Wind")},
        ),
        (
            "2-6: Miss\n7-12: Hit",
            {
                "The dice are 2d6": [("Miss", Fraction(15, 36)), ("Hit", Fraction(21, 36))],
                "Every number is as likely": [("Miss", Fraction(5, 11)), ("Hit", Fraction(6, 11))],
            },
        ),
        (
            "# Day\n1. Hare\n2. Crow\n# Night\n1. Owl\n2. Bat",
            {"Only Day": even("Hare", "Crow"), "Only Night": even("Owl", "Bat")},
        ),
    ],
    ids=lambda text: str(text)[:30],
)
def test_several_readings_are_named_and_none_is_guessed(text, readings):
    for choice, expected in readings.items():
        assert f"“{choice}”" in cause(text)
        assert odds(text, choice) == expected


def test_one_of_several_columns_can_be_chosen():
    text = "d2\tDay\tNight\n1\tHare\tOwl\n2\tCrow\tBat"
    assert odds(text) == even("Hare, Owl", "Crow, Bat")
    assert odds(text, "Only Night") == even("Owl", "Bat")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("1. A\nB\n3. C\nD\n5. E\nF\n7. G", "lines 2, 4 and 6 have no number"),
        ("d6\n1-3 A\n7 B\n8 C", "1d6 cannot roll 7 (line 3); 1d6 cannot roll 8 (line 4); nothing"),
        ("\n".join(f"{n}. A" for n in range(1, 60, 2)), "and more at lines 13–30."),
        ("Result\tWeight\nA\t1\nB\tsome\nC\t2\nD\t\nE\t1", "lines 3 and 5 have no weight"),
        ("Result,Weight\nA,NaN\nB,1\nC,2\nD,3\nE,", "lines 2 and 6 have no weight"),
        ("Result\tWeight\nA\t1\nB\t5000", "a die of 5,001 sides"),
        ("Smoke (1-3)\nFire (5-6)", "may give the odds"),
        ('{"name": "Mishaps", "results": [', "is JSON, and is damaged at line 1"),
        ("Nothing (1 in 2)\nRats (1 in 3)\nOgre (1 in 6)", "what look like odds"),
        ("⚀ Rats\n⚁⚂ Bats\n⚃⚄⚅ Nothing", "what look like odds"),
        ("One: rats\nTwo to five: bats\nSix: cats", "what look like odds"),
        ("Common 1-3 Smoke\nRare 4-6 Fire", "lines 1 and 2 have what look like odds"),
        ("- range: 1-3\n  text: Smoke\n- range: 4\n  text: Fire", "what look like odds"),
        ("{ weight: 3, is: 'Smoke' },\n{ weight: 1, is: 'Fire' },", "what look like odds"),
        ('{"name": "Mishaps"}', "is JSON, and has no list"),
        ('{"a":' * 5000, "nested more than 32"),
        (foundry(([1, 2], "A"), ([2, 3], "B")), "results 1 and 2 both have 2"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_names_every_line_at_fault(text, told):
    assert told in cause(text)
