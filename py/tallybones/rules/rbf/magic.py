"""What spells ask of a caster, and how EP come back."""

from tallybones.rules.rbf.check import Outcome
from tallybones.rules.rbf.defence import Loss
from tallybones.rules.refusal import Range, Refusal

SPELL_LEVEL = Range(1, 6)
HP_PER_EP = 4
REST_HOURS = 4
USUAL_CONCENTRATION = 1
PERILOUS_LEVEL = 4  # from here up, even a success may carry a price


def spell_tn(level: int) -> int:
    return 8 + 2 * level


def spell_cost(level: int, surcharge: int = 0) -> int:
    """The EP to pay. A discount is a negative surcharge."""
    return max(0, level + surcharge)


def check_may_cast(skill: int, level: int) -> None:
    if skill < level:
        raise Refusal(
            "Spell level", f"level {level} needs an arcane skill of {level} or more, not {skill}."
        )


def payment(cost: int, ep: int, hp: int, hp_per_ep: int = HP_PER_EP) -> Loss:
    """The EP that are left go first; HP make up the rest."""
    from_ep = min(cost, ep)
    from_hp = (cost - from_ep) * hp_per_ep
    if from_hp > hp:
        raise Refusal("EP", f"{cost - from_ep} short, which costs {from_hp} HP; only {hp} left.")
    return Loss(from_hp, from_ep)


def rest_ep(hours: int, meditation: int) -> int:
    return hours // REST_HOURS * (1 + meditation)


def pass_or_fail(outcome: Outcome) -> Outcome:
    """A check to keep concentration has no criticals."""
    return Outcome.SUCCESS if outcome.passed else Outcome.FAILURE
