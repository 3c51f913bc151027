"""Controls for a roll's fields. Each shows a refused value as it was given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from htpy import Node

from tallybones.play.character import Character
from tallybones.play.sheet import Reach
from tallybones.rules.notation import Expression, Term
from tallybones.rules.notation.telling import in_words
from tallybones.rules.refusal import quoted
from tallybones.web.core.fields import Choice, Field, Flag, Number, Words
from tallybones.web.core.urls import url
from tallybones.web.forms.lasting_effects import modifier_of
from tallybones.web.forms.roll_fields import RollFields, switch_for
from tallybones.web.forms.roll_form import Scale
from tallybones.web.ui import controls
from tallybones.web.ui.controls import cached, chip, chips, set_fields

S = TypeVar("S")

TARGET = Words("target", "Target")
REACH = Choice("reach", "It is for", Reach)
SEVERAL = Flag("several", "Several targets")
MOST_TARGETS = 24  # chips on a form. Any others can be attacked from the table.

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
    return url("form.number", name=number.name, label=number.label, low=low, high=high, **more)


def ladder(fields: RollFields[Any], scale: Scale, value: int | None, note: str = "") -> Node:
    chosen = None if _refused(fields, scale.number) else value
    return scale_chips(scale, chosen, entering(scale.number), note)


def scale_chips(scale: Scale, chosen: int | None, action: str, note: str = "") -> Node:
    """Chips, in the game's own words where it has any. Each runs `action` with `to`."""
    values, names = tuple(scale.values), tuple(scale.names)
    return controls.number_chips(scale.number, values, chosen, action, note or scale.note, names)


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


def on_sheets(fields: RollFields[S], notes: Callable[[S], Mapping[str, str]]) -> Choices:
    """A choice for each name that any roller has. `notes` gives one sheet's, each with a note."""
    sheets = fields.sheets
    held: dict[str, list[tuple[str, str]]] = {}
    for sheet in sheets:
        for name, note in notes(sheet).items():
            held.setdefault(name.casefold(), []).append((name, note))

    def one(alike: list[tuple[str, str]]) -> tuple[str, str, str]:
        name, note = alike[0]
        if len(alike) < len(sheets):
            return name, name, f"{len(alike)} of {len(sheets)}"
        return name, name, note if all(other == note for _, other in alike) else ""

    return tuple(map(one, held.values()))


def chosen_of(choices: Choices, name: str) -> str:
    """The value of the choice with this name, whatever its case. Empty if there is none."""
    return next((value for value, _, _ in choices if value.casefold() == name.casefold()), "")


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


def traits(fields: RollFields[Any]) -> Node:
    """A chip for each trait that could change this roll. A form for many has none."""
    if fields.sheet is None or fields.is_for_many:
        return None
    able = [
        chip(
            trait.name,
            set_fields(**{switch_for(trait).name: "" if on else 1}),
            on=on,
            note=modifier_of(trait, fields.sheet.terms),
        )
        for trait, on in fields.traits.items()
        if trait.term in fields.terms
    ]
    return bool(able) and chips("Traits", able, note="For this roll")


def aimed_at(fields: RollFields[Any]) -> str:
    ids = fields.text(fields.targeting.name).split(",") if fields.targeting else ()
    names = [each.name for each in map(fields.state.characters.get, ids) if each]
    return f"{len(names)} targets" if names[1:] else "".join(names)


def targets(
    fields: RollFields[Any],
    field: Words,
    also: Mapping[str, str],
    more: Choices = (),
    among: Sequence[Character[Any]] | None = None,
) -> Node:
    """Chips to pick a target, or several. `more` are chips for targets with no sheet."""
    chosen = list(filter(None, fields.text(field.name).split(",")))
    named = filter(None, map(fields.state.characters.get, chosen))
    able = fields.opponents() if among is None else among
    names = {each.id: each.name for each in (*able[:MOST_TARGETS], *named)}
    several = len(chosen) > 1 or fields.get(SEVERAL, default=False)
    return _targets(field, tuple(names.items()), tuple(chosen), several, tuple(also.items()), more)


@cached
def _targets(
    field: Words,
    names: tuple[tuple[str, str], ...],
    chosen: tuple[str, ...],
    several: bool,
    also: tuple[tuple[str, str], ...],
    more: Choices,
) -> Node:
    def one(value: str, label: str, *, joins: bool) -> Node:
        others = [each for each in chosen if joins and each != value and each in dict(names)]
        keeps = value not in chosen or (more and not others)
        to = ",".join([*others, value] if keeps else others)
        return chip(label, set_fields(**{field.name: to}, **dict(also)), on=value in chosen)

    single = set_fields(**{SEVERAL.name: "", field.name: "".join(chosen[:1])})
    toggle = chip("Several", single if several else set_fields(**{SEVERAL.name: 1}), on=several)
    options = [
        *(one(who, name, joins=several) for who, name in names),
        *(one(value, label, joins=False) for value, label, _ in more),
    ]
    return bool(options) and chips(field.label, [*options, len(names) > 1 and toggle], "named")
