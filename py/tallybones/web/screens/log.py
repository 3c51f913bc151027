"""The log: every game's rolls and what else befell the sheets, newest first."""

from collections.abc import Iterator
from heapq import merge
from itertools import islice

import htpy as h
from htpy import Node

from tallybones.play.events import TOLD, Event, EventKind
from tallybones.play.log import MAX_ROLLS, Entry, Report
from tallybones.rules.refusal import Range
from tallybones.web.core import events, words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Flag, Number
from tallybones.web.core.urls import HOME
from tallybones.web.forms.result import TONE_ICONS, badge_list, badges, event_badges, headline
from tallybones.web.sharing.spreadsheet import spreadsheet
from tallybones.web.ui.controls import (
    button,
    buttons,
    cached,
    empty,
    hint,
    set_fields,
    switch,
)
from tallybones.web.ui.icons import icon

PAGE = 40
SHOWN = Number("shown", "Shown", Range(1, MAX_ROLLS + PAGE))
EDITS = Flag("edits", "Show edits and turns")
FACES_SHOWN = 15
BACK = "#/journal"


def filtered(context: Context) -> Iterator[Entry]:
    who = context.draft.text("who")
    return (
        entry for entry in context.state.log.newest_first() if who in {"", entry.who, entry.table}
    )


def filter_box(context: Context) -> Node:
    everyone = sorted((each.name, each.id) for each in context.state.characters.newest_first())
    tables = sorted((f"Table: {e.name}", e.id) for e in context.state.tables.newest_first())
    return bool(everyone) and _filter_box((*tables, *everyone), context.draft.text("who"))


@cached
def _filter_box(everyone: tuple[tuple[str, str], ...], who: str) -> Node:
    return h.select(name="who", aria_label="Whose rolls", data_draft=True)[
        [
            h.option(value=each, selected=each == who)[name]
            for name, each in (("All rolls on this phone", ""), *everyone)
        ]
    ]


def _without_dice(context: Context) -> Iterator[Event]:
    state, who = context.state, context.draft.text("who")
    table, with_edits = state.tables.get(who), context.draft.get(EDITS, default=False)
    about = {who, *table.members} if table else {who}
    for event in state.events.newest_first():
        is_wanted = with_edits or bool(event.misfits)
        is_listed = is_wanted if _is_an_edit(event) else event.kind in TOLD
        if is_listed and (not who or about & {event.who, *event.accounts}):
            yield event


def _is_an_edit(event: Event) -> bool:
    """Whether an event is bookkeeping or a linked phone's blank, which the log keeps aside."""
    is_known = bool(event.title or event.changes)
    return is_known and event.kind in {EventKind.EDIT, EventKind.TURN, EventKind.REQUEST}


def _edits_switch(context: Context) -> Node:
    on = context.draft.get(EDITS, default=False)
    has_some = any(map(_is_an_edit, islice(context.state.events.newest_first(), 2 * PAGE)))
    return (on or has_some) and switch(EDITS.label, set_fields(edits=not on), on=on)


def _listed(context: Context, each: Entry | Event) -> Node:
    time = words.clock(each.time, context.now, context.platform.utc_offset)
    if isinstance(each, Entry):
        marks = tuple(badges(each))
        return _row(
            each.id, headline(each), each.intent, each.report, marks, time, undone=each.undone
        )
    author = each.shared.author_name if each.shared else ""
    marks = tuple(event_badges(each))
    return _event_row(each.id, events.label_of(each), author, marks, time, undone=not each.stands)


def screen(context: Context) -> Screen:
    shown = context.draft.get(SHOWN, PAGE)
    both: tuple[Iterator[Entry | Event], ...] = filtered(context), _without_dice(context)
    listed = list(islice(merge(*both, key=lambda each: each.id, reverse=True), shown + 1))
    rows = [_listed(context, each) for each in listed[:shown]]
    missed = context.live.missed if context.live else 0
    listing = [
        bool(missed) and hint(f"{words.counted(missed, 'roll')} from linked phones never arrived."),
        h.ol(".log")[rows],
        buttons(
            len(listed) > shown and button("Older rolls", set_fields(shown=shown + PAGE)),
            button("Export CSV", "log.csv", "download"),
        ),
    ]
    nothing = empty("scroll-text", "No rolls yet", button("Go and roll", HOME, look="primary"))
    return Screen(
        "Log",
        [
            filter_box(context),
            listing if rows else nothing,
            _edits_switch(context),
        ],
        tab="journal",
        back=BACK,
    )


@cached
def _row(
    entry_id: str,
    title: str,
    intent: str,
    report: Report,
    marks: tuple[str, ...],
    time: str,
    *,
    undone: bool,
) -> Node:
    dice = next((_faces(row.shown) for row in report.rows if not row.theirs), "")
    return h.li(class_=[report.mood, undone and "undone"], data_log_entry=True)[
        h.a(href=f"#/entry?entry={entry_id}")[
            h.span(".emblem")[icon(TONE_ICONS[report.mood])],
            h.span(".label")[
                h.span[h.b[report.verdict], " ", title],
                intent and h.small(".intent")[intent],
                h.small[words.joined(report.detail, dice)],
                bool(report.consequences)
                and h.small(".effect")[words.joined(*report.consequences)],
                badge_list(marks),
            ],
            h.time[time],
        ]
    ]


@cached
def _event_row(
    event_id: str, label: str, author: str, marks: tuple[str, ...], time: str, *, undone: bool
) -> Node:
    return h.li(".even.by-hand" + (".undone" if undone else ""))[
        h.a(href=f"#/entry?entry={event_id}")[
            h.span(".emblem")[icon("pencil")],
            h.span(".label")[
                h.span(".effect")[label], author and h.small[f"From {author}"], badge_list(marks)
            ],
            h.time[time],
        ]
    ]


def _faces(faces: list[str]) -> str:
    more = "…" if len(faces) > FACES_SHOWN else ""
    return f"rolled {', '.join(faces[:FACES_SHOWN])}{more}"


def _csv(context: Context, _: Fields) -> Reply:
    entries = [entry for entry in filtered(context) if not entry.secret][::-1]
    return spreadsheet(context, entries, "log")


ROUTE = Route(screen, {"csv": _csv})
