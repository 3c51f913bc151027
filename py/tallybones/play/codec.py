"""Frozen dataclasses to and from JSON values, checked against their annotations.

A late ruling reads and writes hundreds of records within one tap, so the path through a sound
record is kept short: where a value lies is worked out only once it has been refused.
"""

import re
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from enum import StrEnum
from functools import cache
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin

from tallybones.games import find_game, game_id_in, game_of
from tallybones.play.character import Character
from tallybones.play.moves import EFFECTS, Effect, Move, Offer
from tallybones.play.shapes import Shape, shapes
from tallybones.play.tray import EffectRoll, ListRoll, TrayRoll
from tallybones.play.values import Gauge, Text
from tallybones.rules.refusal import Refusal, quoted

T = TypeVar("T")
# It takes a JSON value. The field of its `Refusal` is the way from that value to what is wrong.
Reader = Callable[[Any], Any]

TAG = "is"  # says which move, offer or effect a record is
_TAGGED = (Move, Offer, Effect)
_OF_NO_GAME = (TrayRoll, ListRoll, EffectRoll)
MAX_DEPTH = 16
_NOT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)
_PLAIN = {str, int, bool, type(None)}
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_KINDS = {bool: "true or false", int: "a whole number", str: "text", list: "a list"}


def to_json(value: Any) -> object:
    """A record as JSON values. An empty field is left out if it would be read back as empty."""
    kind: type = type(value)
    if kind in _PLAIN:
        return value
    if kind is tuple or kind is list:
        return [to_json(item) for item in value]
    if kind is dict:
        return {key: to_json(item) for key, item in value.items()}
    if isinstance(value, StrEnum):
        return value.value
    defaults, held = _defaults(kind), vars(value)
    parts: dict[str, object] = {TAG: value.tag} if _is_tagged(kind) else {}
    for name, default in defaults.items():
        if (item := held[name]) or item != default:
            parts[name] = item if type(item) in _PLAIN else to_json(item)
    return parts


def from_json(kind: type[T], value: object, field: str) -> T:
    """A valid `kind`, or a `Refusal` that says where `value` is wrong."""
    record: type = kind
    read: T = _read(reader_of(record), value, field)
    return read


def field_from_json(shape: Shape, value: object, field: str) -> Any:
    """As `from_json`, for one field of a record, with that field's limits."""
    return _read(_reader(shape), value, field)


def check_depth(text: str, field: str) -> None:
    """Refuse deep nesting, which would overflow the browser's stack inside the JSON parser."""
    if text.count("[") + text.count("{") <= 4 * MAX_DEPTH:
        return
    brackets = _NOT_BRACKETS.sub("", text).replace("{", "[").replace("}", "]")
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace("[]", "")
    if "[]" in brackets or "[" * MAX_DEPTH in brackets:
        raise Refusal(field, f"is nested more than {MAX_DEPTH} levels deep.")


def _read(reader: Reader, value: object, field: str) -> Any:
    try:
        return reader(value)
    except Refusal as refusal:
        raise _within(field, refusal) from None


def _within(place: str, refusal: Refusal) -> Refusal:
    return Refusal(place + refusal.field, refusal.cause)


def _not_a(kind: type) -> Refusal:
    return Refusal("", f"should be {_KINDS.get(kind, 'a record')}.")


@cache
def _defaults(record: Any) -> dict[str, object]:
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in fields(record)
    }


@cache
def _is_tagged(record: type) -> bool:
    return issubclass(record, _TAGGED)


@cache
def reader_of(kind: type) -> Reader:
    return _reader(Shape(kind))


@cache
def _reader(shape: Shape) -> Reader:
    kind = get_origin(shape.type) or shape.type
    parts = [Shape.of(part) for part in get_args(shape.type)]
    if kind is tuple:
        return _list_reader(shape, _reader(parts[0]))
    if kind is dict:
        return _dict_reader(_reader(parts[0]), _reader(parts[1]))
    if kind is object:  # JSON that is checked where it is used
        return lambda value: value
    if kind in {Union, UnionType}:
        present = _reader(parts[0])
        return lambda value: None if value is None else present(value)
    if kind is Character:
        return _read_character
    if kind in _TAGGED:
        return _tagged_reader(kind)
    if is_dataclass(kind):
        return _record_reader(shape)
    if issubclass(kind, StrEnum):
        return _choice_reader(kind)
    return _text_reader(shape.limit) if kind is str else _number_reader(shape)


def _number_reader(shape: Shape) -> Reader:
    kind, limit = shape.type, shape.saved_limit

    def read(value: Any) -> object:
        if type(value) is not kind:  # not isinstance: True must not pass for 1
            raise _not_a(kind)
        return limit.check("", value) if limit else value

    return read


def _text_reader(limit: Text | None) -> Reader:
    def read(value: Any) -> object:
        if type(value) is not str:
            raise _not_a(str)
        if not value.isascii() and _HALF_A_CHARACTER.search(value):
            raise Refusal("", "holds half of a character.")
        return limit.check("", value) if limit else value

    return read


def _choice_reader(choices: type[StrEnum]) -> Reader:
    by_value = {each.value: each for each in choices}

    def read(value: str) -> StrEnum:
        if type(value) is not str:
            raise _not_a(str)
        if value not in by_value:
            raise Refusal("", f"{quoted(value)} is not one of {', '.join(choices)}.")
        return by_value[value]

    return read


def _list_reader(shape: Shape, item: Reader) -> Reader:
    def read(value: list[object]) -> tuple[object, ...]:
        if type(value) is not list:
            raise _not_a(list)
        if shape.limit:
            shape.limit.check("", len(value))
        items: list[object] = []
        try:
            items.extend(map(item, value))
        except Refusal as refusal:
            raise _within(f" {len(items) + 1}", refusal) from None
        return tuple(items)

    return read


def _dict_reader(key: Reader, item: Reader) -> Reader:
    def read(value: dict[str, object]) -> dict[str, object]:
        if type(value) is not dict:
            raise _not_a(dict)
        return {key(name): _read(item, each, f", {name}") for name, each in value.items()}

    return read


def _record_reader(shape: Shape) -> Reader:
    kind, limit = shape.type, shape.saved_limit
    if shape.saved and kind is not Gauge:
        # A record of numbers from `rules`. Its own checks would be those of today's rules.
        readers = dict.fromkeys(shapes(kind), _reader(Shape(int, saved=shape.saved)))
        return _fields_reader(kind, readers, checked=False)
    record = _fields_reader(kind, {name: _reader(each) for name, each in shapes(kind).items()})

    def read_gauge(value: object) -> object:
        gauge = record(value)
        limit.check("", gauge.full)
        return gauge

    return read_gauge if kind is Gauge and limit else record


def _fields_reader(kind: type, readers: dict[str, Reader], *, checked: bool = True) -> Reader:
    defaults = _defaults(kind)
    required = [name for name, default in defaults.items() if default is MISSING]
    known = {*readers, TAG} if _is_tagged(kind) else set(readers)
    check = getattr(kind, "__post_init__", None) if checked else None

    def read(value: dict[str, object]) -> object:
        if type(value) is not dict:
            raise _not_a(dict)
        if not known.issuperset(value):  # dropping it would lose something without a word
            raise Refusal("", f"has an unknown part, {quoted(min(value.keys() - known))}.")
        for name in required:
            if name not in value:
                raise Refusal("", f"has no {name}.")
        # A frozen dataclass's own constructor sets each field by a call, which is slow.
        record: object = object.__new__(kind)
        parts = vars(record)
        parts.update(defaults)
        try:
            for name, each in value.items():
                if name != TAG:
                    parts[name] = readers[name](each)
        except Refusal as refusal:
            raise _within(f", {name}", refusal) from None
        if check:
            _own_checks(check, record)
        return record

    return read


def _own_checks(check: Callable[[object], None], record: object) -> None:
    try:
        check(record)
    except Refusal as refusal:  # its field is one on a screen, not a place in a file
        raise Refusal("", refusal.cause) from None


def _tagged_reader(base: type) -> Reader:
    def read(value: dict[str, object]) -> object:
        if type(value) is not dict:
            raise _not_a(dict)
        tag = str(value.get(TAG))
        if (kind := tagged(base, tag)) is None:
            raise Refusal("", f"{quoted(tag)} is no {base.__name__.lower()} of any game.")
        return reader_of(kind)(value)

    return read


def tagged(base: type, tag: str) -> type | None:
    """The kind of move, offer or effect that goes by this name in saves."""
    if base is Effect and tag in EFFECTS:
        return EFFECTS[tag]
    game = find_game(game_id_in(tag))
    # Loading a game's kit is also what adds its effects to EFFECTS.
    kinds: tuple[Any, ...] = (*game.kit.moves, *game.kit.offers) if game else _OF_NO_GAME
    if base is Effect:
        return EFFECTS.get(tag)
    return next((kind for kind in kinds if kind.tag == tag and issubclass(kind, base)), None)


def _read_character(value: dict[str, object]) -> object:
    if type(value) is not dict:
        raise _not_a(dict)
    return _character_reader(str(value.get("game")))(value)


@cache
def _character_reader(game_id: str) -> Reader:
    """A character's `game` decides the shape of its `sheet`."""
    try:
        sheet = game_of(game_id).kit.sheet
    except Refusal as refusal:
        raise Refusal(", game", refusal.cause) from None
    parts = shapes(Character) | {"sheet": Shape(sheet)}
    return _fields_reader(Character, {name: _reader(each) for name, each in parts.items()})
