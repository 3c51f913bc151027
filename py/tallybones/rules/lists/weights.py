"""Weights, percentages and ranges that lines carry among their words."""

import re
from dataclasses import replace
from fractions import Fraction
from math import gcd, lcm

from tallybones.rules.lists import doubts as options
from tallybones.rules.lists import spans
from tallybones.rules.lists.doubts import Doubts
from tallybones.rules.lists.items import Item, spans_of
from tallybones.rules.lists.spans import DASH, SPAN, Span
from tallybones.rules.notation import MAX_SIDES

_AMOUNT = r"(?P<amount>\d{1,7}(?:[.,]\d{1,4})?)"
_CELL = re.compile(rf"[x×]?{_AMOUNT} ?[%x×]?")
_TEXT, _BREAK = r"(?P<text>\S.*?)", rf"(?: ?[:,=]| {DASH}| ?\.{{2,}})? "


def _styles(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(each) for each in patterns]


_RANGES = _styles(
    rf"{_TEXT} ?[(\[]{SPAN}[)\]]\.?",
    rf"{_TEXT}(?:{_BREAK}|\.{{2,}}){SPAN}",
    rf"{SPAN}[:.]? {_TEXT}",
)
_PERCENTAGES = _styles(
    rf"[(\[]?{_AMOUNT} ?%[)\]]?(?: chance(?: of)?)?{_BREAK}{_TEXT}",
    rf"{_TEXT} ?[(\[]{_AMOUNT} ?%(?: chance)?[)\]]\.?",
    rf"{_TEXT}{_BREAK}{_AMOUNT} ?%",
    rf"{_TEXT} ?[(\[]{_AMOUNT} ?%[)\]](?P<rest>[:,]? .+)",
)
# With these, a line that gives no weight has 1.
_NAMED_WEIGHTS = _styles(
    rf"{_TEXT} ?\^{_AMOUNT}", rf"(?i){_TEXT},? ?[(\[]?\b(?:weight|wt?)[:= ] ?{_AMOUNT}[)\]]?"
)
# These may as well be how many there are of a thing.
_COUNTS = _styles(
    rf"{_AMOUNT} ?[x×] {_TEXT}",
    rf"{_TEXT} [(\[]?[x×] ?{_AMOUNT}[)\]]?",
    rf"{_TEXT} ?[(\[]{_AMOUNT}[)\]]",
    rf"{_TEXT}(?: ?[:=]| {DASH}) {_AMOUNT}",
)
_INNER_RANGE = re.compile(rf"(?<![\w.-])(?=\d+ ?{DASH} ?\d+\b){SPAN}")
_SETTING = re.compile(
    r"""(?i)\b(?:range|weight|min|max|roll)["']? ?[:=] ?[\["'{]* ?\d| --\d+ --"""
    r"|[⚀-⚅]|\(\d+(?: in |/)\d+\)|(?:^| )1/\d+$|^(?:one|two|three|four|five|six)(?: to \w+)?:"
)


def weight_in(cell: str) -> Fraction | None:
    if share := re.fullmatch(r"(\d{1,4})(?:/| in )([1-9]\d{0,3})", cell):
        return Fraction(int(share[1]), int(share[2]))
    found = _CELL.fullmatch(cell)
    return _amount(found) if found else None


def carries_odds(item: Item) -> bool:
    return any(each.fullmatch(item.whole) for each in (*_RANGES[:2], *_PERCENTAGES))


def with_their_odds(items: list[Item], doubts: Doubts, *, is_numbered: bool) -> list[Item] | None:
    """The items with the ranges or weights that their words hold, or None if they hold none.

    Lines that are numbered already have two readings, so nothing is then taken unasked.
    """
    ranged = [_ranged(each) for each in items]
    found = spans_of(ranged)
    is_rising = 2 * len(found) > len(items) and len(found) > 1 and spans.rise(found)
    if (
        is_rising
        and any(e.is_range for e in found)
        and (found[0].low <= 1 or spans.mostly_run_on(found))
    ):
        is_sure = not is_numbered and len(found) == len(items) == spans.steps(found) + 1
        return ranged if is_sure or _is_chosen(options.ROLLS, ranged, doubts) else None
    for styles in _PERCENTAGES, _NAMED_WEIGHTS, _COUNTS:
        weighed = [_weighed(each, styles) for each in items]
        given = [each.weight for each in weighed if each.weight is not None]
        if styles is _NAMED_WEIGHTS and given:
            is_sure = any("^" in each.text for each in items) or len(given) == len(items)
        elif 2 * len(given) > len(items) and len(given) > 1:
            is_sure = (
                styles is _PERCENTAGES and len(given) == len(items) and 99 <= sum(given) <= 101
            )
        else:
            continue
        if not (is_sure and not is_numbered) and not _is_chosen(options.WEIGHTS, weighed, doubts):
            return None
        usual = None if styles is _PERCENTAGES else Fraction(1)
        return [e if e.weight is not None else replace(e, weight=usual) for e in weighed]
    if not is_numbered:
        _refuse_odds_midway(items, doubts)
    return None


def _refuse_odds_midway(items: list[Item], doubts: Doubts) -> None:
    """Odds in a layout that is not known here must not pass for words."""
    inner = {e: Span.found(found) for e in items if (found := _INNER_RANGE.search(e.whole))}
    carrying = list(inner) if spans.mostly_run_on(list(inner.values())) else []
    carrying = carrying or [each for each in items if _SETTING.search(each.whole)]
    if len(carrying) > max(1, len(items) / 5):
        about = (
            f"{doubts.have(carrying)} what look like odds, in a layout that cannot be read. "
            "Start each line with its numbers."
        )
        doubts.choose(about, options.WORDS, at=carrying)


def _is_chosen(option: str, items: list[Item], doubts: Doubts) -> bool:
    carrying = [each for each in items if each.span or each.weight is not None]
    about = f"the numbers in {doubts.lines(carrying)} may give the odds."
    return doubts.choose(about, option, options.WORDS, at=carrying) == option


def _ranged(item: Item) -> Item:
    if found := _match(item.text, _RANGES):
        return replace(item, text=found["text"], span=Span.found(found), is_marked=True)
    return replace(item, span=None)


def _weighed(item: Item, styles: list[re.Pattern[str]]) -> Item:
    if found := _match(item.text, styles):
        text = found["text"] + found.groupdict().get("rest", "")
        return replace(item, text=text, span=None, weight=_amount(found))
    return replace(item, span=None)


def _match(text: str, styles: list[re.Pattern[str]]) -> re.Match[str] | None:
    return next(filter(None, (each.fullmatch(text) for each in styles)), None)


def _amount(found: re.Match[str]) -> Fraction:
    """A comma before three digits parts thousands, and any other is a decimal point."""
    return Fraction(re.sub(r",(?=\d{3}$)", "", found["amount"]).replace(",", "."))


def on_one_die(items: list[Item], doubts: Doubts) -> list[Item]:
    """Weighed items, with spans on one die. Those of no weight are left out."""
    if lacking := [each for each in items if each.weight is None]:
        raise doubts.refusal(f"{doubts.have(lacking)} no weight.", lacking)
    doubts.left_out += [each for each in items if not each.weight]
    weights = [each.weight for each in items if each.weight]
    scale = lcm(*(each.denominator for each in weights))
    faces = [int(each * scale) for each in weights]
    if sum(faces) != 100:  # percentages stay on a d100
        common = gcd(*faces)
        faces = [each // common for each in faces]
    if sum(faces) > MAX_SIDES:
        raise doubts.refusal(
            f"its weights need a die of {sum(faces):,} sides, and the largest has {MAX_SIDES:,}. "
            "Round them."
        )
    placed, high = [], 0
    for item, count in zip((each for each in items if each.weight), faces, strict=True):
        placed.append(replace(item, span=Span(high + 1, high + count)))
        high += count
    return placed
