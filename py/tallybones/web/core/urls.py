"""Addresses (`#/sof/check?pool=6`) and actions (`sof.wound?level=2`): a name, then fields."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import quote, unquote

from tallybones.play.requests import RollRequest, as_fields

HOME = "#/"
AFTER = "after"  # the field that makes a roll or an action a `FollowUp` to an earlier result
CALL = "call"  # the field that tells one request's link from another's with the same terms
ASKED = "asked"  # the field that makes a roll the answer to a linked GM's request
BACK_TO_TABLE = "from_table"  # the field that has a result shown there, beside the fight

# In any game, fields with these names hold dice notation, where a bare + is a plus. Everywhere
# else it is a space, as in any query.
_NOTATION = {"expr", "damage", "healing", "set"}
_ROUTE = "route"
_PLAIN = re.compile(r"[A-Za-z0-9,.-]*")


@dataclass(frozen=True)
class Destination:
    """An action, or a screen other than a roll's, while fields may still be added to it."""

    name: str
    fields: Mapping[str, object] = field(default_factory=dict)

    def but(self, **values: object) -> "Destination":
        return Destination(self.name, {**self.fields, **values})


def url(name: str, fields: Mapping[str, object] | None = None, /, **more: object) -> str:
    """An address or an action with its fields. Those that are None are left out."""
    texts = as_fields({**(fields or {}), **more})
    query = "&".join(f"{key}={_quoted(text)}" for key, text in texts.items())
    return f"{name}?{query}" if query else name


def url_of(target: RollRequest | Destination) -> str:
    name = f"#/{target.route}" if isinstance(target, RollRequest) else target.name
    return url(name, target.fields)


def request_at(address: str) -> RollRequest:
    """The roll that a link asks for."""
    return RollRequest(path_of(address), fields_of(address))


def action_with(name: str, request: RollRequest) -> Destination:
    """An action that is handed a roll. Its handler gets that back from `request_in`."""
    return Destination(name, {_ROUTE: request.route, **request.fields})


def request_in(fields: Mapping[str, str]) -> RollRequest:
    return RollRequest(fields.get(_ROUTE, ""), fields).without(_ROUTE)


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


def is_display(route: str) -> bool:
    return path_of(route) == "display"


def fields_of(route: str) -> dict[str, str]:
    """An address's fields, without the app's own (`_name`), so that no link can load the dice."""
    return {key: text for key, text in split(route)[1].items() if not key.startswith("_")}
