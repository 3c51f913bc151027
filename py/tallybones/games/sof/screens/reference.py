"""Soldiers of Fortune in brief. Its tables are read from the rules themselves."""

from tallybones.games.sof.moves import BasicRoll
from tallybones.games.sof.wording import HEALTH
from tallybones.rules.sof.condition import (
    ATTRIBUTE_DICE,
    BASE_TN,
    FATIGUE_TN,
    RANK_DICE,
    WOUND_TN,
)
from tallybones.rules.sof.extended import RESOUNDING_NET
from tallybones.web.forms.reference import Example, Reference, Topic
from tallybones.web.ui.controls import table


def _base_tn_row(tn: int) -> tuple[object, ...]:
    wounds = (HEALTH.get(level, f"level {level}") for level, each in WOUND_TN.items() if each == tn)
    return tn, ", ".join(wounds), ", ".join(rung for rung, each in FATIGUE_TN.items() if each == tn)


def _tap_row(dice: int) -> tuple[object, ...]:
    least = next(
        (f"from {value}" for value, each in ATTRIBUTE_DICE.items() if each == dice), "lower"
    )
    return f"+{dice}", least, ", ".join(rank for rank, each in RANK_DICE.items() if each == dice)


REFERENCE = Reference(
    "Soldiers of Fortune is by Lacco.",
    "http://www.giantitp.com/forums/showsinglepost.php?p=24029590&postcount=2",
    (
        Topic(
            "basic",
            "Basic rolls",
            """
            * Say what you want and how you go about it. Your attribute, with any modifiers, is the
              number of d10s.
            * A die at or above the TN scores. Score as many as the difficulty to pass; any beyond
              that are net successes.
            * The GM builds the difficulty from three things: you, whoever opposes you, and your
              surroundings. Each gives only its worst factor.
            * Failing costs a small tax, such as a complication. Failing with two 1s or more is a
              fumble and costs a high one, such as a wound or lost gear. You may suggest it, but the
              GM chooses.
            * When the GM says that tens explode, each 10 scores and earns another die.
            """,
        ),
        Topic(
            "tn",
            "Base TN",
            """
            * Look up your worst wound and your fatigue, and use the higher TN. Named conditions
              move it from there.
            * In combat, the weapon's own TN is used in its place.
            """,
            table("Base TN", ("TN", "Wounds", "Fatigue"), map(_base_tn_row, BASE_TN.each())),
        ),
        Topic(
            "tapping",
            "Tapping",
            """
            * Explain briefly how one other skill or attribute helps. If the GM agrees, add dice.
            """,
            table("Dice for a tap", ("Dice", "Attribute", "Skill"), map(_tap_row, (0, 1, 2))),
        ),
        Topic(
            "versus",
            "Versus rolls",
            """
            * Both sides roll, and whoever scores more wins by the difference.
            * The GM decides a tie, which tends to favour the attacker.
            * The loser fumbles on two 1s.
            """,
        ),
        Topic(
            "extended",
            "Extended rolls",
            f"""
            * Long work, such as crafting, is a series of basic rolls. The GM says how many, and how
              much time each one takes.
            * Net {RESOUNDING_NET} or better lends one die to the next roll.
            * After any failure, the work can be average at best. After a fumble, begin again.
            """,
        ),
        Topic(
            "fate",
            "Fate rolls",
            """
            * Where only luck matters, make a call and throw 1d6 or 2d6.
            """,
        ),
        Topic(
            "table",
            "At the table",
            """
            * Save the dice for real risk. Routine work in safety simply succeeds.
            * Once you have stated your aim and rolled, live with it. The result holds until the
              situation changes; you can keep it on your sheet.
            * Drop fractions.
            * With real dice, each player wants ten to fifteen d10s and two d6s. The text also lists
              a red die and a white one, but has no rule for them yet.
            """,
        ),
    ),
    {
        "TN": "Target number. A die that shows it, or more, is a success.",
        "Base TN": "Your TN as wounds and fatigue have left it.",
        "Difficulty": "How many successes you need.",
        "Net": "Successes beyond the difficulty, or beyond your opponent's.",
        "Tap": "To add dice for a second skill or attribute that helps.",
        "Fumble": "A failure with two 1s or more.",
        "Tax": "What a failure costs you, as the GM decides.",
    },
    (
        Example(
            """
            A bard sings in a tavern to pay for his bed. Charm 6 gives him six d10s. He is ill and
            a little hurt, so only an 8 or more scores, and the crowd knows the tune, so he needs
            two. He throws 10, 8, 7, 6, 1, 1, and the 10 earns another die: a 5. Two have scored,
            which is just enough.
            """,
            "Play the bard's roll",
            BasicRoll.request(
                pool=6,
                tn=8,
                difficulty=2,
                explode=1,
                dice="10,8,7,6,1,1,5",
                intent="Sing for a bed",
            ),
        ),
    ),
)
