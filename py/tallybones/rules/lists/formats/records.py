"""JSON, such as a Foundry roll table. Its rows are numbered by entry, and not by line."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from tallybones.rules.lists import spans
from tallybones.rules.lists.formats import markup, plain
from tallybones.rules.lists.formats.row import Role, Row
from tallybones.rules.refusal import Refusal

MAX_DEPTH = 32  # deeper nesting could overflow the browser's stack

# Each is matched against the end of a key, so "text" also finds "entryText". The first wins.
_TEXT = "text", "result", "content", "entry", "name", "label", "title", "value", "description"
_TITLE = "name", "title", "label"
_DICE = "formula", "dice", "die", "diceexpression", "dicetype", "roll"
_RANGE = "range", "roll", "rolls"
_LOW = "min", "minroll", "floor", "from", "low"
_HIGH = "max", "maxroll", "ceiling", "to", "high"
_WEIGHT = "weight", "chance", "probability"
_PLAIN_DICE = re.compile(r"(?i)\d*d(?:\d+|%|f)[\dd+*\- ]*")
_FOUNDRY_LINK = re.compile(r"@\w+\[[^\]]*\]\{([^}]*)\}")


@dataclass(frozen=True)
class _Found:
    title: str
    dice: str
    rows: list[tuple[str, ...]]
    names: tuple[str, ...] = ()


def rows_of(text: str, field: str) -> list[Row]:
    found = list(_lists_in(_loaded(text, field), "", ""))
    # Beside a real table, a list of plain strings is only its tags or its authors.
    found = [each for each in found if each.names] or found
    if not found:
        raise Refusal(field, "is JSON, and has no list of entries in it.")
    rows = []
    for place, each in enumerate(found, 1):
        title = each.title or (f"List {place}" if len(found) > 1 else "")
        rows += [Row(0, (title,), Role.TITLE), Row(0, (each.dice,)), Row(0, each.names, Role.NAMES)]
        role = Role.TEXT if each.names else Role.BULLET
        rows += [Row(number, cells, role) for number, cells in enumerate(each.rows, 1)]
    return [each for each in rows if each.filled]


def _loaded(text: str, field: str) -> Any:
    brackets = re.sub(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', "", text)
    if max(accumulate(1 if each in "[{" else -1 for each in brackets)) > MAX_DEPTH:
        raise Refusal(field, f"is JSON nested more than {MAX_DEPTH} levels deep.")
    if re.search(r"(?m)^\{.*\}\n\{", text):  # one record to a line
        text = "[" + ",\n".join(filter(str.strip, text.split("\n"))) + "]"
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(field, f"is JSON, and is damaged at {where}.") from None
    except ValueError:
        raise Refusal(field, "is JSON with a number too long to read.") from None


def _lists_in(value: Any, title: str, dice: str) -> Iterator[_Found]:
    if isinstance(value, dict):
        own_dice = _words(_under(value, _DICE))
        dice = own_dice if _PLAIN_DICE.fullmatch(own_dice) else dice
        pairs = [(_words(key), _words(each)) for key, each in value.items()]
        if len(pairs) > 1 and all(spans.in_cell(key) and words for key, words in pairs):
            yield _Found(title, dice, list(pairs), ("Roll", ""))
        elif len(pairs) > 1 and not title and all(type(e) in {int, float} for e in value.values()):
            yield _Found(title, dice, list(pairs), ("", "Weight"))
        else:
            named = _words(_under(value, _TITLE))
            for key, each in value.items():
                yield from _lists_in(each, named or _words(key), dice)
    elif isinstance(value, list) and value:
        yield from _lists_in_array(value, title, dice)


def _lists_in_array(items: list[Any], title: str, dice: str) -> Iterator[_Found]:
    if all(isinstance(each, str) for each in items):
        yield _Found(title, dice, [(_words(each),) for each in items])
        return
    if all(isinstance(e, list) and len(e) > 1 and all(map(_words, e)) for e in items):
        yield _Found(title, dice, [tuple(map(_words, each)) for each in items])
        return
    records = [each for each in items if isinstance(each, dict)]
    texts = [_words(_under(each, _TEXT)) for each in records]
    ranges = [_range_of(each) for each in records]
    weights = [_words(_under(each, _WEIGHT)) for each in records]
    if any(texts) and any(ranges):
        # Some oracles keep a row that cannot be rolled, with null for its numbers.
        rows: list[tuple[str, ...]] = [e for e in zip(ranges, texts, strict=True) if e[0]]
        yield _Found(title, dice, rows, ("Roll", ""))
    elif inner := [
        found for each in items for found in _lists_in(each, title, dice) if found.names
    ]:
        yield from inner
    elif any(texts) and any(weights):
        weighed = zip(texts, (each or "1" for each in weights), strict=True)
        yield _Found(title, "", list(weighed), ("", "Weight"))
    elif any(texts):
        yield _Found(title, dice, [(each,) for each in texts])


def _under(record: dict[str, Any], endings: tuple[str, ...]) -> Any:
    """The first value whose key is, or ends in, one of these words."""
    keys = {re.sub(r"(?<=[a-z])(?=[A-Z])|[ -]", "_", key).lower(): key for key in record}
    for ending in endings:
        for spelt, key in keys.items():
            is_match = ending in {spelt.replace("_", ""), spelt.rpartition("_")[2]}
            if is_match and record[key] not in (None, ""):
                return record[key]
    return None


def _range_of(record: dict[str, Any]) -> str:
    given = _under(record, _RANGE)
    ends = given if isinstance(given, dict) else record
    pair = given if isinstance(given, list) else [_under(ends, _LOW), _under(ends, _HIGH)]
    if pair and all(type(each) is int for each in pair):
        return f"{pair[0]} to {pair[-1]}"
    return _words(given) if spans.in_cell(_words(given)) else ""


def _words(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    text = _FOUNDRY_LINK.sub(r"\1", str(value))
    text = re.sub(r"\[([^\[\]]+)\]\([^()\s]*\)", r"\1", text)  # a link, as Markdown has it
    return markup.text_of(text) if re.search(r"</\w+>|<br|&\w+;", text) else plain.tidy(text)
