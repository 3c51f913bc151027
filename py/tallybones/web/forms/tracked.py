"""Work that a sheet tracks over many rolls, such as a project, and naming it on a form."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Generic

from htpy import Node

from tallybones.play.values import N, find
from tallybones.web.core.fields import Field, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.ui.controls import button, set_fields


class Tracked(Generic[N]):
    """`picked` names one that is on the sheet, and `typed` one that need not be there yet."""

    def __init__(
        self,
        fields: RollFields[Any],
        picked: Words,
        typed: Words,
        among: Sequence[N],
        instead: Field[object] | None = None,
    ) -> None:
        self._fields, self._picked, self._typed = fields, picked, typed
        found = fields.pick(picked, among, instead)
        self.is_picked = found is not None
        # The name that the roll starts it under, if the sheet has none of that name.
        self.name = "" if found or not fields.sheet else fields.get(typed, "")
        self.found = found or find(among, self.name)
        self._starting: dict[str, dict[str, str]] = {}
        if fields.sheet and (lacking := fields.lacking) and lacking.field == picked:
            name = fields.get(picked, "")
            self._starting = {f"Start {name}": {picked.name: "", typed.name: name}}
            fields.lacking = replace(lacking, ways_on={**self._starting, **lacking.ways_on})

    def controls(self, choices: Iterable[tuple[str, str, str]], example: str, *clears: str) -> Node:
        """Chips for those on the sheet, and a box that stays while a name is typed in it."""
        if self.is_picked or not self._fields.sheet:
            return None
        also = dict.fromkeys((self._typed.name, *clears), "")
        others = replace(self._picked, label="Or carry on with")
        starting = [
            button(label, set_fields(**to), "plus", "next") for label, to in self._starting.items()
        ]
        return [
            starting or inputs.text(self._fields, self._typed, example),
            not self.name and inputs.choice(others, "", choices, also=also),
        ]
