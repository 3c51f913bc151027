"""RBF in brief. Its tables are read from the rules themselves."""

from tallybones.games.rbf.forms.base import VERDICTS
from tallybones.games.rbf.forms.crafting import time_of
from tallybones.games.rbf.moves.combat import SkillCheck
from tallybones.games.rbf.wording import CONSEQUENCES
from tallybones.rules.rbf import hacking, magic
from tallybones.rules.rbf.check import CRITICAL_MARGIN, MISHAP_DIE, TN_LADDER, UNSKILLED, Kind
from tallybones.rules.rbf.crafting import RECIPES
from tallybones.web.core import words
from tallybones.web.forms.reference import Example, Reference, Topic
from tallybones.web.ui.controls import table

TASKS = (
    "Too easy to trouble a professional",
    "A professional's ordinary day",
    "Advanced work",
    "A feat for an expert",
    "The height of an expert's ambition",
    "Peril on a cosmic scale",
)
WARES = (
    "Soap, antitoxins, spirits",
    "Crossbows, light armour, timers, small bombs, +1 modifications",
    "Handguns, fine swords, small boats, cures, modifications with an effect",
    "Long guns, small vehicles, large bombs, elemental modifications",
    "Runic arms, cannon, any ground vehicle, any modification",
    "Legendary arms, any vehicle, elixirs",
)


def _outcomes(kind: Kind) -> list[tuple[str, str]]:
    return [
        (
            VERDICTS[outcome].name,
            f"{text}{f' (1d{die})' if (die := MISHAP_DIE.get((kind, outcome))) else ''}",
        )
        for outcome, text in CONSEQUENCES[kind].items()
    ]


REFERENCE = Reference(
    "RBF is by the author of Cosmic Peril Adventure.",
    "https://cosmicperiladventure.com/RBF_Skill-Checks.html",
    (
        Topic(
            "checks",
            "Skill checks",
            f"""
            * Describe your aim and your method, in as much detail as the GM wants. You then hear
              the skill, the risk and, most times, the TN.
            * Add your skill and modifiers to 2d8. With no skill, take {words.signed(UNSKILLED)}.
            * Advantage adds a die and keeps the best; disadvantage keeps the worst. They pile up,
              and cancel one for one.
            * A feature may offer other dice, such as 3d6 or 1d20. Use one set only.
            * Everyone's help is already counted. Only Leadership and certain Sophist and Athletics
              talents add more.
            * The skilled need no roll for ordinary work done calmly. Nobody rolls for a TN that
              they cannot reach.
            """,
            table("The TN ladder", ("TN", "Task"), zip(TN_LADDER, TASKS, strict=True)),
        ),
        Topic(
            "outcomes",
            "Outcomes",
            f"""
            * Meet the TN to succeed. Beat it by {CRITICAL_MARGIN}, or throw the highest roll, for a
              critical success. Miss by {CRITICAL_MARGIN}, or throw the lowest, for a critical
              failure.
            * The mishap tables belong to each skill and are not in this text. Tallybones gives the
              GM the number.
            """,
            [
                table(f"{kind.title()} skills", ("Outcome", "Means"), _outcomes(kind))
                for kind in Kind
            ],
        ),
        Topic(
            "defence",
            "Defence",
            """
            * Meet an attack or a hazard with Dodge, Meditation or Resilience. Halves round down,
              and armour comes off afterwards.
            * What Meditation cannot pay in EP comes from HP.
            * A defence that cannot reach its TN is a plain failure, with no roll.
            """,
        ),
        Topic(
            "magic",
            "Magic",
            f"""
            * Casting takes the gift, training, and an arcane skill as high as the spell.
              Metaphysics can spot the gifted; untrained, they risk their minds by trying. The Mage
              paths soften what goes wrong with lesser spells.
            * You point a hand, staff or wand, and your eyes flash for all to see, so nobody casts
              while tied up. You always roll, and you pay first.
            * Each EP you lack costs {magic.HP_PER_EP} HP. Every {magic.REST_HOURS} hours of rest
              return 1 + Meditation EP; drugs and pacts may too. Your path sets the maximum.
            * Heavy armour, and some medium, gives disadvantage. Little gives a caster an edge.
            * An outstanding or dreadful casting may change its price. Any failure changes the
              scene, and from level {magic.PERILOUS_LEVEL} so may a success. Invent a new twist each
              time.
            * Any spell can be a ritual, and some must be. It needs time, a safe and quiet space,
              and all your attention. Art, offerings or bargains may earn a bonus; an interruption
              nearly always ruins it.
            """,
            table(
                "Spell levels",
                ("Level", "EP", "TN"),
                [(n, magic.spell_cost(n), magic.spell_tn(n)) for n in magic.SPELL_LEVEL.each()],
            ),
        ),
        Topic(
            "concentration",
            "Concentration",
            f"""
            * Most casters can hold {magic.USUAL_CONCENTRATION} thing: a lasting spell, or a
              demanding task such as piloting.
            * When distracted, check Meditation against the threat's TN. Fail, or fall unconscious,
              and all of it ends.
            * Letting go is free, though not always safe.
            """,
        ),
        Topic(
            "hacking",
            "Hacking",
            f"""
            * Security, life support and the rest are separate networks. Each needs a terminal on
              the spot, so the hacker has to come along.
            * Get in with credentials, or spend {hacking.MINUTES[hacking.Task.CRACK]} minutes on a
              wired crack against the system's TN, from {hacking.SYSTEM_TN.low} to
              {hacking.SYSTEM_TN.high}. There may be deeper layers.
            * Once in, its normal functions have a TN from {hacking.INTERFACE_TN.low} to
              {hacking.INTERFACE_TN.high}, and may call on other skills.
            * Breaking or rewriting it is an hour or more, and a Computers check.
            * Haste, turmoil and working by drone raise the TN; turmoil may also call for
              Meditation. A virus lowers it, once.
            * A failed hack costs the hacker (injury, gear, data) or rouses the site (a lock-out, a
              higher alarm, harder TNs nearby, live defences). Even with security down, a few
              defences may run on their own.
            """,
        ),
        Topic(
            "crafting",
            "Crafting and brewing",
            """
            * You can build, repair or modify, given materials, tools and a place to work. The
              result says how fast and how well, and ambition raises the risk.
            * Roll only when hurried or when it is dangerous. Up to your skill level, extra time or
              materials make it certain.
            * An item takes one modification, worth +1 to one statistic.
            * Guns, engines and electricity are learned in play, if the setting has them at all.
              Every setting has potions and bombs. One that mixes genres may unlock such things, or
              travel faster than light, through blueprints.
            * The text's table is cut off at both ends: the last TN is inferred.
            """,
            table(
                "Item levels",
                ("Level", "TN", "Time", "Drug", "Such as"),
                [
                    (level, recipe.tn, time_of(level), recipe.drug_dice or words.DASH, wares)
                    for (level, recipe), wares in zip(RECIPES.items(), WARES, strict=True)
                ],
            ),
        ),
        Topic(
            "gm",
            "For the GM",
            """
            * Call for dice when both results are worth seeing, or under pressure, and let every
              result move the story.
            * Up to 13 tests only the unpractised, 14 to 16 tests a specialist, and past that anyone
              may fall. In doubt, pick 14 or more and sell progress at a price.
            * Advantage and disadvantage come from paths, talents, exhaustion, weather, a clever
              plan, or the gods.
            * The cosmos owes mortals nothing. You may move a TN, sour a success, or allow no roll
              at all.
            """,
        ),
    ),
    {
        "TN": "Target number. Your dice and skill must add up to it, or more.",
        "HP": "Hit points. At 0 you are down.",
        "EP": "Energy points, which pay for spells.",
        "Advantage": "An extra die, with the lowest dropped. Disadvantage drops the highest.",
        "Armour": "Comes off the damage that you take.",
        "Concentration": "What keeps a lasting spell going. Being hurt tests it.",
    },
    (
        Example(
            """
            You mean to scare a club's guard with a crushing handshake. The GM asks for Athletics
            against a target number (TN) of 14, and warns that a slip will turn heads. Say that
            your skill is 2: you add it to 2d8, so the dice must make 12. Two 8s are a critical
            success, and a total of 8 or less is a critical failure.
            """,
            "Play the handshake",
            SkillCheck.request(
                skill=2, tn=14, intent="Scare the guard", stakes="Unwanted attention"
            ),
        ),
    ),
)
