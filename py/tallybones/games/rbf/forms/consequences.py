"""What each outcome means for each kind of skill, for results and for the reference."""

from tallybones.rules.rbf.check import Kind, Outcome

CONSEQUENCES = {
    Kind.PROFESSIONAL: {
        Outcome.CRITICAL_SUCCESS: "Done, and you pick one more plausible effect.",
        Outcome.SUCCESS: "You manage it.",
        Outcome.FAILURE: "It cannot be done as things stand.",
        Outcome.CRITICAL_FAILURE: "This skill will never solve it, and there is a mishap.",
    },
    Kind.COMBAT: {
        Outcome.CRITICAL_SUCCESS: "You choose: twice the damage, or one more plausible effect.",
        Outcome.SUCCESS: "A hit, with its damage and any effects.",
        Outcome.FAILURE: "A miss that strikes something close by.",
        Outcome.CRITICAL_FAILURE: "Wide of everything, and there is a mishap.",
    },
    Kind.ARCANE: {
        Outcome.CRITICAL_SUCCESS: "It works, twice as well in one way that you pick.",
        Outcome.SUCCESS: "The spell works as written.",
        Outcome.FAILURE: "It partly miscasts. The GM rolls or invents how.",
        Outcome.CRITICAL_FAILURE: "A catastrophe. The GM rolls or invents it.",
    },
    Kind.DEFENCE: {
        Outcome.CRITICAL_SUCCESS: "An attack does nothing; a hazard does its least.",
        Outcome.SUCCESS: "Dodge halves it; Meditation too, onto EP; Resilience doubles armour.",
        Outcome.FAILURE: "The usual damage, less armour.",
        Outcome.CRITICAL_FAILURE: "The most damage, through armour, and the GM adds to it: "
        "double damage, broken armour, a shove or a stun.",
    },
}
