"""Rows of a journal, as markup."""

from collections.abc import Callable, Iterable

import htpy as h
from htpy import Element, Node

from tallybones.play.events import Event, EventKind
from tallybones.play.journal import Written
from tallybones.play.log import Entry, Report
from tallybones.play.rows import Row, is_heard, time_of
from tallybones.web.core import events, words
from tallybones.web.core.context import Context
from tallybones.web.core.urls import url
from tallybones.web.forms.result import TONE_ICONS, badge_list, badges
from tallybones.web.journal.account import FightBlock, attempt
from tallybones.web.table.summary import summary_lines
from tallybones.web.ui.controls import cached, details
from tallybones.web.ui.icons import icon

Before = Callable[[Row], Node]  # whatever goes above a row, such as the mark of what is new


def listing(
    context: Context, parts: Iterable[Row | FightBlock], before: Before, opened: str
) -> Node:
    """`opened` is the id of a row that must be in view, even if it is in a fight."""
    return [
        _fight(context, each, before, opened)
        if isinstance(each, FightBlock)
        else [before(each), row_of(context, each)]
        for each in parts
    ]


def _fight(context: Context, fight: FightBlock, before: Before, opened: str) -> Node:
    def rounds() -> Node:
        return [
            [h.h2[f"Round {number}"], h.ol(".log")[[[before(e), row_of(context, e)] for e in rows]]]
            for number, rows in fight.rounds
        ]

    is_open = fight.end is None or any(each.id == opened for each in fight.rows)
    heading = h.span(".label")[h.b[fight.title], [h.small[line] for line in _summary(fight)]]
    top = h.span(".emblem")[icon("swords")], heading
    return [
        before(fight.end) if fight.end else None,
        h.li(".battle.card", data_event=bool(fight.end))[
            details(".rounds", fight.id, h.summary[top, icon("chevron-down")], rounds, open=is_open)
            if fight.rounds
            else h.div(".brief")[top]
        ],
    ]


def _summary(fight: FightBlock) -> list[str]:
    return summary_lines(fight.summary) if fight.summary else []


def row_of(context: Context, row: Row, target: str = "") -> Node:
    """A row, which leads to `target` if there is one, and else to whatever can be done with it."""
    time = words.clock(time_of(row), context.now, context.platform.utc_offset)[-len("00:00") :]
    target = target or _target(context, row)
    if isinstance(row, Entry):
        how = row.title if row.intent else row.report.detail
        marks = tuple(badges(row))
        return _roll(row.id, attempt(row), how, row.stakes, row.report, marks, time, target)
    if row.written:
        return _line(row.id, row.written, time, target)
    if row.kind is EventKind.SCENE:
        return _scene(row.id, row.title, time, target)
    text = words.joined(*summary_lines(row.summary)) if row.summary else events.label_of(row)
    return _happening(row.id, text, _symbol_of(row), time, target, is_hidden=row.is_hidden)


def _symbol_of(event: Event) -> str:
    if any(each.fell for each in event.accounts.values()):
        return "skull"
    if event.kind is EventKind.GIFT:
        return "gift"
    return "timer" if event.kind is EventKind.TRACKER else "pencil"


def _target(context: Context, row: Row) -> str:
    if isinstance(row, Event) and row.written and not is_heard(row):
        return url("#/line", line=row.id)
    is_kept = context.state.rolls.get(row.id) or context.state.events.get(row.id)
    return url("#/entry", entry=row.id) if is_kept else ""


def _holder(target: str) -> Element:
    return h.a(href=target) if target else h.div


@cached
def _roll(
    row_id: str,
    tried: str,
    how: str,
    stakes: str,
    report: Report,
    marks: tuple[str, ...],
    time: str,
    target: str,
) -> Node:
    return h.li(class_=report.mood, id=f"row-{row_id}", data_event=True)[
        _holder(target)[
            h.span(".emblem")[icon(TONE_ICONS[report.mood])],
            h.span(".label")[
                h.span[tried, " ", h.b[report.verdict]],
                (how or stakes) and h.small[words.joined(how, stakes and f"At stake: {stakes}")],
                bool(report.consequences)
                and h.small(".effect")[words.joined(*report.consequences)],
                badge_list(marks),
            ],
            h.time[time],
        ]
    ]


@cached
def _line(row_id: str, written: Written, time: str, target: str) -> Node:
    looks = ["written", written.about and "about", written.is_private and "private"]
    signed = [
        written.by and h.b[words.sentence(written.by)],
        written.is_private and badge_list(("Private",)),
    ]
    return h.li(class_=looks, id=f"row-{row_id}", data_event=True)[
        _holder(target)[
            h.span(".label")[any(signed) and h.small[signed], h.span(".notes")[written.text]],
            not written.about and h.time[time],
        ]
    ]


@cached
def _scene(row_id: str, name: str, time: str, target: str) -> Node:
    return h.li(".new-scene", id=f"row-{row_id}", data_event=True)[
        _holder(target)[h.span(".emblem")[icon("signpost")], h.h2(".label")[name], h.time[time]]
    ]


@cached
def _happening(
    row_id: str, text: str, symbol: str, time: str, target: str, *, is_hidden: bool
) -> Node:
    tone = "dire" if symbol == "skull" else "even"
    return h.li(f".by-hand.{tone}", id=f"row-{row_id}", data_event=True)[
        _holder(target)[
            h.span(".emblem")[icon(symbol)],
            h.span(".label")[h.span(".effect")[text], is_hidden and badge_list(("Hidden",))],
            h.time[time],
        ]
    ]
