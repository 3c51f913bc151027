"""The log: every game's rolls, newest first."""

from collections.abc import Iterator
from itertools import islice

import htpy as h
from htpy import Node

from tallybones.play.log import MAX_ROLLS, Entry, Report
from tallybones.rules.refusal import Range
from tallybones.web import words
from tallybones.web.controls import button, buttons, cached, empty, segments, setting
from tallybones.web.fields import Fields, Number
from tallybones.web.host import File
from tallybones.web.icons import icon
from tallybones.web.links import HOME, link
from tallybones.web.posts import log_csv
from tallybones.web.rolls.result import TONE_ICONS, badge_list, badges, headline
from tallybones.web.scene import Reply, Scene, Screen

PAGE = 40
SHOWN = Number("shown", "Shown", Range(1, MAX_ROLLS + PAGE))
ROWS_SHOWN = 4
FACES_SHOWN = 15


def views(scene: Scene, current: str) -> Node:
    who = scene.draft.text("who") or None
    pages = (
        ("Rolls", link("#/log", who=who)),
        ("Actions", "#/undo"),
        ("Luck", link("#/luck", who=who)),
    )
    return segments(*((label, target, label == current) for label, target in pages))


def filtered(scene: Scene) -> Iterator[Entry]:
    who = scene.draft.text("who")
    return (entry for entry in scene.state.log.newest_first() if who in {"", entry.who})


def filter_box(scene: Scene) -> Node:
    everyone = sorted((each.name, each.id) for each in scene.state.characters.newest_first())
    return bool(everyone) and _filter_box(tuple(everyone), scene.draft.text("who"))


@cached
def _filter_box(everyone: tuple[tuple[str, str], ...], who: str) -> Node:
    return h.select(name="who", aria_label="Whose rolls", data_draft=True)[
        [
            h.option(value=each, selected=each == who)[name]
            for name, each in (("Everyone", ""), *everyone)
        ]
    ]


def screen(scene: Scene) -> Screen:
    shown = scene.draft.get(SHOWN, PAGE)
    entries = list(islice(filtered(scene), shown + 1))
    rows = [
        _row(
            entry.id,
            headline(entry),
            entry.intent,
            entry.report,
            tuple(badges(entry)),
            words.clock(entry.time, scene.now, scene.platform.utc_offset),
        )
        for entry in entries[:shown]
    ]
    listing = [
        h.ol(".log")[rows],
        buttons(
            len(entries) > shown and button("Older rolls", setting(shown=shown + PAGE)),
            button("Recap", "#/recap", "scroll-text"),
            button("Export CSV", "log.csv", "download"),
        ),
    ]
    nothing = empty("scroll-text", "No rolls yet", button("Go and roll", HOME, look="primary"))
    return Screen(
        "Log", [views(scene, "Rolls"), filter_box(scene), listing if rows else nothing], tab="log"
    )


@cached
def _row(
    entry_id: str, title: str, intent: str, report: Report, marks: tuple[str, ...], time: str
) -> Node:
    dice = " ".join(_faces(row.faces) for row in report.rows[:ROWS_SHOWN])
    undone = "undone" * ("Undone" in marks)
    return h.li(f".{report.tone}.{undone}", data_log_entry=True)[
        h.a(href=f"#/entry?entry={entry_id}")[
            h.span(".emblem")[icon(TONE_ICONS[report.tone])],
            h.span(".label")[
                h.span[h.b[report.verdict], " ", title],
                intent and h.small(".intent")[intent],
                h.small[words.joined(report.detail, dice)],
                badge_list(marks),
            ],
            h.time[time],
        ]
    ]


def _faces(faces: tuple[int, ...]) -> str:
    return f"[{', '.join(map(str, faces[:FACES_SHOWN]))}{'…' * (len(faces) > FACES_SHOWN)}]"


def _csv(scene: Scene, _: Fields) -> Reply:
    entries = [entry for entry in filtered(scene) if not entry.secret][::-1]
    data = log_csv(entries, scene.platform.utc_offset)
    return Reply(errand=File(scene.file_name("log", "csv"), data, "text/csv"))


ACTIONS = {"csv": _csv}
