"""Frozen dataclasses to and from JSON values, checked against their annotations."""

import re
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from enum import StrEnum
from functools import cache
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin

from tallybones.play.character import Character
from tallybones.play.games import game_of, tagged
from tallybones.play.moves import Effect, Move, Offer
from tallybones.play.shapes import Shape, shapes
from tallybones.play.values import Gauge
from tallybones.rules.refusal import Refusal, quoted

T = TypeVar("T")
Reader = Callable[[Any, str], Any]  # takes a JSON value, and the name to refuse it by

TAG = "is"  # says which move, offer or effect a record is
_TAGGED = (Move, Offer, Effect)
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_KINDS = {bool: "true or false", int: "a whole number", str: "text", list: "a list"}


def to_json(value: object) -> object:
    """A field is left out when it is empty and would be read back as empty."""
    if isinstance(value, StrEnum):
        return value.value
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, tuple | list):
        return [to_json(item) for item in value]
    if isinstance(value, dict):
        return {key: to_json(item) for key, item in value.items()}
    record: type = type(value)
    parts = {
        name: to_json(item)
        for name, default in _defaults(record).items()
        if (item := getattr(value, name)) or item != default
    }
    return {TAG: value.tag, **parts} if isinstance(value, _TAGGED) else parts


def from_json(kind: type[T], value: object, field: str) -> T:
    """A valid `kind`, or a `Refusal` that says where `value` is wrong."""
    record: type = kind
    read: T = reader_of(record)(value, field)
    return read


def field_from_json(shape: Shape, value: object, field: str) -> Any:
    """As `from_json`, for one field of a record, with that field's limits."""
    return _reader(shape)(value, field)


@cache
def reader_of(kind: type) -> Reader:
    return _reader(Shape(kind))


@cache
def _defaults(record: Any) -> dict[str, object]:
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in fields(record)
    }


def _expect(kind: type, value: object, field: str) -> None:
    if type(value) is not kind:  # not isinstance: True must not pass for 1
        raise Refusal(field, f"should be {_KINDS.get(kind, 'a record')}.")


@cache
def _reader(shape: Shape) -> Reader:
    kind = get_origin(shape.type) or shape.type
    parts = [Shape.of(part) for part in get_args(shape.type)]
    if kind is tuple:
        return _list_reader(shape, _reader(parts[0]))
    if kind is dict:
        return _dict_reader(_reader(parts[0]), _reader(parts[1]))
    if kind is object:  # JSON that is checked where it is used
        return lambda value, _: value
    if kind in {Union, UnionType}:
        present = _reader(parts[0])
        return lambda value, field: None if value is None else present(value, field)
    if kind is Character:
        return _read_character
    if kind in _TAGGED:
        return _tagged_reader(kind)
    if is_dataclass(kind):
        is_a_rules = shape.saved is not None and kind is not Gauge
        return _rule_value_reader(shape) if is_a_rules else _record_reader(shape)
    return _choice_reader(kind) if issubclass(kind, StrEnum) else _plain_reader(shape)


def _plain_reader(shape: Shape) -> Reader:
    limit = shape.saved_limit

    def read(value: Any, field: str) -> object:
        _expect(shape.type, value, field)
        if shape.type is str and not value.isascii() and _HALF_A_CHARACTER.search(value):
            raise Refusal(field, "holds half of a character.")
        return limit.check(field, value) if limit else value

    return read


def _choice_reader(choices: type[StrEnum]) -> Reader:
    def read(value: str, field: str) -> StrEnum:
        _expect(str, value, field)
        try:
            return choices(value)
        except ValueError:
            raise Refusal(field, f"{quoted(value)} is not one of {', '.join(choices)}.") from None

    return read


def _list_reader(shape: Shape, item: Reader) -> Reader:
    def read(value: list[object], field: str) -> tuple[object, ...]:
        _expect(list, value, field)
        if shape.limit:
            shape.limit.check(field, len(value))
        return tuple(item(each, f"{field} {place}") for place, each in enumerate(value, 1))

    return read


def _dict_reader(key: Reader, item: Reader) -> Reader:
    def read(value: dict[str, object], field: str) -> dict[str, object]:
        _expect(dict, value, field)
        return {key(name, field): item(each, f"{field}, {name}") for name, each in value.items()}

    return read


def _record_reader(shape: Shape) -> Reader:
    readers = {name: _reader(each) for name, each in shapes(shape.type).items()}

    limit = shape.saved_limit
    is_tagged = issubclass(shape.type, _TAGGED)

    def read(value: dict[str, object], field: str) -> object:
        if is_tagged and isinstance(value, dict):
            value = {name: part for name, part in value.items() if name != TAG}
        record = _read_record(shape.type, readers, value, field)
        if isinstance(record, Gauge) and limit:
            limit.check(field, record.full)
        return record

    return read


def _rule_value_reader(shape: Shape) -> Reader:
    """For a record of numbers from `rules`. Its constructor would check them by today's rules."""
    readers = dict.fromkeys(shapes(shape.type), _reader(Shape(int, saved=shape.saved)))

    def read(value: dict[str, object], field: str) -> object:
        record = object.__new__(shape.type)
        vars(record).update(_defaults(shape.type) | _parts(shape.type, readers, value, field))
        return record

    return read


def _tagged_reader(base: type) -> Reader:
    def read(value: dict[str, object], field: str) -> object:
        _expect(dict, value, field)
        tag = str(value.get(TAG))
        if (kind := tagged(base, tag)) is None:
            raise Refusal(field, f"{quoted(tag)} is no {base.__name__.lower()} of any game.")
        return reader_of(kind)(value, field)

    return read


def _read_character(value: dict[str, object], field: str) -> object:
    _expect(dict, value, field)
    return _read_record(Character, _character_readers(str(value.get("game"))), value, field)


@cache
def _character_readers(game_id: str) -> dict[str, Reader]:
    """A character's `game` decides the shape of its `sheet`."""
    parts = shapes(Character) | {"sheet": Shape(game_of(game_id).kit.sheet)}
    return {name: _reader(each) for name, each in parts.items()}


def _read_record(
    kind: type, readers: dict[str, Reader], value: dict[str, object], field: str
) -> object:
    parts = _parts(kind, readers, value, field)
    try:
        return kind(**parts)
    except Refusal as refusal:  # a record's own checks cannot know where in a file it is
        raise Refusal(field, refusal.cause) from None


def _parts(
    kind: type, readers: dict[str, Reader], value: dict[str, object], field: str
) -> dict[str, object]:
    _expect(dict, value, field)
    for name in value.keys() - readers.keys():
        # Dropping it would lose something without a word.
        raise Refusal(field, f"has an unknown part, {quoted(name)}.")
    for name in _required(kind):
        if name not in value:
            raise Refusal(field, f"has no {name}.")
    return {name: readers[name](each, f"{field}, {name}") for name, each in value.items()}


@cache
def _required(kind: type) -> list[str]:
    return [name for name, default in _defaults(kind).items() if default is MISSING]
