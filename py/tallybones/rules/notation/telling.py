"""An expression in plain words, and a result as arithmetic."""

from itertools import compress

from tallybones.rules.notation.expression import Expression, Multiplied, Product, Sum
from tallybones.rules.notation.term import Term, Thrown

MOST_ADDED = 12  # past this many dice, each group shows as its total

_SYMBOLS = {"*": "×", "/": "÷"}

_Piece = tuple[bool, str]  # whether it is taken away, and its text


def in_words(expression: Expression) -> str:
    """Such as "4d6, dropping the lowest 1" or "(1d8 plus 2) times 2"."""
    several = len(expression.parts) + bool(expression.bonus) > 1
    pieces = []
    for part in expression.parts:
        if isinstance(part, Term):
            text = _term_in_words(part, aside=several or part.sign < 0)
        else:
            text = _product_in_words(part)
            text = f"({text})" if several or part.sign < 0 else text
        pieces.append((part.sign < 0, text))
    if expression.bonus or not pieces:
        pieces.append((expression.bonus < 0, str(abs(expression.bonus))))
    text = " ".join(f"{'minus' if less else 'plus'} {text}" for less, text in pieces)
    return text.removeprefix("plus ")


def _term_in_words(term: Term, *, aside: bool) -> str:
    if term.fudge:
        return f"{term.count} Fudge {'die' if term.count == 1 else 'dice'}"
    dice, dropped = f"{term.count}d{term.sides}", term.count - term.keep
    if term.explode:
        how = f"exploding on {term.sides}"
    elif term.target is not None:
        how = f"counting each {term.target} or {'more' if term.highest else 'less'}"
    elif dropped >= term.keep:
        how = f"keeping the {'highest' if term.highest else 'lowest'} {term.keep}"
    elif dropped:
        how = f"dropping the {'lowest' if term.highest else 'highest'} {dropped}"
    else:
        return dice
    return f"{dice} ({how})" if aside else f"{dice}, {how}"


def _product_in_words(product: Product) -> str:
    text = _factor_in_words(product.first)
    for operator, by in product.steps:
        by_words = _factor_in_words(by)
        text += f" times {by_words}" if operator == "*" else f" divided by {by_words} rounding down"
    return text


def _factor_in_words(factor: Expression) -> str:
    text = in_words(factor)
    return f"({text})" if " " in text else text


def working(rolled: Sum) -> str:
    """Such as "(5 + 2) × 2 = 14"; nothing when there is nothing to work out."""
    each_die = sum(sum(thrown.kept) for thrown in rolled.thrown) <= MOST_ADDED
    line = _line(rolled, each_die)
    return f"{line} = {rolled.total}".replace("-", "\N{MINUS SIGN}") if " " in line else ""


def _line(rolled: Sum, each_die: bool) -> str:
    pieces: list[_Piece] = []
    for part in rolled.parts:
        if isinstance(part, Thrown):
            pieces += [(value < 0, str(abs(value))) for value in _values(part, each_die)]
        else:
            text = _product_line(part, each_die)
            # "-7 ÷ 2" would round the other way.
            pieces.append((part.sign < 0, f"({text})" if part.sign < 0 and not pieces else text))
    if rolled.bonus or not pieces:
        pieces.append((rolled.bonus < 0, str(abs(rolled.bonus))))
    (less, first), *rest = pieces
    start = f"-{first}" if less else first
    return start + "".join(f" {'-' if less else '+'} {text}" for less, text in rest)


def _values(thrown: Thrown, each_die: bool) -> list[int]:
    term = thrown.term
    if term.target is not None or not each_die:
        return [thrown.total]
    return [term.sign * term.worth(face) for face in compress(thrown.faces, thrown.kept)]


def _product_line(product: Multiplied, each_die: bool) -> str:
    def factor(rolled: Sum) -> str:
        line = _line(rolled, each_die)
        return line if line.isdigit() else f"({line})"

    steps = (f" {_SYMBOLS[operator]} {factor(by)}" for operator, by in product.steps)
    return factor(product.first) + "".join(steps)
