"""The log: every game's rolls, newest first."""

from collections.abc import Iterator
from itertools import islice

import htpy as h
from htpy import Node

from tallybones.play.log import MAX_ROLLS, Entry, Report
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Number
from tallybones.web.core.host import File
from tallybones.web.core.links import HOME, link
from tallybones.web.forms.result import TONE_ICONS, badge_list, badges, headline
from tallybones.web.sharing.posts import log_csv
from tallybones.web.ui.controls import button, buttons, cached, empty, hint, segments, set_fields
from tallybones.web.ui.icons import icon

PAGE = 40
SHOWN = Number("shown", "Shown", Range(1, MAX_ROLLS + PAGE))
FACES_SHOWN = 15


def views(context: Context, current: str) -> Node:
    who = context.draft.text("who") or None
    pages = (
        ("Rolls", link("#/log", who=who)),
        ("Actions", "#/undo"),
        ("Luck", link("#/luck", who=who)),
    )
    return segments(*((label, target, label == current) for label, target in pages))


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


def screen(context: Context) -> Screen:
    shown = context.draft.get(SHOWN, PAGE)
    entries = list(islice(filtered(context), shown + 1))
    rows = [
        _row(
            entry.id,
            headline(entry),
            entry.intent,
            entry.report,
            tuple(badges(entry)),
            words.clock(entry.time, context.now, context.platform.utc_offset),
            undone=entry.undone,
        )
        for entry in entries[:shown]
    ]
    table = context.state.tables.get(context.draft.text("who"))
    missed = context.live.missed if context.live else 0
    listing = [
        bool(missed) and hint(f"{words.counted(missed, 'roll')} from linked phones never arrived."),
        h.ol(".log")[rows],
        buttons(
            len(entries) > shown and button("Older rolls", set_fields(shown=shown + PAGE)),
            button("Recap", link("#/recap", table=table and table.id), "scroll-text"),
            button("Export CSV", "log.csv", "download"),
        ),
    ]
    nothing = empty("scroll-text", "No rolls yet", button("Go and roll", HOME, look="primary"))
    return Screen(
        "Log",
        [views(context, "Rolls"), filter_box(context), listing if rows else nothing],
        tab="log",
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
    return h.li(f".{report.tone}.{'undone' * undone}", data_log_entry=True)[
        h.a(href=f"#/entry?entry={entry_id}")[
            h.span(".emblem")[icon(TONE_ICONS[report.tone])],
            h.span(".label")[
                h.span[h.b[report.verdict], " ", title],
                intent and h.small(".intent")[intent],
                h.small[words.joined(report.detail, dice)],
                bool(report.effects) and h.small(".effect")[words.joined(*report.effects)],
                badge_list(marks),
            ],
            h.time[time],
        ]
    ]


def _faces(faces: list[str]) -> str:
    return f"rolled {', '.join(faces[:FACES_SHOWN])}{'…' * (len(faces) > FACES_SHOWN)}"


def _csv(context: Context, _: Fields) -> Reply:
    entries = [entry for entry in filtered(context) if not entry.secret][::-1]
    data = log_csv(entries, context.platform.utc_offset)
    return Reply(command=File(context.file_name("log", "csv"), data, "text/csv"))


ROUTE = Route(screen, {"csv": _csv})
