"""Concentration that ends takes its effects with it, whichever sheets they are on."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from tallybones.play.character import Character
from tallybones.play.sheet import endings


def released(
    before: Callable[[str], Character[Any] | None], after: Mapping[str, Character[Any] | None]
) -> dict[str, Character[Any]]:
    """Those who lose an effect because of the changes in `after`, as they then are."""
    freed: dict[str, Character[Any]] = {}
    for who, new in after.items():
        old = before(who)
        for end in endings(who, old.sheet, new.sheet if new else None) if old else ():
            bearer = freed.get(end.who) or (after[end.who] if end.who in after else before(end.who))
            if bearer and (sheet := end.apply(bearer.sheet)) != bearer.sheet:
                freed[end.who] = replace(bearer, sheet=sheet)
    return freed
