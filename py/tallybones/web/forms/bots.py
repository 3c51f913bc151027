"""A roll as two chat dice bots spell it. They agree on sums, and on little else."""

from collections.abc import Callable

from tallybones.rules.notation import Expression, Term


def commands(dice: Expression) -> dict[str, str]:
    """The command for each bot, by its name. A bot that cannot roll these dice is left out."""
    if not all(isinstance(part, Term) for part in dice.parts):
        return {}  # they round a division differently
    avrae, maiden = (_spelled(dice, term) for term in (_avrae, _maiden))
    if any(term.fudge or term.target is not None for term in dice.terms):
        return {"Dice Maiden": maiden}
    return {"a dice bot": avrae} if avrae == maiden else {"Avrae": avrae, "Dice Maiden": maiden}


def _spelled(dice: Expression, spell: Callable[[Term], str]) -> str:
    terms = "".join(f"{'+' if term.sign > 0 else '-'}{spell(term)}" for term in dice.terms)
    bonus = f"{dice.bonus:+}" if dice.bonus else ""
    return f"{terms}{bonus}".removeprefix("+")


def _avrae(term: Term) -> str:
    return str(term).replace("!", f"e{term.sides}")


def _maiden(term: Term) -> str:
    text = str(term).replace("!", f" ie{term.sides}").replace(">=", " t").replace("<=", " tl")
    return text.replace("kl", " kl").replace("kh", " k")
