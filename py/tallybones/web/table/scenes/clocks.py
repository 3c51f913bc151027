"""A tracker in play, as the GM, a player and the display see it."""

from fractions import Fraction
from math import cos, sin, tau

import htpy as h
from htpy import Node

from tallybones.play.scenes import Tracker
from tallybones.play.tables import Table
from tallybones.web.core import words
from tallybones.web.ui import controls
from tallybones.web.ui.controls import cached, meter
from tallybones.web.ui.icons import icon

MOST_SEGMENTS = 12


@cached
def tracker_row(tracker: Tracker, count: int, moving: str = "") -> Node:
    """It has a stepper if it is given the action for `moving` it."""
    name, limit, shown = tracker.name, tracker.limit, f"{count:,}"
    is_full = bool(limit) and count == limit
    note = words.joined(limit and f"{shown} of {limit:,}", tracker.is_hidden and "Hidden")
    value: Node = not limit and h.b(".amount")[shown]
    if moving:
        less, more = controls.steps(moving, count, tracker.limits)
        value = controls.counter(name, shown, less, more, moving)
    looks = ["tracker", is_full and "full"]
    return h.div(class_=looks, data_tracker=name, data_value=str(count))[
        _clock(count, limit) if 0 < limit <= MOST_SEGMENTS else icon("timer" if limit else "coins"),
        h.span(".label")[
            h.b[name],
            note and h.small[is_full and h.strong["Full"], " ", note],
            limit > MOST_SEGMENTS and meter(Fraction(count, limit)),
        ],
        value,
    ]


def open_trackers(table: Table) -> list[Node]:
    trackers = (each for each in table.prepared.trackers if not each.is_hidden)
    return [tracker_row(each, table.stores.count_of(each)) for each in trackers]


def _clock(count: int, limit: int) -> Node:
    def on_the_rim(segment: int) -> str:
        angle = tau * segment / limit
        return f"{20 * sin(angle):.1f} {-20 * cos(angle):.1f}"

    def outline(segment: int) -> str:
        if limit == 1:  # an arc cannot end where it starts
            return "M0 -20A20 20 0 1 1 -.01 -20Z"
        return f"M0 0L{on_the_rim(segment)}A20 20 0 0 1 {on_the_rim(segment + 1)}Z"

    segments = [h.path(class_=n < count and "filled", d=outline(n)) for n in range(limit)]
    return h.svg(".clock", viewBox="-22 -22 44 44", aria_hidden="true")[segments]
