"""A roll that is asked for, as it passes from one part of the app to another."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True)
class RollRequest:
    """Which form, and what is filled in. The fields are text, as a link or a control gives them."""

    route: str
    fields: Mapping[str, str]

    @property
    def who(self) -> str:
        return self.fields.get("who", "")

    def but(self, **values: object) -> Self:
        return replace(self, fields={**self.fields, **as_fields(values)})

    def without(self, *names: str) -> Self:
        kept = {name: text for name, text in self.fields.items() if name not in names}
        return replace(self, fields=kept)


def as_fields(values: Mapping[str, object]) -> dict[str, str]:
    """Values as a form's text. None is left out, and True and False become 1 and 0."""
    return {
        name: str(int(value) if isinstance(value, bool) else value)
        for name, value in values.items()
        if value is not None
    }
