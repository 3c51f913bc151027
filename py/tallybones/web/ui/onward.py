"""The one control that carries on an adventure played alone."""

import htpy as h
from htpy import Node

from tallybones.web.ui.controls import control
from tallybones.web.ui.icons import icon


def onward(label: str, target: str, symbol: str = "arrow-right") -> Node:
    return control(".button.primary", target, data_onward=True)[h.span[label], icon(symbol)]


def way(label: str, target: str, symbol: str, note: str = "", *, is_first: bool = False) -> Node:
    """One of several choices."""
    return control(".button.next.way", target, data_onward=is_first)[
        icon(symbol), h.span(".label")[label, note and [" ", h.small[note]]]
    ]


def tip(text: str) -> Node:
    return text and h.p(".tip")[icon("lightbulb"), h.span[text]]
