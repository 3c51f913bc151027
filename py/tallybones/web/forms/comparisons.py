"""Charts that compare a roll with other ways to make it."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from tallybones.play.log import Tone
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.forms.charts import Bar, Chart
from tallybones.web.forms.roll_form import RollForm, Scale


def chance_to_pass(
    form: RollForm[Any, Any], odds: Mapping[Any, Fraction] | None = None
) -> Fraction:
    verdicts = type(form).verdicts  # as the one who rolls the dice sees them
    chances = (form.move.odds() if odds is None else odds).items()
    return sum(
        (p for each, p in chances if verdicts[each].tone in {Tone.GREAT, Tone.GOOD}), Fraction()
    )


def compared(title: str, ways: Mapping[str, RollForm[Any, Any]], current: str = "Now") -> Chart:
    """The chance to pass in each of some `ways` to roll, where they are allowed."""
    bars = []
    for label, form in ways.items():
        with suppress(Refusal):
            bars.append(Bar.of(label, chance_to_pass(form), current=label == current))
    return Chart(title, bars)


def across(form: RollForm[Any, Any], scale: Scale, current: int) -> Chart:
    label = scale.number.label
    ways = {
        f"{label} {words.number(value)}": form.but(**{scale.number.name: value})
        for value in sorted({*scale.values, current})
    }
    return compared(f"By {label}", ways, f"{label} {words.number(current)}")
