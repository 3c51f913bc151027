"""Text to an `Expression`, by recursive descent."""

import re
from dataclasses import replace
from functools import lru_cache

from tallybones.rules.notation import advice
from tallybones.rules.notation.expression import MAX_LENGTH, Expression, Product
from tallybones.rules.notation.keyboard import folded
from tallybones.rules.notation.term import MAX_SIDES, Term
from tallybones.rules.refusal import Refusal, quoted

MAX_DICE = 200
MAX_NUMBER = 1_000_000
MAX_DEPTH = 5

# These match text whose spaces are single, and a space may stand anywhere but inside a number.
_LETTER = r"[^\W\d_]"
_X = r"x(?= ?(?:[0-9(+-]|d ?[0-9%]|df\b))"  # "2d6 x 2", but not "2d6 xp"
_WORD_ENDS = rf"(?:(?!{_LETTER})|(?={_X}))"  # "2d6 kh", but not "2d6 khopesh"
_NOT_DICE = r"(?!d ?[0-9%]|df\b)"
_IN_WORD = r"[^ 0-9+*/×÷()\[\]<>=≤≥^%-]"
_WORD = (
    rf"(?!{_X}){_NOT_DICE}(?:{_LETTER}|[&\u2600-\u27bf\U0001f300-\U0001faff]){_IN_WORD}*"
    rf"(?:[-/]{_NOT_DICE}{_LETTER}{_IN_WORD}*)*"
)

_PREFIX = re.compile(r"[/!.]r(?:oll)?(?![a-ce-z]) ?", re.IGNORECASE)
_DICE = re.compile(
    rf"(?P<count>[0-9]*) ?d ?(?P<sides>[0-9]+|%|f{_WORD_ENDS})"
    rf"(?: ?(?P<pick>[kd]) ?(?P<end>[hl]){_WORD_ENDS}(?: ?(?P<picked>[0-9]+))?"
    r"|(?P<explode>!)"
    r"| ?(?P<compare>[<>] ?=|[≤≥]) ?(?P<target>[0-9]+))?",
    re.IGNORECASE,
)
_NUMBER = re.compile("[0-9]+")
_TIMES = re.compile(rf" ?([*×/÷]|{_X})", re.IGNORECASE)
_SIGNS = re.compile("[ +-]*")
_TAG = re.compile(r" ?\[([^\[\]]*)\]")
# Left for `re` to compile when a label first turns up: it is the costly one.
_WORDS = rf"(?i) ?\((?P<aside>{_WORD}(?: {_WORD})*)\)| (?P<bare>{_WORD}(?: {_WORD})*)"


@lru_cache(maxsize=256)  # every tap reads the same few again
def parse(text: str, field: str = "Expression") -> Expression:
    """Read an expression, or raise a `Refusal` that names `field`."""
    if len(text) > MAX_LENGTH:
        raise Refusal(field, f"is {len(text)} characters long; the limit is {MAX_LENGTH}.")
    text = " ".join(folded(text).split())
    if prefix := _PREFIX.match(text):
        text = text[prefix.end() :]
    expression = _Reader(text, field).whole()
    if abs(expression.bonus) > MAX_NUMBER:
        raise Refusal(field, f"has numbers past the limit of {MAX_NUMBER:,}.")
    if sum(term.count for term in expression.terms) > MAX_DICE:
        raise Refusal(field, f"has too many dice; the limit is {MAX_DICE}.")
    if len(str(expression)) > MAX_LENGTH:
        raise Refusal(field, f"written out in full, is past the limit of {MAX_LENGTH} characters.")
    return expression


class _Reader:
    def __init__(self, text: str, field: str) -> None:
        self._text, self._field = text, field
        self._at = 0
        self._start = 0  # of the latest dice, number or bracket, for a refusal to quote
        self._labels: list[str] = []

    def whole(self) -> Expression:
        if self._next() in ("", "#"):
            raise self._refusal("is empty. Try 2d6+1.")
        expression = self._sum(0)
        if self._next() == "#":
            self._labels.append(self._text[self._at :].lstrip(" #"))
        elif self._next():
            raise self._stuck()
        if not self._labels:
            return expression
        labels = ("".join(filter(str.isprintable, each)).strip() for each in self._labels)
        return replace(expression, label=", ".join(dict.fromkeys(filter(None, labels))))

    def _sum(self, depth: int) -> Expression:
        parts: list[Term | Product] = []
        bonus = 0
        while True:
            sign = self._sign()
            added = _signed(self._product(depth), sign)
            parts += added.parts
            bonus += added.bonus
            if self._next() not in ("+", "-"):
                return Expression(tuple(parts), bonus)

    def _product(self, depth: int) -> Expression:
        first, steps = self._factor(depth), []
        while times := self._take(_TIMES):
            operator, sign = "/" if times[1] in "/÷" else "*", self._sign()
            by = _signed(self._factor(depth), sign)
            if operator == "/":
                self._check_divisor(by)
            steps.append((operator, by))
        if not steps:
            return first
        product = Product(first, tuple(steps))
        low, high = product.bounds()
        if max(-low, high) > MAX_NUMBER:
            raise self._refusal(f"multiplies past the limit of {MAX_NUMBER:,}.")
        return Expression((product,)) if product.terms else Expression((), low)

    def _check_divisor(self, by: Expression) -> None:
        # Exploding dice can go any distance: further than any number that fits in the text.
        low, high = by.bounds(lambda _: 10**MAX_LENGTH)
        if low == high == 0:
            raise self._refusal("divides by zero.")
        if low <= 0 <= high:
            raise self._refusal(f"divides by {quoted(str(by))}, which must stay clear of zero.")

    def _factor(self, depth: int) -> Expression:
        start = self._at
        if dice := self._take(_DICE):
            factor = Expression((self._term(dice),))
        elif number := self._take(_NUMBER):
            factor = Expression((), int(number[0]))
        elif self._next() == "(":
            factor = self._bracket(depth + 1)
        else:
            raise self._refusal(advice.for_missing(self._text[:start], self._text[start:]))
        self._start = start
        self._label()
        return factor

    def _bracket(self, depth: int) -> Expression:
        if depth > MAX_DEPTH:
            raise self._refusal(f"has brackets too deep; the limit is {MAX_DEPTH}.")
        self._at += 1
        inside = self._sum(depth)
        if self._next() in ("", "#"):
            raise self._refusal("has a “(” that is never closed.")
        if self._next() != ")":
            raise self._stuck()
        self._at = self._text.index(")", self._at) + 1
        return inside

    def _term(self, dice: re.Match[str]) -> Term:
        typed, kind = quoted(dice[0]), dice["sides"].lower()
        count, sides = int(dice["count"] or 1), {"%": 100, "f": 3}.get(kind) or int(kind)
        if not count:
            raise self._refusal(f"{typed} rolls no dice.")
        if not 1 <= sides <= MAX_SIDES:
            raise self._refusal(f"{typed}: a die has from 1 to {MAX_SIDES:,} sides.")
        if kind == "f" and dice.end() > dice.end("sides"):
            raise self._refusal(f"{typed}: Fudge dice are only added up, as in 4dF+1.")
        if dice["pick"]:
            return self._picking(dice, count, sides)
        if dice["compare"]:
            if not 1 <= (target := int(dice["target"])) <= sides:
                raise self._refusal(
                    f"{typed} counts dice one by one, and a d{sides} has no such face. "
                    f"For their total, write {count}d{sides}."
                )
            return Term(count, sides, count, dice["compare"][0] in ">≥", target=target)
        if dice["explode"] and sides == 1:
            raise self._refusal(f"{typed} would explode for ever.")
        return Term(count, sides, count, explode=bool(dice["explode"]), fudge=kind == "f")

    def _picking(self, dice: re.Match[str], count: int, sides: int) -> Term:
        typed, picked, high = quoted(dice[0]), int(dice["picked"] or 1), dice["end"] in "hH"
        if dice["pick"] in "dD":
            if picked >= count:
                raise self._refusal(f"{typed} drops all of its dice.")
            picked, high = count - picked, not high
        elif not 1 <= picked <= count:
            raise self._refusal(f"{typed} must keep from 1 to {count} of its dice.")
        return Term(count, sides, picked, high or picked == count)

    def _label(self) -> None:
        while self._next() not in ("", "+", "-", "#"):
            if tag := self._take(_TAG):
                self._labels.append(tag[1])
            elif words := self._take(re.compile(_WORDS)):
                self._labels.append(words["aside"] or words["bare"])
                if cause := advice.for_words(self._labels[-1]):
                    raise self._refusal(cause)
            else:
                return

    def _sign(self) -> int:
        signs = self._take(_SIGNS)
        return -1 if signs and signs[0].count("-") % 2 else 1

    def _next(self) -> str:
        return self._text[self._at : self._at + 2].lstrip()[:1]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return match

    def _stuck(self) -> Refusal:
        read, rest = self._text[self._start : self._at], self._text[self._at :]
        return self._refusal(advice.for_leftover(read, rest))

    def _refusal(self, cause: str) -> Refusal:
        return Refusal(self._field, cause)


def _signed(expression: Expression, sign: int) -> Expression:
    if sign > 0:
        return expression
    parts = tuple(replace(part, sign=-part.sign) for part in expression.parts)
    return Expression(parts, -expression.bonus)
