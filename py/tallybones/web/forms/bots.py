"""A roll as two chat dice bots spell it. They agree on sums, and on little else."""

from collections.abc import Callable, Sequence

from tallybones.rules.notation import Expression, Term


def commands(dice: Expression) -> dict[str, str]:
    """The command for each bot, by its name. A bot that cannot roll these dice is left out."""
    if not dice.parts or not all(isinstance(part, Term) for part in dice.parts):
        return {}  # they round a division differently
    found = {}
    if all(map(_is_summed, dice.terms)):
        found["Avrae"] = _spelled(dice, _avrae)
    if _suits_maiden(dice.terms):
        found["Dice Maiden"] = _spelled(dice, _maiden)
    is_agreed = len(found) > len(set(found.values()))
    return {"a dice bot": found["Avrae"]} if is_agreed else found


def _is_summed(term: Term) -> bool:
    return not term.fudge and term.target is None


def _suits_maiden(terms: Sequence[Term]) -> bool:
    if terms[0].sign < 0:
        return False  # it refuses a leading minus
    if len(terms) > 1 and not all(map(_is_summed, terms)):
        return False  # a target, or Fudge, would take in every group's dice
    # After a minus, it would keep or explode the first group's dice instead.
    return not any(term.sign < 0 and (term.explode or term.keep < term.count) for term in terms)


def _spelled(dice: Expression, spell: Callable[[Term], str]) -> str:
    terms = "".join(f"{'+' if term.sign > 0 else '-'}{spell(term)}" for term in dice.terms)
    bonus = f"{dice.bonus:+}" if dice.bonus else ""
    return f"{terms}{bonus}".removeprefix("+")


def _avrae(term: Term) -> str:
    return str(term).replace("!", f"e{term.sides}")


def _maiden(term: Term) -> str:
    text = str(term).replace("!", f" ie{term.sides}").replace(">=", " t").replace("<=", " tl")
    return text.replace("kl", " kl").replace("kh", " k")
