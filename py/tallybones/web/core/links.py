"""Addresses (`#/sof/check?pool=6`) and actions (`sof.wound?level=2`): a name, then fields."""

import re
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import quote, unquote

HOME = "#/"
AFTER = "after"  # the field that makes a roll or an action a `FollowUp` to an earlier result
ASKED = "asked"  # the field that makes a roll the answer to a linked GM's request

# In dice notation a bare + is a plus. Everywhere else it is a space, as in any query.
_NOTATION = {"expr", "damage", "healing", "set"}
_PLAIN = re.compile(r"[A-Za-z0-9,.-]*")


def link(name: str, fields: Mapping[str, object] | None = None, /, **more: object) -> str:
    """Fields that are None are left out."""
    pairs = (
        f"{key}={_quoted(str(int(value) if isinstance(value, bool) else value))}"
        for key, value in {**(fields or {}), **more}.items()
        if value is not None
    )
    return f"{name}?{'&'.join(pairs)}".removesuffix("?")


@lru_cache(maxsize=512)
def _quoted(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else quote(text, safe=",")


def split(text: str) -> tuple[str, dict[str, str]]:
    name, _, query = text.partition("?")
    fields = {}
    for pair in filter(None, query.split("&")):
        key, _, value = pair.partition("=")
        fields[unquote(key)] = unquote(value if key in _NOTATION else value.replace("+", " "))
    return name, fields


def path_of(route: str) -> str:
    return route.partition("?")[0].strip("#/")


def fields_of(route: str) -> dict[str, str]:
    """Names that start with _ are the app's own: a link cannot load the dice unmarked."""
    return {key: text for key, text in split(route)[1].items() if not key.startswith("_")}
