"""Controls for a roll's fields. Each shows a refused value as it was given."""

from collections.abc import Iterable, Mapping
from typing import Any

from htpy import Node

from tallybones.rules.notation import Expression, Term
from tallybones.rules.notation.telling import in_words
from tallybones.rules.refusal import quoted
from tallybones.web.core.fields import Field, Flag, Number
from tallybones.web.core.links import link
from tallybones.web.forms.roll import Scale
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.ui import controls
from tallybones.web.ui.controls import cached, chip, chips, set_fields

Choices = tuple[tuple[str, str, str], ...]  # each a value, a label and a note


def _refused(fields: RollFields[Any], field: Field[object]) -> str:
    return fields.text(field.name) if field.name in fields.refusals else ""


def stepper(
    fields: RollFields[Any], number: Number, value: int, note: str = "", clears: str = ""
) -> Node:
    return number_row(number, value, note, _refused(fields, number), clears)


@cached
def number_row(
    number: Number, value: int, note: str = "", refused: str = "", clears: str = ""
) -> Node:
    limits = number.range
    exact = entering(number, at=value, clears=clears or None)
    less, more = controls.steps(exact, value, limits)
    shown = "?" if refused else controls.shown(value, limits)
    return controls.row(
        number.label,
        controls.counter(number.label, shown, less, more, exact),
        note=f"{quoted(refused)} will not do" if refused else note,
    )


def entering(number: Number, **more: object) -> str:
    low, high = number.range.low, number.range.high
    return link("form.number", name=number.name, label=number.label, low=low, high=high, **more)


def ladder(fields: RollFields[Any], scale: Scale, value: int | None, note: str = "") -> Node:
    chosen = None if _refused(fields, scale.number) else value
    action = entering(scale.number)
    return controls.number_chips(scale.number, tuple(scale.values), chosen, action, note)


def toggle(flag: Flag, *, on: bool, note: str = "") -> Node:
    return controls.switch(flag.label, set_fields(**{flag.name: not on}), on=on, note=note)


def choice(
    field: Field[object],
    chosen: str,
    choices: Iterable[tuple[str, str, str]],
    *,
    optional: bool = False,
    also: Mapping[str, str] | None = None,
) -> Node:
    """Chips. An `optional` one is undone by a second tap; `also` is set along with any."""
    extra = tuple((also or {}).items())
    return _choice(field, chosen, tuple(choices), optional, extra)


@cached
def _choice(
    field: Field[object],
    chosen: str,
    choices: Choices,
    optional: bool,
    also: tuple[tuple[str, str], ...],
) -> Node:
    def one(value: str, label: str, note: str) -> Node:
        on = value == chosen
        target = set_fields(**{field.name: "" if on and optional else value}, **dict(also))
        return chip(label, target, on=on, note=note)

    return bool(choices) and chips(field.label, [one(*each) for each in choices], "named")


def plain(values: Iterable[str]) -> Choices:
    """Choices that are their own labels."""
    return tuple((str(value), value[:1].upper() + value[1:], "") for value in values)


def text(
    fields: RollFields[Any], field: Field[object], example: str = "", *, code: bool = False
) -> Node:
    return controls.text_box(field, fields.text(field.name), example, code=code)


def reading(dice: Expression) -> Node:
    """How typed dice were read, when that is more than a plain sum."""
    plain = all(
        isinstance(e, Term) and e == Term(e.count, e.sides, e.count, sign=e.sign)
        for e in dice.parts
    )
    labelled = dice.label and f", labelled {quoted(dice.label)}"
    return (labelled or not plain) and controls.hint(f"Read as {in_words(dice)}{labelled}.")
