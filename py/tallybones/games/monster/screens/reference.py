"""Space Monster in brief. Its tables are read from the rules themselves."""

from tallybones.games.monster.moves import Attack, UseSkill
from tallybones.rules.monster.attack import EXTRA_OP
from tallybones.rules.monster.skill import LEVEL, STARTING_HP, STORY_RATING, wound_state
from tallybones.web.core import words
from tallybones.web.forms.reference import Example, Reference, Topic
from tallybones.web.ui.controls import table

REFERENCE = Reference(
    "Attack of the Really Big Space Monster is by the author of viriya.net.",
    "https://viriya.net/Attack_of_the_Really_Big_Space_Monster/Play/General_Game_Mechanics/"
    "Die_Rolls.html",
    (
        Topic(
            "skills",
            "Skill rolls",
            f"""
            * A skill has a level from {LEVEL.low} to {LEVEL.high}; most are 4 or less. Throw a d10
              and aim for the level or under.
            * The face is your degree of success, so the best roll is the level itself.
            * Before the throw, each Opportunity Point (OP) you pay raises the level by 1.
            * Succeed with a 1, out of combat, and you get one try for a free vanilla OP. The table
              rates your story from {STORY_RATING.low} to {STORY_RATING.high}, and that is the
              level.
            """,
        ),
        Topic(
            "ops",
            "Opportunity Points",
            """
            * Vanilla OPs go on anything, and last from one scenario to the next.
            * Flavoured OPs go only on their own kind of roll.
            * Defensive OPs guard you. Once destroyed, they are gone until a new scenario.
            * A new scenario also resets each flavour to the number that your sheet starts with.
            """,
        ),
        Topic(
            "attacks",
            "Attacks",
            f"""
            * First the defender shares their defensive OPs between a front line and a second line,
              where the HP also stand.
            * The defender has one extra OP for each attack. Used before the throw, it moves the
              attack's level by {words.signed(EXTRA_OP)}. It cannot be saved up.
            * A hit destroys as many front-line points as the die shows. Whatever is left over
              reaches the second line.
            * Hit with a 1 and you throw once more, against the weapon's plain base. Success
              penetrates: that many points go from the second line.
            * Second-line losses are drawn at random from its OPs and HP together.
            """,
        ),
        Topic(
            "wounds",
            "Wounds",
            """
            * The text names no penalties. Enter your table's when you edit a sheet.
            """,
            table(
                f"With {STARTING_HP} HP",
                ("HP", "State"),
                [(hp, wound_state(hp, STARTING_HP)) for hp in range(STARTING_HP, -1, -1)],
            ),
        ),
    ),
    {
        "Level": "A skill's number. Throw it, or under, on a d10.",
        "Degree": "How well you did: the face of a die that succeeded.",
        "OP": "Opportunity Point. Pay one to raise a level by 1 for a roll.",
        "Vanilla, flavoured": "OPs for any roll, and OPs for one kind of roll.",
        "Defensive OP": "A point that a hit destroys. The text also calls it static.",
        "Lines": "Hits land on the front line first. Your HP stand in the second.",
        "HP": "Hit points. At 0 you are dead.",
        "Base": "A weapon's level.",
    },
    (
        Example(
            """
            Your skill is level 2, and you pay one Opportunity Point (OP) to make it 3. A d10 must
            now show 3 or under: three chances in ten. It shows 3. The higher a success, the
            better, so you could not have done more.
            """,
            "Play the skill roll",
            UseSkill.request(level=2, spend=1, dice="3"),
        ),
        Example(
            """
            A level 3 gun fires at someone who has 2 OPs in front, and 2 OPs and 3 HP behind them.
            Their extra OP lowers the shot to 2. A 1 hits, takes a point from the front, and earns
            a second throw against the gun's own 3. That is a 3, so three points are drawn from
            behind: an OP and 2 HP.
            """,
            "Play the attack",
            Attack.request(base=3, extra=1, front=2, rear=2, hp=3, dice="1,3", draw="op,hp,hp"),
        ),
    ),
)
